"""Which open models are offered, and fetching their weights and plain data: never code."""

import importlib.util
import os
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path

from explorer.errors import InputError

PREFIX = "hf:"
DEFAULTS = {
    "distilbert/distilgpt2": "decoder",
    "openai-community/gpt2": "decoder",
    "distilbert/distilbert-base-uncased": "encoder",
    "google-bert/bert-base-uncased": "encoder",
    "google-t5/t5-small": "translator",
    "HuggingFaceTB/SmolLM2-135M-Instruct": "decoder",
}
KEEP_MODELS = "ATTENTION_EXPLORER_KEEP_MODELS"
MORE_MODELS = "ATTENTION_EXPLORER_MODELS"
FILES = ["config.json", "model*.safetensors", "model.safetensors.index.json", "tokenizer*.json"]


@dataclass(frozen=True)
class Download:
    done: float


def offered() -> dict[str, str]:
    """Each model's name or folder, by a short id. A folder's path stays out of addresses."""
    added = [name.strip() for name in os.environ.get(MORE_MODELS, "").split(",") if name.strip()]
    models: dict[str, str] = {}
    for name in dict.fromkeys([*DEFAULTS, *added]):
        short = Path(name).name
        models[short if short not in models else f"{short}-{len(models)}"] = name
    return models


def require_extra() -> None:
    if importlib.util.find_spec("transformers") is None:
        raise InputError(
            'Open models need an extra that is not installed here: run pip install ".[hub]" in '
            "the project's folder. The bundled models work without it."
        )


def find(name: str) -> Path | None:
    """The model's folder, if all of it is on this machine. It asks no server."""
    require_extra()
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    try:
        config = try_to_load_from_cache(name, "config.json")
    except ValueError as error:
        raise InputError(f"{name!r} is neither a folder nor a model's name. Check it.") from error
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    shards = [path.stem.split("-of-")[-1] for path in folder.glob("model*.safetensors")]
    whole = bool(shards) and (shards == ["model"] or int(shards[0]) == len(shards))
    return folder if whole and (folder / "tokenizer.json").exists() else None


def fetch(name: str) -> Generator[Download, None, Path]:
    """Download the model unless it is here, yielding the share of its bytes that have come."""
    if folder := find(name):
        return folder
    from huggingface_hub import snapshot_download
    from tqdm import tqdm

    bars: list[tqdm] = []

    class Silent(tqdm):
        def __init__(self, *args: object, **options: object) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"disable": False})
            bars.append(self)

        def display(self, *_args: object, **_options: object) -> None:
            """The bars are only read."""

    with ThreadPoolExecutor(1) as pool:
        download = pool.submit(snapshot_download, name, allow_patterns=FILES, tqdm_class=Silent)
        while not wait([download], timeout=0.3).done:
            shares = [bar.n / bar.total for bar in bars if bar.unit == "B" and bar.total]
            yield Download(min(max(shares, default=0.0), 1.0))
    if error := download.exception():
        raise InputError(
            f"{name} could not be downloaded ({type(error).__name__}). Check the name and the "
            "connection, or fetch it beforehand with attention-explorer fetch. The bundled models "
            "work offline."
        ) from error
    if folder := find(name):
        return folder
    raise InputError(f"{name} lacks safetensors weights or a tokenizer.json. Choose another model.")
