"""Telling a file's format from its content, and reading it."""

from collections.abc import Iterator, Sequence

from scenegraph.formats import native
from scenegraph.formats.draft import Draft
from scenegraph.formats.reading import Bundle
from scenegraph.formats.report import ImportReport
from scenegraph.sources import Source


def read_labels(
    files: Sequence[Source], everything: Sequence[Source], wanted: str | None, report: ImportReport
) -> Iterator[tuple[Source, Draft]]:
    ours = []
    for source in files:
        with source.open() as file:
            if source.suffix == ".jsonl" and b'"image"' in file.readline():
                ours.append(source)
            else:
                report.skip(source.name, "It is neither a photo nor labels in a known format.")
    return native.read(Bundle(ours, everything, report))
