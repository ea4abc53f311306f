"""A Hugging Face tokenizer: how it frames a text, and its pieces as readable text (no Ġ, ▁, ##)."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers

from explorer.text.bpe import readable
from explorer.text.token_marks import BYTE_OF

USUAL_MASKS = ("[MASK]", "<mask>")

Tokenizer = Any  # transformers has a class for each library that can do the work.


@dataclass(frozen=True)
class Framing:
    """The special tokens that a tokenizer puts before, between and after one text or two."""

    opening: list[int]
    between: list[int]
    closing: list[int]

    @classmethod
    def of(cls, tokenizer: Tokenizer, *texts: str) -> "Framing":
        """It is read off the tokenizer's own work on some sample texts."""
        sample = tokenizer(*texts, return_special_tokens_mask=True)
        ids, is_added = sample["input_ids"], sample["special_tokens_mask"]
        own = [at for at, added in enumerate(is_added) if not added]
        between = [ids[at] for at in range(own[0], own[-1]) if is_added[at]]
        return cls(ids[: own[0]], between, ids[own[-1] + 1 :])


class Tokens:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        added = tokenizer.added_tokens_decoder
        self._added = {number: token.content for number, token in added.items()}
        self.specials = {number: token.content for number, token in added.items() if token.special}
        self.alone = Framing.of(tokenizer, "a")
        self.paired = Framing.of(tokenizer, "a", "a")
        # BERT is told which of two texts each token belongs to. RoBERTa is not.
        self.second_type = tokenizer("a", "a", return_token_type_ids=True)["token_type_ids"][-1]
        masks = [tokenizer.mask_token] if tokenizer.mask_token else USUAL_MASKS
        self.mask_id = next((n for n, text in self._added.items() if text in masks), None)
        self._spelling = str(tokenizer.backend_tokenizer.decoder) if tokenizer.is_fast else ""
        # Some Marian models number the tokens that they read and those that they write apart.
        source = tokenizer.get_vocab() if getattr(tokenizer, "separate_vocabs", False) else {}
        self._source_pieces = {number: piece for piece, number in source.items()}

    @classmethod
    def load(cls, folder: Path) -> "Tokens":
        warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # It goes unused.
        plain = folder / "tokenizer.json"
        if plain.exists() and not (folder / "tokenizer_config.json").exists():
            return cls(transformers.TokenizersBackend(tokenizer_file=str(plain)))
        return cls(transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False))

    def encode(self, text: str) -> list[int]:
        return self.tokenizer.encode(without_surrogates(text), add_special_tokens=False)

    def decode(self, ids: Iterable[int]) -> str:
        return self.tokenizer.decode(list(ids), skip_special_tokens=True)

    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        if not second:
            return [*self.alone.opening, *ids, *self.alone.closing]
        return [*self.paired.opening, *ids, *self.paired.between, *second, *self.paired.closing]

    def labels(self, ids: Sequence[int], *, of_source: bool = False) -> list[str]:
        pieces = self.tokenizer.convert_ids_to_tokens(list(ids))
        if of_source and self._source_pieces:
            pieces = [self._source_pieces[token] for token in ids]
        labels = readable([self._bytes(*each) for each in zip(ids, pieces, strict=True)])
        return [self.specials.get(token, label) for token, label in zip(ids, labels, strict=True)]

    def _bytes(self, token: int, piece: str | None) -> bytes:
        if token in self.specials:
            return b""
        if piece is None:  # A model's table can have more rows than its tokenizer has tokens.
            return f"<{token}>".encode()
        if "ByteLevel" in self._spelling and token not in self._added:
            return bytes(BYTE_OF[character] for character in piece)
        if "WordPiece" in self._spelling:
            # WordPiece marks what continues a word, and forgets the spaces around punctuation.
            if piece.startswith("##"):
                return piece[2:].encode()
            return (f" {piece}" if piece[0].isalnum() else piece).encode()
        if len(piece) == 6 and piece.startswith("<0x"):
            return bytes.fromhex(piece[3:5])
        return piece.replace("▁", " ").encode()


def without_surrogates(text: str) -> str:
    """Half of a UTF-16 pair, which no tokenizer takes, becomes a question mark."""
    return text.encode("utf-8", errors="replace").decode()
