"""Sentences with their graphs, to train and score parsers on."""

import csv
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec

from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.records import ImageRecord
from scenegraph.triples import from_triples
from workspace.comparison import stable_rank

LONG_SENTENCE = 10  # Words.
HELD_OUT = 300


class Example(NamedTuple):
    text: str
    graph: SceneGraph
    image: str = ""  # Sentences about one image resemble each other, so splits keep them together.


def read_examples(path: Path) -> list[Example]:
    """Read a CSV file like FACTUAL's, an `images.jsonl`, or a release's folder."""
    if path.is_dir():
        path = path / "images.jsonl"
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            examples = _from_csv(file) if path.suffix.lower() == ".csv" else _from_lines(file)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from None
    except (ValueError, csv.Error, msgspec.DecodeError) as error:
        raise InputError(f"Cannot read {path}: {error}") from None
    if not examples:
        raise InputError(f"{path} has no sentences with graphs")
    return examples


def _from_csv(lines: Iterable[str]) -> list[Example]:
    rows = csv.DictReader(lines, restval="")
    rows.fieldnames = [name.strip().lower() for name in rows.fieldnames or ()]
    if not {"caption", "scene_graph"} <= set(rows.fieldnames):
        raise InputError("its first line must name the columns caption and scene_graph, between commas")
    examples = []
    for row in rows:
        if text := row["caption"].strip():
            try:
                examples.append(Example(text, from_triples(row["scene_graph"]), row.get("image_id") or text))
            except InputError as error:
                raise InputError(f"line {rows.line_num}: {error}") from None
    return examples


def _from_lines(lines: Iterable[str]) -> list[Example]:
    decoder = msgspec.json.Decoder(ImageRecord)
    return examples_of(decoder.decode(line) for line in lines if line.strip())


def examples_of(records: Iterable[ImageRecord]) -> list[Example]:
    return [
        Example(sentence.text, sentence.graph, record.image)
        for record in records
        for sentence in record.sentences
        if sentence.graph and sentence.graph.objects
    ]


def hold_out_long(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Split FACTUAL's training file into what the shipped parsers learn from and 300 long sentences."""
    long = {example.text: example for example in examples if len(example.text.split()) >= LONG_SENTENCE}
    held = {text: long[text] for text in sorted(long, key=stable_rank)[:HELD_OUT]}
    return [example for example in examples if example.text not in held], list(held.values())
