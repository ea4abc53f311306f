"""A long-context network with its tokenizer."""

from explorer.models.decoder import Decoder
from explorer.models.long.network import LongTransformer


class LongDecoder(Decoder):
    network: LongTransformer
