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

    def include(self, other: ImportReport) -> None:
        self.counts.update(other.counts)
        self.remarks.update(other.remarks)
        self.skipped += other.skipped[: MAX_NAMED - len(self.skipped)]
        self.notes += other.notes[: MAX_NAMED - len(self.notes)]

    def summary(self, dry_run: bool = False) -> str:
        counts = self.counts.copy()
        skipped = counts.pop("skipped", 0)
        if counts["images"] == counts["photos"]:
            del counts["images"]
        parts = [f"{n:,} {what.removesuffix('s') if n == 1 else what}" for what, n in counts.items()]
        listed = " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
        added = f"{'Would add' if dry_run else 'Added'} {listed}." if parts else "Nothing new."
        return f"{added} Skipped: {skipped:,}." if skipped else added

    def as_result(self) -> dict[str, Any]:
        return {
            "summary": self.summary(),
            "formats": self.formats,
            "counts": self.counts,
            "remarks": sorted(self.remarks.items()),
            "skipped": self.skipped,
            "notes": self.notes,
        }
