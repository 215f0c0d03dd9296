from typing import Protocol


class Progress(Protocol):
    """Told how long work is going. It is cheap to call, and may raise to cancel the work."""

    def __call__(self, stage: str, done: int = 0, total: int | None = None) -> None: ...


def silent(stage: str, done: int = 0, total: int | None = None) -> None:
    """For callers that show no progress."""
