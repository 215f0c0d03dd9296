"""Spatial relations that two boxes show, whether or not anyone wrote them."""

import numpy as np

from retrieval.graph_index import Mask
from scenegraph import thesaurus
from vision.crf import Floats


def boxes_show(predicate: str, subjects: Floats, targets: Floats) -> Mask:
    """Boxes are [..., 4] and broadcast. A box with no width is no box, and shows nothing."""
    _, family, is_reversed = thesaurus.sense(predicate)
    a, b = (targets, subjects) if is_reversed else (subjects, targets)
    ax, ay, aw, ah = np.moveaxis(a, -1, 0)
    bx, by, bw, bh = np.moveaxis(b, -1, 0)
    # Overlaps along each axis. A gap is a negative overlap.
    across = np.minimum(ax + aw, bx + bw) - np.maximum(ax, bx)
    down = np.minimum(ay + ah, by + bh) - np.maximum(ay, by)
    narrower, shorter = np.minimum(aw, bw), np.minimum(ah, bh)
    inside = (across > 0.9 * aw) & (down > 0.9 * ah) & (aw * ah < bw * bh)
    match family:
        case "above":
            shown = (across > 0) & (ay < by) & (ay + ah < by + bh) & (down < 0.6 * shorter)
        case "left of":
            shown = (ax < bx) & (ax + aw < bx + bw) & (across < 0.5 * narrower)
        case "near":
            reach = np.sqrt(np.minimum(aw * ah, bw * bh))
            shown = (np.minimum(across, down) > -reach) & (across < 0.9 * narrower) & (down > 0)
        case "in":
            shown = inside
        case "on":  # Its foot is within the other's box, or just over it.
            shown = (across > 0.6 * aw) & (down > -0.05 * ah) & (ay + ah < by + bh)
        case "in front of":  # Of two things that overlap, the one whose foot is lower is nearer.
            shown = (across > 0) & (down > 0) & (ay + ah > by + bh)
        case _:
            shown = np.zeros(across.shape, bool)
    result: Mask = shown & (narrower > 0)
    return result
