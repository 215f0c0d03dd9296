"""What every reader is built on."""

import codecs
import csv
import io
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import accumulate
from typing import IO, Any
from xml.etree.ElementTree import ParseError

import ijson
import msgspec

from scenegraph.boxes import Box
from scenegraph.checks import clean_text
from scenegraph.errors import InputError
from scenegraph.formats.draft import Draft
from scenegraph.formats.names import photo_suffix
from scenegraph.formats.report import ImportReport
from scenegraph.sources import READ_ERRORS, Source

MAX_LINE = 64 * 2**20
MAX_DEPTH = 100
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_DEPTH_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
# What drawing tools note about a box, as opposed to what it shows.
_TOOL_SETTINGS = {"occluded", "rotation", "track_id", "keyframe", "difficult", "truncated", "pose", "score"}


@dataclass(frozen=True)
class Bundle:
    """The files of one format, with everything else that came with them."""

    files: Sequence[Source]
    everything: Sequence[Source]
    report: ImportReport


# A reader gives each image with the file that it is in. One file may give an image more than once.
Reader = Callable[[Bundle], Iterator[tuple[Source, Draft]]]


@contextmanager
def naming_faults(where: str) -> Iterator[None]:
    """Whatever is wrong with a file becomes an error that says where."""
    try:
        yield
    except UnicodeDecodeError:
        raise InputError(f"{where} is not UTF-8 text. Save it again as UTF-8.") from None
    except KeyError as error:
        raise InputError(f"{where}: {error} is missing.") from None
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    except (ijson.JSONError, msgspec.DecodeError, ParseError, csv.Error, *READ_ERRORS) as error:
        # ijson's second line is the text around the fault.
        cause = " Near: ".join(filter(None, map(clean_text, str(error).split("\n")[:2])))
        raise InputError(f"{where} is damaged or not valid: {cause}") from None
    except (TypeError, ValueError, AttributeError, LookupError, OverflowError) as error:
        raise InputError(f"{where} has a value of the wrong kind: {error}") from None


def text_of(source: Source) -> IO[str]:
    return io.TextIOWrapper(source.open(), encoding="utf-8-sig", newline="")


def numbered_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The lines that are not blank."""
    with text_of(source) as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
            if len(line) == MAX_LINE:
                raise InputError(f"line {number} is longer than {MAX_LINE >> 20} MB, which is the limit.")
            if stripped := line.strip():
                yield number, stripped


class ShallowJson:
    """JSON for ijson to read. It keeps a path for each level, so deep nesting would take all the memory."""

    def __init__(self, file: codecs.StreamRecoder) -> None:
        self._file, self._depth, self._in_string, self._escape = file, 0, False, b""

    def read(self, size: int) -> bytes:
        chunk = self._file.read(size)
        plain = (self._escape + chunk).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._escape = b"\\" * plain.endswith(b"\\")
        parts = plain.translate(_DEPTH_STEPS, _NOT_STRUCTURE).replace(b'""', b"").split(b'"')
        depths = list(accumulate(array("b", b"".join(parts[self._in_string :: 2])), initial=self._depth))
        if max(depths) > MAX_DEPTH:
            raise InputError(f"JSON can be nested at most {MAX_DEPTH} levels deep.")
        self._depth, self._in_string = depths[-1], self._in_string != (len(parts) % 2 == 0)
        return chunk


@contextmanager
def json_bytes(source: Source) -> Iterator[ShallowJson]:
    with codecs.EncodedFile(source.open(), "utf-8", "utf-8-sig") as file:
        yield ShallowJson(file)


def json_items(source: Source, path: str) -> Iterator[Any]:
    """The values at a path such as "images.item", one at a time."""
    with json_bytes(source) as file:
        yield from ijson.items(file, path, use_float=True, multiple_values=True)


def is_json_array(source: Source) -> bool:
    with text_of(source) as file:
        return file.read(4096).lstrip().startswith("[")


def json_entries(source: Source) -> Iterator[Any]:
    """The items of a file that is one array, or the objects of a file that has one or more of those."""
    return json_items(source, "item" if is_json_array(source) else "")


def photo_name(name: object) -> str:
    """Some formats give only an id, such as 12 for 12.jpg."""
    text = str(name).strip()
    return text if photo_suffix(text) or not text else f"{text}.jpg"


def box_of(values: Sequence[Any]) -> Box:
    x, y, w, h = map(float, values)
    return x, y, w, h


def labels_of(value: Any) -> tuple[str, ...]:
    """Attributes, whether given as a list, as one text, or as a drawing tool's {"colour": "red", "open": true}."""
    if isinstance(value, dict):
        return tuple(label for name, setting in value.items() if (label := _setting_label(name, setting)))
    return (value,) if isinstance(value, str) else tuple(map(str, value or ()))


def _setting_label(name: str, setting: object) -> str:
    value = str(setting).strip()
    if name in _TOOL_SETTINGS or value.lower() in ("", "false", "no", "none", "0", "__undefined__"):
        return ""
    if value.lower() in ("true", "yes"):
        return name
    return f"{name} {value}" if value.replace(".", "", 1).isdigit() else value
