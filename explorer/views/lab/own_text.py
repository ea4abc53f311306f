"""A small decoder learns a text: its loss falls past the n-grams', and noise turns into words."""

import math
from collections.abc import Mapping, Sequence

from explorer.figures import safe
from explorer.figures.figure import Code, Figure, Frame, Function, Latex
from explorer.figures.live_training import Level, Plot, TrainingCurves
from explorer.figures.named_curves import Curve
from explorer.figures.safe import Sentence
from explorer.figures.sentences import Sentences
from explorer.training import own_run, own_tokens
from explorer.training.own_run import Snapshot, TextRun
from explorer.views.common.formulas import Maths
from explorer.views.lab.own_text_runs import WatchedRun, watch_run
from explorer.views.layout import Button
from explorer.views.page import Page

PACE = 600
CLEAR_RISE = 0.02  # In bits a byte. A smaller one in the held-out loss is not called memorising.


def own_text(page: Page) -> Figure:
    run = watch_run(page)
    page.add(Button("Watch its heads", {"view": "text-heads"}))
    plots = [loss_plot(run)]
    frames = [
        Frame(
            [
                TrainingCurves(plots, steps=run.steps, now=snapshot.step, width=26),
                samples_until(run.snapshots[: at + 1]),
            ],
            notice=describe(run.snapshots[: at + 1], run.ended.baselines, run.rounds > 0),
            label=f"Step {snapshot.step:,} of {run.steps:,}",
        )
        for at, snapshot in enumerate(run.snapshots)
    ]
    return Figure(
        frames,
        pace=PACE,
        notes=[about_the_run(run.ended)],
        maths=work_out(run.ended, run.snapshots[run.shown]),
        code=functions_behind(run),
    )


def loss_plot(run: WatchedRun) -> Plot:
    """Its axis is cut to where the curves meet the baselines."""
    baselines = run.ended.baselines
    training = [(each.step, each.training) for each in run.snapshots]
    held_out = [(each.step, each.held_out) for each in run.snapshots]
    losses = [loss for _, loss in [*training, *held_out]] + list(baselines.values())
    levels = [  # One name stands below its line and one above, so that they never meet.
        Level(f"{name} {bits:.2f}", bits, at_left=bits == min(baselines.values()))
        for name, bits in baselines.items()
    ]
    return Plot(
        "Bits a byte",
        [Curve.through("training", training, "1"), Curve.through("held out", held_out, "accent")],
        levels=levels,
        least=max(math.floor(4 * min(losses) - 0.5) / 4, 0),
    )


def samples_until(snapshots: Sequence[Snapshot]) -> Sentences:
    """The first, the latest, and one from between them."""
    last = len(snapshots) - 1
    shown = [snapshots[at] for at in sorted({0, last // 4, last})]
    rows = [(f"{each.step:,}", " ".join(each.sample.split())) for each in shown]
    return Sentences(("Step", "What it writes"), rows, width=22)


def describe(
    snapshots: Sequence[Snapshot], baselines: Mapping[str, float], is_asked_for: bool
) -> Sentence:
    """What to notice at the last of these snapshots."""
    now = snapshots[-1]
    best = min(snapshots, key=lambda each: each.held_out)
    if now.step == 0:
        return safe.sentences(
            f"With random weights it writes noise, and needs {now.held_out:.2f} bits for each byte "
            f"of text that is held out from training. Counting token triples needs "
            f"{baselines['trigram']:.2f}.",
            "" if is_asked_for else safe.in_app("Press Train."),
        )
    if now.held_out >= best.held_out + CLEAR_RISE and now.training < best.training:
        return (
            f"It is memorising. Since step {best.step:,} its loss on the training text has fallen "
            f"to {now.training:.2f}, but on held-out text it has risen from {best.held_out:.2f} to "
            f"{now.held_out:.2f}. So the weights of step {best.step:,} are kept. More text would "
            "help, and more steps do not."
        )
    return (
        f"After {safe.count(now.step, 'step')} it needs {now.held_out:.2f} bits a byte on text "
        f"that it has never seen. {against_baselines(now.held_out, baselines)}"
    )


def against_baselines(bits: float, baselines: Mapping[str, float]) -> str:
    """They are compared as they are written, to two decimals.

    >>> against_baselines(1.9, {"bigram": 2.3, "trigram": 1.8})
    'That beats counting pairs of tokens (2.30), but not counting triples (1.80).'
    """
    counted = {"bigram": "pairs", "trigram": "triples"}
    beaten = [name for name, other in baselines.items() if round(bits, 2) < round(other, 2)]
    both = "counting pairs of tokens ({bigram:.2f}) {word} triples ({trigram:.2f})"
    if len(beaten) == len(baselines):
        return f"That beats {both.format(word='and', **baselines)}."
    if not beaten:
        return f"That is no better than {both.format(word='or', **baselines)}."
    (other,) = set(baselines) - set(beaten)
    return (
        f"That beats counting {counted[beaten[0]]} of tokens ({baselines[beaten[0]]:.2f}), but not "
        f"counting {counted[other]} ({baselines[other]:.2f})."
    )


def about_the_run(run: TextRun) -> str:
    split = run.split
    scored = ""
    if len(split.held_out) < split.held_out_total:
        scored = f", and its first {len(split.held_out):,} tokens are scored"
    note = (
        f"Fewer bits are better. The text's last tenth is held out{scored}. The rest is "
        f"{safe.count(len(split.training), 'token')} of {run.model.end_id - 1:,} kinds, which were "
        "learned from this text and are never parts of a character. The bigram and trigram models "
        "count those same tokens, with Kneser-Ney smoothing."
    )
    if run.snapshots[-1].step == 0:
        return note
    return f"{note} The weights of step {run.best.step:,}, the best on held-out text, are kept."


def work_out(run: TextRun, snapshot: Snapshot) -> Maths:
    tokens = len(run.split.held_out)
    size = run.split.bytes_in(run.split.held_out)
    loss = snapshot.held_out * size * math.log(2) / tokens
    return [
        f"On the held-out text at step {snapshot.step:,}. The loss is the mean of −ln P(token):",
        Latex(
            r"\frac{\text{loss} \times \text{tokens}}{\ln 2 \times \text{bytes}} = "
            rf"\frac{{{loss:.3f} \times {tokens}}}{{0.693 \times {size}}} = {snapshot.held_out:.2f}"
        ),
        "The training curve is scored in the same way, on stretches from all over its text.",
    ]


def functions_behind(run: WatchedRun) -> list[Function | Code]:
    training = [own_run.train_round] if run.rounds else []
    return [*training, own_run.take_snapshot, own_tokens.split_text, own_tokens.score_baseline]
