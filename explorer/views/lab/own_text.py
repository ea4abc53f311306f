"""A small decoder learns a text: its loss falls past the n-grams', and noise turns into words."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Code, Figure, Frame, Function, Latex
from explorer.figures.named_curves import Baseline, Curve, NamedCurves
from explorer.figures.safe import Sentence
from explorer.figures.sentences import Sentences
from explorer.training import own_run, own_tokens
from explorer.training.own_run import TextRun, TextSnapshot, best_of
from explorer.views.common.formulas import Maths
from explorer.views.lab.own_text_runs import WatchedRun, watch_run
from explorer.views.layout import Button
from explorer.views.page import Page

PACE = 600
CLEAR_RISE = 0.02  # In bits a byte. A smaller one in the held-out loss is not called memorising.


def own_text(page: Page) -> Figure:
    run = watch_run(page)
    page.add(Button("Watch its heads", {"view": "text-heads"}))
    plot = loss_plot(run)
    frames = [
        Frame(
            [
                replace(plot, until=snapshot.step),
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


def loss_plot(run: WatchedRun) -> NamedCurves:
    """Its axis is cut to where the curves meet the baselines."""
    baselines = run.ended.baselines
    training = [(each.step, each.training) for each in run.snapshots]
    held_out = [(each.step, each.held_out) for each in run.snapshots]
    losses = [loss for _, loss in [*training, *held_out]] + list(baselines.values())
    lines = [  # One name stands below its line and one above, so that they never meet.
        Baseline(f"{name} {bits:.2f}", bits, at_left=bits == min(baselines.values()))
        for name, bits in baselines.items()
    ]
    return NamedCurves(
        [Curve.through("training", training, "1"), Curve.through("held out", held_out, "accent")],
        "Training step",
        "Loss, in bits a byte",
        baselines=lines,
        x_most=run.steps,
        y_least=max(math.floor(4 * min(losses) - 0.5) / 4, 0),
        width=26,
    )


def samples_until(snapshots: Sequence[TextSnapshot]) -> Sentences:
    """The first, the latest, and one from between them: the kept one, if it is memorising."""
    last = len(snapshots) - 1
    between = snapshots[last // 4]
    if is_memorising(snapshots):
        between = best_of(snapshots)
    samples = {each.step: each.sample for each in (snapshots[0], between, snapshots[last])}
    rows = [(f"{step:,}", " ".join(sample.split())) for step, sample in samples.items()]
    return Sentences(("Step", "What it writes"), rows, width=22)


def is_memorising(snapshots: Sequence[TextSnapshot]) -> bool:
    """Whether, since the best of these, the training loss has fallen and the held-out one risen."""
    now = snapshots[-1]
    best = best_of(snapshots)
    return now.held_out >= best.held_out + CLEAR_RISE and now.training < best.training


def describe(
    snapshots: Sequence[TextSnapshot], baselines: Mapping[str, float], is_asked_for: bool
) -> Sentence:
    """What to notice at the last of these snapshots."""
    now = snapshots[-1]
    best = best_of(snapshots)
    if now.step == 0:
        return safe.sentences(
            "With random weights it writes noise. On text that is held out from training, its loss "
            f"is {now.held_out:.2f}. A trigram model, which only counts triples of tokens, gets "
            f"{baselines['trigram']:.2f}, and lower is better.",
            "" if is_asked_for else safe.in_app("Press Train."),
        )
    if is_memorising(snapshots):
        return (
            f"It is memorising. Since step {best.step:,} its loss on the training text has fallen "
            f"to {now.training:.2f}, but on held-out text it has risen from {best.held_out:.2f} to "
            f"{now.held_out:.2f}. So the weights of step {best.step:,} are kept. More text would "
            "help, and more steps do not."
        )
    return (
        f"After {safe.count(now.step, 'step')} its loss on the held-out text, which it is not "
        f"trained on, is {now.held_out:.2f}. {against_baselines(now.held_out, baselines)}"
    )


def against_baselines(bits: float, baselines: Mapping[str, float]) -> str:
    """They are compared as they are written, to two decimals.

    >>> against_baselines(1.9, {"bigram": 2.3, "trigram": 1.8})
    'That beats the bigram model (2.30), but not the trigram model (1.80).'
    """
    beaten: list[str] = []
    unbeaten: list[str] = []
    for name, other in baselines.items():
        side = beaten if round(bits, 2) < round(other, 2) else unbeaten
        side.append(f"the {name} model ({other:.2f})")
    if not unbeaten:
        return f"That beats {' and '.join(beaten)}."
    if not beaten:
        return f"That is no better than {' or '.join(unbeaten)}."
    return f"That beats {beaten[0]}, but not {unbeaten[0]}."


def about_the_run(run: TextRun) -> str:
    split = run.split
    scored = ""
    if len(split.held_out) < split.held_out_total:
        scored = f", and its first {len(split.held_out):,} tokens are scored"
    note = (
        "The loss is how surprised the model is by a text, in bits for each of its bytes. "
        f"The text's last tenth is held out{scored}. The rest is "
        f"{safe.count(len(split.training), 'token')} of {run.model.end_id - 1:,} kinds, which were "
        "learned from this text and are never parts of a character. The bigram and trigram models "
        "count pairs and triples of those same tokens, with Kneser-Ney smoothing."
    )
    if run.snapshots[-1].step == 0:
        return note
    return f"{note} The weights of step {run.best.step:,}, the best on held-out text, are kept."


def work_out(run: TextRun, snapshot: TextSnapshot) -> Maths:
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
