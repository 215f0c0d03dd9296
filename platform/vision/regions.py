"""What is stored for a photo: one record of a fixed size, so that a collection is one array."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenegraph.boxes import Box, clip
from vision.crf import Floats, Ints

REGIONS = 64
DETECTOR_WIDTH = 512
LOOK_WIDTH = 768

Photos = NDArray[np.void]
_CHUNK = 200_000  # Codes widened at a time, which then stay in the processor's cache.


def _embeddings(width: int, *count: int) -> np.dtype[Any]:
    """A text's score is gain × (codes · text) + bias."""
    return np.dtype([("codes", "i1", (*count, width)), ("gain", "<f4", count), ("bias", "<f4", count)])


RECORD = np.dtype(
    [
        ("boxes", "<f4", (REGIONS, 4)),  # x, y, width and height, as shares of the photo's.
        ("size", "<f4", (2,)),
        ("variety", "<f4"),  # How many of the common nouns the detector expects to be in the photo.
        ("whole", _embeddings(LOOK_WIDTH)),  # SigLIP 2, of the photo.
        ("detector", _embeddings(DETECTOR_WIDTH, REGIONS)),  # OWL-ViT. Its scores are log odds.
        ("looks", _embeddings(LOOK_WIDTH, REGIONS)),  # SigLIP 2, of each box.
    ]
)


def pack(field: Photos, vectors: Floats, gain: Floats | float, bias: Floats | float) -> None:
    step = np.maximum(np.abs(vectors).max(axis=-1), 1e-9) / 127
    field["codes"] = np.rint(vectors / step[..., None])
    field["gain"] = gain * step
    field["bias"] = bias


def scores(field: Photos, rows: Ints, texts: Floats) -> Floats:
    """[text, photo, region], or [text, photo] for the whole photo."""
    codes = field["codes"]
    products = np.empty((len(rows), *codes.shape[1:-1], len(texts)), np.float32)
    columns = np.ascontiguousarray(texts.T)
    at_once = _CHUNK // int(np.prod(codes.shape[1:]))
    for start in range(0, len(rows), at_once):
        chunk = codes[rows[start : start + at_once]].astype(np.float32)
        products[start : start + at_once].reshape(-1, len(texts))[:] = (
            chunk.reshape(-1, len(columns)) @ columns
        )
    result: Floats = np.moveaxis(products, -1, 0) * field["gain"][rows] + field["bias"][rows]
    return result


def overlaps(first: Floats, second: Floats) -> Floats:
    """Intersection over union, of boxes that broadcast."""
    ends = np.minimum(first[..., :2] + first[..., 2:], second[..., :2] + second[..., 2:])
    starts = np.maximum(first[..., :2], second[..., :2])
    sides = (ends - starts).clip(min=0)
    shared = sides[..., 0] * sides[..., 1]
    result: Floats = shared / (areas(first) + areas(second) - shared)
    return result


def areas(boxes: Floats) -> Floats:
    return boxes[..., 2] * boxes[..., 3] + 1e-6


def in_pixels(box: Floats, size: Floats) -> Box:
    x, y, width, height = (round(value, 1) for value in (box * np.tile(size, 2)).tolist())
    return clip((x, y, width, height), *size.tolist())
