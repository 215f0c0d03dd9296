"""Whatever is wrong with a file, it is read or refused with its cause, and nothing crashes."""

import io
import json
import tempfile
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from annotation.actions.exports import write_export
from annotation.actions.releases import ReleaseOptions, make_release
from scenegraph.errors import InputError
from scenegraph.formats.catalogue import EXPORTS, FORMATS
from scenegraph.formats.reading import MAX_DEPTH, ShallowJson
from scenegraph.formats.writing import Export
from scenegraph.progress import silent
from scenegraph.records import ImageRecord
from tests.datasets_support import RIDER, bring, held, lines
from tests.scenegraph.formats.test_readers import CVAT, voc
from tests.support import photo
from workspace.actions.projects import create_project

LINKED = RIDER | {"objects": [thing | {"key": str(n)} for n, thing in enumerate(RIDER["objects"])]}
RECORD = LINKED | {
    "split": "val",
    "file": "images/rider.jpg",
    "sentences": [{"text": "A man", "graph": LINKED}],
}
ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    1e308,
    2**63 - 1,
    "",
    " ",
    "nan",
    "..",
    "\0",
    "\ud83d",
    "é" * 1200,
    [],
    {},
]
ODD_VALUES += [[None], [[]], [1, 2, 3], {"name": None}]
ODD_BYTES = [
    b"",
    b"\0",
    b"\xff",
    b'"',
    b"\n",
    b"\r",
    b",",
    b"-",
    b"<",
    b"e999",
    b"9" * 30,
    b"nan",
    b"\xc2\xb2",
]


def zipped(files, compression=ZIP_DEFLATED):
    with ZipFile(out := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            with archive.open(name, "w") as member:
                member.write(content)
    return out.getvalue()


def workbook(**more):
    book, out = Workbook(), io.BytesIO()
    for place, text in ({"A1": "image", "B1": "sentence", "A2": "a.jpg", "B2": "A cat"} | more).items():
        book.active[place] = text
    book.save(out)
    with ZipFile(out) as archive:  # Without its dates, so that every run damages the same bytes.
        return zipped({name: archive.read(name) for name in archive.namelist() if "core" not in name})


def written(name):
    record = msgspec.convert(RECORD, ImageRecord)
    with tempfile.TemporaryDirectory() as folder:
        EXPORTS[name].write(Export(lambda: iter([record]), Path(folder)))
        return {path.name: path.read_bytes() for path in sorted(Path(folder).rglob("*.*"))}


SAMPLES = {name: written(name) for name in EXPORTS if name != "sceneloom"} | {
    "sceneloom": {"images.jsonl": lines(RECORD).encode()},
    "voc": {"a.xml": voc("a.jpg").encode()},
    "yolo": {"a.txt": b"0 0.5 0.5 0.5 0.25\n1 0.1 0.1 0.3 0.1 0.2 0.5\n", "data.yaml": b"names:\n  0: cat\n"},
    "cvat": {"annotations.xml": CVAT.encode()},
    "label-studio": {"export.json": Path(__file__).with_name("label_studio.json").read_bytes()},
    "csv": {"a.csv": b'Title\nimage;sentence;split\na.jpg;"A cat; asleep";val\n12;A dog;\n'},
    "xlsx": {"a.xlsx": workbook()},
    "zip": {"a.zip": zipped({"a/images.jsonl": lines(RECORD).encode(), "a/rider.jpg": photo()})},
}


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places_in(value[key])


def damaged(name, content, rng):
    if name.endswith((".json", ".jsonl")) and rng.random() < 0.8:
        holder, key = rng.choice(list(places_in(value := json.loads(content))))
        holder[key] = rng.choice(ODD_VALUES)
        if rng.random() < 0.15:
            del holder[key]
        return json.dumps(value).encode()
    if name.endswith(".xlsx") and rng.random() < 0.8:
        with ZipFile(io.BytesIO(content)) as archive:
            parts = {part: archive.read(part) for part in archive.namelist()}
        part = rng.choice(
            [part for part in parts if "sheet" in part or "workbook" in part or "Strings" in part]
        )
        return zipped(parts | {part: damaged(part, parts[part], rng)})
    at, odd = rng.randrange(len(content)), rng.choice(ODD_BYTES)
    return content[:at] + odd + content[at + rng.choice([0, 1, len(odd), len(odd), 9, len(content)]) :]


def test_every_reader_has_a_sample():
    assert SAMPLES.keys() >= FORMATS.keys()


@pytest.mark.parametrize("kind", SAMPLES)
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(rng=st.randoms(use_true_random=True))
def test_a_damaged_file_is_refused_whole_or_imports_as_something_that_exports(db, kind, rng):
    project, name = create_project("Damaged"), rng.choice(list(SAMPLES[kind]))
    try:
        bring(project, SAMPLES[kind] | {name: damaged(name, SAMPLES[kind][name], rng)})
    except InputError as error:
        assert name in str(error) or "nothing here to import" in str(error)
        assert not project.images.exists()
    if project.images.exists():
        with tempfile.TemporaryDirectory() as folder:
            wanted = EXPORTS[rng.choice(["visual-genome", "gqa", "coco", "parquet"])]
            write_export(make_release(project, ReleaseOptions(), silent), wanted, Path(folder), silent)


@pytest.mark.parametrize(
    "start",
    ["", '[{"image_id": 1, "regions": [], "x": ', '{"images": [' + '{"file_name": "a.jpg"},' * 9000, '{"a":'],
    ids=["bare", "visual-genome", "coco", "objects"],
)
def test_deeply_nested_json_is_refused(project, start):
    with pytest.raises(InputError, match="nested at most"):
        bring(project, {"deep.json": start + '["]]]",' * 10**6})


def test_a_deeply_nested_line_or_element_is_refused(project):
    deep = 10**5
    with pytest.raises(InputError, match=r"images\.jsonl"):
        bring(project, {"images.jsonl": lines(RIDER) * 2000 + '{"x": ' + "[" * deep + "]" * deep + "}"})
    with pytest.raises(InputError, match=r"a\.xml"):
        bring(project, {"a.xml": "<annotations>" + "<image>" * deep})


@given(text=st.text('"\\[]{}a'), depth=st.sampled_from([MAX_DEPTH, MAX_DEPTH + 1]), size=st.integers(1, 9))
def test_depth_is_counted_outside_strings_wherever_the_reads_fall(text, depth, size):
    file = ShallowJson(io.BytesIO(f"[{json.dumps(text)},{'[' * (depth - 1)}{json.dumps(text)}".encode()))
    try:
        b"".join(iter(lambda: file.read(size), b""))
    except InputError:
        assert depth > MAX_DEPTH
    else:
        assert depth == MAX_DEPTH


@pytest.mark.parametrize("name", ["bomb.zip", "bomb.xlsx"])
def test_a_zip_bomb_is_refused_unopened(project, name):
    with pytest.raises(InputError, match="200 times its size"):
        bring(project, {name: zipped({"images.jsonl": b" " * 2**26 + b"{}"})})


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"images.jsonl": b"{}"}, ZIP_BZIP2), "usual way"),
        ("a.zip", zipped({"inner.zip": SAMPLES["zip"]["a.zip"]}), "Unpack it first"),
        ("a.tar.gz", b"\x1f\x8b\0", "Unpack it first"),
        ("a.xlsx", workbook(XFD1048576="stray"), "column XFD and row 1,048,576"),
    ],
    ids=["bzip2", "nested", "tar", "far cell"],
)
def test_what_cannot_be_opened_safely_is_refused_with_its_cause(project, name, content, cause):
    with pytest.raises(InputError, match=cause):
        bring(project, {name: content})


def test_no_name_leads_out_of_an_export(project, tmp_path):
    names = ["../../a.jpg", "/etc/b.jpg", "C:\\Users\\c.jpg", "x/../../../d.jpg"]
    labels = lines({"image": "../e.jpg", "file": "../../f.jpg"}).encode()
    bring(
        project, {"a.zip": zipped({name: photo() for name in [*names, "f.jpg"]} | {"images.jsonl": labels})}
    )
    assert set(held(project)) == {"a.jpg", "etc/b.jpg", "Users/c.jpg", "x/d.jpg", "e.jpg"}
    release = make_release(project, ReleaseOptions(photos=True), silent)
    write_export(release, EXPORTS["sceneloom"], tmp_path / "one/two/out", silent)
    assert len(list(tmp_path.rglob("*.jpg"))) == len(list((tmp_path / "one/two/out").rglob("*.jpg"))) == 5
