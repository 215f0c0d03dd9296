"""What an import brought in, and what it didn't."""

from collections import Counter
from typing import Any

from scenegraph.checks import clean_text

MAX_NAMED = 1000


class ImportReport:
    def __init__(self) -> None:
        self.formats: list[str] = []
        self.counts: Counter[str] = Counter()
        # What was here already, was corrected, or has no place in a scene graph.
        self.remarks: Counter[str] = Counter()
        self.skipped: list[tuple[str, str]] = []
        self.notes: list[tuple[str, str]] = []

    def add(self, what: str, number: int = 1) -> None:
        if number:
            self.counts[what] += number

    def remark(self, what: str, number: int = 1) -> None:
        if number:
            self.remarks[what] += number

    def skip(self, name: str, reason: str) -> None:
        self.add("skipped")
        if len(self.skipped) < MAX_NAMED:
            self.skipped.append((clean_text(name), clean_text(reason)))

    def note(self, name: str, remark: str) -> None:
        if len(self.notes) < MAX_NAMED:
            self.notes.append((clean_text(name), clean_text(remark)))

    def include(self, other: "ImportReport") -> None:
        self.counts.update(other.counts)
        self.remarks.update(other.remarks)
        self.skipped += other.skipped[: MAX_NAMED - len(self.skipped)]
        self.notes += other.notes[: MAX_NAMED - len(self.notes)]

    def summary(self) -> str:
        last = sorted(self.counts.items(), key=lambda count: count[0] == "skipped")
        return ("; ".join(f"{what}: {number:,}" for what, number in last) or "nothing new").capitalize() + "."

    def as_result(self) -> dict[str, Any]:
        return {
            "summary": self.summary(),
            "formats": self.formats,
            "counts": self.counts,
            "remarks": sorted(self.remarks.items()),
            "skipped": self.skipped,
            "notes": self.notes,
        }
