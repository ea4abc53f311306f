"""Which open models are offered, and whether all of one is on this machine."""

import functools
import importlib.util
import json
import os
import re
from collections.abc import Collection, Generator
from dataclasses import dataclass
from pathlib import Path

from explorer import locations
from explorer.errors import NEEDS_THE_APP, InputError

PREFIX = "hf:"
CHAT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
MULTILINGUAL = "distilbert/distilbert-base-multilingual-cased"
DEFAULTS = {
    "distilbert/distilgpt2": "decoder",
    "openai-community/gpt2": "decoder",
    "distilbert/distilbert-base-uncased": "encoder",
    "google-bert/bert-base-uncased": "encoder",
    MULTILINGUAL: "encoder",
    "google-t5/t5-small": "translator",
    CHAT_MODEL: "decoder",
}
ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
# The commit of each offered model, so that every class sees the same numbers, and its megabytes.
PINNED = {
    "distilbert/distilgpt2": ("2290a62682d06624634c1f46a6ad5be0f47f38aa", 356),
    "openai-community/gpt2": ("607a30d783dfa663caf39e06633721c8d4cfcd7e", 551),
    "distilbert/distilbert-base-uncased": ("12040accade4e8a0f71eabdb258fecc2e7e948be", 269),
    "google-bert/bert-base-uncased": ("86b5e0934494bd15c9632b12f734a8a67f723594", 441),
    MULTILINGUAL: ("45c032ab32cc946ad88a166f7cb282f58c753c2e", 545),
    "google-t5/t5-small": ("df1b051c49625cf57a3d0d8d3863ed4d13564fe4", 244),
    CHAT_MODEL: ("12fd25f77366fa6b3b4b768ec3050bf629380bac", 272),
    ENGLISH_ENCODER: ("1110a243fdf4706b3f48f1d95db1a4f5529b4d41", 92),
    MULTILINGUAL_ENCODER: ("e8f8c211226b894fcb81acc59f3b34ba3efd5f42", 485),
}
KEEP_MODELS = "ATTENTION_EXPLORER_KEEP_MODELS"
MORE_MODELS = "ATTENTION_EXPLORER_MODELS"
VERSIONS = {"transformers": ">=5.2,<6", "sentence-transformers": ">=5.4"}  # As in pyproject.toml.

CONFIG = "config.json"
WEIGHTS = "model.safetensors"
INDEX = "model.safetensors.index.json"  # It lists the shards, where the weights are in several.
MODULES = "modules.json"  # A sentence encoder's steps, such as its way of pooling.
TOKENIZERS = (  # Each of these sets of files is a whole tokenizer.
    {"tokenizer.json"},
    {"vocab.txt"},
    {"vocab.json", "merges.txt"},
    {"vocab.json", "source.spm", "target.spm"},
    {"spiece.model"},
    {"spm.model"},
    {"sentencepiece.bpe.model"},
    {"tokenizer.model"},
)
HAS_TEMPLATE = rb'"chat_template":\s*["\[]'  # One template, or a list of them.
NO_WEIGHTS = (
    "It has no model.safetensors, nor shards with their index intact. Other kinds of weights can "
    "hold code, and are never read."
)
NO_TOKENIZER = "It has no tokenizer.json, nor another tokenizer's files."


@dataclass(frozen=True)
class DownloadProgress:
    done: float
    size: int = 0  # In bytes. It is 0 until the hub has listed the files.


def offered() -> dict[str, str]:
    """Each model's name or folder, by a short id. A folder's path stays out of addresses."""
    if locations.IN_BROWSER:
        return {}
    added = [name.strip() for name in os.environ.get(MORE_MODELS, "").split(",") if name.strip()]
    models: dict[str, str] = {}
    for name in dict.fromkeys([*DEFAULTS, *added]):
        short = Path(name).name
        models[short if short not in models else f"{short}-{len(models)}"] = name
    return models


def reads_only_english(short_id: str) -> bool:
    """So do the bundled models. Of one that a lecturer has added, nothing is known."""
    name = offered().get(short_id)
    return name is None or (name in DEFAULTS and name != MULTILINGUAL)


def may_chat(name: str) -> bool:
    """Whether it has a chat template. Of an added model that is not yet here, nobody can tell."""
    if name in DEFAULTS:
        return name == CHAT_MODEL
    try:
        folder = find(name)
    except InputError:
        return False
    if folder is None or (folder / "chat_template.jinja").exists():
        return True
    settings = folder / "tokenizer_config.json"
    return settings.exists() and bool(re.search(HAS_TEMPLATE, settings.read_bytes()))


def revision_of(name: str) -> str | None:
    """None stands for the latest, of a model that the project does not offer."""
    return PINNED[name][0] if name in PINNED else None


def size_note(name: str) -> str:
    """What follows an offered model's name before it is downloaded, such as " (92 MB)"."""
    return f" ({PINNED[name][1]} MB)" if name in PINNED else ""


def full_name(name: str) -> str:
    """An offered model may be named without its owner."""
    return next((each for each in PINNED if Path(each).name == name), name)


def require_extra(library: str = "transformers") -> None:
    if locations.IN_BROWSER:
        raise InputError(NEEDS_THE_APP)
    if importlib.util.find_spec(library.replace("-", "_")) is None:
        raise InputError(
            'Open models need an extra that is not installed here: run pip install ".[hub]" in '
            "the project's folder. The bundled models work without it."
        )
    if problem := _version_problem(library):
        raise InputError(f"{problem} The bundled models work as they are.")


@functools.cache
def _version_problem(library: str) -> str:
    """Without the extra, pip has not looked at the versions that were here already.

    Nor does it see which torch transformers needs, since that is listed under an extra.
    """
    from importlib.metadata import requires, version

    from packaging.requirements import Requirement

    torches = [each for each in map(Requirement, requires(library) or []) if each.name == "torch"]
    for wanted in [Requirement(library + VERSIONS[library]), *torches[:1]]:
        if not wanted.specifier.contains(installed := version(wanted.name), prereleases=True):
            command = f'pip install "{wanted.name}{wanted.specifier}"'
            return f"Open models need another {wanted.name} than {installed}: run {command}."
    return ""


def find(name: str) -> Path | None:
    """The model's folder, if all of it is on this machine. It asks no server."""
    require_extra()
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return Path(name)
    name = full_name(name)
    try:
        config = try_to_load_from_cache(name, CONFIG, revision=revision_of(name))
    except ValueError as error:
        raise InputError(f"{name!r} is neither a folder nor a model's name. Check it.") from error
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    is_encoder = name in (ENGLISH_ENCODER, MULTILINGUAL_ENCODER)
    if what_is_missing(folder) or (is_encoder and not (folder / MODULES).exists()):
        return None
    return folder


def fetch(name: str, *, as_encoder: bool = False) -> Generator[DownloadProgress, None, Path]:
    """Download the model unless it is here, yielding how much of it has come."""
    folder = find(name)
    if folder and not (as_encoder and _may_lack_modules(name, folder)):
        return folder
    from explorer.models.hub.download import download

    return (yield from download(full_name(name)))


def _may_lack_modules(name: str, folder: Path) -> bool:
    """Another program may have fetched only the network. The cache knows if there is no more."""
    from huggingface_hub import try_to_load_from_cache

    if Path(name).is_dir():
        return False
    return try_to_load_from_cache(full_name(name), MODULES, revision=folder.name) is None


def what_is_missing(folder: Path) -> str:
    """A sentence on what the folder lacks, or "" if it has its weights and a tokenizer."""
    names = {path.name for path in folder.iterdir() if path.is_file()}
    if WEIGHTS not in names:
        shards = shards_in(folder / INDEX) if INDEX in names else []
        if not shards:
            return NO_WEIGHTS
        if absent := [shard for shard in shards if shard not in names]:
            return f"It lacks {len(absent)} of its {len(shards)} shards, such as {absent[0]}."
    return "" if has_tokenizer(names) else NO_TOKENIZER


def has_tokenizer(names: Collection[str]) -> bool:
    return any(files.issubset(names) for files in TOKENIZERS)


def shards_in(index: Path) -> list[str]:
    """The safetensors files that an index names. A damaged index names none."""
    try:
        shards = sorted(set(json.loads(index.read_bytes())["weight_map"].values()))
        are_plain = all(
            Path(each).name == each and each.endswith(".safetensors") for each in shards
        )
    except (ValueError, LookupError, TypeError, AttributeError):
        return []
    return shards if are_plain else []
