"""Words and sentences in the spaces of the stored regions."""

import hashlib
import threading
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from filelock import FileLock
from safetensors.numpy import load_file, save_file

import vision
from scenegraph import thesaurus
from vision import geometry
from vision.checkpoints import OWL_VIT, SIGLIP_2, Checkpoint, device, hastened, precision
from vision.crf import Floats
from workspace import folders

# OWL-ViT was trained on prompts like these, and does badly on a bare word.
_PROMPTS = ("a {}", "a photo of a {}", "a bad photo of the {}.", "a photo of the small {}.")
_BATCH = 8
_in_use = threading.RLock()  # Towers load once, and a tokenizer serves one thread at a time.


class Phrases(NamedTuple):
    """A unit vector for each phrase, in each space."""

    detector: Floats
    look: Floats


def phrases(texts: Sequence[str]) -> Phrases:
    words, known = common_nouns()
    pairs = [
        (known.detector[words[text]], known.look[words[text]]) if text in words else _phrase(text)
        for text in texts
    ]
    return Phrases(*map(np.stack, zip(*pairs, strict=True)))


@lru_cache(maxsize=4096)
def sentence(text: str) -> Floats:
    vector: Floats = siglip_texts([text])[0]
    return vector


@lru_cache(maxsize=4096)
def _phrase(text: str) -> tuple[Floats, Floats]:
    return _detector_texts([text])[0], sentence(text)


@cache
def common_nouns() -> tuple[dict[str, int], Phrases]:
    """The words that decide which regions are worth keeping."""
    seen = (term.removeprefix("subject:") for term in geometry.shipped().vocabulary if "subject:" in term)
    words = sorted({*thesaurus.nouns(), *seen})
    return {word: row for row, word in enumerate(words)}, stock(tuple(words))


@cache
def stock(words: tuple[str, ...]) -> Phrases:
    """Phrases that are often needed. They are encoded once on a machine."""
    key = hashlib.sha256(repr((list(words), _PROMPTS)).encode()).hexdigest()[:12]
    path = folders.models() / f"nouns-{vision.VERSION}-{key}.safetensors"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with _in_use, FileLock(path.with_suffix(".lock")):
            if not path.exists():
                batches = [words[start : start + _BATCH] for start in range(0, len(words), _BATCH)]
                vectors = (
                    np.concatenate([*map(tower, batches)]) for tower in (_detector_texts, siglip_texts)
                )
                save_file(Phrases(*vectors)._asdict(), path.with_suffix(".part"))
                path.with_suffix(".part").replace(path)
    return Phrases(**load_file(path))


def siglip_texts(texts: Sequence[str], checkpoint: Checkpoint = SIGLIP_2) -> Floats:
    with _in_use:
        tokenizer, model = _siglip(checkpoint)
        import torch

        ids = [encoding.ids for encoding in tokenizer.encode_batch([text.lower() for text in texts])]
        return unit(model(input_ids=torch.tensor(ids, device=device())).pooler_output)


def _detector_texts(texts: Sequence[str]) -> Floats:
    with _in_use:
        tokenizer, model, projection = _owl_vit()
        prompts = [prompt.format(text) for text in texts for prompt in _PROMPTS]
        tokens = tokenizer(prompts, padding=True, truncation=True, max_length=16, return_tensors="pt")
        vectors = projection(model(**tokens.to(device())).pooler_output).float()
    vectors = vectors / vectors.norm(dim=-1, keepdim=True)
    return unit(vectors.view(len(texts), len(_PROMPTS), -1).mean(dim=1))


def unit(vectors: Any) -> Floats:
    plain = vectors.float().cpu().numpy()
    scaled: Floats = plain / np.linalg.norm(plain, axis=-1, keepdims=True)
    return scaled


@cache
def _siglip(checkpoint: Checkpoint) -> tuple[Any, Any]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(checkpoint.folder() / "tokenizer.json"))
    # It reads the last of 64 places, so it needs the padding that it was trained with.
    tokenizer.enable_padding(length=64, pad_id=checkpoint.pad_id)
    tokenizer.enable_truncation(64)
    return tokenizer, hastened(checkpoint.load("SiglipTextModel"))


@cache
def _owl_vit() -> tuple[Any, Any, Any]:
    model = OWL_VIT.load("OwlViTForObjectDetection").owlvit
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(OWL_VIT.folder())
    return tokenizer, hastened(model.text_model), model.text_projection.to(precision())
