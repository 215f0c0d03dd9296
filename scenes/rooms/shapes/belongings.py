"""Books, plants, ornaments, pets and other things that lie about."""

from scenes.rooms.parts import MAIN, TRIM, Model, Part, Surface, ball, box, cylinder, dial, lathe, rod, rods


def book() -> Model:
    covers = [box(MAIN, (0.16, 0.004, 0.23), (0, y, 0)) for y in (0, 0.031)]
    spine = box(MAIN, (0.006, 0.035, 0.23), (-0.078, 0, 0))
    pages = box("paper", (0.152, 0.028, 0.22), (0, 0.0035, 0), bevel=0.001)
    title = box("paper", (0.09, 0.001, 0.03), (0, 0.0345, -0.05))
    return Model([*covers, spine, pages, title], Surface(0.0355, 0.16, 0.23))


def upright_book() -> Model:
    pages = box("paper", (0.032, 0.004, 0.155), (0, 0.227, -0.004))
    bands = [box("brass", (0.034, 0.008, 0.002), (0, y, 0.085)) for y in (0.03, 0.17, 0.19)]
    return Model([box(MAIN, (0.042, 0.23, 0.17), bevel=0.003), pages, *bands])


def notepad() -> Model:
    parts = [box(TRIM, (0.175, 0.003, 0.245)), box(MAIN, (0.17, 0.011, 0.24), (0, 0.002, 0), bevel=0.001)]
    parts += [box("#7f9cc0", (0.14, 0.001, 0.002), (0, 0.0125, 0.02 * line - 0.07)) for line in range(9)]
    parts += [box("ink", (0.005, 0.013, 0.018), (0.018 * ring - 0.072, 0.001, -0.116)) for ring in range(9)]
    return Model(parts, Surface(0.014, 0.17, 0.23))


def sheet() -> Model:
    lines = [box("#8d929a", (0.16, 0.0005, 0.004), (0, 0.003, 0.02 * line - 0.1)) for line in range(11)]
    return Model([box(MAIN, (0.21, 0.003, 0.297)), *lines], Surface(0.0035, 0.21, 0.297))


def pen(pitch: float = 90) -> Model:
    parts = [
        lathe(MAIN, [(0.001, 0), (0.006, 0.018), (0.006, 0.11)]),
        cylinder(TRIM, 0.0065, 0.04, (0, 0.11, 0)),
    ]
    return Model([part.tilted(pitch=-pitch, about=(0, 0, 0)) for part in parts])


def vase() -> Model:
    outside = [(0.05, 0.0), (0.085, 0.06), (0.09, 0.12), (0.066, 0.2), (0.064, 0.23), (0.076, 0.26)]
    body = lathe(MAIN, [*outside, (0.069, 0.26), (0.058, 0.22), (0.055, 0.03)])
    band = lathe(TRIM, [(0.0875, 0.075), (0.0905, 0.11)])
    return Model([body, band], Surface(0.03, 0.17, 0.17, place="inside"))


def flower(lean: float = 88) -> Model:
    parts = [ball("leaf", (0.022, 0.08, 0.006), (0, 0.23, 0)).tilted(pitch=24, yaw=yaw) for yaw in (40, 220)]
    for x, y, z in ((0.004, 0.42, -0.004), (-0.008, 0.35, 0.008)):
        petal = ball(MAIN, (0.026, 0.042, 0.012), (x, y, z))
        parts += [petal.tilted(pitch=48, yaw=yaw) for yaw in range(0, 360, 60)]
        parts += [
            rod("leaf", (0, 0, 0), (x, y, z), 0.003),
            ball(TRIM, (0.02, 0.018, 0.02), (x, y + 0.004, z)),
        ]
    return Model([part.tilted(roll=lean, about=(0, 0, 0)) for part in parts])


def _planter(radius: float, height: float) -> list[Part]:
    rings = [(radius * 0.72, 0), (radius, height), (radius * 0.9, height), (radius * 0.88, height * 0.9)]
    return [lathe(TRIM, rings), cylinder("#43301f", radius * 0.88, 0.004, (0, height * 0.9, 0))]


def plant() -> Model:
    parts = _planter(0.075, 0.12)
    for leaf in range(13):
        blade = ball(MAIN, (0.05, 0.25 - leaf * 0.008, 0.01), (0, 0.1, 0))
        parts.append(blade.tilted(pitch=6 + leaf * 3.6, yaw=leaf * 137.5))
    return Model(parts)


def tall_plant() -> Model:
    parts = [*_planter(0.17, 0.32), cylinder("#6a5236", 0.012, 0.75, (0, 0.28, 0))]
    for leaf in range(20):
        blade = ball(MAIN, (0.15, 0.33 - leaf * 0.003, 0.016), (0, 0.48 + leaf * 0.029, 0))
        parts.append(blade.tilted(pitch=68 - leaf * 2.4, yaw=leaf * 137.5))
    return Model(parts)


def cactus() -> Model:
    parts = [*_planter(0.06, 0.09), ball(MAIN, (0.06, 0.21, 0.06), (0, 0.06, 0))]
    for side, y in ((-1, 0.14), (1, 0.17)):
        parts.append(rod(MAIN, (0, y, 0), (side * 0.052, y + 0.012, 0), 0.012))
        parts.append(ball(MAIN, (0.032, 0.08, 0.032), (side * 0.052, y - 0.005, 0)))
    return Model(parts)


def candle() -> Model:
    holder = lathe(TRIM, [(0.038, 0), (0.01, 0.015), (0.008, 0.06), (0.022, 0.075)])
    flame = lathe("flame", [(0.002, 0.205), (0.008, 0.216), (0.001, 0.24)])
    return Model([holder, cylinder(MAIN, 0.013, 0.13, (0, 0.075, 0)), flame])


def globe() -> Model:
    stand = lathe("wood", [(0.08, 0), (0.07, 0.015), (0.012, 0.03), (0.012, 0.07)])
    land = ball(TRIM, (0.11, 0.12, 0.05), (0, 0.12, 0.092))
    places = ((-25, -25), (30, 10), (-20, 85), (10, 160), (-30, 240))
    lands = [land.tilted(pitch, yaw, about=(0, 0.18, 0)) for pitch, yaw in places]
    axis = rod("brass", (0.03, 0.06, 0), (-0.035, 0.315, 0), 0.004)
    return Model([stand, axis, ball(MAIN, (0.23, 0.23, 0.23), (0, 0.065, 0)), *lands])


def play_ball() -> Model:
    return Model(
        [ball(MAIN, (0.22, 0.22, 0.22)), lathe(TRIM, [(0.105, 0.085), (0.112, 0.11), (0.105, 0.135)])]
    )


def teddy_bear() -> Model:
    parts = [
        ball(MAIN, (0.17, 0.2, 0.15)),
        ball(MAIN, (0.15, 0.135, 0.13), (0, 0.175, 0.005)),
        ball("linen", (0.06, 0.045, 0.05), (0, 0.205, 0.06)),
        ball("ink", (0.02, 0.014, 0.014), (0, 0.227, 0.082)),
    ]
    for side in (-1, 1):
        parts += [
            ball(MAIN, (0.055, 0.055, 0.025), (side * 0.058, 0.275, 0)),
            ball("ink", (0.014, 0.014, 0.014), (side * 0.03, 0.25, 0.058)),
            ball(MAIN, (0.065, 0.065, 0.14), (side * 0.062, 0, 0.08)),
            ball(MAIN, (0.05, 0.12, 0.05), (side * 0.06, 0.175, 0.01)).tilted(pitch=135, yaw=side * 50),
        ]
    return Model(parts)


def _sitting_animal() -> list[Part]:
    parts = [
        ball(MAIN, (0.18, 0.16, 0.2), (0, 0, -0.04)),
        ball(MAIN, (0.13, 0.23, 0.13), (0, 0.03, -0.02)).tilted(pitch=14),
        ball(MAIN, (0.12, 0.105, 0.11), (0, 0.215, 0.05)),
        *rods(
            MAIN, [(0, 0.03, -0.12), (0.07, 0.016, -0.16), (0.11, 0.016, -0.1), (0.115, 0.016, -0.02)], 0.014
        ),
    ]
    for side in (-1, 1):
        parts += [
            cylinder(MAIN, 0.018, 0.15, (side * 0.03, 0.005, 0.065)),
            ball(TRIM, (0.04, 0.028, 0.055), (side * 0.03, 0, 0.075)),
            ball("ink", (0.014, 0.016, 0.01), (side * 0.025, 0.268, 0.097)),
        ]
    return parts


def cat() -> Model:
    ears = [lathe(MAIN, [(0.024, 0), (0.002, 0.05)], (x, 0.298, 0.045)) for x in (-0.035, 0.035)]
    return Model([*_sitting_animal(), *ears, ball(TRIM, (0.045, 0.03, 0.03), (0, 0.235, 0.097))])


def dog() -> Model:
    ears = [ball("#5b3c28", (0.025, 0.085, 0.05), (x, 0.225, 0.04)) for x in (-0.062, 0.062)]
    muzzle = [
        ball(TRIM, (0.055, 0.045, 0.09), (0, 0.225, 0.11)),
        ball("ink", (0.022, 0.018, 0.018), (0, 0.245, 0.15)),
    ]
    return Model([*_sitting_animal(), *ears, *muzzle])


def guitar() -> Model:
    parts = [
        dial(MAIN, 0.185, 0.09, (0, 0.25, 0)),
        dial(MAIN, 0.14, 0.089, (0, 0.47, 0)),
        dial("ink", 0.045, 0.003, (0, 0.42, 0.09)),
        box(TRIM, (0.12, 0.02, 0.01), (0, 0.22, 0.093)),
        box(TRIM, (0.05, 0.5, 0.025), (0, 0.48, 0.088)),
        box(MAIN, (0.075, 0.13, 0.02), (0, 0.97, 0.085)),
    ]
    stand = [rod("ink", (0, 0.4, -0.08), (0, 0.008, -0.2), 0.008)]
    for x in (-0.12, 0.12):
        stand += rods("ink", [(0, 0.4, -0.08), (x, 0.008, 0), (x, 0.008, 0.12), (x, 0.12, 0.08)], 0.008)
    return Model([*(part.tilted(pitch=-10, about=(0, 0, 0)) for part in parts), *stand])


def bag() -> Model:
    body = [
        box(MAIN, (0.3, 0.38, 0.16), bevel=0.05),
        box(TRIM, (0.22, 0.17, 0.06), (0, 0.04, 0.085), bevel=0.02),
    ]
    return Model(
        [*body, *rods(TRIM, [(-0.05, 0.37, 0), (-0.03, 0.42, 0), (0.03, 0.42, 0), (0.05, 0.37, 0)], 0.008)]
    )


def suitcase() -> Model:
    body = [box(MAIN, (0.62, 0.19, 0.42), bevel=0.03), box("ink", (0.14, 0.025, 0.035), (0, 0.085, 0.222))]
    straps = [box(TRIM, (0.035, 0.192, 0.426), (x, 0, 0), bevel=0.012) for x in (-0.18, 0.18)]
    return Model([*body, *straps], Surface(0.192, 0.58, 0.38))


def shoe() -> Model:
    upper = [
        ball(MAIN, (0.095, 0.07, 0.2), (0, 0.005, 0.035)),
        box(MAIN, (0.085, 0.085, 0.12), (0, 0.01, -0.07), 0.02),
    ]
    opening = ball("ink", (0.055, 0.006, 0.08), (0, 0.093, -0.07))
    return Model([box(TRIM, (0.098, 0.022, 0.275), bevel=0.008), *upper, opening])
