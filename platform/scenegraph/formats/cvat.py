"""CVAT's XML, for images and for video. Every shape becomes the upright box around it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from scenegraph.boxes import Box
from scenegraph.formats.draft import Draft, bounds, corners, turned_bounds
from scenegraph.formats.reading import Bundle, box_of, labels_of, naming_faults, photo_name
from scenegraph.formats.report import ImportReport
from scenegraph.formats.spool import Spool
from scenegraph.graph import SceneObject
from scenegraph.sources import Source


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    for source in bundle.files:
        with naming_faults(source.name):
            for draft in _images(source, bundle.report):
                yield source, draft


def _images(source: Source, report: ImportReport) -> Iterator[Draft]:
    frame_size: tuple[str | None, ...] = ()
    tasks: dict[str, str | None] = {}
    with source.open() as file, Spool(tuple[str, SceneObject]) as frames:
        for _, element in ElementTree.iterparse(file):
            if element.tag == "original_size":
                frame_size = element.findtext("width"), element.findtext("height")
            elif element.tag == "image":
                name, task = photo_name(element.attrib["name"]), element.get("task_id")
                if tasks.setdefault(name, task) != task:  # The tasks of one project may use the same names.
                    name = f"task {task}/{name}"
                yield _image(element, name, report)
                element.clear()
            elif element.tag == "track":
                for shape in element:
                    if shape.get("outside") != "1" and (frame := shape.get("frame")):
                        name = f"frame_{int(frame):06}.png"
                        frames.add(name, (name, _object(shape, element.get("label", ""), report)))
                element.clear()
        for frame_objects in frames.groups():
            draft = Draft(frame_objects[0][0], report, *frame_size)
            for _, thing in frame_objects:
                draft.add(thing)
            yield draft


def _image(element: Element, name: str, report: ImportReport) -> Draft:
    subset = element.get("subset", "default")
    draft = Draft(name, report, element.get("width"), element.get("height"), subset != "default" and subset)
    for shape in element:
        if shape.tag == "tag":
            report.remark("labels of whole images, not kept")
        else:
            draft.add(_object(shape, shape.get("label", ""), report))
    return draft


def _object(shape: Element, name: str, report: ImportReport) -> SceneObject:
    settings = {setting.get("name", ""): setting.text or "" for setting in shape.findall("attribute")}
    box, degrees = _box(shape), float(shape.get("rotation") or 0)
    if box and degrees:
        box = turned_bounds(box, degrees, (box[0] + box[2] / 2, box[1] + box[3] / 2))
    report.remark("outlines, kept as their boxes", shape.tag != "box" or bool(degrees))
    return SceneObject(name, labels_of(settings), box=box)


def _box(shape: Element) -> Box | None:
    given = shape.attrib
    if shape.tag == "box":
        return corners(given["xtl"], given["ytl"], given["xbr"], given["ybr"])
    if shape.tag == "mask":
        return box_of([given["left"], given["top"], given["width"], given["height"]])
    if shape.tag == "ellipse":
        x, y, across, down = box_of([given["cx"], given["cy"], given["rx"], given["ry"]])
        return corners(x - across, y - down, x + across, y + down)
    if shape.tag == "cuboid":
        xs, ys = (
            [float(value) for name, value in given.items() if name[:2] in (f"{axis}t", f"{axis}b")]
            for axis in "xy"
        )
        return bounds(xs, ys)
    # A skeleton has its points in elements of their own.
    listed = [
        part.attrib["points"] for part in shape.iter() if part.get("points") and part.get("outside") != "1"
    ]
    points = [point.split(",") for text in listed for point in text.split(";")]
    return bounds([float(x) for x, _ in points], [float(y) for _, y in points]) if points else None
