"""How good a decoder is, and whether it has the heads that the lessons rely on."""

import math
from collections.abc import Sequence

import numpy as np

from explorer.attention import head_scores
from explorer.models.decoder import Decoder


def induction_scores(model: Decoder, samples: int = 32) -> head_scores.Scores:
    """Each head's score on 10 to 100 random tokens, repeated once."""
    rng = np.random.default_rng(0)
    start = model.tokenizer.start_id
    scores = []
    for period in rng.integers(10, min(100, model.window // 2) + 1, size=samples):
        span = rng.choice(start, size=period, replace=False).tolist()
        weights = model.trace_ids([start, *span, *span]).maps["self"].weights
        scores.append(head_scores.induction(weights, period))
    return np.mean(scores, axis=0)


def score_decoder(model: Decoder, texts: Sequence[str]) -> dict[str, float]:
    """Score the first window of each text. Heads are numbered from 0."""
    losses, text_bytes, previous = [], 0, []
    for text in texts:
        trace = model.trace(text, start=0)
        losses += [step.loss for step in model.predict(trace, k=1) if step.loss is not None]
        text_bytes += sum(len(model.tokenizer.pieces[token]) for token in trace.token_ids)
        previous.append(head_scores.previous_token(trace.maps["self"].weights))

    scores = {
        "loss": float(np.mean(losses)),
        "perplexity": math.exp(np.mean(losses)),
        "bits_per_byte": sum(losses) / math.log(2) / text_bytes,
    }
    kinds = {"previous_token": np.mean(previous, axis=0), "induction": induction_scores(model)}
    for kind, by_head in kinds.items():
        scores[f"{kind}_score"] = float(by_head.max())
        scores[f"{kind}_layer"], scores[f"{kind}_head"] = head_scores.best_head(by_head)
    return {name: round(value, 4) for name, value in scores.items()}
