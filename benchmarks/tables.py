"""Benchmarks print the Markdown that the docs show."""


def print_table(rows):
    """Each row is a dict, and the first one's keys head the columns."""
    lines = [rows[0].keys(), ["---"] * len(rows[0]), *(row.values() for row in rows)]
    print(*(f"| {' | '.join(map(str, cells))} |" for cells in lines), "", sep="\n", flush=True)
