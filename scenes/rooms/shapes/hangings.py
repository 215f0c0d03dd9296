"""Things for walls, and their standing forms."""

from dataclasses import replace

from scenes.rooms.parts import MAIN, TRIM, Model, Part, ball, box, dial, rod


def _frame(paint: str, width: float, height: float, bar: float, depth: float) -> list[Part]:
    return [
        *(box(paint, (width, bar, depth), (0, y, 0)) for y in (0, height - bar)),
        *(box(paint, (bar, height - 2 * bar, depth), (side * (width - bar) / 2, bar, 0)) for side in (-1, 1)),
    ]


def _artwork(width: float, height: float) -> list[Part]:
    """A sun over three bands of land, in a frame."""
    wide, high, low = width * 0.76, height * 0.7, height * 0.15
    parts = [
        *_frame(TRIM, width, height, width * 0.035, 0.03),
        box("paper", (width * 0.96, height * 0.96, 0.01), (0, height * 0.02, -0.005)),
        box("#f0d9b5", (wide, high, 0.002), (0, low, 0.001)),
        dial("#e0823f", min(wide, high) * 0.2, 0.002, (wide * 0.18, low + high * 0.58, 0.002)),
    ]
    for layer, (paint, share) in enumerate(((MAIN, 0.5), ("#a9b79a", 0.26), ("#37474f", 0.13))):
        parts.append(box(paint, (wide, high * share, 0.002), (0, low, 0.005 + 0.002 * layer)))
    return parts


def picture(width: float = 0.8, height: float = 0.6) -> Model:
    return Model(_artwork(width, height))


def standing_picture() -> Model:
    leaning = [part.tilted(pitch=-12, about=(0, 0, 0)) for part in _artwork(0.17, 0.21)]
    return Model([*leaning, rod(TRIM, (0, 0.14, -0.04), (0, 0, -0.1), 0.005)])


def mirror(width: float = 0.55, height: float = 0.8) -> Model:
    gleams = [
        box("#f4fafc", (thickness, width * 0.5, 0.002), (x * width, height * 0.5, 0.004)).tilted(roll=-35)
        for x, thickness in ((-0.25, 0.045), (-0.08, 0.018))
    ]
    glass = box("#c4d9e2", (width - 0.04, height - 0.04, 0.012), (0, 0.02, -0.003))
    return Model([*_frame(MAIN, width, height, 0.035, 0.03), glass, *gleams])


def standing_mirror() -> Model:
    feet = [box(MAIN, (0.04, 0.03, 0.34), (x, 0, 0)) for x in (-0.26, 0.26)]
    return Model([*(part.moved(y=0.03) for part in mirror(0.56, 1.6).parts), *feet])


def round_mirror() -> Model:
    gleam = box("#f4fafc", (0.04, 0.28, 0.002), (-0.16, 0.33, 0.028)).tilted(roll=-35)
    return Model([dial(MAIN, 0.34, 0.025, (0, 0.34, 0)), dial("#c4d9e2", 0.31, 0.027, (0, 0.34, 0)), gleam])


def _clock(radius: float, depth: float) -> list[Part]:
    centre = (0, radius, depth + 0.003)
    mark = box("ink", (radius * 0.04, radius * 0.12, 0.002), (0, radius * 1.68, depth + 0.003))
    return [
        dial(MAIN, radius, depth, (0, radius, 0)),
        dial("paper", radius * 0.88, depth + 0.002, (0, radius, 0)),
        *(mark.tilted(roll=30 * hour, about=centre) for hour in range(12)),
        box("ink", (radius * 0.08, radius * 0.45, 0.004), centre).tilted(roll=55),
        box("ink", (radius * 0.05, radius * 0.66, 0.004), centre).tilted(roll=-60),
    ]


def wall_clock() -> Model:
    return Model(_clock(0.17, 0.035))


def alarm_clock() -> Model:
    parts = [part.moved(y=0.012) for part in _clock(0.055, 0.045)]
    for side in (-1, 1):
        parts.append(ball("brass", (0.045, 0.028, 0.045), (side * 0.034, 0.112, 0.022)))
        parts.append(box("brass", (0.01, 0.028, 0.04), (side * 0.032, 0, 0.022)))
    return Model(parts)


def _window() -> list[Part]:
    return [
        *_frame(MAIN, 1.1, 1.1, 0.06, 0.05),
        box("sky", (1, 1, 0.01), (0, 0.05, -0.015)),
        box(MAIN, (0.03, 1, 0.03), (0, 0.05, 0)),
        box(MAIN, (1, 0.03, 0.028), (0, 0.6, 0)),
        box(MAIN, (1.18, 0.03, 0.07), (0, -0.02, 0.01)),
    ]


def window() -> Model:
    return Model(_window())


def curtained_window() -> Model:
    parts = [*_window(), rod("brass", (-0.84, 1.17, 0.05), (0.84, 1.17, 0.05), 0.012)]
    for side in (-1, 1):
        for fold in range(5):
            at = (side * (0.5 + 0.065 * fold), -0.06, 0.05 + 0.014 * (fold % 2))
            parts.append(box(TRIM, (0.075, 1.26, 0.04), at, bevel=0.016))
    return Model(parts)


def curtain() -> Model:
    """Curtains named by themselves bring their window, and it is they that take the colour."""
    swapped = {MAIN: "paper", TRIM: MAIN}
    return Model(
        [replace(part, paint=swapped.get(part.paint, part.paint)) for part in curtained_window().parts]
    )


def door() -> Model:
    casing = [box("paper", (0.07, 2.04, 0.05), (x, 0, 0)) for x in (-0.445, 0.445)]
    panels = [
        box(TRIM, (0.25, height, 0.008), (x, y, 0.016))
        for x in (-0.17, 0.17)
        for y, height in ((0.18, 0.66), (1.06, 0.8))
    ]
    knob = ball("brass", (0.055, 0.055, 0.055), (0.34, 0.93, 0.04))
    lintel = box("paper", (0.96, 0.07, 0.05), (0, 2.04, 0))
    return Model([box(MAIN, (0.82, 2.04, 0.03)), *casing, lintel, *panels, knob])


def board() -> Model:
    lines = (("#35608d", 0.5), ("#35608d", 0.38), ("#b5473c", 0.44), ("#35608d", 0.26))
    writing = [
        box(paint, (length, 0.012, 0.002), (length / 2 - 0.48, 0.64 - 0.1 * row, 0.005))
        for row, (paint, length) in enumerate(lines)
    ]
    notes = [box("#f2d45c", (0.1, 0.1, 0.002), (x, y, 0.005)) for x, y in ((0.25, 0.55), (0.4, 0.48))]
    face = box(MAIN, (1.18, 0.78, 0.01), (0, 0.01, 0))
    return Model([*_frame("steel", 1.2, 0.8, 0.02, 0.025), face, *writing, *notes])
