"""`{% overlay image graph size %}` draws a graph over its photo. The page needs site/overlay.css."""

import math
from html import escape
from typing import Any

from django import template
from django.utils.safestring import mark_safe

from annotation.models.images import Image, Size
from scenegraph.boxes import Box, area
from scenegraph.graph import SceneGraph

register = template.Library()

# Past these, a picture of that size would be all marks.
MOST_BOXES = {"thumb": 12}
MOST_ARROWS = {"thumb": 3, "preview": 12}
# Of the letters that are far from the usual width, in ems.
_WIDTHS = dict.fromkeys("mw", 0.95) | dict.fromkeys("fijlrt ", 0.38)


@register.inclusion_tag("parts/overlay.html")
def overlay(image: Image, graph: SceneGraph, size: Size) -> dict[str, Any]:
    boxes = {index: thing.box for index, thing in enumerate(graph.objects) if thing.box}
    width = image.width or max((x + w for x, _, w, _ in boxes.values()), default=400)
    height = image.height or max((y + h for _, y, _, h in boxes.values()), default=300)
    font = round(max(width, height * 4 / 3) / (23 if size == "thumb" else 52), 1)
    # Small boxes go on top, where they can be pointed at.
    shown = sorted(boxes, key=lambda index: -area(boxes[index]))[: MOST_BOXES.get(size)]
    marks = [_box(index, graph.objects[index].name, boxes[index], font, width) for index in shown]
    drawn = set(shown)
    relations = [
        (index, r)
        for index, r in enumerate(graph.relations)
        if r.subject in drawn and r.object in drawn and r.subject != r.object
    ]
    crowded = len(relations) > MOST_ARROWS.get(size, len(relations))
    # On a large picture the arrows of a crowded graph are there, and show when they are lit.
    if not (crowded and size == "thumb"):
        marks += [
            _arrow(index, boxes[r.subject], r.predicate, boxes[r.object], font) for index, r in relations
        ]
    label = f"{image.name}: {', '.join(graph.objects[index].name for index in shown[:12])}".rstrip(": ")
    return {
        "url": image.photo_url(size),
        "width": width,
        "height": height,
        "font": font,
        "label": label,
        "crowded": crowded,
        "marks": mark_safe("".join(marks)),
    }


def _box(index: int, name: str, box: Box, font: float, image_width: float) -> str:
    x, y, width, height = box
    tag_width, tag_height = font * (sum([_WIDTHS.get(letter, 0.62) for letter in name]) + 0.6), font * 1.35
    left, top = max(0, min(x, image_width - tag_width)), y - tag_height if y >= tag_height else y
    return (
        f'<g class="object-{index % 10}" data-object="{index}">'
        f'<rect class="box" x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"/>'
        f'<rect class="tag" x="{left:.1f}" y="{top:.1f}" width="{tag_width:.1f}" height="{tag_height:.1f}"/>'
        f'<text class="name" x="{left + 0.3 * font:.1f}" y="{top + font:.1f}">{escape(name)}</text></g>'
    )


def _arrow(index: int, start: Box, predicate: str, end: Box, font: float) -> str:
    (x1, y1), (x2, y2) = ((x + width / 2, y + height / 2) for x, y, width, height in (start, end))
    turn = math.degrees(math.atan2(y2 - y1, x2 - x1))
    return (
        f'<g class="relation" data-relation="{index}">'
        f'<line x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"/>'
        f'<path class="arrow" d="M0 0l-9 4v-8z" '
        f'transform="translate({x2:.1f} {y2:.1f}) rotate({turn:.0f}) scale({font / 12:.2f})"/>'
        f'<text class="predicate" x="{(x1 + x2) / 2:.1f}" y="{(y1 + y2) / 2:.1f}" '
        f'stroke-width="{font / 4:.1f}">{escape(predicate)}</text></g>'
    )
