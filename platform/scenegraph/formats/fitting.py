"""Fitting imported boxes to the photo that they belong to."""

from collections.abc import Callable

from msgspec.structs import replace

from scenegraph.boxes import Box, area, clip
from scenegraph.formats.report import ImportReport
from scenegraph.graph import SceneObject
from scenegraph.records import ImageRecord

# Sizes that differ by no more than this are the same size, wrongly written down.
SIZE_SLACK = 2


def fitted(
    record: ImageRecord, width: int, height: int, orientation: int, report: ImportReport
) -> ImageRecord:
    """The record at the image's real size, with every box inside it."""
    move = _movement(record, width, height, orientation, report)
    clipped: set[Box] = set()

    def fit(box: Box) -> Box | None:
        moved = move(box) if move else box
        inside = clip(moved, width, height)
        if inside is moved:
            return moved
        # Fractions, and sums of decimals, overshoot by a hair without being wrong.
        if max(moved[2] - inside[2], moved[3] - inside[3]) > 0.05 and box not in clipped:
            clipped.add(box)
            report.remark(
                "boxes that overshot the image, clipped"
                if area(inside)
                else "boxes outside the image, dropped (their objects are kept)"
            )
        return inside if area(inside) else None

    def fit_all(things: tuple[SceneObject, ...]) -> tuple[SceneObject, ...]:
        return tuple(
            [t if not t.box or (box := fit(t.box)) is t.box else replace(t, box=box) for t in things]
        )

    sentences = [
        replace(
            s,
            graph=s.graph and replace(s.graph, objects=fit_all(s.graph.objects)),
            region=s.region and fit(s.region),
        )
        for s in record.sentences
    ]
    objects = fit_all(record.objects)
    return replace(record, width=width, height=height, objects=objects, sentences=tuple(sentences))


def _movement(
    record: ImageRecord, width: int, height: int, orientation: int, report: ImportReport
) -> Callable[[Box], Box] | None:
    """How a box gets from the size that its file states to the real one."""
    if not record.width or not record.height or (record.width, record.height) == (width, height):
        return None
    across, down = width / record.width, height / record.height
    if not record.size_assumed:
        if max(abs(record.width - width), abs(record.height - height)) <= SIZE_SLACK:
            report.remark("image sizes that were off by a pixel or two, corrected")
            return None
        if orientation in range(5, 9) and (record.height, record.width) == (width, height):
            report.remark("images whose boxes were turned upright with the photo")
            return lambda box: _upright(box, width, height, orientation)
        sizes = (
            f"The labels say {record.width} by {record.height} pixels, but the image is {width} by {height}."
        )
        if abs(across / down - 1) > 0.02:
            report.note(record.image, f"{sizes} The boxes are left as they were: check them.")
            return None
        report.note(record.image, f"{sizes} The boxes are scaled to fit.")
    return lambda box: (
        round(box[0] * across, 2),
        round(box[1] * down, 2),
        round(box[2] * across, 2),
        round(box[3] * down, 2),
    )


def _upright(box: Box, width: int, height: int, orientation: int) -> Box:
    """EXIF orientations 5 to 8 swap the axes, and then mirror neither, x, both or y."""
    y, x, h, w = box
    return width - x - w if orientation in (6, 7) else x, height - y - h if orientation in (7, 8) else y, w, h
