from scenes.rooms.parts import MAIN, TRIM, Model, Surface, box, cylinder, lathe, legs
from scenes.rooms.shapes.storage import drawer


def table(width: float = 1.5, height: float = 0.75, depth: float = 0.9) -> Model:
    x, z = width / 2 - 0.07, depth / 2 - 0.07
    rails = [
        *(box(TRIM, (2 * x, 0.05, 0.02), (0, height - 0.085, side * z)) for side in (-1, 1)),
        *(box(TRIM, (0.02, 0.05, 2 * z), (side * x, height - 0.085, 0)) for side in (-1, 1)),
    ]
    top = box(MAIN, (width, 0.035, depth), (0, height - 0.035, 0), bevel=0.008)
    return Model(
        [top, *rails, *legs(TRIM, x, z, height - 0.035, 0.032)],
        Surface(height, width - 0.06, depth - 0.06),
        Surface(0, 2 * x - 0.07, 2 * z + 0.08, headroom=height - 0.085, place="under"),
    )


def round_table(radius: float = 0.58, height: float = 0.75) -> Model:
    underside = height - 0.035
    top = lathe(MAIN, [(radius - 0.02, underside), (radius, height - 0.012), (radius, height)])
    frame = cylinder(TRIM, radius * 0.84, 0.04, (0, underside - 0.04, 0))
    return Model(
        [top, frame, *legs(TRIM, radius * 0.54, radius * 0.54, underside, 0.03)],
        Surface(height, radius * 1.45, radius * 1.45),
        Surface(0, radius * 1.08 - 0.07, radius * 1.3, headroom=underside - 0.04, place="under"),
    )


def desk() -> Model:
    parts = [
        box(MAIN, (1.5, 0.035, 0.72), (0, 0.715, 0), bevel=0.008),
        box(TRIM, (0.4, 0.585, 0.62), (0.52, 0.13, -0.01)),
        *(leg.moved(x=0.52) for leg in legs(TRIM, 0.16, 0.26, 0.13)),
        *(lathe(TRIM, [(0.018, 0), (0.03, 0.715)], (-0.69, 0, z)) for z in (-0.29, 0.29)),
        box(TRIM, (0.025, 0.06, 0.58), (-0.69, 0.655, 0)),
        box(TRIM, (1.02, 0.1, 0.02), (-0.18, 0.615, -0.3)),
    ]
    for row in range(3):
        parts += drawer(0.37, 0.175, (0.52, 0.145 + row * 0.187, 0.305))
    return Model(
        parts,
        Surface(0.75, 1.44, 0.66),
        Surface(0, 0.94, 0.62, x=-0.17, z=0.04, headroom=0.71, place="under"),
    )


def bench() -> Model:
    slats = [box(MAIN, (1.3, 0.035, 0.125), (0, 0.415, z)) for z in (-0.135, 0, 0.135)]
    bearers = [box(TRIM, (0.05, 0.04, 0.36), (x, 0.375, 0)) for x in (-0.55, 0.55)]
    return Model(
        [*slats, *bearers, *legs(TRIM, 0.55, 0.15, 0.38, 0.026)],
        Surface(0.45, 1.26, 0.38),
        Surface(0, 1.02, 0.39, headroom=0.41, place="under"),
    )


def piano() -> Model:
    parts = [
        box(MAIN, (1.44, 1.17, 0.34)),
        box(MAIN, (1.48, 0.03, 0.38), (0, 1.17, 0.01)),
        box(MAIN, (1.44, 0.08, 0.26), (0, 0.62, 0.29)),
        box("paper", (1.3, 0.02, 0.15), (0, 0.7, 0.335)),
        box("paper", (0.42, 0.26, 0.008), (0, 0.82, 0.215)).tilted(pitch=-9),
        box(MAIN, (0.7, 0.02, 0.07), (0, 0.8, 0.2)),
        *(box(MAIN, (0.06, 0.76, 0.07), (x, 0, 0.38)) for x in (-0.69, 0.69)),
        *(box("brass", (0.03, 0.015, 0.1), (x, 0.04, 0.21)) for x in (-0.09, 0, 0.09)),
    ]
    sharps = [key for key in range(34) if key % 7 not in (2, 6)]
    parts += [box("ink", (0.02, 0.014, 0.09), (key * 0.037 - 0.61, 0.72, 0.305)) for key in sharps]
    return Model(parts, Surface(1.2, 1.42, 0.36, z=0.01))
