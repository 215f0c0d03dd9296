"""The sheets of an Excel or OpenDocument workbook, as rows of text."""

import re
from collections.abc import Iterator
from contextlib import ExitStack

from scenegraph.errors import InputError
from scenegraph.formats.names import photo_suffix
from scenegraph.sources import Source, zip_members

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
MAX_BYTES = 100 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
# A sheet is read as the whole rectangle around its cells, however empty that is.
MAX_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")


def sheets(source: Source) -> Iterator[tuple[str, list[list[str]]]]:
    from python_calamine import CalamineError, CalamineWorkbook

    _require_modest(source)
    try:
        with source.open() as file, CalamineWorkbook.from_filelike(file) as workbook:
            for name in workbook.sheet_names:
                sheet = workbook.get_sheet_by_name(name, load_merged_cells=source.suffix != ".ods")
                rows = [list(map(str, row)) for row in sheet.to_python(skip_empty_area=False)]
                for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
                    _share_name(rows[top : bottom + 1], left)
                yield name, rows
    except CalamineError as error:
        raise InputError(f"the workbook can't be read: {error}") from None


def _share_name(rows: list[list[str]], column: int) -> None:
    """An image's name in a cell that is merged down beside its sentences belongs to each of them."""
    if rows and column < len(rows[0]) and photo_suffix(rows[0][column].strip()):
        for row in rows:
            row[column] = rows[0][column]


def _require_modest(source: Source) -> None:
    with ExitStack() as stack:
        zipped = stack.enter_context(source.open()).read(2) == b"PK"
        parts = list(zip_members(source, stack)) if zipped else []
        if source.size > MAX_BYTES or sum(part.size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"a workbook can have at most {MAX_BYTES >> 20} MB, "
                f"and {MAX_UNPACKED_BYTES >> 20} MB unpacked. Save it as CSV."
            )
        for part in parts:
            columns, rows = set(), 0
            for cell in _FILLED_CELL.finditer(stack.enter_context(part.open()).read()):
                columns.add(cell[1].upper())
                rows = max(rows, int(cell[2]))
            last = max(columns, key=lambda letters: (len(letters), letters), default=b"")
            if rows * sum((letter - 64) * 26**at for at, letter in enumerate(last[:9][::-1])) > MAX_CELLS:
                raise InputError(
                    f"a sheet reaches to column {last[:9].decode()} and row {rows:,}, which is over "
                    f"{MAX_CELLS:,} cells. Delete its stray cells, or save it as CSV."
                )
