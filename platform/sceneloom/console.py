"""Progress on standard error, for commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Never

from tqdm import tqdm

from scenegraph.progress import Progress


@contextmanager
def progress_bar() -> Iterator[Progress]:
    bars: dict[str, tqdm[Never]] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    def report(stage: str, done: int = 0, total: int | None = None) -> None:
        if stage not in bars:
            close()
            bars[stage] = tqdm(desc=stage, total=total, mininterval=0.5, unit="")
        bars[stage].update(done - bars[stage].n)

    try:
        yield report
    finally:
        close()
