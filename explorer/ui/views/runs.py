"""Experiments in training word2vec: the recorded one on rare words, and the visitor's own."""

from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.embeddings import comparison
from explorer.embeddings.evaluation import accuracy_by_frequency
from explorer.embeddings.settings import (
    ARCHITECTURES,
    OBJECTIVES,
    TRAINABLE,
    Settings,
    choose_settings,
)
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.ui import (
    address,
    bundled,
    controls,
    formulas,
    parts,
    safe,
    sheet,
    spaces,
    texts,
    waiting,
)
from explorer.ui.figures import rankings
from explorer.ui.parts import Folds

MOST_PRODUCTS = 2e11  # For one run on a shared server: about a minute.


def show_claim() -> Folds:
    from explorer.charts import lines, palette

    study = bundled.card("word2vec-study").training
    sheet.current().credit("cbow and skipgram")
    shipped = [study["bands"][name][0] for name in ARCHITECTURES]
    rows = [
        (label, f"{band['least']:,}–{band['most']:,}", band["accuracy"], band["low"], band["high"])
        for label, bands in zip(ARCHITECTURES.values(), shipped, strict=True)
        for band in bands
    ]
    figure = lines.curves(
        rows,
        "times the question's rarest word occurs in Wikipedia",
        "analogies right",
        ordinal=True,
        y_format=".0%",
        colours=list(palette.MODELS.values()),
    )
    parts.chart(figure, "Analogy accuracy by word frequency", height=23)

    def verdict(band: int) -> str:
        cbow, skipgram = (bands[band] for bands in shipped)
        apart = cbow["high"] < skipgram["low"] or skipgram["high"] < cbow["low"]
        return f"CBOW gets {cbow['accuracy']:.0%} and skip-gram {skipgram['accuracy']:.0%}, " + (
            "a clear gap" if apart else "within each other's intervals"
        )

    parts.notice(
        "Textbooks say that skip-gram is better for rare words, and CBOW for frequent ones. On "
        "the rarest band, {}. On the commonest, {}. Training took {:.0f} s for CBOW and {:.0f} s "
        "for skip-gram.",
        verdict(0), verdict(-1), *study["seconds"].values(),
    )  # fmt: skip
    seeds = max(
        abs(a["accuracy"] - b["accuracy"])
        for runs in study["bands"].values()
        for a, b in zip(*runs, strict=True)
    )
    parts.caption(
        "These are the bundled vectors, on {:,} questions such as king − man + woman = ? Bands "
        "are 95% intervals, and a second seed moves a score by up to {:.0f} points. No word here "
        "is truly rare, as only the commonest 30,000 have vectors. Times are processor time on "
        "one core.",
        sum(band["questions"] for band in shipped[0]), 100 * seeds,
    )  # fmt: skip
    return Folds(
        partial(formulas.word2vec_loss, bundled.card("cbow").config["negatives"]),
        [accuracy_by_frequency],
    )


def choose_run(run: str, corpus: Corpus, window: int) -> Settings:
    usual = spaces.settings_for(corpus, "cbow")
    with st.popover(f"Run {run.upper()}", icon=":material/tune:"):
        architecture = controls.buttons("Architecture", address.choice(f"{run}_model", TRAINABLE))
        return choose_settings(
            corpus.size,
            architecture,
            objective=controls.menu("Objective", address.choice(f"{run}_objective", OBJECTIVES)),
            window=controls.slider("Window", address.whole(f"{run}_window", window, 1, 15)),
            dim=controls.slider("Width", address.whole(f"{run}_dim", usual.dim, 2, 300)),
            epochs=controls.slider("Epochs", address.whole(f"{run}_epochs", usual.epochs, 1, 60)),
            seed=controls.number("Seed", address.whole(f"{run}_seed", 0, 0, 9999)),
        )


def describe(run: Settings) -> str:
    return (
        f"{TRAINABLE[run.architecture]}, {OBJECTIVES[run.objective].lower()}, window "
        f"{run.window}, width {run.dim}, {safe.count(run.epochs, 'epoch')}, seed {run.seed}"
    )


def check_size(corpus: Corpus, run: Settings) -> None:
    text = spaces.encoded(corpus)
    rows = {"negative": 6, "hierarchical": 10, "softmax": len(text.words)}[run.objective]
    pairs = 1 if run.architecture == "cbow" else run.window + 1
    if len(text.ids) * run.epochs * pairs * rows * max(run.dim, 32) > MOST_PRODUCTS:
        raise InputError(
            f"That run scores about {rows:,} rows for every example, and would hold up this "
            "server. "
            "Choose fewer epochs, a smaller width or CBOW, or train it with "
            "explorer.train_word2vec."
        )


def show_retraining() -> Folds | None:
    with controls.row():
        corpus, search = texts.require().corpus, st.container()
        first, second = choose_run("a", corpus, 1), choose_run("b", corpus, 10)
    runs = {"a": first, "b": second, "a-again": replace(first, seed=first.seed + 1)}
    for run in runs.values():
        check_size(corpus, run)
    requests = [spaces.request(f"run-{slot}", corpus, run) for slot, run in runs.items()]
    parts.caption("<b>A:</b> {}. <b>B:</b> {}.", describe(first), describe(second))
    if len(done := [each.outcome for each in requests if each.outcome]) < len(requests):
        waiting.watch(requests, "Training both runs, and A again from another seed")
        return None
    a, b, again = (outcome.result for outcome in done)
    param = address.text("word", spaces.peculiar_word(corpus, a.vectors.words))
    with search:
        controls.text("Word", param)
    sheet.current().credit(f"A is {describe(first)}; B is {describe(second)}")
    if word := spaces.find_word(a.vectors, param, corpus):
        rankings.show({"Run A": a.vectors, "Run B": b.vectors}, word, 10, param, taken=24.6)
    parts.notice(
        "Over all {:,} words, the runs share {:.1f} of 10 neighbours, and two seeds of A share "
        "{:.1f}. Only a gap between those two figures is due to your change. A took {:.1f} s, and "
        "B {:.1f} s.",
        len(a.vectors),
        *(float(comparison.overlap(a.neighbours, other.neighbours).mean()) for other in (b, again)),
        done[0].seconds,
        done[1].seconds,
    )
    return Folds(
        partial(formulas.word2vec_loss, first.negatives), [comparison.overlap, choose_settings]
    )
