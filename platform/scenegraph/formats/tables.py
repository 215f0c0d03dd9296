"""Spreadsheets of image names and sentences, and FACTUAL's, which adds a graph to each sentence."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from scenegraph.errors import InputError
from scenegraph.formats import workbooks
from scenegraph.formats.draft import Draft
from scenegraph.formats.names import photo_suffix
from scenegraph.formats.reading import Bundle, naming_faults, photo_name, text_of
from scenegraph.formats.report import ImportReport
from scenegraph.formats.spool import Spool
from scenegraph.formats.writing import Export, file_name
from scenegraph.sources import Source
from scenegraph.triples import from_triples, to_triples

# How far down a sheet its header may be.
HEAD_ROWS = 50
# Headers, without case, spaces or punctuation. For the image, the first that a sheet has is taken.
_IMAGE_HEADERS = [
    re.compile(r"((image|img|photo|picture|pic)s?)?(file|path)?(name|path)?s?(?<!^name)"),
    re.compile(r"(image|img|photo|picture)(id|url)|url|name|id"),
]
_SENTENCE_HEADER = re.compile(
    r"(image|photo)?(sentence|caption|description|text|phrase|comment|alttext)s?(text)?\d*"
)
# A spreadsheet runs text that starts like this, unless an apostrophe comes first.
_FORMULA = re.compile(r"'*[=+\-@]")
NO_COLUMNS = "It needs a header that names a column of images and one of sentences, such as image,sentence."

Row = Sequence[str]


class Columns(NamedTuple):
    image: int
    sentences: list[int]
    first_row: int
    width: int
    graph: int | None = None
    split: int | None = None
    unread: Sequence[str] = ()  # The other columns' headers.


class Cells(NamedTuple):
    """What one row says."""

    where: str
    image: str
    sentences: list[str]
    graph: str
    split: str


def columns_of(head: Sequence[Row]) -> Columns | None:
    """Find the columns by their headers or, in a sheet of just two, by what they hold."""
    for number, row in enumerate(head):
        headers = [re.sub(r"[\W_]", "", cell.casefold()) for cell in row]
        images = [
            at
            for kind in _IMAGE_HEADERS
            for at, header in enumerate(headers)
            if header and kind.fullmatch(header)
        ]
        sentences = [at for at, header in enumerate(headers) if _SENTENCE_HEADER.fullmatch(header)]
        # Beside a column of sentences, one of comments is about the row and not the image.
        sentences = [at for at in sentences if not headers[at].startswith("comment")] or sentences
        if images and sentences:
            graph, split = (
                headers.index(name) if name in headers else None for name in ("scenegraph", "split")
            )
            used = {images[0], *sentences, graph, split}
            unread = [
                row[at].strip()
                for at, header in enumerate(headers)
                if header not in ("", "regionid") and at not in used
            ]
            return Columns(images[0], sentences, number + 1, len(row), graph, split, unread)
    for number, row in enumerate(head):
        filled = [at for at, cell in enumerate(row) if cell.strip()]
        images = [at for at in filled if photo_suffix(_bare_name(row[at].strip()))]
        if images:
            others = [at for at in filled if at != images[0]]
            is_sentence = len(others) == 1 and " " in row[others[0]].strip()
            return Columns(images[0], others, number, len(row)) if is_sentence else None
    return None


def _bare_name(name: str) -> str:
    """Flickr's caption files have 123.jpg#0 and 123.jpg#1, and a spreadsheet makes the id 123 into 123.0."""
    return re.sub(r"#\d+$|(?<=\d)\.0+$", "", name)


def separator_of(lines: Sequence[str]) -> tuple[str, Columns] | None:
    for separator in "\t;|,":
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines]
        if columns := columns_of(rows):
            return separator, columns
    return None


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    for source in bundle.files:
        with naming_faults(source.name), Spool(Cells) as images:
            rows = (
                _workbook_rows(source, bundle.report)
                if source.suffix in workbooks.SUFFIXES
                else _text_rows(source, bundle.report)
            )
            for cells in rows:
                if cells.image:
                    images.add(cells.image, cells)
                elif cells.sentences:
                    bundle.report.skip(cells.where, "The row has a sentence but no image name.")
            if not images:
                bundle.report.skip(source.name, "It has no rows of images.")
            for group in images.groups():
                draft = Draft(group[0].image, bundle.report, split=max(cells.split for cells in group))
                for cells in group:
                    _add_row(draft, cells)
                yield source, draft


def _add_row(draft: Draft, cells: Cells) -> None:
    draft.report.remark("rows with an image but no sentence", not cells.sentences)
    try:
        graph = from_triples(cells.graph) if cells.graph else None
    except InputError as error:
        graph = None
        draft.report.skip(cells.where, f"The sentence is kept without its graph: {error}.")
    for text in cells.sentences:
        draft.describe(text, graph)


def _text_rows(source: Source, report: ImportReport) -> Iterator[Cells]:
    with text_of(source) as file:
        found = separator_of(list(islice(file, HEAD_ROWS)))
    if not found:
        raise InputError(NO_COLUMNS)
    separator, columns = found
    _note_unread(source.name, columns, report)
    with text_of(source) as file:
        # The header was found line by line, and a title above it need not be sound CSV.
        lines = islice(file, columns.first_row, None)
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        ends = columns.first_row
        try:
            for row in reader:
                number, ends = ends + 1, columns.first_row + reader.line_num
                if ends > number and _swallowed_rows(row, separator):
                    raise InputError(f"a quotation mark on line {number} is never closed.")
                if columns.width - 1 in (*columns.sentences, columns.graph):  # Its commas may not be quoted.
                    rest = f"{separator} ".join(cell for cell in row[columns.width - 1 :] if cell)
                    row = [*row[: columns.width - 1], rest]
                elif any(row[columns.width :]):
                    raise InputError(
                        f"line {number} has more cells than the header. Put its sentence in quotation marks."
                    )
                yield _cells(row, columns, f"{source.name}, line {number}")
        except csv.Error as error:
            raise InputError(f"line {ends + 1} can't be read: {error}.") from None


def _swallowed_rows(row: Row, separator: str) -> bool:
    """A sentence may have a line break, but not one that is followed by an image's name."""
    starts = [
        line.partition(separator)[0] for cell in row for line in cell.splitlines()[1:] if separator in line
    ]
    return any(start.isdigit() or photo_suffix(start) for start in starts)


def _workbook_rows(source: Source, report: ImportReport) -> Iterator[Cells]:
    for name, rows in workbooks.sheets(source):
        if columns := columns_of(rows[:HEAD_ROWS]):
            _note_unread(f"{source.name}, {name}", columns, report)
            for number, row in enumerate(rows[columns.first_row :], columns.first_row + 1):
                yield _cells(row, columns, f"{source.name}, {name}, row {number}")
        elif rows:
            report.skip(f"{source.name}, {name}", NO_COLUMNS)


def _note_unread(where: str, columns: Columns, report: ImportReport) -> None:
    if columns.unread:
        report.note(where, f"These columns were not read: {', '.join(columns.unread)[:300]}.")


def _cells(row: Row, columns: Columns, where: str) -> Cells:
    def cell(at: int | None) -> str:
        text = row[at].strip() if at is not None and at < len(row) else ""
        return text[1:] if text.startswith("'") and _FORMULA.match(text) else text

    image, sentences = _bare_name(cell(columns.image)), list(filter(None, map(cell, columns.sentences)))
    # Neither a header that comes again, nor a remark or a total below the table, is an image.
    if not photo_suffix(image) and not image.isdigit() and (not sentences or columns_of([row])):
        return Cells(where, "", [], "", "")
    return Cells(where, photo_name(image), sentences, cell(columns.graph), cell(columns.split))


def write(export: Export) -> None:
    numbers = count(1)
    with (export.folder / "factual.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["image_id", "region_id", "caption", "scene_graph", "split"])
        for record in export.records():
            name = file_name(record)
            image_id = stem if (stem := name.removesuffix(".jpg")).isdigit() else name
            pairs = [(s.text, to_triples(s.graph, ids=True)) for s in record.sentences if s.graph]
            writer.writerows(
                _inert([image_id, str(next(numbers)), *pair, record.split or ""]) for pair in pairs
            )
            export.left_out["sentences with no graph"] += len(record.sentences) - len(pairs)
            export.left_out["images with no grounded sentence"] += not pairs


def _inert(cells: Iterable[str]) -> list[str]:
    return [f"'{cell}" if _FORMULA.match(cell) else cell for cell in cells]
