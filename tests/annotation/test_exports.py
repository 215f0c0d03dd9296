"""Releases in every format, loaded by the formats' own readers."""

import csv
import hashlib
import io
import json
import zipfile

import pytest
from django.test import Client

from annotation.actions.exports import write_export
from annotation.actions.releases import ReleaseOptions, make_release
from scenegraph.errors import InputError
from scenegraph.formats.catalogue import EXPORTS
from scenegraph.progress import silent
from tests.datasets_support import RIDER, bring, lines, said
from tests.support import photo, run_jobs
from workspace.actions.projects import create_project

LABELS = lines(
    {"image": "val2017/고양이.jpg", "split": "test"},
    RIDER
    | {"split": "train", "sentences": [said("=A man rides", "=man", "brown horse", relation="on"), "Crème"]},
    {"image": "7.jpg", "split": "val", "objects": [{"name": "fog"}]},
)


@pytest.fixture
def labelled(project):
    bring(
        project,
        {"images.jsonl": LABELS, "rider.jpg": photo(), "val2017/고양이.jpg": photo(), "7.jpg": photo()},
    )


@pytest.fixture
def export(project, labelled, tmp_path):
    def write(name):
        write_export(
            make_release(project, ReleaseOptions(photos=True), silent),
            EXPORTS[name],
            tmp_path / "out",
            silent,
        )
        return tmp_path / "out"

    return write


def test_pycocotools_loads_boxes_and_captions(export):
    from pycocotools.coco import COCO

    folder = export("coco")
    instances, captions = COCO(folder / "instances.json"), COCO(folder / "captions.json")
    [man] = instances.loadAnns(instances.getAnnIds(catIds=instances.getCatIds(["man"])))
    [horse] = instances.loadAnns(man["relations"][0]["object_id"])
    assert (man["bbox"], man["relations"][0]["predicate"], horse["attributes"]) == (
        [100, 20, 80, 150],
        "ride",
        ["brown"],
    )
    assert [caption["caption"] for caption in captions.imgToAnns[man["image_id"]]] == [
        "=A man rides",
        "Crème",
    ]
    assert all((folder / "images" / image["file_name"]).exists() for image in instances.imgs.values())
    assert (folder / "captions.json").read_bytes().isascii()
    assert "objects with no box: 1" in (folder / "README.md").read_text()


def test_hugging_face_loads_splits_that_have_no_labels(export, tmp_path, monkeypatch):
    import datasets

    # The environment variable is read once, on import, and would keep later tests offline too.
    monkeypatch.setattr("datasets.config.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    loaded = datasets.load_dataset(
        "imagefolder", data_dir=str(export("imagefolder")), cache_dir=str(tmp_path / "cache")
    )
    assert {split: len(rows) for split, rows in loaded.items()} == {"train": 1, "validation": 1, "test": 1}
    row = loaded["train"][0]
    assert (row["image"].size, json.loads(row["scene_graph"])["relations"][0]["predicate"]) == (
        (320, 240),
        "ride",
    )


def test_mlcroissant_validates_and_reads_a_release(export):
    import mlcroissant

    dataset = mlcroissant.Dataset(export("sceneloom") / "croissant.json")
    assert not dataset.metadata.issues.errors and not dataset.metadata.issues.warnings
    rows = {row["images/image"].decode(): row for row in dataset.records("images")}
    assert (len(rows), rows["rider.jpg"]["images/width"]) == (3, 320)


def test_pyarrow_reads_typed_graphs(export):
    import pyarrow.parquet as pq

    rows = {row["image"]: row for row in pq.read_table(export("parquet") / "images.parquet").to_pylist()}
    assert rows["rider.jpg"]["objects"][1]["box"] == [60, 100, 220, 130]
    assert rows["rider.jpg"]["sentences"][0]["graph"]["relations"][0]["predicate"] == "on"


def test_visual_genome_files_suit_the_authors_driver_and_pair_by_position(export):
    files = {path.stem: json.loads(path.read_text()) for path in export("visual-genome").glob("*.json")}
    order = [image["image_id"] for image in files["image_data"]]
    assert all(
        [entry["image_id"] for entry in entries] == order[: len(entries)] for entries in files.values()
    )
    assert 7 in order and all({"coco_id", "flickr_id"} <= image.keys() for image in files["image_data"])
    assert [(entry["id"], len(entry["regions"])) for entry in files["region_descriptions"]] == [(order[0], 2)]
    keys = {key for entry in files["scene_graphs"] for thing in entry["objects"] for key in thing}
    assert keys == {"object_id", "x", "y", "w", "h", "names", "synsets", "attributes"}


def test_text_in_a_csv_is_not_a_formula(export):
    [row] = csv.DictReader(io.StringIO((export("factual") / "factual.csv").read_text()))
    assert (row["caption"], row["scene_graph"]) == (
        "'=A man rides",
        "( =man , on , horse ) , ( horse , is , brown )",
    )


@pytest.mark.parametrize("name", EXPORTS)
def test_the_same_data_and_settings_give_the_same_bytes(project, export, name):
    first = (export(name) / "SHA256SUMS").read_text()
    project.releases.all().delete()
    folder = export(name)
    assert (folder / "SHA256SUMS").read_text() == first
    for digest, path in (line.split("  ") for line in first.splitlines()):
        assert hashlib.sha256((folder / path).read_bytes()).hexdigest() == digest


def test_nothing_new_makes_no_new_release_and_a_change_is_described(project, labelled, cast):
    first = make_release(project, ReleaseOptions(licence="CC-BY-4.0"), silent)
    assert make_release(project, ReleaseOptions(), silent) == first
    bring(project, {"images.jsonl": lines({"image": "new.jpg"}, {"image": "7.jpg", "sentences": ["Fog"]})})
    cast.owner.send("delete", f"images/{project.images.get(name='rider.jpg').pk}")
    make_release(project, ReleaseOptions(), silent)
    archive = zipfile.ZipFile(io.BytesIO(cast.researcher.send("get", "releases/2/download").getvalue()))
    changes = json.loads(archive.read("changes.json"))
    assert [changes[how] for how in ("added", "removed", "changed")] == [
        ["new.jpg"],
        ["rider.jpg"],
        ["7.jpg"],
    ]
    sheet = archive.read("README.md").decode()
    assert "version 2" in sheet and "CC BY 4.0" in sheet and "- Sentences: -1" in sheet
    assert "1 image removed" in cast.researcher.browser.get("/p/streets/releases/2/").text


def test_the_data_sheet_gives_the_share_of_suggested_labels(project, tmp_path):
    objects = [
        {"name": "cat", "origin": origin, "box": [1, 1, 9, 9]} for origin in ["accepted"] * 3 + ["manual"]
    ]
    sentence = {"text": "Cats", "graph": {"objects": objects, "models": ["parser-v2"]}}
    bring(project, {"images.jsonl": lines({"image": "a.jpg", "sentences": [sentence]})})
    write_export(make_release(project, ReleaseOptions(), silent), EXPORTS["sceneloom"], tmp_path, silent)
    sheet = (tmp_path / "README.md").read_text()
    assert "| Labels | 4 | 75.0% | 0.0% | 25.0% |" in sheet and "parser-v2" in sheet
    assert (
        json.loads((tmp_path / "images.jsonl").read_text())["sentences"][0]["graph"]["objects"][3]["origin"]
        == "manual"
    )


def test_a_researcher_is_told_what_a_format_loses_and_then_gets_it(project, labelled, cast):
    make_release(project, ReleaseOptions(), silent)
    listed = {entry["format"]: entry for entry in cast.researcher.send("get", "releases/1/exports").json()}
    assert "cannot hold sentences" in listed["gqa"]["cannot_hold"]
    assert cast.researcher.send("get", "releases/1/download", {"format": "gqa"}).status_code == 404
    assert cast.researcher.send("post", "releases/1/exports", {"format": "imagefolder"}).status_code == 422
    cast.researcher.send("post", "releases/1/exports", {"format": "GQA"})
    run_jobs()
    packed = cast.researcher.send("get", "releases/1/download", {"format": "gqa"}).getvalue()
    assert len(json.loads(zipfile.ZipFile(io.BytesIO(packed)).read("sceneGraphs.json"))) == 3
    assert "Left out, sentences: 2" in cast.researcher.browser.get("/p/streets/releases/1/").text


def test_only_a_published_release_downloads_with_no_login_and_it_resumes(project, labelled, cast):
    release, stranger = make_release(project, ReleaseOptions(), silent), Client()
    make_release(project, ReleaseOptions(photos=True), silent)
    cast.owner.send("patch", "releases/1", {"published": True})
    assert "Data sheet" in stranger.get("/datasets/streets/1/").text
    parts = [
        stranger.get("/datasets/streets/1/download", headers={"Range": f"bytes={span}"})
        for span in ("0-99", "100-")
    ]
    assert [part.status_code for part in parts] == [206, 206]
    assert hashlib.sha256(b"".join(part.getvalue() for part in parts)).hexdigest() == release.sha256
    assert stranger.get("/datasets/streets/2/download").status_code == 404
    cast.owner.browser.post("/p/streets/releases/1/publish/")
    assert stranger.get("/datasets/streets/1/download").status_code == 404


def test_an_export_with_nothing_in_it_is_refused(db, tmp_path):
    project = create_project("Bare")
    bring(project, {"images.jsonl": lines(RIDER)})
    with pytest.raises(InputError, match="photos are missing"):
        write_export(
            make_release(project, ReleaseOptions(photos=True), silent),
            EXPORTS["imagefolder"],
            tmp_path,
            silent,
        )
