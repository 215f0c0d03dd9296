from random import Random

from scenes.rooms.parts import MAIN, TRIM, Model, Part, Point, Surface, box, cylinder, dial, lathe, legs

BOARD = 0.025
BINDINGS = ("#b5473c", "#35608d", "#d9a53c", "#4c7f62", "#e6dcc8", "#6d4f7c", "#c9714a", "#33414f")


def drawer(width: float, height: float, at: Point) -> list[Part]:
    x, y, z = at
    return [box(MAIN, (width, height, 0.02), at), dial("brass", 0.014, 0.024, (x, y + height / 2, z + 0.01))]


def _doors(width: float, height: float, y: float, z: float, grip: float) -> list[Part]:
    """A pair of doors, with handles at the height `grip`."""
    parts = []
    for side in (-1, 1):
        parts.append(box(MAIN, (width / 2 - 0.01, height, 0.02), (side * width / 4, y, z)))
        parts.append(box("brass", (0.014, 0.13, 0.022), (side * 0.045, grip, z + 0.02)))
    return parts


def _carcass(width: float, height: float, depth: float) -> list[Part]:
    return [
        box(TRIM, (width - 0.02, height - 0.12 - BOARD, depth - 0.03), (0, 0.12, -0.015)),
        box(MAIN, (width, BOARD, depth), (0, height - BOARD, 0)),
        *legs(TRIM, width / 2 - 0.06, depth / 2 - 0.07, 0.12),
    ]


def chest(width: float, height: float, depth: float, rows: int, columns: int = 1) -> Model:
    parts = _carcass(width, height, depth)
    wide, high = (width - 0.04) / columns, (height - 0.16) / rows
    for row in range(rows):
        for column in range(columns):
            at = ((column - (columns - 1) / 2) * wide, 0.135 + row * high, depth / 2 - 0.028)
            parts += drawer(wide - 0.012, high - 0.012, at)
    return Model(parts, Surface(height, width - 0.02, depth - 0.02))


def cupboard(width: float, height: float, depth: float) -> Model:
    doors = _doors(width - 0.04, height - 0.17, 0.132, depth / 2 - 0.028, grip=height * 0.55)
    return Model([*_carcass(width, height, depth), *doors], Surface(height, width - 0.02, depth - 0.02))


def shelving(width: float, height: float, depth: float, rows: int, stocked: bool = False) -> Model:
    """Open shelves. Closed furniture takes this shape too when there is something inside it to see."""
    inner, pitch = width - 2 * BOARD, (height - 0.06 - BOARD) / rows
    parts = [
        box(MAIN, (width, BOARD, depth), (0, height - BOARD, 0)),
        box(TRIM, (inner, height - BOARD, 0.012), (0, 0, 0.008 - depth / 2)),
        box(TRIM, (inner, 0.06, depth - 0.05)),
        *(box(MAIN, (BOARD, height - BOARD, depth), (side * (width - BOARD) / 2, 0, 0)) for side in (-1, 1)),
    ]
    surfaces = [Surface(height, width - 0.02, depth - 0.01)]
    for row in range(rows):
        y = 0.06 + row * pitch + BOARD
        parts.append(box(MAIN, (inner, BOARD, depth - 0.02), (0, y - BOARD, 0.005)))
        surfaces.append(Surface(y, inner - 0.01, depth - 0.03, 0, 0.005, pitch - BOARD, "inside"))
        if stocked:
            parts += _row_of_books(inner, y, Random(row))
    return Model(parts, *surfaces)


def _row_of_books(width: float, y: float, random: Random) -> list[Part]:
    side, along, books = random.choice((-1, 1)), 0.005, []
    end = width * random.uniform(0.5, 0.85)
    while along < end:
        size = (random.uniform(0.03, 0.055), random.uniform(0.19, 0.27), 0.19)
        at = (side * (along + size[0] / 2 - width / 2), y, 0.03)
        books.append(box(random.choice(BINDINGS), size, at, bevel=0.003))
        along += size[0] + 0.002
    return books


def wall_shelf() -> Model:
    brackets = [box("ink", (0.02, 0.11, 0.012), (x, 0, -0.134)) for x in (-0.36, 0.36)]
    brackets += [box("ink", (0.02, 0.012, 0.2), (x, 0.098, -0.04)) for x in (-0.36, 0.36)]
    return Model(
        [box(MAIN, (1, 0.03, 0.28), (0, 0.11, 0)), *brackets], Surface(0.14, 0.97, 0.27, headroom=0.5)
    )


def counter_base(width: float) -> list[Part]:
    parts = [
        box("ink", (width - 0.04, 0.1, 0.5), (0, 0, -0.04)),
        box(TRIM, (width, 0.76, 0.57), (0, 0.1, -0.02)),
    ]
    units = round(width / 0.8)
    for unit in range(units):
        x, wide = (unit - (units - 1) / 2) * width / units, width / units - 0.01
        parts += [part.moved(x) for part in _doors(wide, 0.57, 0.11, 0.27, grip=0.5)]
        parts += drawer(wide - 0.01, 0.16, (x, 0.69, 0.27))
    return [*parts, box("marble", (width + 0.02, 0.04, 0.63), (0, 0.86, 0.01))]


def counter() -> Model:
    return Model(counter_base(1.7), Surface(0.9, 1.66, 0.58, z=0.01))


def open_box(width: float = 0.4, height: float = 0.2, depth: float = 0.32) -> Model:
    parts = [box(TRIM, (width - 0.004, 0.01, depth - 0.004))]
    for side in (-1, 1):
        parts.append(box(MAIN, (width, height, 0.01), (0, 0, side * (depth - 0.01) / 2)))
        parts.append(box(MAIN, (0.01, height, depth - 0.02), (side * (width - 0.01) / 2, 0, 0)))
    return Model(parts, Surface(0.01, width - 0.03, depth - 0.03, place="inside"))


def closed_box() -> Model:
    parts = [box(MAIN, (0.38, 0.2, 0.3)), box(TRIM, (0.395, 0.045, 0.315), (0, 0.185, 0))]
    return Model([*parts, box("paper", (0.1, 0.05, 0.004), (0, 0.08, 0.15))], Surface(0.23, 0.395, 0.315))


def basket() -> Model:
    weave = [(0.17 + 0.005 * ring + 0.007 * (ring % 2), 0.02 * ring) for ring in range(9)]
    body = lathe(MAIN, [*weave, (0.2, 0.16), (0.165, 0.015)])
    rim = lathe(TRIM, [(0.2, 0.15), (0.222, 0.155), (0.222, 0.175), (0.198, 0.175), (0.16, 0.016)])
    return Model([body, rim], Surface(0.016, 0.24, 0.24, place="inside"))


def waste_bin() -> Model:
    body = lathe(MAIN, [(0.11, 0), (0.14, 0.32), (0.132, 0.32), (0.105, 0.012)])
    return Model([body, cylinder(TRIM, 0.116, 0.011)], Surface(0.012, 0.15, 0.15, place="inside"))
