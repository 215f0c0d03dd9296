"""Export and then import preserves whatever the format can hold."""

import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotation.actions.exports import write_export
from annotation.actions.imports import import_files
from annotation.actions.releases import ReleaseOptions, make_release
from scenegraph.formats.catalogue import EXPORTS
from scenegraph.metrics import tuples
from scenegraph.progress import silent
from scenegraph.sources import sources_at
from tests.datasets_support import bring, held, lines
from tests.support import photo
from workspace.actions.projects import create_project

NAMES = ["1.jpg", "0001.jpg", "a/p.jpg", "b/p.jpg", "p.png", "val/crème 1.jpg", "고양이.jpg", "=1+1.jpg"]
LABELS = st.sampled_from(["man", "Horses", "traffic light", "고양이", "café", '"stop" sign', "-sign"])
TEXTS = st.sampled_from(["A man, waiting", "=SUM(A1)", "'=kept", 'He said "stop"; 고양이', "a\\b", "0012"])


@st.composite
def images(draw, name):
    # Whole pixels, which every format holds.
    box = st.tuples(st.integers(0, 150), st.integers(0, 100), st.integers(1, 170), st.integers(1, 140))
    thing = st.fixed_dictionaries(
        {
            "name": LABELS,
            "attributes": st.lists(st.sampled_from(["red", "Tall", "très grand"]), max_size=2),
            "count": st.sampled_from([1, 1, 3, None]),
            "box": box | st.just((5, 5, 50, 50)),
        }
    )
    objects = [found | {"key": str(n)} for n, found in enumerate(draw(st.lists(thing, max_size=4)))]
    places = st.integers(0, max(0, len(objects) - 1))
    link = st.fixed_dictionaries(
        {"subject": places, "predicate": st.sampled_from(["on", "next to", "riding"]), "object": places}
    )
    relations = draw(st.lists(link, max_size=4 if objects else 0))
    sentences = []
    for text in draw(st.lists(TEXTS, max_size=3)):
        first = draw(st.integers(0, len(objects)))
        stated = [
            r for r in relations if r["subject"] != r["object"] and max(r["subject"], r["object"]) < first
        ]
        sentences.append({"text": text, "graph": {"objects": objects[:first], "relations": stated}})
    split = draw(st.sampled_from(["train", "val", "test"]))
    return {
        "image": name,
        "width": 320,
        "height": 240,
        "split": split,
        "objects": objects,
        "relations": relations,
        "sentences": sentences,
    }


datasets = st.lists(st.sampled_from(NAMES), min_size=1, max_size=4, unique=True).flatmap(
    lambda names: st.tuples(*map(images, names))
)


def graph_facts(graph, counts=False):
    things = [(thing.name, thing.attributes, thing.box, counts and thing.count) for thing in graph.objects]
    return things, {(r.subject, r.predicate, r.object) for r in graph.relations}


def frame(record):
    return record.width, record.height, record.split


KEPT = {
    "sceneloom": lambda r: r,
    "parquet": lambda r: r,
    "imagefolder": lambda r: r,
    "visual-genome": lambda r: (
        frame(r),
        graph_facts(r),
        [(s.text, s.graph and graph_facts(s.graph)) for s in r.sentences],
    ),
    "gqa": lambda r: (frame(r), graph_facts(r)),
    "coco": lambda r: (frame(r), graph_facts(r, counts=True), [s.text for s in r.sentences]),
    "factual": lambda r: Counter(
        (r.split, s.text, frozenset(tuples(s.graph))) for s in r.sentences if s.graph
    ),
}


def test_every_export_has_a_round_trip():
    assert KEPT.keys() == EXPORTS.keys()


@pytest.mark.parametrize("name", KEPT)
@settings(max_examples=15, suppress_health_check=list(HealthCheck))
@given(dataset=datasets)
def test_an_export_imports_as_it_was(db, name, dataset):
    first, second, wanted = create_project("First"), create_project("Second"), EXPORTS[name]
    always = {
        "image": "always.jpg",
        "sentences": [{"text": "A wall", "graph": {"objects": [{"name": "wall", "box": [1, 1, 9, 9]}]}}],
    }
    photos = {image["image"]: photo() for image in (always, *dataset)} if wanted.needs_photos else {}
    bring(first, {"images.jsonl": lines(always | {"width": 320, "height": 240}, *dataset)} | photos)
    with tempfile.TemporaryDirectory() as folder:
        write_export(
            make_release(first, ReleaseOptions(photos=bool(photos)), silent), wanted, Path(folder), silent
        )
        report = import_files(second, sources_at(Path(folder)), silent)
        again = import_files(second, sources_at(Path(folder)), silent)
    before, after = (
        {image: kept for image, r in held(p).items() if (kept := KEPT[name](r))} for p in (first, second)
    )
    assert (after, report.skipped, again.counts) == (before, [], {})
