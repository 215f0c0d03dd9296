"""How far to trust a worker, from their answers to gold tasks.

Suspicion is a cumulative sum test (Page 1954): each outcome adds about the log of how much likelier it
is from someone who isn't trying. One slip is made good by two passes, and only a run of them pauses.
"""

import math
from typing import NamedTuple

PAUSE_AT = 7.0
PROVEN_AT = -3.0
# A good past counts for only so much, so that a worker who stops trying is noticed.
MOST_CREDIT = -4.0
# Reliability is the mean of about this many of the latest scores.
MEMORY = 20
DEPENDABLE = 0.8

PASS, SLIP, FAILURE, MISS = -1.0, 0.5, 2.0, 2.5
# These come before any other doubt in the review queue.
DOUBT_OF_REPORT, DOUBT_OF_PAUSE = 3.0, 2.0


class Record(NamedTuple):
    checks: int
    reliability: float
    suspicion: float

    @property
    def proven(self) -> bool:
        return self.suspicion <= PROVEN_AT

    @property
    def dependable(self) -> bool:
        """Whether their answer can stand with no second opinion."""
        return self.proven and self.reliability >= DEPENDABLE

    @property
    def weight(self) -> float:
        """Their vote. A newcomer has 1."""
        chance = min(max(self.reliability, 0.01), 0.97)
        return max(0.1, 1 + math.log(chance / (1 - chance)))

    def after(self, score: float, evidence: float) -> Record:
        reliability = self.reliability + (score - self.reliability) / min(self.checks + 2, MEMORY)
        return Record(self.checks + 1, reliability, max(self.suspicion + evidence, MOST_CREDIT))

    def gap(self, gold_share: float, draw: float) -> int:
        """How many ordinary tasks come before the next gold one. `draw` is uniform from 0 to 1."""
        if self.proven:
            return round(draw * 2 * (1 / gold_share - 1))
        return int(draw * (2 if self.suspicion > 0 else 4))


NEWCOMER = Record(0, 0.5, 0.0)
# Owners, reviewers, and any answer that one of them has accepted.
VOUCHED_FOR = Record(0, 0.97, MOST_CREDIT)


def evidence(score: float, passed: bool, blind: bool) -> float:
    """What one gold answer says against its worker. It is `blind` if it is the suggestion, unchanged."""
    if passed:
        return 0.0 if blind else PASS
    if score < 0.15:
        return MISS
    return FAILURE if blind or score < 0.4 else SLIP


def doubt(record: Record, flags: str, disputed: bool = False) -> float:
    """How much an answer needs a reviewer."""
    return round(0.4 * (1 - record.reliability) + 0.2 * len(flags.split()) + 0.6 * disputed, 3)
