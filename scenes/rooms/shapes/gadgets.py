from scenes.rooms.parts import MAIN, TRIM, Model, Part, Surface, ball, box, cylinder, dial, lathe, rods


def _display(width: float, height: float, y: float = 0, z: float = 0, depth: float = 0.025) -> list[Part]:
    return [
        box(MAIN, (width, height, depth), (0, y, z)),
        box("display", (width - 0.025, height - 0.025, 0.002), (0, y + 0.0125, z + depth / 2)),
    ]


def _keys(columns: int, rows: int, pitch: float, y: float, z: float) -> list[Part]:
    size = (pitch * 0.82, 0.004, pitch * 0.82)
    return [
        box("#565b63", size, ((column - (columns - 1) / 2) * pitch, y, z + row * pitch), bevel=0.001)
        for column in range(columns)
        for row in range(rows)
    ]


def laptop() -> Model:
    hinge = (0, 0.012, -0.11)
    lid = [part.tilted(pitch=-14, about=hinge) for part in _display(0.33, 0.22, 0.012, -0.11, 0.008)]
    pad = box(TRIM, (0.1, 0.001, 0.055), (0, 0.014, 0.075))
    return Model([box(MAIN, (0.33, 0.014, 0.23)), pad, *_keys(10, 4, 0.029, 0.012, -0.07), *lid])


def monitor() -> Model:
    stand = [box(TRIM, (0.22, 0.012, 0.17)), box(TRIM, (0.05, 0.25, 0.02), (0, 0.01, -0.03))]
    return Model([*stand, *_display(0.56, 0.34, 0.12, -0.008)])


def television() -> Model:
    stand = [box(TRIM, (0.42, 0.015, 0.22)), box(TRIM, (0.09, 0.15, 0.03), (0, 0.01, -0.02))]
    return Model([*stand, *_display(1, 0.58, 0.07, depth=0.04)])


def wall_television() -> Model:
    return Model(_display(1.15, 0.66, depth=0.045))


def keyboard() -> Model:
    bar = box("#565b63", (0.17, 0.004, 0.02), (0, 0.015, 0.053), bevel=0.001)
    return Model([box(MAIN, (0.42, 0.015, 0.145)), bar, *_keys(14, 4, 0.028, 0.015, -0.054)])


def mouse() -> Model:
    body = [box(MAIN, (0.058, 0.018, 0.1), bevel=0.007), ball(MAIN, (0.062, 0.036, 0.105), (0, 0.001, 0))]
    return Model([*body, box("#565b63", (0.006, 0.006, 0.018), (0, 0.029, -0.025))])


def handset(width: float, depth: float) -> Model:
    glass = box("display", (width - 0.01, 0.001, depth - 0.016), (0, 0.009, 0))
    return Model([box(MAIN, (width, 0.009, depth), bevel=0.003), glass], Surface(0.01, width, depth))


def remote() -> Model:
    power = cylinder("#d0453a", 0.007, 0.003, (0, 0.018, -0.07))
    return Model([box(MAIN, (0.048, 0.018, 0.18)), power, *_keys(2, 5, 0.018, 0.017, -0.04)])


def speaker() -> Model:
    cones = [dial("#8b9097", radius, 0.006, (0, y, 0.09)) for radius, y in ((0.06, 0.09), (0.028, 0.215))]
    parts = [box(MAIN, (0.16, 0.28, 0.18), bevel=0.01), *cones, dial("ink", 0.028, 0.01, (0, 0.09, 0.09))]
    return Model(parts, Surface(0.28, 0.15, 0.17))


def radio() -> Model:
    parts = [
        box(MAIN, (0.28, 0.16, 0.1), bevel=0.02),
        dial("linen", 0.055, 0.005, (-0.06, 0.08, 0.05)),
        box("display", (0.09, 0.03, 0.004), (0.065, 0.1, 0.05)),
        *(dial("brass", 0.014, 0.014, (x, 0.055, 0.05)) for x in (0.04, 0.09)),
        *rods("steel", [(0.1, 0.15, -0.02), (0, 0.3, -0.02)], 0.003),
    ]
    return Model(parts)


def printer() -> Model:
    parts = [
        box(MAIN, (0.42, 0.18, 0.32), bevel=0.015),
        box("ink", (0.3, 0.05, 0.006), (0, 0.04, 0.16)),
        box("paper", (0.21, 0.004, 0.1), (0, 0.05, 0.2)),
        box("paper", (0.21, 0.15, 0.004), (0, 0.17, -0.11)).tilted(pitch=-18),
        box("display", (0.07, 0.002, 0.04), (0.14, 0.18, 0.1)),
    ]
    return Model(parts)


def table_lamp() -> Model:
    base = lathe(TRIM, [(0.05, 0), (0.08, 0.05), (0.085, 0.1), (0.055, 0.18), (0.018, 0.22), (0.012, 0.3)])
    return Model([base, *_shade(0.14, 0.09, 0.26, 0.2)])


def floor_lamp() -> Model:
    stand = lathe(TRIM, [(0.15, 0), (0.15, 0.02), (0.014, 0.04), (0.014, 1.34)])
    return Model([stand, *_shade(0.21, 0.14, 1.3, 0.3)])


def _shade(lower: float, upper: float, y: float, height: float) -> list[Part]:
    shade = lathe(MAIN, [(lower, y), (upper, y + height)])
    return [shade, cylinder("light", upper - 0.008, 0.002, (0, y + height, 0))]


def desk_lamp() -> Model:
    arm = [(-0.04, 0.02, 0), (-0.1, 0.25, 0), (0.05, 0.44, 0)]
    head = [
        lathe(MAIN, [(0.075, -0.12), (0.06, -0.05), (0.025, -0.01), (0.022, 0.02)], arm[-1]),
        ball("light", (0.07, 0.05, 0.07), (0.05, 0.295, 0)),
    ]
    return Model(
        [
            lathe(TRIM, [(0.075, 0), (0.075, 0.015), (0.02, 0.03)], (-0.04, 0, 0)),
            ball(MAIN, (0.03, 0.03, 0.03), (-0.1, 0.235, 0)),
            *rods(TRIM, arm, 0.008),
            *(part.tilted(roll=28, about=arm[-1]) for part in head),
        ]
    )


def pendant_lamp() -> Model:
    parts = [
        lathe(MAIN, [(0.22, 0.04), (0.19, 0.14), (0.11, 0.22), (0.03, 0.25)]),
        ball("light", (0.1, 0.1, 0.1)),
        cylinder(TRIM, 0.006, 0.6, (0, 0.24, 0)),
        cylinder(TRIM, 0.05, 0.025, (0, 0.825, 0)),
    ]
    return Model(parts)


def wall_lamp() -> Model:
    arm = rods(TRIM, [(0, 0.05, -0.12), (0, 0.04, 0), (0, 0.13, 0)], 0.008)
    return Model([dial(TRIM, 0.05, 0.015, (0, 0.05, -0.13)), *arm, *_shade(0.095, 0.06, 0.12, 0.15)])
