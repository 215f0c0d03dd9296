from scenes.rooms.parts import MAIN, TRIM, Model, Surface, ball, box, cylinder, lathe, rod, rods


def cup() -> Model:
    body = lathe(MAIN, [(0.034, 0), (0.043, 0.02), (0.045, 0.095), (0.039, 0.095), (0.034, 0.01)])
    handle = [(0.04, 0.078, 0), (0.066, 0.074, 0), (0.072, 0.05, 0), (0.06, 0.028, 0), (0.038, 0.022, 0)]
    return Model([body, *rods(TRIM, handle, 0.006)], Surface(0.01, 0.055, 0.055, place="inside"))


def tumbler() -> Model:
    body = lathe(MAIN, [(0.03, 0), (0.038, 0.125), (0.035, 0.125), (0.028, 0.012)])
    return Model([body], Surface(0.012, 0.045, 0.045, place="inside"))


def wine_glass() -> Model:
    stem = [(0.034, 0.0), (0.005, 0.008), (0.005, 0.08)]
    return Model([lathe(MAIN, [*stem, (0.036, 0.11), (0.041, 0.14), (0.033, 0.19), (0.034, 0.115)])])


def bottle() -> Model:
    body = lathe(MAIN, [(0.036, 0), (0.038, 0.17), (0.03, 0.2), (0.014, 0.23), (0.013, 0.28)])
    return Model(
        [body, cylinder("paper", 0.039, 0.08, (0, 0.05, 0)), cylinder(TRIM, 0.015, 0.03, (0, 0.27, 0))]
    )


def jar() -> Model:
    body = lathe(MAIN, [(0.05, 0), (0.055, 0.01), (0.055, 0.12), (0.045, 0.135)])
    return Model([body, cylinder(TRIM, 0.049, 0.02, (0, 0.135, 0))], Surface(0.155, 0.08, 0.08))


def plate() -> Model:
    dish = lathe(MAIN, [(0.08, 0), (0.125, 0.012), (0.125, 0.016), (0.095, 0.011)])
    return Model([dish, cylinder(TRIM, 0.085, 0.001, (0, 0.011, 0))], Surface(0.014, 0.2, 0.2))


def bowl() -> Model:
    outside = [(0.08, 0.0), (0.125, 0.025), (0.145, 0.07)]
    body = lathe(MAIN, [*outside, (0.138, 0.07), (0.118, 0.028), (0.08, 0.012)])
    return Model([body], Surface(0.012, 0.175, 0.175, place="inside"))


def tray() -> Model:
    rim = [box(TRIM, (0.44, 0.03, 0.01), (0, 0, z)) for z in (-0.15, 0.15)]
    rim += [box(TRIM, (0.01, 0.03, 0.29), (x, 0, 0)) for x in (-0.215, 0.215)]
    return Model([box(MAIN, (0.43, 0.01, 0.3)), *rim], Surface(0.01, 0.41, 0.28))


def pot() -> Model:
    body = lathe(MAIN, [(0.105, 0), (0.115, 0.012), (0.115, 0.13), (0.108, 0.13), (0.106, 0.01)])
    handles = [box("ink", (0.04, 0.012, 0.07), (x, 0.1, 0)) for x in (-0.13, 0.13)]
    return Model([body, *handles], Surface(0.01, 0.16, 0.16, place="inside"))


def pan() -> Model:
    body = lathe(MAIN, [(0.1, 0), (0.125, 0.045), (0.119, 0.045), (0.098, 0.008)])
    handle = rod("wood", (0.12, 0.035, 0), (0.28, 0.06, 0), 0.011)
    return Model([body, handle], Surface(0.008, 0.16, 0.16, place="inside"))


def teapot() -> Model:
    body = lathe(MAIN, [(0.05, 0), (0.082, 0.04), (0.085, 0.08), (0.06, 0.125), (0.04, 0.135)])
    handle = [(0.07, 0.11, 0), (0.12, 0.115, 0), (0.135, 0.075, 0), (0.11, 0.04, 0), (0.075, 0.035, 0)]
    spout = rods(MAIN, [(-0.07, 0.045, 0), (-0.11, 0.075, 0), (-0.13, 0.125, 0)], 0.012)
    lid = lathe(TRIM, [(0.044, 0.133), (0.008, 0.15), (0.014, 0.165), (0.006, 0.172)])
    return Model([body, lid, *spout, *rods(TRIM, handle, 0.007)])


def fork() -> Model:
    tines = [box(MAIN, (0.004, 0.004, 0.045), (x, 0, -0.075)) for x in (-0.01, 0, 0.01)]
    neck = box(MAIN, (0.024, 0.004, 0.02), (0, 0, -0.045))
    return Model([box(MAIN, (0.012, 0.005, 0.14), (0, 0, 0.03)), neck, *tines])


def knife() -> Model:
    return Model(
        [box(TRIM, (0.015, 0.01, 0.1), (0, 0, 0.05)), box(MAIN, (0.021, 0.003, 0.11), (-0.003, 0, -0.05))]
    )


def spoon() -> Model:
    return Model(
        [box(MAIN, (0.011, 0.005, 0.13), (0, 0, 0.03)), ball(MAIN, (0.038, 0.01, 0.056), (0, 0, -0.055))]
    )


def apple() -> Model:
    body = lathe(
        MAIN, [(0.016, 0), (0.033, 0.018), (0.038, 0.045), (0.03, 0.066), (0.014, 0.072), (0.004, 0.066)]
    )
    stalk = rod("#5b3c28", (0, 0.064, 0), (0.004, 0.086, 0), 0.002)
    return Model([body, stalk, ball("leaf", (0.026, 0.004, 0.013), (0.015, 0.078, 0))])


def orange() -> Model:
    return Model([ball(MAIN, (0.075, 0.072, 0.075)), cylinder("leaf", 0.005, 0.003, (0, 0.071, 0))])


def banana() -> Model:
    curve = [(-0.07, 0.045, 0.0), (-0.03, 0.018, 0), (0.03, 0.018, 0), (0.07, 0.045, 0)]
    joints = [ball(MAIN, (0.032, 0.032, 0.032), (x, y - 0.016, z)) for x, y, z in curve]
    return Model([*rods(MAIN, curve, 0.016), *joints, rod("#5b3c28", curve[-1], (0.084, 0.07, 0), 0.005)])


def cake() -> Model:
    layers = [cylinder(MAIN, 0.09, 0.08), cylinder(TRIM, 0.092, 0.012, (0, 0.03, 0))]
    icing = lathe(TRIM, [(0.094, 0.07), (0.094, 0.085), (0.085, 0.092)])
    berry = ball("#c22f3e", (0.02, 0.02, 0.02), (0.068, 0.09, 0))
    berries = [berry.tilted(yaw=angle, about=(0, 0, 0)) for angle in range(0, 360, 45)]
    return Model([*layers, icing, *berries], Surface(0.092, 0.08, 0.08))


def pizza() -> Model:
    parts = [cylinder("#d29a56", 0.13, 0.012), cylinder(MAIN, 0.115, 0.014)]
    for angle in range(0, 360, 40):
        slice_ = cylinder("#b5382c", 0.016, 0.002, (0.085 if angle % 120 else 0.035, 0.014, 0))
        parts.append(slice_.tilted(yaw=angle, about=(0, 0, 0)))
    return Model(parts)


def bread() -> Model:
    cuts = [box("linen", (0.012, 0.006, 0.05), (x, 0.079 - abs(x) / 7, 0)) for x in (-0.045, 0, 0.045)]
    return Model([box(MAIN, (0.19, 0.04, 0.09), bevel=0.016), ball(MAIN, (0.22, 0.085, 0.11)), *cuts])
