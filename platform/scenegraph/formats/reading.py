"""What every reader is built on."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import ParseError

import ijson
import msgspec

from scenegraph.errors import InputError
from scenegraph.formats.draft import Draft
from scenegraph.formats.report import ImportReport
from scenegraph.sources import READ_ERRORS, Source

MAX_LINE = 64 * 2**20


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
    except (ijson.JSONError, msgspec.DecodeError, ParseError, *READ_ERRORS) as error:
        raise InputError(f"{where} is damaged or not valid: {str(error).partition(chr(10))[0]}") from None
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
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
