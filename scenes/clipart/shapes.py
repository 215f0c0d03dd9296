"""SVG shapes in the clip art's style: flat colours inside one dark, rounded outline."""

from scenes.clipart.skeletons import Point

INK = "#43303a"
WHITE = "#ffffff"


def outlined(*parts: str) -> str:
    """The group from which the shapes below inherit their outline."""
    pen = f'fill="none" stroke="{INK}" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    return f"<g {pen}>{''.join(parts)}</g>"


def moved(origin: Point, degrees: float, *parts: str) -> str:
    transform = f"translate({origin[0]:.1f} {origin[1]:.1f}) rotate({degrees:.1f})"
    return f'<g transform="{transform}">{"".join(parts)}</g>'


def through(*points: Point) -> str:
    """Path data for straight lines through the points."""
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def shape(path: str, fill: str, outline: float = 2) -> str:
    return f'<path d="{path}" fill="{fill}" stroke-width="{outline}"/>'


def oval(centre: Point, rx: float, ry: float, fill: str, outline: float = 0) -> str:
    x, y = centre
    return f'<ellipse cx="{x:g}" cy="{y:g}" rx="{rx}" ry="{ry}" fill="{fill}" stroke-width="{outline}"/>'


def line(path: str, colour: str = INK, width: float = 2) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="{width}"/>'


def tube(path: str, colour: str, width: float) -> str:
    """A thick line with an outline, such as an arm."""
    return line(path, INK, width + 4) + line(path, colour, width)
