"""Boxes are (x, y, width, height) in pixels of the upright image."""

from collections.abc import Sequence

Box = tuple[float, float, float, float]


def area(box: Box) -> float:
    return box[2] * box[3]


def intersection(a: Box, b: Box) -> float:
    width = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    height = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    return width * height if width > 0 and height > 0 else 0.0


def iou(a: Box, b: Box) -> float:
    shared = intersection(a, b)
    return shared / (area(a) + area(b) - shared) if shared else 0.0


def clip(box: Box, width: float, height: float) -> Box:
    """The part of a box that lies in the image. It has no area if none does."""
    x, y, w, h = box
    if x >= 0 and y >= 0 and x + w <= width and y + h <= height:
        return box
    left, top = min(max(x, 0), width), min(max(y, 0), height)
    right, bottom = max(min(x + w, width), left), max(min(y + h, height), top)
    return left, top, round(right - left, 2), round(bottom - top, 2)


def mean_box(boxes: Sequence[Box], weights: Sequence[float] | None = None) -> Box:
    """The average box. Identical boxes give that box exactly."""
    if all(box == boxes[0] for box in boxes):
        return boxes[0]
    weights = weights or [1.0] * len(boxes)
    x, y, w, h = (
        round(sum(v * k for v, k in zip(values, weights, strict=True)) / sum(weights), 2)
        for values in zip(*boxes, strict=True)
    )
    return x, y, w, h
