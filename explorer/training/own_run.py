"""Training a small decoder on one text, in rounds, with snapshots along the way.

What is scored and kept is a running average of the weights (Polyak and Juditsky 1992), which
leaves out the jitter of single steps. So the rate need not fall at the end of a round, and the
next round can go straight on. Only the optimizers' momentum starts anew.
"""

import copy
from collections.abc import Generator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import islice

import numpy as np
import torch

from explorer.attention import head_scores
from explorer.cards import Card
from explorer.models.decoder import Decoder, next_token_losses, surprises
from explorer.models.sampling import Sampling
from explorer.models.transformer import transformer_blueprint
from explorer.models.weight_files import as_saved
from explorer.models.weights import Weights, by_name, count_weights, random_weights
from explorer.operations import Array
from explorer.shapes import Float
from explorer.training import loop
from explorer.training.own_plan import CONTEXT, ROWS, Plan
from explorer.training.own_tokens import BASELINES, SplitText, score_baseline, split_text

MOST_SNAPSHOTS = 16  # In a round. Each costs about as much as ten steps.
FEWEST_SNAPSHOTS = 8
STEPS_A_SNAPSHOT = 25
REPORT_EVERY = 25  # Steps.
AVERAGING = 8  # Step n has a share of 8 / n in the average, which so spans about the last eighth.
PROBE_TOKENS = 11
PROMPT_TOKENS = 3
SAMPLE_TOKENS = 36
SAMPLING = Sampling(temperature=0.8, top_k=40)


@dataclass(frozen=True)
class TextSnapshot:
    step: int
    training: float  # Bits a byte, on text that it has been trained on.
    held_out: float  # The same, on text that it has never seen.
    sample: str
    weights: Float[np.ndarray, "layer head query key"]  # On the example.
    habits: dict[str, head_scores.Scores]  # On the first window of the held-out text.


@dataclass(frozen=True)
class RoundProgress:
    done: float  # The share of this round.
    snapshot: TextSnapshot | None = None


@dataclass(frozen=True)
class TextRun:
    split: SplitText
    is_cut: bool
    baselines: dict[str, float]  # In bits a byte, on the held-out text.
    probe: list[int]  # The example's first tokens, after the start token.
    steps_a_round: int
    snapshots: tuple[TextSnapshot, ...]
    latest: Decoder  # The weights as the last step left them.
    average: Decoder
    model: Decoder  # The average at its best snapshot, with its card.

    @property
    def best(self) -> TextSnapshot:
        return best_of(self.snapshots)


def best_of(snapshots: Sequence[TextSnapshot]) -> TextSnapshot:
    """The one whose weights are kept."""
    return min(snapshots, key=lambda each: each.held_out)


def begin(plan: Plan) -> TextRun:
    """The tokenizer, the baselines, and a network that has not taken a step."""
    split = split_text(plan.text)
    tokenizer = split.tokenizer
    config = plan.settings.config(len(tokenizer))
    weights = random_weights(transformer_blueprint(config), plan.settings.seed)
    model = Decoder(config, weights, tokenizer)
    probe = model.frame(model.encode(plan.example)[:PROBE_TOKENS])
    return TextRun(
        split=split,
        is_cut=plan.is_cut,
        baselines={name: score_baseline(split, order) for name, order in BASELINES.items()},
        probe=probe,
        steps_a_round=plan.settings.steps_for(len(split.training), len(tokenizer)),
        snapshots=(take_snapshot(model, split, probe, step=0),),
        latest=model,
        average=model,
        model=model,
    )


def train_round(
    plan: Plan, earlier: TextRun | None = None
) -> Generator[RoundProgress, None, TextRun]:
    """Go on from where `earlier` stopped. It is left as it was, since others may share it."""
    run = earlier or begin(plan)
    if not plan.trains:
        return run
    split = run.split
    latest, average, best = (_copy_of(each) for each in (run.latest, run.average, run.model))
    snapshots = list(run.snapshots)
    steps_before = snapshots[-1].step

    schedule = make_schedule(run.steps_a_round, plan.settings.seed, steps_before)
    due = snapshot_steps(run.steps_a_round, is_first_round=steps_before == 0)
    for losses in islice(loop.train(latest.weights, batch_loss_of(run), schedule), 1, None):
        step = steps_before + len(losses)
        done = len(losses) / schedule.steps
        follow(average.weights, latest.weights, step)
        if len(losses) in due:
            rounded = Decoder(average.config, as_saved(average.weights), average.tokenizer)
            snapshot = take_snapshot(rounded, split, run.probe, step)
            if snapshot.held_out < best_of(snapshots).held_out:
                best = rounded
            snapshots.append(snapshot)
            yield RoundProgress(done, snapshot)
        elif len(losses) % REPORT_EVERY == 0:
            yield RoundProgress(done)

    run = replace(run, snapshots=tuple(snapshots), latest=latest, average=average, model=best)
    best.card = write_card(run, plan)
    return run


def batch_loss_of(run: TextRun) -> loop.BatchLoss:
    start = run.split.tokenizer.start_id

    def batch_loss(weights: Weights, _step: int, rng: np.random.Generator) -> Array:
        rows = draw_rows(run.split.training, rng)
        return next_token_losses(weights, run.model.config, rows, start).mean()

    return batch_loss


def make_schedule(steps: int, seed: int, steps_before: int = 0) -> loop.Schedule:
    """The rates were tuned on a novel, for the least time to beat its trigram model."""
    return loop.Schedule(
        steps=steps,
        matrix_rate=1.8e-2,
        other_rate=1.5e-2,
        warmup=10 / steps,
        cooldown=1 / steps,
        weight_decay=0.05,
        seed=seed + (steps_before << 32),  # Each round draws other batches.
    )


def draw_rows(tokens: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A batch: stretches of the text, each from anywhere in it."""
    length = min(CONTEXT, len(tokens))
    firsts = rng.integers(len(tokens) - length + 1, size=(ROWS, 1))
    return tokens[firsts + np.arange(length)].astype(np.int64)


def follow(average: Weights, latest: Weights, step: int) -> None:
    """Move the average a part of the way to the latest weights."""
    share = min(AVERAGING / step, 1)
    for old, new in zip(by_name(average).values(), by_name(latest).values(), strict=True):
        old += share * (new - old)


def snapshot_steps(steps: int, *, is_first_round: bool) -> set[int]:
    """In the first round they come thickest at the start, where most changes.

    >>> sorted(snapshot_steps(1024, is_first_round=True))[:5]
    [4, 16, 36, 64, 100]
    """
    count = FEWEST_SNAPSHOTS
    if is_first_round:
        count = max(count, min(steps // STEPS_A_SNAPSHOT, MOST_SNAPSHOTS))
    shares = np.arange(1, count + 1) / count
    return set(np.ceil(steps * shares ** (2 if is_first_round else 1)).astype(int).tolist())


def take_snapshot(model: Decoder, split: SplitText, probe: list[int], step: int) -> TextSnapshot:
    """Score both parts of the text, write a few words, and see where the heads look."""
    prompt = probe[1 : 1 + PROMPT_TOKENS]
    draws = islice(model.continuation(prompt, SAMPLING, seed=0), SAMPLE_TOKENS)
    window = np.resize(split.held_out, model.window).tolist()  # A short one is repeated.
    return TextSnapshot(
        step=step,
        training=score(model, split, split.training_sample),
        held_out=score(model, split, split.held_out),
        sample=model.spell([*prompt, *(draw.token for draw in draws)]),
        weights=model.trace_ids(probe).maps["self"].weights,
        habits=head_scores.habits(model.trace_ids(model.frame(window)).maps["self"].weights),
    )


@torch.no_grad()
def score(model: Decoder, split: SplitText, tokens: np.ndarray) -> float:
    """In bits a byte. On so many tokens, torch's kernels take half of NumPy's time."""
    tensors = loop.as_tensors(model.weights)
    losses = surprises(tensors, model.config, tokens, model.tokenizer.start_id)
    return split.bits_per_byte(tokens, losses)


def write_card(run: TextRun, plan: Plan) -> Card:
    """It names no file, since two visitors with the same text share one run."""
    steps = run.snapshots[-1].step
    options = ", ".join(f"{name}={value!r}" for name, value in asdict(plan.settings).items())
    notes = ["The losses and scores are in bits a byte. The text's last tenth was held out."]
    if steps > run.steps_a_round:
        notes.append("The command gives the first round. “Train longer” gave the others.")
    if plan.is_cut:
        notes.append(f"Only the first {len(plan.text):,} characters of the text were read.")
    return Card(
        name="your-model",
        kind="decoder",
        description="A small decoder that was trained on one text.",
        config=asdict(run.model.config),
        training={
            "parameters": count_weights(run.model.weights),
            "text_tokens": len(run.split.training),
            "rounds": steps // run.steps_a_round,
            "steps": steps,
            "kept_step": run.best.step,
            "example": plan.example,
            "passage": run.model.spell(np.resize(run.split.held_out, CONTEXT).tolist()),
        },
        seed=plan.settings.seed,
        command=f"explorer.train_transformer(corpus, {options})",
        data=[],
        licence="That of the text it was trained on.",
        loss_curve=[(each.step / steps, round(each.training, 4)) for each in run.snapshots],
        scores={
            "bits_per_byte": round(run.best.held_out, 4),
            "training_bits_per_byte": round(run.best.training, 4),
            **{f"{name}_bits_per_byte": round(bits, 4) for name, bits in run.baselines.items()},
        },
        notes=notes,
    )


def _copy_of(model: Decoder) -> Decoder:
    return Decoder(model.config, copy.deepcopy(model.weights), model.tokenizer)
