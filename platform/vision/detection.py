"""From pixels to stored regions: OWL-ViT finds the boxes, and SigLIP 2 says how each one looks."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from PIL import Image

from vision import regions, texts
from vision.checkpoints import OWL_VIT, SIGLIP_2, device, hastened, precision
from vision.crf import Floats, Ints
from vision.regions import RECORD, REGIONS, Photos

_CLIP_MEAN, _CLIP_SPREAD = (0.48145466, 0.4578275, 0.40821073), (0.26862954, 0.26130258, 0.27577711)
_SAME_THING = 0.6  # Overlap at which two boxes with one best word are one detection.
_SHARPNESS = 50  # Turns SigLIP's cosines into log odds.


class Detector:
    def __init__(self) -> None:
        self.owl = OWL_VIT.load("OwlViTForObjectDetection")
        self.siglip = SIGLIP_2.load("SiglipVisionModel")
        self.pooling = self.siglip.head
        self.siglip.use_head = False
        # The towers are nearly all the work. The heads keep full precision, for the boxes' sake.
        hastened(self.owl.owlvit.vision_model)
        hastened(self.siglip)
        self.pooling.float()
        self.nouns = texts.common_nouns()[1]

    def detect(self, pictures: Sequence[Image.Image]) -> Photos:
        """Pictures are upright and RGB."""
        tower = self.owl.owlvit.vision_model
        states = tower(pixel_values=pixels(pictures, 768, _CLIP_MEAN, _CLIP_SPREAD)).last_hidden_state
        states = tower.post_layernorm(states).float()
        features = self.owl.layer_norm(states[:, 1:] * states[:, :1])
        patches = self.siglip(pixel_values=pixels(pictures, 384)).last_hidden_state.float()
        photos = np.zeros(len(pictures), RECORD)
        for row, picture in enumerate(pictures):
            photo = photos[row : row + 1]
            photo["size"] = picture.size
            self._find_boxes(photo, features[row])
            self._describe(photo, patches[row])
        return photos

    def _find_boxes(self, photo: Photos, features: Any) -> None:
        head = self.owl.class_head
        vectors = texts.unit(head.dense0(features))
        gain = (head.elu(head.logit_scale(features)) + 1)[:, 0].cpu().numpy()
        bias = head.logit_shift(features)[:, 0].cpu().numpy() * gain
        centred = (self.owl.box_head(features) + self.owl.box_bias.to(device())).sigmoid().cpu().numpy()
        starts, ends = ((centred[:, :2] + side * centred[:, 2:]).clip(0, 1) for side in (-0.5, 0.5))
        boxes = np.concatenate([starts, ends - starts], axis=1)
        logits = vectors @ self.nouns.detector.T * gain[:, None] + bias[:, None]
        kept = _worth_keeping(boxes, logits)
        photo["boxes"] = boxes[kept]
        photo["variety"] = (1 / (1 + np.exp(-logits[kept].max(axis=0)))).sum()
        regions.pack(photo["detector"], vectors[kept], gain[kept], bias[kept])

    def _describe(self, photo: Photos, patches: Any) -> None:
        """SigLIP's own pooling head, given all the patches and then each box's mean: one pass serves them all."""
        shares = _coverage(photo["boxes"][0], round(len(patches) ** 0.5)) + 1e-12
        means = patches.new_tensor(shares / shares.sum(axis=1, keepdims=True)) @ patches
        vectors = np.concatenate(
            [texts.unit(self.pooling(tokens)) for tokens in (patches[None], means[:, None])]
        )
        # Some vectors are close to every text. Each is scored against how well common nouns fit it.
        usual = np.logaddexp.reduce(_SHARPNESS * vectors @ self.nouns.look.T, axis=1)
        regions.pack(photo["whole"], vectors[:1], _SHARPNESS, -usual[:1])
        regions.pack(photo["looks"], vectors[1:], _SHARPNESS, -usual[1:])


def batch_size() -> int:
    return 1 if device().type == "cpu" else 16


def pixels(
    pictures: Sequence[Image.Image],
    side: int,
    mean: Sequence[float] = (0.5,),
    spread: Sequence[float] = (0.5,),
) -> Any:
    import torch

    squares = np.stack(
        [np.asarray(picture.resize((side, side), Image.Resampling.BICUBIC)) for picture in pictures]
    )
    values = (squares / np.float32(255) - np.array(mean, np.float32)) / np.array(spread, np.float32)
    return torch.from_numpy(values).permute(0, 3, 1, 2).to(device(), precision())


def _worth_keeping(boxes: Floats, logits: Floats) -> Ints:
    """The detector has no score for "some object", so the best common noun's stands in."""
    word, merit = logits.argmax(axis=1), logits.max(axis=1)
    rivals = (word[:, None] == word) & (regions.overlaps(boxes[:, None], boxes) > _SAME_THING)
    beaten = (rivals & (merit > merit[:, None])).any(axis=1)
    return np.lexsort((-merit, beaten))[:REGIONS]


def _coverage(boxes: Floats, grid: int) -> Floats:
    """How much of each patch lies in each box."""
    edges = np.linspace(0, 1, grid + 1, dtype=np.float32)
    starts, ends = boxes[:, :2, None], boxes[:, :2, None] + boxes[:, 2:, None]
    lows, highs = np.maximum(starts, edges[:-1]), np.minimum(ends, edges[1:])
    shares = (highs - lows).clip(min=0) * grid
    coverage: Floats = (shares[:, 1, :, None] * shares[:, 0, None, :]).reshape(len(boxes), -1)
    return coverage
