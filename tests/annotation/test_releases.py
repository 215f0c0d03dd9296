import hashlib
import io
import json
import zipfile
from collections import Counter

import pytest
from PIL import Image

from annotation.models.images import split_for
from tests.support import add_photos, run_jobs


def facts(name, attribute, predicate="on"):
    return {
        "objects": [
            {"name": name, "attributes": [attribute], "box": [0, 0, 90, 90]},
            {"name": "road", "box": [0, 90, 300, 90]},
        ],
        "relations": [{"subject": 0, "predicate": predicate, "object": 1}],
    }


@pytest.fixture
def collected(project, cast):
    """Three images. The first has two graphs, the second one with a rare label, and the third a bare sentence."""
    add_photos(project, 3)
    for text in ("red cars", "a green tractor", "some weather", "a car on the road"):
        cast.worker.describe(text)
    graphs = {
        "red cars": facts("The Cars", "red and shiny", "is on"),
        "a car on the road": facts("car", "shiny, red"),
        "a green tractor": facts("tractor", "red"),
    }
    while task := cast.second.next("ground"):
        if task["sentence"] in graphs:
            cast.second.submit(task, graph=graphs[task["sentence"]])
        else:
            cast.second.act(task, "skip")


def release(cast, **options):
    job = cast.owner.send("post", "releases", options).json()
    run_jobs()
    job = cast.researcher.send("get", f"jobs/{job['id']}").json()
    assert job["state"] == "done", job
    return download(cast, job["result"]["release"])


def download(cast, number):
    return cast.researcher.send("get", f"releases/{number}/download").getvalue()


def lines(packed):
    return [
        json.loads(line) for line in zipfile.ZipFile(io.BytesIO(packed)).read("images.jsonl").splitlines()
    ]


def test_a_release_has_every_image_and_sentence_with_canonical_merged_graphs(collected, cast):
    first, _, third = lines(release(cast))
    assert [(thing["name"], sorted(thing["attributes"])) for thing in first["objects"]] == [
        ("car", ["red", "shiny"]),
        ("road", []),
    ]
    assert first["relations"] == [{"subject": 0, "predicate": "on", "object": 1}]
    assert [sentence["graph"]["objects"][0]["name"] for sentence in first["sentences"]] == ["car", "car"]
    assert [(sentence["text"], sentence["graph"]) for sentence in third["sentences"]] == [
        ("some weather", None)
    ]


def test_the_filter_drops_whole_sentences_and_then_images(collected, cast):
    [kept] = lines(release(cast, min_count=2))
    assert len(kept["sentences"]) == 2
    table = cast.researcher.send("get", "releases").json()["results"][0]["statistics"]
    assert [table[column]["object_classes"] for column in ("raw", "processed", "filtered")] == [4, 3, 2]
    assert [table[column]["images"] for column in ("raw", "processed", "filtered")] == [3, 3, 1]


def test_workers_appear_only_as_pseudonyms(collected, cast):
    [first, *_] = lines(release(cast))
    assert first["sentences"][0]["author"] == cast.worker.member.pseudonym
    assert first["sentences"][0]["grounded_by"] == [cast.second.member.pseudonym]
    assert "second" not in json.dumps(first)


def test_a_release_is_checksummed_and_later_work_leaves_it_alone(collected, project, cast):
    packed = release(cast, photos=True)
    archive = zipfile.ZipFile(io.BytesIO(packed))
    sums = dict(reversed(line.split("  ")) for line in archive.read("SHA256SUMS").decode().splitlines())
    assert sums == {
        name: hashlib.sha256(archive.read(name)).hexdigest()
        for name in archive.namelist()
        if name != "SHA256SUMS"
    }
    assert [Image.open(archive.open(line["file"])).size for line in lines(packed)] == [(320, 240)] * 3
    cast.owner.send("delete", f"images/{project.images.first().pk}")
    assert len(lines(release(cast))) == 2
    assert hashlib.sha256(download(cast, 1)).hexdigest() == project.releases.get(number=1).sha256


def test_splits_are_80_10_10_and_stay_as_the_project_grows(collected, project, cast):
    shares = Counter(split_for(f"photo {n}.jpg") for n in range(10_000))
    assert [round(shares[split] / 1000) for split in ("train", "val", "test")] == [8, 1, 1]
    before = [line["split"] for line in lines(release(cast))]
    add_photos(project, 20)
    assert [line["split"] for line in lines(release(cast))][:3] == before


def test_an_empty_project_has_nothing_to_release(cast):
    job = cast.owner.send("post", "releases").json()
    run_jobs()
    assert "no images" in cast.owner.send("get", f"jobs/{job['id']}").json()["error"]
