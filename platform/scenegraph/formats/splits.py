"""Lists of a split's images, such as VOC's ImageSets/Main/train.txt and darknet's valid.txt."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import PurePosixPath

from scenegraph.errors import InputError
from scenegraph.formats.draft import SPLITS
from scenegraph.formats.names import without_suffix
from scenegraph.formats.reading import naming_faults, numbered_lines
from scenegraph.records import Split
from scenegraph.sources import Source, safe_name


def _split_of(source: Source) -> Split | None:
    return SPLITS.get(PurePosixPath(source.name).stem.lower()) if source.suffix == ".txt" else None


def lists_images(source: Source) -> bool:
    """VOC also has a list for each class, which says nothing that its boxes don't."""
    return bool(_split_of(source)) or (source.suffix == ".txt" and "/ImageSets/" in f"/{source.name}")


def listed_in(files: Iterable[Source]) -> dict[str, Split | None]:
    """Each image's split, by its name without folder or suffix. One list alone says nothing."""
    lists = [source for source in files if _split_of(source)]
    lists = [source for source in lists if "ImageSets/Main/" in source.name] or lists
    found: dict[str, Split | None] = {}
    for source in lists if len(set(map(_split_of, lists))) > 1 else ():
        split = _split_of(source)
        with suppress(InputError), naming_faults(source.name):
            for _, line in numbered_lines(source):
                stem = without_suffix(safe_name(line).rpartition("/")[2])
                found[stem] = split if found.get(stem, split) == split else None
    return found
