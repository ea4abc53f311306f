"""Sentence encoders: transformers that were trained to give like sentences like vectors.

sentence-transformers (Reimers and Gurevych, 2019) runs them, since each has its own settings: how
many tokens it reads, how it pools them, and what it does to the result. The two that the app offers
take the mean of the last layer. This module imports torch only when a model is opened.
"""

import json
import threading
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.errors import InputError
from explorer.models.hub import files
from explorer.shapes import Bool, Float, Int
from explorer.steps import Progress

if TYPE_CHECKING:
    import torch

ENCODERS = {Path(name).name: name for name in (files.ENGLISH_ENCODER, files.MULTILINGUAL_ENCODER)}
MOST_TOKENS = 256  # Neither of those reads more.
MOST_CHARACTERS = 10_000  # Of a passage, a page hands an encoder no more than this.
TOKENS_A_BATCH = 1_024
UNKNOWN = ("[UNK]", "<unk>")


@dataclass(frozen=True)
class Encoded:
    vectors: Float[np.ndarray, "sentence dim"]  # Each of length 1.
    too_long: int  # How many were read only as far as the model can.
    most_tokens: int  # How far that is.


@dataclass(frozen=True)
class TokenStates:
    """One text's tokens, with the vectors that the last layer gives them."""

    tokens: list[str]
    spans: list[tuple[int, int]]  # In the text. A mark such as [CLS] has an empty one.
    known: Bool[np.ndarray, " token"]
    states: Float[np.ndarray, "token dim"]


def mean_pool(
    states: "Float[torch.Tensor, 'batch token dim']", mask: "Int[torch.Tensor, 'batch token']"
) -> "Float[torch.Tensor, 'batch dim']":
    """The plain version of their pooling. The mask is 0 where a row was padded."""
    real = mask.unsqueeze(-1)
    mean = (states * real).sum(dim=1) / real.sum(dim=1)
    return mean / mean.norm(dim=-1, keepdim=True)


@dataclass(frozen=True, eq=False)
class SentenceEncoder:
    model: Any  # A SentenceTransformer.
    # Each call changes the tokenizer's settings, so threads take turns.
    in_use: threading.Lock = field(default_factory=threading.Lock)

    def read(self, text: str) -> TokenStates:
        with self.in_use:
            states = self.model.encode(text, output_value="token_embeddings")
            (encoding,) = self.model.tokenizer(self._prompt + text, truncation=True).encodings
        spans = np.maximum(np.array(encoding.offsets) - len(self._prompt), 0).tolist()
        known = np.array([token not in UNKNOWN for token in encoding.tokens])
        return TokenStates(encoding.tokens, list(map(tuple, spans)), known, states.numpy())

    def encode(self, texts: Sequence[str]) -> Generator[Progress, None, Encoded]:
        """Texts of like length share a batch, so that little of it is padding."""
        most = self.model.max_seq_length
        whole = np.array([self._count_tokens(text) for text in texts], dtype=int)
        lengths = whole.clip(max=min(most, 10**9))  # A model with no limit says 10**30.
        vectors = np.zeros((len(texts), self.model.get_embedding_dimension()), dtype=np.float32)
        done = 0
        for batch in _batches(lengths):
            with self.in_use:
                vectors[batch] = self.model.encode(
                    [texts[number] for number in batch],
                    batch_size=len(batch),
                    normalize_embeddings=True,
                    show_progress_bar=False,
                )
            done += lengths[batch].sum()
            yield Progress(float(done / lengths.sum()))
        return Encoded(vectors, int((whole > lengths).sum()), most)

    @property
    def _prompt(self) -> str:
        """What its makers put before every text, if anything."""
        return self.model.prompts.get(self.model.default_prompt_name) or ""

    def _count_tokens(self, text: str) -> int:
        with self.in_use:
            ids = self.model.tokenizer.encode(self._prompt + text, verbose=False)
        if not ids:
            raise InputError("This model finds no token in one of the texts. Leave out blank ones.")
        return len(ids)


def _batches(lengths: Int[np.ndarray, " sentence"]) -> Iterator[Int[np.ndarray, " batch"]]:
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        count = max(TOKENS_A_BATCH // lengths[waiting[0]], 1)
        yield waiting[:count]
        waiting = waiting[count:]


def load_encoder(folder: Path) -> SentenceEncoder:
    """From safetensors only, and running no code that came with the model."""
    files.require_extra("sentence-transformers")
    from sentence_transformers import SentenceTransformer

    from explorer.models.hub import weights
    from explorer.models.hub.architectures import read_config

    with weights.opening(folder, "The model cannot be opened as a sentence encoder"):
        config = read_config(folder)
        if (folder / files.MODULES).exists():
            _check_modules(folder)
        elif config.is_encoder_decoder:
            raise InputError("It is a translator, with two last layers. Try all-MiniLM-L6-v2.")
        model = SentenceTransformer(
            str(folder), device="cpu", local_files_only=True, model_kwargs=dict(weights.SAFELY)
        )
        # It does not pass on which tensors were missing or unused, so they are read once more.
        again = weights.load_network(type(model.transformers_model), folder)
        again.require_body(but_for=("pooler.",))
    if model.tokenizer.pad_token is None:  # GPT-2 has none. Any will do, since it is masked.
        model.tokenizer.pad_token_id = 0
    return SentenceEncoder(model)


def _check_modules(folder: Path) -> None:
    for module in json.loads((folder / files.MODULES).read_bytes()):
        own = folder / module["path"]
        if (own / "pytorch_model.bin").exists() and not (own / files.WEIGHTS).exists():
            raise InputError(files.NO_WEIGHTS)


def encode_texts(folder: Path, texts: Sequence[str]) -> Generator[Progress, None, Encoded]:
    """A worker's task."""
    yield Progress(0.0)
    return (yield from load_encoder(folder).encode(texts))
