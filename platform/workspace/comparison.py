"""Whether a newly trained model beats the one that serves."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence, Set
from math import ceil, sqrt
from statistics import fmean

from msgspec import Struct

CONFIDENCE = 0.95
HELD_OUT_SHARE = 0.2
MIN_HELD_OUT_GROUPS = 3
# A model that loses more points than this on the general set is not promoted automatically.
FORGETTING_LIMIT = 2.0
_CASES_KEPT = 25


class Case(Struct, frozen=True):
    """One item that both models were scored on, from 0 to 1, with what each made of it."""

    group: str  # Such as a sentence's image. Cases of one group are not independent.
    text: str
    serving: float
    candidate: float
    before: str = ""
    after: str = ""
    gold: str = ""

    @property
    def gain(self) -> float:
        return self.candidate - self.serving


class Comparison(Struct, frozen=True):
    """Mean scores out of 100, and a confidence interval for the candidate's lead."""

    cases: int
    groups: int
    serving: float
    candidate: float
    low: float
    high: float
    better_count: int
    worse_count: int
    better: list[Case]  # The largest changes only.
    worse: list[Case]

    @property
    def gain(self) -> float:
        return self.candidate - self.serving


def stable_rank(key: str) -> bytes:
    """A shuffled order that is the same on every run and machine."""
    return hashlib.sha256(key.encode()).digest()


def hold_out(groups: Collection[str], seen: Set[str], reserved: Iterable[str] = ()) -> set[str]:
    """The groups to compare on: none that the serving model has `seen`, and as few new ones as will do.

    Groups that are `reserved` for testing all count, and the rest are added until a fifth is held out.
    """
    held = set(reserved) - seen
    wanted = max(MIN_HELD_OUT_GROUPS, ceil(HELD_OUT_SHARE * len(groups)))
    spare = sorted(set(groups) - seen - held, key=stable_rank)
    return held | set(spare[: max(wanted - len(held), 0)])


def compare(cases: Sequence[Case]) -> Comparison:
    """The interval is a paired t interval with errors clustered by group, so few images make it wide."""
    from scipy.special import stdtrit

    gain = fmean(case.gain for case in cases)
    residuals: dict[str, float] = defaultdict(float)
    for case in cases:
        residuals[case.group] += case.gain - gain
    groups = len(residuals)
    margin = 2.0  # One group says nothing of the others.
    if groups > 1:
        error = sqrt(sum(value**2 for value in residuals.values()) * groups / (groups - 1)) / len(cases)
        margin = float(stdtrit(groups - 1, (1 + CONFIDENCE) / 2)) * error
    ranked = sorted(cases, key=lambda case: case.gain)
    better, worse = [c for c in ranked[::-1] if c.gain > 0], [c for c in ranked if c.gain < 0]
    return Comparison(
        cases=len(cases),
        groups=groups,
        serving=100 * fmean(case.serving for case in cases),
        candidate=100 * fmean(case.candidate for case in cases),
        low=100 * max(gain - margin, -1),
        high=100 * min(gain + margin, 1),
        better_count=len(better),
        worse_count=len(worse),
        better=better[:_CASES_KEPT],
        worse=worse[:_CASES_KEPT],
    )


def objection(held_out: Comparison, general: Comparison | None) -> str:
    """Why a candidate is not a clear win, or "" if it is one."""
    if held_out.high < 0:
        return "It is worse than the model it was compared with."
    if held_out.low <= 0:
        return "It is not clearly better: the confidence interval includes no gain."
    if general and general.gain < -FORGETTING_LIMIT:
        return f"It is better on this data, but loses {-general.gain:.1f} points on the general set."
    return ""
