"""A Hugging Face tokenizer's pieces as readable text: no Ġ, no ▁, no ##."""

from collections.abc import Sequence

from tokenizers import Tokenizer, decoders

from explorer.text.bpe import readable

# GPT-2 spells each byte as a printable character: itself where it is one, otherwise from U+0100 on.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
BYTE_OF = {chr(b): b for b in _PRINTABLE} | {chr(256 + n): b for n, b in enumerate(_OTHERS)}


class Tokens:
    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self.tokenizer = tokenizer
        added = tokenizer.get_added_tokens_decoder()
        self.specials = {number: token.content for number, token in added.items()}

    def encode(self, text: str) -> list[int]:
        clean = text.encode("utf-8", errors="replace").decode()
        return self.tokenizer.encode(clean, add_special_tokens=False).ids

    def labels(self, ids: Sequence[int]) -> list[str]:
        labels = readable([self._bytes(token) for token in ids])
        return [self.specials.get(token, label) for token, label in zip(ids, labels, strict=True)]

    def _bytes(self, token: int) -> bytes:
        piece = self.tokenizer.id_to_token(token) or f"<{token}>"
        if token in self.specials:
            return b""
        if isinstance(self.tokenizer.decoder, decoders.ByteLevel):
            return bytes(BYTE_OF[character] for character in piece)
        if isinstance(self.tokenizer.decoder, decoders.WordPiece):
            # WordPiece marks what continues a word, and forgets the spaces around punctuation.
            spaced = piece[2:] if piece.startswith("##") else " " * piece[0].isalnum() + piece
            return spaced.encode()
        if len(piece) == 6 and piece.startswith("<0x"):
            return bytes.fromhex(piece[3:5])
        return piece.replace("▁", " ").encode()
