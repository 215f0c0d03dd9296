from scenes.rooms.parts import MAIN, TRIM, Model, Surface, ball, box, cylinder, dial, lathe, rod, rods
from scenes.rooms.shapes.storage import counter_base


def fridge() -> Model:
    parts = [
        box(TRIM, (0.68, 1.75, 0.6), bevel=0.012),
        box(MAIN, (0.68, 1.13, 0.06), (0, 0.05, 0.335), bevel=0.018),
        box(MAIN, (0.68, 0.555, 0.06), (0, 1.195, 0.335), bevel=0.018),
        box("steel", (0.025, 0.36, 0.035), (-0.27, 0.76, 0.38)),
        box("steel", (0.025, 0.22, 0.035), (-0.27, 1.25, 0.38)),
    ]
    return Model(parts, Surface(1.75, 0.64, 0.6))


def stove() -> Model:
    parts = [
        box(MAIN, (0.62, 0.88, 0.6), bevel=0.01),
        box("ink", (0.6, 0.016, 0.58), (0, 0.88, 0)),
        box("screen", (0.48, 0.36, 0.012), (0, 0.24, 0.3)),
        box("steel", (0.5, 0.022, 0.04), (0, 0.67, 0.32)),
        *(dial("ink", 0.022, 0.025, (x, 0.79, 0.3)) for x in (-0.21, -0.07, 0.07, 0.21)),
        *(cylinder("#62666d", 0.095, 0.004, (x, 0.896, z)) for x in (-0.15, 0.15) for z in (-0.14, 0.14)),
    ]
    return Model(parts, Surface(0.9, 0.58, 0.56))


def sink() -> Model:
    spout = [(0, 0.9, -0.24), (0, 1.12, -0.24), (0, 1.17, -0.18), (0, 1.16, -0.1), (0, 1.11, -0.07)]
    parts = [
        *counter_base(0.85),
        box("steel", (0.58, 0.006, 0.42), (0, 0.9, 0.04)),
        box("#6d757d", (0.52, 0.007, 0.36), (0, 0.9, 0.04)),
        *rods("steel", spout, 0.012),
        *(cylinder("steel", 0.02, 0.05, (x, 0.9, -0.24)) for x in (-0.1, 0.1)),
    ]
    return Model(parts, Surface(0.907, 0.52, 0.3, z=0.09, place="inside"))


def washing_machine() -> Model:
    parts = [
        box(MAIN, (0.6, 0.85, 0.58), bevel=0.015),
        dial("steel", 0.21, 0.025, (0, 0.4, 0.29)),
        dial("screen", 0.16, 0.03, (0, 0.4, 0.29)),
        dial("steel", 0.032, 0.025, (0, 0.75, 0.29)),
        box("screen", (0.15, 0.05, 0.006), (0.17, 0.725, 0.29)),
    ]
    return Model(parts, Surface(0.85, 0.56, 0.54))


def toilet() -> Model:
    parts = [
        lathe(MAIN, [(0.14, 0), (0.12, 0.16), (0.19, 0.32), (0.2, 0.39)], (0, 0, 0.12)),
        lathe(TRIM, [(0.205, 0.39), (0.205, 0.415), (0.18, 0.43)], (0, 0, 0.12)),
        box(MAIN, (0.24, 0.39, 0.3), (0, 0, -0.12), bevel=0.03),
        box(MAIN, (0.42, 0.4, 0.18), (0, 0.38, -0.19), bevel=0.025),
        box("steel", (0.07, 0.018, 0.02), (-0.13, 0.7, -0.095)),
    ]
    return Model(parts, Surface(0.78, 0.38, 0.16, z=-0.19), Surface(0.43, 0.28, 0.28, z=0.12))


def bathtub() -> Model:
    parts = [box("#a9d6e5", (1.56, 0.4, 0.62), (0, 0.01, 0))]
    for side in (-1, 1):
        parts.append(box(MAIN, (1.7, 0.55, 0.09), (0, 0, side * 0.335), bevel=0.03))
        parts.append(box(MAIN, (0.12, 0.549, 0.74), (side * 0.789, 0, 0), bevel=0.03))
    parts += rods("steel", [(-0.79, 0.54, 0), (-0.79, 0.7, 0), (-0.68, 0.72, 0), (-0.65, 0.67, 0)], 0.014)
    return Model(parts, Surface(0.41, 1.3, 0.56, z=0, x=0.06, place="inside"))


def fireplace() -> Model:
    parts = [
        box(TRIM, (1.4, 0.05, 0.46), (0, 0, 0.06)),
        box("ink", (0.8, 0.7, 0.05), (0, 0.05, -0.14)),
        *(box(MAIN, (0.26, 0.7, 0.33), (x, 0.05, 0)) for x in (-0.51, 0.51)),
        box(MAIN, (1.28, 0.3, 0.33), (0, 0.75, 0)),
        box(TRIM, (1.42, 0.06, 0.4), (0, 1.05, 0.03)),
        rod("#5b3c28", (-0.27, 0.1, 0.1), (0.25, 0.1, 0.04), 0.045),
        rod("#6f4b31", (-0.2, 0.16, -0.02), (0.24, 0.13, 0.1), 0.04),
    ]
    for x, height in ((-0.13, 0.24), (0, 0.38), (0.12, 0.28)):
        parts.append(lathe("flame", [(0.04, 0), (0.07, height / 4), (0.004, height)], (x, 0.15, 0.03)))
    return Model(parts, Surface(1.11, 1.38, 0.33, z=0.06))


def radiator() -> Model:
    fins = [box(MAIN, (0.05, 0.56, 0.11), (0.07 * fin - 0.385, 0.08, 0), bevel=0.018) for fin in range(12)]
    pipes = [rod(TRIM, (-0.42, y, 0), (0.42, y, 0), 0.02) for y in (0.14, 0.58)]
    feet = [cylinder(TRIM, 0.015, 0.1, (x, 0, 0)) for x in (-0.385, 0.385)]
    return Model([*fins, *pipes, *feet], Surface(0.64, 0.8, 0.11))


def microwave() -> Model:
    parts = [
        box(MAIN, (0.48, 0.28, 0.35), bevel=0.012),
        box("screen", (0.31, 0.2, 0.008), (-0.055, 0.04, 0.175)),
        *(dial("ink", 0.025, 0.018, (0.17, y, 0.175)) for y in (0.09, 0.19)),
    ]
    return Model(parts, Surface(0.28, 0.45, 0.32))


def toaster() -> Model:
    slots = [box("ink", (0.19, 0.004, 0.028), (0, 0.178, z)) for z in (-0.032, 0.032)]
    body = [box("ink", (0.26, 0.02, 0.15)), box(MAIN, (0.27, 0.17, 0.17), (0, 0.01, 0), bevel=0.03)]
    return Model([*body, *slots, box("ink", (0.03, 0.015, 0.04), (0.145, 0.12, 0))])


def coffee_maker() -> Model:
    parts = [
        box(MAIN, (0.2, 0.03, 0.26), bevel=0.01),
        box(MAIN, (0.2, 0.3, 0.09), (0, 0.01, -0.085), bevel=0.012),
        box(MAIN, (0.2, 0.1, 0.25), (0, 0.22, 0), bevel=0.02),
        lathe("#4a2c1c", [(0.06, 0.03), (0.072, 0.08), (0.05, 0.17)], (0, 0, 0.045)),
        cylinder("steel", 0.052, 0.02, (0, 0.17, 0.045)),
    ]
    return Model(parts)


def fan() -> Model:
    hub = (0, 0.3, 0.04)
    blades = [ball(TRIM, (0.1, 0.15, 0.012), hub).tilted(roll=angle) for angle in (0, 90, 180, 270)]
    stand = lathe(MAIN, [(0.1, 0), (0.09, 0.02), (0.016, 0.035), (0.016, 0.28)], (0, 0, -0.02))
    return Model([stand, dial(MAIN, 0.04, 0.13, (0, 0.3, -0.07)), *blades])
