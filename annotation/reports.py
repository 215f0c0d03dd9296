"""What an import brought in, and what it didn't."""

from collections import Counter
from typing import Any

MAX_NAMED = 1000


class ImportReport:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.skipped: list[tuple[str, str]] = []
        self.notes: list[tuple[str, str]] = []

    def add(self, what: str, number: int = 1) -> None:
        self.counts[what] += number

    def skip(self, name: str, reason: str) -> None:
        self.add("skipped")
        if len(self.skipped) < MAX_NAMED:
            self.skipped.append((name, reason))

    def note(self, name: str, remark: str) -> None:
        if len(self.notes) < MAX_NAMED:
            self.notes.append((name, remark))

    def summary(self) -> str:
        return "; ".join(f"{what}: {number:,}" for what, number in self.counts.items()).capitalize() + "."

    def as_result(self) -> dict[str, Any]:
        return {
            "summary": self.summary(),
            "counts": self.counts,
            "skipped": self.skipped,
            "notes": self.notes,
        }
