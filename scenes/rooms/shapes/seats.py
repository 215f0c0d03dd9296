import math

from scenes.rooms.parts import MAIN, TRIM, Model, Surface, ball, box, cylinder, lathe, legs, rod


def chair() -> Model:
    parts = [
        box(MAIN, (0.44, 0.035, 0.43), (0, 0.425, 0), bevel=0.012),
        box(MAIN, (0.43, 0.11, 0.026), (0, 0.77, -0.226), bevel=0.01),
        *legs(TRIM, 0.18, 0.175, 0.425, 0.021),
        *(rod(TRIM, (x, 0.22, -0.175), (x, 0.22, 0.175), 0.009) for x in (-0.18, 0.18)),
        *(rod(TRIM, (x, 0.45, -0.185), (x, 0.79, -0.226), 0.011) for x in (-0.18, -0.09, 0, 0.09, 0.18)),
    ]
    return Model(
        parts, Surface(0.46, 0.43, 0.37, z=0.025), Surface(0, 0.31, 0.4, headroom=0.42, place="under")
    )


def office_chair() -> Model:
    parts = [
        box(MAIN, (0.48, 0.08, 0.47), (0, 0.42, 0), bevel=0.03),
        box(MAIN, (0.44, 0.44, 0.06), (0, 0.58, -0.23), bevel=0.025).tilted(pitch=-6),
        box("ink", (0.06, 0.32, 0.02), (0, 0.42, -0.255)).tilted(pitch=-6),
        cylinder("steel", 0.025, 0.34, (0, 0.08, 0)),
    ]
    for spoke in range(5):
        x, z = 0.27 * math.sin(spoke * math.tau / 5), 0.27 * math.cos(spoke * math.tau / 5)
        parts += [
            rod("ink", (0, 0.11, 0), (x, 0.06, z), 0.016),
            ball("ink", (0.055, 0.055, 0.055), (x, 0, z)),
        ]
    for x in (-0.26, 0.26):
        parts += [
            box("ink", (0.02, 0.22, 0.04), (x * 0.96, 0.44, 0)),
            box("ink", (0.05, 0.025, 0.26), (x, 0.66, 0)),
        ]
    return Model(parts, Surface(0.5, 0.44, 0.4, z=0.02))


def sofa(seats: int = 3) -> Model:
    inner = 0.57 * seats
    parts = [
        box(MAIN, (inner + 0.1, 0.17, 0.82), (0, 0.13, 0), bevel=0.02),
        box(MAIN, (inner + 0.2, 0.62, 0.14), (0, 0.14, -0.38), bevel=0.04),
        *(
            box(MAIN, (0.16, 0.49, 0.88), (side * (inner / 2 + 0.08), 0.13, 0), bevel=0.045)
            for side in (-1, 1)
        ),
        *legs(TRIM, inner / 2 + 0.07, 0.35, 0.14, 0.028),
    ]
    for seat in range(seats):
        x = (seat - (seats - 1) / 2) * 0.57
        parts.append(box(MAIN, (0.565, 0.15, 0.68), (x, 0.3, 0.11), bevel=0.035))
        parts.append(box(MAIN, (0.56, 0.43, 0.16), (x, 0.43, -0.24), bevel=0.05).tilted(pitch=-10))
    return Model(parts, Surface(0.45, inner - 0.02, 0.59, z=0.14))


def stool() -> Model:
    parts = [lathe(MAIN, [(0.17, 0.48), (0.19, 0.495), (0.19, 0.51), (0.18, 0.52)])]
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    for (x, z), (next_x, next_z) in zip(corners, corners[1:] + corners[:1], strict=True):
        parts.append(rod(TRIM, (x * 0.15, 0.003, z * 0.15), (x * 0.1, 0.49, z * 0.1), 0.017))
        parts.append(rod(TRIM, (x * 0.13, 0.2, z * 0.13), (next_x * 0.13, 0.2, next_z * 0.13), 0.009))
    return Model(parts, Surface(0.52, 0.3, 0.3))


def ottoman() -> Model:
    parts = [
        box(MAIN, (0.58, 0.19, 0.46), (0, 0.1, 0), 0.02),
        box(MAIN, (0.6, 0.12, 0.48), (0, 0.28, 0), 0.035),
    ]
    return Model([*parts, *legs(TRIM, 0.23, 0.17, 0.1, 0.025)], Surface(0.4, 0.54, 0.42))


def bed(width: float = 1.5, pillows: bool = True) -> Model:
    parts = [
        box(TRIM, (width + 0.08, 0.12, 2.06), (0, 0.26, 0), bevel=0.012),
        box(TRIM, (width + 0.08, 0.74, 0.06), (0, 0.26, -1.03), bevel=0.02),
        *legs(TRIM, width / 2 - 0.03, 0.96, 0.26, 0.04),
        box("linen", (width, 0.2, 1.98), (0, 0.37, 0), bevel=0.04),
        box(MAIN, (width + 0.05, 0.19, 1.42), (0, 0.386, 0.305), bevel=0.04),
        box("linen", (width + 0.06, 0.19, 0.22), (0, 0.39, -0.31), bevel=0.04),
    ]
    under = Surface(0, width - 0.16, 2.06, headroom=0.26, place="under")
    if not pillows:
        return Model(parts, Surface(0.576, width - 0.08, 1.92), under)
    bolster = box("linen", (0.62, 0.12, 0.4), (0, 0.58, -0.76), bevel=0.048).tilted(pitch=12)
    parts += [bolster.moved(x) for x in ((-0.36, 0.36) if width > 1.2 else (0,))]
    return Model(parts, Surface(0.576, width - 0.08, 1.46, z=0.23), under)


def pillow() -> Model:
    parts = [box(MAIN, (0.58, 0.11, 0.38), bevel=0.044), ball(MAIN, (0.54, 0.13, 0.35), (0, 0.005, 0))]
    return Model(parts, Surface(0.135, 0.4, 0.3))


def cushion() -> Model:
    parts = [box(MAIN, (0.38, 0.36, 0.08), bevel=0.032), ball(MAIN, (0.37, 0.35, 0.15), (0, 0.005, 0))]
    return Model([part.tilted(pitch=-14, about=(0, 0, 0)) for part in parts])


def folded_cloth(width: float, depth: float) -> Model:
    layers = [box(MAIN, (width, 0.026, depth), (0, 0.022 * layer, 0), bevel=0.01) for layer in range(2)]
    bands = [
        box(TRIM, (0.03, 0.047, depth + 0.002), (side * width * 0.36, 0.002, 0), 0.01) for side in (-1, 1)
    ]
    return Model([*layers, *bands], Surface(0.049, width, depth))


def rug() -> Model:
    bands = [(MAIN, 0), (TRIM, 0.16), (MAIN, 0.26), (TRIM, 0.62), (MAIN, 0.67)]
    return Model(
        [
            box(paint, (2 - inset, 0.004 + 0.001 * layer, 1.4 - inset), bevel=0.0005)
            for layer, (paint, inset) in enumerate(bands)
        ]
    )


def round_rug() -> Model:
    bands = [(MAIN, 0.8), (TRIM, 0.72), (MAIN, 0.66), (TRIM, 0.4), (MAIN, 0.37)]
    return Model(
        [cylinder(paint, radius, 0.004 + 0.001 * layer) for layer, (paint, radius) in enumerate(bands)]
    )
