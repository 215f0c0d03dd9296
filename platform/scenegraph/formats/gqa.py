"""GQA's scene graphs: one JSON object, from each image's id to its objects."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import ijson

from scenegraph.formats.combining import GLOBAL_KEY
from scenegraph.formats.draft import Draft
from scenegraph.formats.reading import Bundle, box_of, json_bytes, labels_of, naming_faults, photo_name
from scenegraph.formats.writing import Export, ImageIds, file_name, json_collection, whole_pixels
from scenegraph.graph import SceneObject
from scenegraph.sources import Source


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    for source in bundle.files:
        with naming_faults(source.name), json_bytes(source) as file:
            for image_id, entry in ijson.kvitems(file, "", use_float=True):
                name = entry.get("file_name") or photo_name(image_id)
                draft = Draft(
                    name, bundle.report, entry.get("width"), entry.get("height"), entry.get("split")
                )
                for object_id, item in (entry.get("objects") or {}).items():
                    _add_object(draft, object_id, item)
                bundle.report.remark(
                    "images' weather and location, not kept", bool(entry.keys() & {"weather", "location"})
                )
                yield source, draft


def _add_object(draft: Draft, object_id: str, item: dict[str, Any]) -> None:
    box, attributes = box_of([item.get(side) or 0 for side in "xywh"]), labels_of(item.get("attributes"))
    draft.add(SceneObject(item.get("name") or "", attributes, 1, box, key=GLOBAL_KEY + object_id), object_id)
    links = item.get("relations") or ()
    # GQA's description shows relations by id, and its files have lists.
    for link in links.values() if isinstance(links, dict) else links:
        draft.relate(object_id, link.get("name") or "", str(link.get("object")))


def write(export: Export) -> None:
    image_ids, numbers = ImageIds(), count(1)
    with json_collection(export.folder / "sceneGraphs.json", b"{", b"}") as add:
        for record in export.records():
            ids = [str(next(numbers)) for _ in record.objects]
            objects: dict[str, dict[str, Any]] = {}
            for object_id, thing in zip(ids, record.objects, strict=True):
                x, y, w, h = whole_pixels(thing.box)
                objects[object_id] = {
                    "name": thing.name,
                    "x": x,
                    "y": y,
                    "w": w,
                    "h": h,
                    "attributes": thing.attributes,
                    "relations": [],
                }
            for relation in record.relations:
                link = {"name": relation.predicate, "object": ids[relation.object]}
                objects[ids[relation.subject]]["relations"].append(link)
            entry = {"width": record.width, "height": record.height, "objects": objects}
            add(
                str(image_ids.next(record.image)),
                entry | {"file_name": file_name(record), "split": record.split},
            )
            export.left_out["sentences"] += len(record.sentences)
