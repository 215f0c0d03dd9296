"""Label Studio's JSON and JSON-MIN exports, with relations and per-region text."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from scenegraph.boxes import Box
from scenegraph.formats.draft import Draft, GraphDraft, bounds, turned_bounds
from scenegraph.formats.names import photo_suffix
from scenegraph.formats.reading import Bundle, json_entries, labels_of, naming_faults, photo_name
from scenegraph.formats.report import ImportReport
from scenegraph.graph import SceneObject
from scenegraph.sources import Source

Entry = dict[str, Any]
_UPLOAD_PREFIX = re.compile(r"^[0-9a-f]{8}-(?=.)")
_SENTENCE_KEYS = ("sentence", "caption", "text", "description", "phrase")
_NAMING_FIELD = re.compile("name|label|object|class|noun", re.IGNORECASE)
_NUMBERS = ("x", "y", "width", "height", "radiusX", "radiusY", "rotation")
_GEOMETRY = {"x", "points", "rle"}


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    photos = {PurePosixPath(source.name).name for source in bundle.everything}
    uploads: dict[str, str] = {}
    for source in bundle.files:
        with naming_faults(source.name):
            for task in json_entries(source):
                if isinstance(task.get("task"), dict):  # Cloud storage gets a file for each annotation.
                    task = task["task"] | {"annotations": [task]}
                elif "data" not in task:
                    task = {
                        "id": task.get("id"),
                        "data": task,
                        "annotations": [{"result": _results_of_min(task, bundle.report)}],
                    }
                name = _image_name(task)
                # An upload's name gets a random prefix, which only matters when it tells two files apart.
                plain = _UPLOAD_PREFIX.sub("", name)
                draft = Draft(
                    plain if name not in photos and uploads.setdefault(plain, name) == name else name,
                    bundle.report,
                )
                _add_task(draft, task)
                yield source, draft


def _image_name(task: Entry) -> str:
    texts = {
        key: value
        for key, value in task["data"].items()
        if isinstance(value, str) and not value.startswith("data:")
    }
    paths = [
        _path(value) for value in [texts.get("image", ""), *texts.values(), task.get("file_upload") or ""]
    ]
    # Addresses such as /photo?id=1 differ only in their queries.
    unnamed = (paths[0] if "?" not in texts.get("image", "") else "") or f"task-{task.get('id')}"
    return next((path for path in paths if photo_suffix(path)), photo_name(unnamed))


def _path(address: str) -> str:
    try:
        url = urlsplit(address)
    except ValueError:  # It is some other text of the task's.
        return ""
    path = parse_qs(url.query).get("d", [unquote(url.path)])[0]
    return path.rpartition("/")[2] if "/upload/" in path else path


def _results_of_min(task: Entry, report: ImportReport) -> list[Entry]:
    """JSON-MIN has a plain list for each field, with no ids and no relations."""
    fields = {
        name: values
        for name, values in task.items()
        if isinstance(values, list) and name not in _SENTENCE_KEYS
    }
    regions = [
        value
        for values in fields.values()
        for value in values
        if isinstance(value, dict) and value.keys() & _GEOMETRY
    ]
    results = [value | {"id": number, "value": value} for number, value in enumerate(regions)]
    for name, values in fields.items():
        texts = [value for value in values if isinstance(value, str)]
        if len(texts) == len(regions):
            results += [
                {"id": number, "from_name": name, "value": {"x": 0, "text": text}}
                for number, text in enumerate(texts)
            ]
        else:
            report.remark("texts that JSON-MIN ties to no box, not kept (export as JSON instead)", len(texts))
    return results


def _add_task(draft: Draft, task: Entry) -> None:
    given = task.get("annotations") or task.get("completions") or []
    answers = [
        answer.get("result") or []
        for answer in given
        if not (answer.get("was_cancelled") or answer.get("skipped"))
    ]
    draft.report.remark("cancelled annotations, not kept", len(given) - len(answers))
    draft.report.remark(
        "predictions and drafts, not kept", len(task.get("predictions") or ()) + len(task.get("drafts") or ())
    )
    draft.report.remark("tasks with several annotations, whose boxes are all kept", len(answers) > 1)
    sized = next((result for results in answers for result in results if result.get("original_width")), None)
    if sized:
        draft.width, draft.height = (round(float(sized[f"original_{side}"])) for side in ("width", "height"))
    parts = [_add_answer(draft, number, results) for number, results in enumerate(answers)]
    texts = [task["data"][key] for key in _SENTENCE_KEYS if task["data"].get(key)]
    graphs = [draft.take_in(part) for part in parts]
    for text in labels_of(texts[0]) if texts else ():
        draft.describe(text, next((graph for graph in graphs if graph.objects), None))


def _add_answer(draft: Draft, number: int, results: list[Entry]) -> GraphDraft:
    part, regions = GraphDraft(draft.where, draft.report), defaultdict(list)
    for place, result in enumerate(results):
        value = result.get("value") or {}
        if result.get("type") == "relation":
            _add_relation(part, number, result)
        elif value.keys() & _GEOMETRY:
            regions[f"{number}.{result.get('id', place)}"].append(result)
        elif result.get("type") == "textarea":
            for text in labels_of(value.get("text")):
                draft.describe(text)
        else:
            draft.report.remark("labels of whole images, not kept")
    for region_id, fields in regions.items():
        name, *attributes = _labels(fields)
        part.add(
            SceneObject(name, tuple(attributes), box=_box(draft, fields[0]["value"]), key=f"#{region_id}"),
            region_id,
        )
    return part


def _add_relation(part: GraphDraft, number: int, result: Entry) -> None:
    start, end, direction = (
        f"{number}.{result['from_id']}",
        f"{number}.{result['to_id']}",
        result.get("direction"),
    )
    part.report.remark("relations with no label, now “related to”", not result.get("labels"))
    for predicate in result.get("labels") or ["related to"]:
        if direction != "left":
            part.relate(start, predicate, end)
        if direction in ("left", "bi"):
            part.relate(end, predicate, start)


def _labels(fields: list[Entry]) -> list[str]:
    """A region's name and then its attributes. A name that was typed is better than one that was picked."""
    typed: list[str] = []
    picked: list[str] = []
    attributes: list[str] = []
    for field in fields:
        for kind, given in field["value"].items():
            if kind == "text" and _NAMING_FIELD.search(field.get("from_name", "")):
                typed += labels_of(given)
            elif kind.endswith("labels"):
                picked += labels_of(given)
            elif kind in ("text", "choices"):
                attributes += [part for label in labels_of(given) for part in label.split(",")]
            elif kind == "taxonomy":
                attributes += [path[-1] for path in given]
    specific = [label for label in picked if not typed or label.lower() != "object"]
    return [*typed, *specific, *attributes] or ["object"]


def _box(draft: Draft, value: Entry) -> Box | None:
    """Label Studio measures in percent, and turns a rectangle about its first corner."""
    value = value | {name: float(value[name] or 0) for name in _NUMBERS if name in value}
    degrees = value.get("rotation", 0)
    if "points" in value:
        percent = bounds([x for x, _ in value["points"]], [y for _, y in value["points"]])
    elif "radiusX" in value:
        percent = (
            value["x"] - value["radiusX"],
            value["y"] - value["radiusY"],
            2 * value["radiusX"],
            2 * value["radiusY"],
        )
    elif "height" in value:
        percent = value["x"], value["y"], value["width"], value["height"]
    else:
        draft.report.remark("objects that came with no box")
        return None
    draft.report.remark("outlines, kept as their boxes", "height" not in value or bool(degrees))
    box = draft.from_fractions(*(side / 100 for side in percent))
    if not degrees:
        return box
    return turned_bounds(box, degrees, draft.from_fractions(value["x"] / 100, value["y"] / 100, 0, 0)[:2])
