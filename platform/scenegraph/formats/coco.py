"""COCO's boxes and captions. Attributes, counts and relations are extra keys of an annotation."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import count
from typing import Any

from scenegraph.formats.draft import Draft, bounds
from scenegraph.formats.reading import Bundle, box_of, json_items, labels_of, naming_faults, photo_name
from scenegraph.formats.report import ImportReport
from scenegraph.formats.spool import Spool
from scenegraph.formats.writing import Export, ImageIds, ascii_json, file_name, json_collection
from scenegraph.graph import SceneObject
from scenegraph.records import ImageRecord
from scenegraph.sources import Source

Entry = dict[str, Any]


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    for source in bundle.files:
        with naming_faults(source.name), Spool[Entry](dict) as annotations:
            categories = {
                str(entry["id"]): str(entry["name"]) for entry in json_items(source, "categories.item")
            }
            unplaced = _gather(source, annotations, bundle.report)
            for image in json_items(source, "images.item"):
                name = (
                    image.get("file_name")
                    or str(image.get("coco_url") or "").rpartition("/")[2]
                    or image["id"]
                )
                draft = Draft(
                    photo_name(name),
                    bundle.report,
                    image.get("width"),
                    image.get("height"),
                    image.get("split"),
                )
                unplaced.discard(str(image["id"]))
                for annotation in annotations.get(str(image["id"])):
                    _add(draft, annotation, categories)
                yield source, draft
            for image_id in sorted(unplaced):
                for _ in annotations.get(image_id):
                    bundle.report.skip(
                        source.name, f"An annotation is of image {image_id}, which is not among the images."
                    )


def _gather(source: Source, annotations: Spool[Entry], report: ImportReport) -> set[str]:
    """File each annotation under its image, and give the images' ids."""
    image_ids = set()
    for entry in json_items(source, "annotations.item"):
        image_id = str(entry.get("image_id"))
        image_ids.add(image_id)
        for annotation in entry.get("segments_info", [entry]):  # A panoptic file has an entry for each image.
            outline = annotation.pop("segmentation", None)
            if outline and isinstance(outline, list) and not annotation.get("bbox"):
                numbers = [number for polygon in outline for number in polygon]
                annotation["bbox"] = bounds(numbers[::2], numbers[1::2])
            report.remark("outlines, kept as their boxes", bool(outline))
            report.remark("objects' keypoints, not kept", bool(annotation.pop("keypoints", None)))
            annotations.add(image_id, annotation)
    return image_ids


def _add(draft: Draft, annotation: Entry, categories: dict[str, str]) -> None:
    if "caption" in annotation:
        draft.describe(annotation["caption"] or "")
    if "category_id" not in annotation:
        if "caption" not in annotation:
            draft.report.skip(draft.where, "An annotation has neither a category nor a caption.")
        return
    category = str(annotation["category_id"])
    draft.report.remark(
        "objects whose category is not listed, named by its number", category not in categories
    )
    box = box_of(annotation["bbox"][:4]) if annotation.get("bbox") else None
    number = annotation.get("count", None if annotation.get("iscrowd") else 1)
    name, attributes = (
        categories.get(category, f"category {category}"),
        labels_of(annotation.get("attributes")),
    )
    # Some tools give every annotation the same id, and those are still different objects.
    object_id = str(annotation.get("id"))
    draft.add(
        SceneObject(name, attributes, number and int(number), box), None if object_id in draft else object_id
    )
    for link in annotation.get("relations") or ():
        draft.relate(object_id, link["predicate"], str(link["object_id"]))


def write(export: Export) -> None:
    """Two passes, because the images and categories come before the annotations."""
    image_ids, images, names = ImageIds(), [], set()
    for record in export.records():
        size = {"width": record.width, "height": record.height}
        images.append(
            {
                "id": image_ids.next(record.image),
                "file_name": file_name(record),
                **size,
                "split": record.split,
            }
        )
        names.update([thing.name for thing in record.objects if thing.box])
    categories = {name: number for number, name in enumerate(sorted(names), 1)}
    listed = [{"id": number, "name": name, "supercategory": "object"} for name, number in categories.items()]
    head = {"info": export.about, "licenses": [], "images": images}
    numbers, caption_numbers = count(1), count(1)
    with (
        _annotations(export, "instances.json", head | {"categories": listed}) as add_object,
        _annotations(export, "captions.json", head) as add_caption,
    ):
        for image, record in zip(images, export.records(), strict=True):
            for annotation in _objects(record, categories, numbers, export):
                add_object(annotation | {"image_id": image["id"]})
            for sentence in record.sentences:
                add_caption({"id": next(caption_numbers), "image_id": image["id"], "caption": sentence.text})
                export.left_out["sentences' own graphs"] += bool(sentence.graph)


def _annotations(export: Export, name: str, head: Entry) -> AbstractContextManager[Callable[..., None]]:
    return json_collection(export.folder / name, ascii_json(head)[:-1] + b',\n"annotations":[', b"]}")


def _objects(
    record: ImageRecord, categories: dict[str, int], numbers: Iterator[int], export: Export
) -> list[Entry]:
    annotations: dict[int, Entry] = {
        place: {
            "id": next(numbers),
            "category_id": categories[thing.name],
            "bbox": thing.box,
            "area": round(thing.box[2] * thing.box[3], 2),
            "segmentation": (),
            "iscrowd": int(thing.count != 1),
            "count": thing.count,
            "attributes": thing.attributes,
            "relations": [],
        }
        for place, thing in enumerate(record.objects)
        if thing.box
    }
    export.left_out["objects with no box"] += len(record.objects) - len(annotations)
    for relation in record.relations:
        if relation.subject in annotations and relation.object in annotations:
            link = {"predicate": relation.predicate, "object_id": annotations[relation.object]["id"]}
            annotations[relation.subject]["relations"].append(link)
        else:
            export.left_out["relations of objects with no box"] += 1
    return list(annotations.values())
