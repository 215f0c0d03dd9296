"""Pascal VOC: an XML file for each image."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from defusedxml import ElementTree

from scenegraph.errors import InputError
from scenegraph.formats.draft import Draft, corners
from scenegraph.formats.names import photo_suffix
from scenegraph.formats.reading import MAX_LINE, Bundle, labels_of, naming_faults, photo_name
from scenegraph.formats.report import ImportReport
from scenegraph.graph import SceneObject
from scenegraph.sources import Source, safe_name


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    photos = {PurePosixPath(source.name).stem for source in bundle.everything if photo_suffix(source.name)}
    named: set[PurePosixPath] = set()
    for source in bundle.files:
        path = PurePosixPath(source.name)
        try:
            with naming_faults("The file"), source.open() as file:
                root = ElementTree.fromstring(file.read(MAX_LINE))
                name = PurePosixPath(photo_name(safe_name(_text(root, "filename")) or path.stem))
                # When files are renamed or copied, <filename> is left as it was.
                if name.stem != path.stem and (path.stem in photos or path.parent / name in named):
                    name = PurePosixPath(path.stem + name.suffix)
                named.add(path.parent / name)
                draft = _image(root, str(name), bundle.report)
        except InputError as error:
            bundle.report.skip(source.name, str(error))
        else:
            yield source, draft


def _text(element: Element, path: str) -> str:
    return (element.findtext(path) or "").strip()


def _image(root: Element, name: str, report: ImportReport) -> Draft:
    draft = Draft(name, report, _text(root, "size/width"), _text(root, "size/height"))
    for item in root.findall("object"):
        sides = [_text(item, f"bndbox/{side}") for side in ("xmin", "ymin", "xmax", "ymax")]
        settings = {
            _text(pair, "name"): _text(pair, "value") for pair in item.findall("attributes/attribute")
        }
        actions = [
            action.tag for action in item.findall("actions/*") if action.text == "1" and action.tag != "other"
        ]
        attributes = (*labels_of(settings), *actions)
        draft.add(SceneObject(_text(item, "name"), attributes, box=corners(*sides) if all(sides) else None))
        report.remark("objects that came with no box", not all(sides))
        report.remark("parts of objects, such as a person's hands, not kept", len(item.findall("part")))
        flagged = any(_text(item, flag) == "1" for flag in ("difficult", "truncated", "occluded"))
        report.remark("marks of difficult, truncated or occluded, not kept", flagged)
    return draft
