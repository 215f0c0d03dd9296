"""The two pretrained networks, and where and how precisely they run."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import vision
from scenegraph.errors import InputError
from workspace import folders


class Checkpoint(NamedTuple):
    name: str
    commit: str
    tokenizer_files: tuple[str, ...]
    pad_id: int = 0

    def folder(self) -> Path:
        """Files are named by commit, so nothing is asked of the network once they are here."""
        vision.require_extra()
        from workspace.hub import download

        kept = folders.models() / "huggingface"
        try:
            for file in ("config.json", *self.tokenizer_files, "model.safetensors"):
                path = download(self.name, file, self.commit, kept)
        except OSError as error:
            raise InputError(
                f"The model {self.name} is missing and could not be downloaded. "
                f"Check the connection, or copy another machine's {kept}."
            ) from error
        return Path(path).parent

    def load(self, architecture: str) -> Any:
        folder = self.folder()
        import transformers

        # Loading one tower of two makes it list every weight of the other.
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        model = getattr(transformers, architecture).from_pretrained(folder)
        return model.requires_grad_(False).to(device())


OWL_VIT = Checkpoint(
    "google/owlvit-base-patch32",
    "cbc355fb364588351c5d51c7f74465e8e7ec6f72",
    ("vocab.json", "merges.txt", "tokenizer_config.json", "special_tokens_map.json"),
)
SIGLIP_2 = Checkpoint(
    "google/siglip2-base-patch16-384", "f775b65a79762255128c981547af89addcfe0f88", ("tokenizer.json",)
)


@cache
def device() -> Any:
    import torch

    return torch.device("cuda" if torch.cuda.is_available() else "mps" if torch.mps.is_available() else "cpu")


def precision() -> Any:
    """Of what goes into a hastened tower."""
    import torch

    return torch.float32 if device().type == "cpu" else torch.float16


def hastened(tower: Any) -> Any:
    """The same tower, in eight bits on a processor and in sixteen on a GPU."""
    from vision.quantized import quantize

    if device().type == "cpu":
        quantize(tower.encoder)
    return tower.to(precision())
