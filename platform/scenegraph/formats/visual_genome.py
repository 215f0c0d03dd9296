"""Visual Genome's JSON files, of every kind and version. An entry's keys say what it holds."""

from collections.abc import Hashable, Iterator
from contextlib import ExitStack
from itertools import chain, count
from typing import Any

from scenegraph.boxes import Box
from scenegraph.formats.combining import GLOBAL_KEY
from scenegraph.formats.draft import Draft, GraphDraft, bounds
from scenegraph.formats.reading import Bundle, box_of, json_entries, labels_of, naming_faults, photo_name
from scenegraph.formats.writing import Export, ImageIds, file_name, json_collection, whole_pixels
from scenegraph.graph import SceneObject
from scenegraph.records import ImageRecord, SentenceRecord
from scenegraph.sources import Source

Entry = dict[str, Any]
# Where files disagree about an object, the first of these kinds is believed. image_data comes before all.
_KINDS = ("objects", "attributes", "relationships", "regions")


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    names: dict[str, str] = {}
    for source in sorted(bundle.files, key=_precedence):
        with naming_faults(source.name):
            for number, entry in enumerate(json_entries(source), 1):
                image_id = str(entry.get("image_id", entry.get("id")))
                url = str(entry.get("url") or entry.get("image_url") or "")
                if given := entry.get("file_name") or url.rpartition("/")[2]:
                    names.setdefault(image_id, given)
                if image_id == "None":
                    held = "".join(
                        f", with {len(entry[kind]):,} {kind}," for kind in _KINDS if entry.get(kind)
                    )
                    bundle.report.skip(source.name, f"Entry {number}{held} has no image_id.")
                    continue
                name = photo_name(names.get(image_id, image_id))
                draft = Draft(
                    name, bundle.report, entry.get("width"), entry.get("height"), entry.get("split")
                )
                _add_graph(draft, entry)
                regions = [(region, _region_graph(draft, region)) for region in entry.get("regions") or ()]
                for region, part in regions:
                    _add_region(draft, region, part)
                yield source, draft


def _precedence(source: Source) -> int:
    with naming_faults(source.name):
        first: Entry = next(json_entries(source), {})
        return next((place for place, kind in enumerate(_KINDS) if kind in first), -1)


def _add_graph(draft: GraphDraft, entry: Entry) -> None:
    for item in entry.get("objects") or ():
        _add_object(draft, item)
    for item in entry.get("attributes") or ():
        _add_object(draft, item["attribute"] if isinstance(item.get("attribute"), dict) else item)
    for link in entry.get("relationships") or ():
        subject, target = (
            _add_object(draft, link[end])
            if isinstance(link.get(end), dict)
            else str(link.get(f"{end}_id", link.get(end)))
            for end in ("subject", "object")
        )
        draft.relate(subject, link.get("predicate") or "", target)


def _add_object(draft: GraphDraft, item: Entry) -> Hashable:
    names = labels_of(item.get("names") or item.get("name") or item.get("object_names")) or ("",)
    box, attributes = _box(item), labels_of(item.get("attributes"))
    # Version 1.0 has `id`, which means something else in each of its files, or no id at all.
    number = item.get("object_id", item.get("id"))
    object_id = f"{names[0]} at {box}" if number is None else str(number)
    key = GLOBAL_KEY + object_id if "object_id" in item else f"#{object_id}"
    if len(names) > 1 and object_id not in draft:
        draft.report.remark("second names of objects, not kept", len(names) - 1)
    if item.get("synsets"):
        draft.report.remark("objects' WordNet synsets, not kept")
    draft.add(SceneObject(names[0], attributes, 1, box, key=key), object_id)
    return object_id


def _box(item: Entry) -> Box | None:
    sides = item.get("x"), item.get("y"), item.get("w", item.get("width")), item.get("h", item.get("height"))
    return None if None in sides else box_of(sides)


def _region_graph(draft: Draft, region: Entry) -> GraphDraft:
    """A region's objects are the image's too."""
    part = GraphDraft(draft.where, draft.report)
    _add_graph(part, region)
    draft.adopt(part, part.ids())
    return part


def _add_region(draft: Draft, region: Entry, part: GraphDraft) -> None:
    part.adopt(draft, part.missing_ids())  # A relation may reach an object of another region.
    draft.describe(region.get("phrase") or "", draft.take_in(part), _box(region))


def write(export: Export) -> None:
    kinds = (
        "image_data objects attributes relationships scene_graphs region_descriptions region_graphs".split()
    )
    # The authors' driver fails on an image with no regions, and other loaders pair the files by position.
    # So such images come last, and the region files end before them.
    records = chain(
        (record for record in export.records() if record.sentences),
        (record for record in export.records() if not record.sentences),
    )
    image_ids, numbers = ImageIds(), {kind: count(1) for kind in ("object", "relationship", "region")}
    with ExitStack() as stack:
        files = {kind: stack.enter_context(json_collection(export.folder / f"{kind}.json")) for kind in kinds}
        for record in records:
            image_id, name = image_ids.next(record.image), file_name(record)
            head: Entry = {"image_id": image_id} | ({} if name == f"{image_id}.jpg" else {"file_name": name})
            for kind, entry in _entries(record, image_id, numbers).items():
                files[kind](head | entry)


def _entries(record: ImageRecord, image_id: int, numbers: dict[str, count[int]]) -> dict[str, Entry]:
    ids = [next(numbers["object"]) for _ in record.objects]
    objects = [_object(thing, number) for thing, number in zip(record.objects, ids, strict=True)]
    described = [
        item | {"attributes": thing.attributes} if thing.attributes else item
        for item, thing in zip(objects, record.objects, strict=True)
    ]
    links = {
        (r.subject, r.predicate, r.object): {
            "relationship_id": next(numbers["relationship"]),
            "predicate": r.predicate,
            "synsets": (),
        }
        for r in record.relations
    }
    by_id = {
        fact: link | {"subject_id": ids[fact[0]], "object_id": ids[fact[2]]} for fact, link in links.items()
    }
    entries: dict[str, Entry] = {
        "image_data": {
            "url": record.file or record.image,
            "width": record.width,
            "height": record.height,
            "coco_id": None,
            "flickr_id": None,
            "split": record.split,
        },
        "objects": {"objects": objects},
        "attributes": {"attributes": described},
        "relationships": {
            "relationships": [
                link | {"subject": objects[s], "object": objects[o]} for (s, _, o), link in links.items()
            ]
        },
        "scene_graphs": {"objects": described, "relationships": list(by_id.values())},
    }
    if record.sentences:
        regions = [
            _region(record, sentence, image_id, next(numbers["region"])) for sentence in record.sentences
        ]
        graphs = [
            region | _graph_of_region(sentence, ids, by_id)
            for region, sentence in zip(regions, record.sentences, strict=True)
        ]
        entries |= {
            "region_descriptions": {"id": image_id, "regions": regions},
            "region_graphs": {"regions": graphs},
        }
    return entries


def _object(thing: SceneObject, number: int) -> Entry:
    x, y, w, h = whole_pixels(thing.box)
    return {"object_id": number, "x": x, "y": y, "w": w, "h": h, "names": (thing.name,), "synsets": ()}


def _region(record: ImageRecord, sentence: SentenceRecord, image_id: int, number: int) -> Entry:
    """A sentence that came with no region covers its objects, or else the whole image."""
    boxes = [thing.box for thing in sentence.graph.objects if thing.box] if sentence.graph else []
    boxes = boxes or [(0, 0, record.width or 0, record.height or 0)]
    around = bounds(
        [v for x, _, w, _ in boxes for v in (x, x + w)], [v for _, y, _, h in boxes for v in (y, y + h)]
    )
    x, y, w, h = whole_pixels(sentence.region or (around if around[2] else None))
    return {
        "region_id": number,
        "image_id": image_id,
        "phrase": sentence.text,
        "x": x,
        "y": y,
        "width": w,
        "height": h,
    }


def _graph_of_region(
    sentence: SentenceRecord, ids: list[int], links: dict[tuple[int, str, int], Entry]
) -> Entry:
    if not sentence.graph:
        return {"synsets": (), "objects": (), "relationships": ()}
    places = [int(thing.key) if thing.key else -1 for thing in sentence.graph.objects]
    objects = [
        _object(thing, ids[place]) | {"name": thing.name, "attributes": thing.attributes}
        for thing, place in zip(sentence.graph.objects, places, strict=True)
        if place >= 0
    ]
    facts = [(places[r.subject], r.predicate, places[r.object]) for r in sentence.graph.relations]
    return {
        "synsets": (),
        "objects": objects,
        "relationships": [links[fact] for fact in facts if fact in links],
    }
