"""Files from the Hugging Face Hub."""

from pathlib import Path

from huggingface_hub import constants, hf_hub_download

# Some mirrors ask for a timeout of decades, and the Hub's HTTP client overflows on one past 24 days.
constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, 24 * 3600)


def download(model: str, file: str, commit: str | None = None, cache: Path | None = None) -> str:
    return str(hf_hub_download(model, file, revision=commit, cache_dir=cache))
