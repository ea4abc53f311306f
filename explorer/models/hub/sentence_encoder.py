"""Sentence encoders: transformers that were trained to give like sentences like mean vectors.

A sentence's vector is the mean of the last layer over its tokens, scaled to length 1 (Reimers and
Gurevych, 2019). This module imports torch only when a model is opened.
"""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from jaxtyping import Bool, Float, Int

from explorer.errors import InputError

if TYPE_CHECKING:
    import torch
    from tokenizers import Encoding, Tokenizer

ENCODERS = {
    "all-MiniLM-L6-v2": "sentence-transformers/all-MiniLM-L6-v2",
    "paraphrase-multilingual-MiniLM-L12-v2": (
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    ),
}
MOST_TOKENS = 512
MOST_CHARACTERS = 10_000  # Of a text, no more than this is even cut into tokens.
TOKENS_A_BATCH = 1_024
UNKNOWN = ("[UNK]", "<unk>")


@dataclass(frozen=True)
class Encoded:
    vectors: Float[np.ndarray, "sentence dim"]  # Each of length 1.
    too_long: int  # How many were read only as far as the model can.


@dataclass(frozen=True)
class Progress:
    done: float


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
    """The mean over the real tokens, at length 1. The mask is 0 where a row was padded."""
    real = mask.unsqueeze(-1)
    mean = (states * real).sum(dim=1) / real.sum(dim=1)
    return mean / mean.norm(dim=-1, keepdim=True)


@dataclass(frozen=True, eq=False)
class SentenceEncoder:
    network: "torch.nn.Module"
    tokenizer: "Tokenizer"
    dimensions: int

    def read(self, text: str) -> TokenStates:
        encoding = self._tokenize(text)
        states, _ = self._run([encoding.ids])
        known = np.array([token not in UNKNOWN for token in encoding.tokens])
        return TokenStates(encoding.tokens, encoding.offsets, known, states[0].numpy())

    def encode(self, texts: Sequence[str]) -> Generator[Progress, None, Encoded]:
        """Texts of like length share a batch, so that little of it is padding."""
        ids = []
        too_long = 0
        for text in texts:
            encoding = self._tokenize(text)
            ids.append(encoding.ids)
            too_long += bool(encoding.overflowing) or len(text) > MOST_CHARACTERS
        lengths = np.array([len(each) for each in ids])
        vectors = np.zeros((len(texts), self.dimensions), dtype=np.float32)
        done = 0
        for batch in _batches(lengths):
            states, mask = self._run([ids[number] for number in batch])
            vectors[batch] = mean_pool(states, mask).numpy()
            done += lengths[batch].sum()
            yield Progress(float(done / lengths.sum()))
        return Encoded(vectors, too_long)

    def _tokenize(self, text: str) -> "Encoding":
        encoding = self.tokenizer.encode(text[:MOST_CHARACTERS])
        if not encoding.ids:
            raise InputError("This model finds no token in one of the texts. Leave out blank ones.")
        return encoding

    def _run(self, rows: list[list[int]]) -> "tuple[torch.Tensor, torch.Tensor]":
        """The last layer, and the mask that keeps the padding from being attended to."""
        import torch
        from torch.nn.utils.rnn import pad_sequence

        ids = pad_sequence([torch.tensor(row) for row in rows], batch_first=True)
        lengths = torch.tensor([len(row) for row in rows])
        mask = (torch.arange(ids.shape[1]) < lengths[:, None]).long()
        with torch.inference_mode():
            return self.network(input_ids=ids, attention_mask=mask).last_hidden_state, mask


def _batches(lengths: Int[np.ndarray, " sentence"]) -> Iterator[Int[np.ndarray, " batch"]]:
    waiting = np.argsort(-lengths, kind="stable")
    while len(waiting):
        count = max(TOKENS_A_BATCH // lengths[waiting[0]], 1)
        yield waiting[:count]
        waiting = waiting[count:]


def load_encoder(folder: Path) -> SentenceEncoder:
    """From safetensors only, and running no code that came with the model."""
    import torch
    import transformers
    from tokenizers import Tokenizer

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        network = transformers.AutoModel.from_pretrained(
            folder,
            use_safetensors=True,
            local_files_only=True,
            trust_remote_code=False,
            dtype=torch.float32,
        )
        if network.config.is_encoder_decoder:
            raise ValueError("it is a translator, which has two last layers")
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.no_padding()
        tokenizer.enable_truncation(min(network.config.max_position_embeddings, MOST_TOKENS))
    except Exception as error:  # tokenizers raises no narrower type.
        raise InputError(
            f"The model cannot be opened as a sentence encoder: {error}. Try all-MiniLM-L6-v2."
        ) from error
    return SentenceEncoder(network.eval(), tokenizer, network.config.hidden_size)


def encode_texts(folder: Path, texts: Sequence[str]) -> Generator[Progress, None, Encoded]:
    """A worker's task."""
    yield Progress(0.0)
    return (yield from load_encoder(folder).encode(texts))
