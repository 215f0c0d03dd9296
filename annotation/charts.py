"""The geometry of a stacked bar chart, which templates/crowd/chart.html draws."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

# The plot's part of a picture that is 400 by 150.
LEFT, TOP, WIDTH, HEIGHT = 44, 10, 340, 116


class Bar(NamedTuple):
    series: int
    x: float
    y: float
    width: float
    height: float
    title: str


class Chart(NamedTuple):
    bars: list[Bar]
    # A position and its label, along each axis.
    levels: list[tuple[float, int]]
    times: list[tuple[float, str]]
    total: int


def bar_chart(labels: Sequence[str], stacks: Sequence[Sequence[int]]) -> Chart:
    tallest = max(map(sum, stacks))
    top: int = next(
        size for power in count() for step in (2, 4, 6, 10) if (size := step * 10**power) >= tallest
    )
    pitch, bars = WIDTH / len(stacks), []
    for place, (label, stack) in enumerate(zip(labels, stacks, strict=True)):
        y = float(TOP + HEIGHT)
        for series, value in enumerate(stack):
            if value:
                height = HEIGHT * value / top
                y -= height
                bars.append(
                    Bar(series, LEFT + pitch * (place + 0.1), y, pitch * 0.8, height, f"{label}: {value:,}")
                )
    return Chart(
        bars,
        [(TOP + HEIGHT * (1 - level / top), level) for level in (0, top // 2, top)],
        [(LEFT + pitch * (place + 0.5), labels[place]) for place in range(len(labels) - 1, 0, -6)],
        sum(map(sum, stacks)),
    )
