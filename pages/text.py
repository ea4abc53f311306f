"""What did the app read from my files?"""

from dataclasses import replace

import streamlit as st

from explorer.charts.training import loss_curves
from explorer.embeddings import step
from explorer.embeddings.settings import SMALL_TEXT, choose_settings
from explorer.errors import InputError
from explorer.text.corpus import Corpus
from explorer.text.decoding import ENCODINGS
from explorer.text.formats import Choices
from explorer.text.formats.unpacking import MAX_BYTES
from explorer.ui import (
    controls,
    formulas,
    parts,
    safe,
    sheet,
    shell,
    spaces,
    texts,
    uploads,
    waiting,
)
from explorer.ui.experiments import start as examples
from explorer.ui.jobs import tasks

MOST_LISTED = 12
PASTED, GUESS = "Pasted text", "(guess)"


def load(files: uploads.Files, choices: Choices | None = None) -> None:
    choices = choices or Choices()
    try:
        corpus = texts.read(files, choices)
        spaces.encoded(corpus)  # Refuses a text that is too short.
    except InputError as error:
        kept = " The text that you loaded before is still in use." if texts.upload() else ""
        st.session_state["refusal"] = f"{error}{kept}"
    else:
        st.session_state.update(upload=corpus, refusal=None)
        texts.use(texts.UPLOAD)
    # Kept even after a refusal, which another encoding may mend.
    st.session_state["given"] = (
        (files, choices) if sum(len(data) for _, data in files) <= MAX_BYTES else None
    )


def show_overrides() -> None:
    if not (given := st.session_state.get("given")) or given[0][0][0] == PASTED:
        return
    (files, choices), corpus = given, texts.upload()
    columns = list(
        dict.fromkeys(
            name for origin in (corpus.origins if corpus else []) for name in origin.columns
        )
    )
    menus = {
        "encoding": ("Encoding", ["UTF-8", "UTF-16", *ENCODINGS]),
        "column": ("Column with the text", columns),
    }

    def read_again(name: str) -> None:
        chosen = st.session_state[f"read-{name}"]
        load(files, replace(choices, **{name: None if chosen == GUESS else chosen}))

    for name, (label, options) in menus.items():
        if options[1:]:
            st.session_state[f"read-{name}"] = (
                getattr(choices, name) if getattr(choices, name) in options else GUESS
            )
            st.selectbox(
                label,
                [GUESS, *options],
                key=f"read-{name}",
                on_change=read_again,
                args=[name],
                filter_mode=None,
            )


def show_inputs() -> None:
    upload, paste = st.tabs(["Upload files", "Paste"])
    with upload:
        kinds = (
            "Text, Markdown, HTML, PDF, Word, EPUB, subtitles, tables, JSON, or archives of "
            "those. Several are read together."
        )
        uploads.box("files", kinds, load, MAX_BYTES // 10**6)
    with paste.form("paste", border=False):
        st.text_area(
            "Your text",
            key="pasted",
            height=110,
            label_visibility="collapsed",
            persist_state="session",
        )
        st.form_submit_button(
            "Use this text",
            type="primary",
            on_click=lambda: load([(PASTED, st.session_state["pasted"].encode(errors="replace"))]),
        )
    if refusal := st.session_state.get("refusal"):
        parts.message(refusal, "problem")


def show_reading(source: texts.Source) -> None:
    corpus = source.corpus
    for note in corpus.skipped[:MOST_LISTED]:
        parts.message(note, "problem")
    figures = {
        "documents": len(corpus.documents),
        "sentences": len(corpus.sentences),
        "words": corpus.size,
        "different words": len(corpus.counts),
    }
    tiles = [
        safe.fill("<div><b>{:,}</b>{}</div>", n, name.removesuffix("s") if n == 1 else name)
        for name, n in figures.items()
    ]
    parts.write(safe.fill('<div class="tiles">{}</div>', safe.join(tiles)))
    opening = safe.shorten(" ".join(corpus.documents[0][:600].split()), 260)
    parts.write(safe.fill('<p class="excerpt" dir="auto">{}</p>', opening))
    rows = [[each.name, each.encoding, f"{each.words:,}"] for each in corpus.origins]
    parts.table(["File", "Read as", "Words"], rows[:MOST_LISTED])
    notes = [note for note in corpus.notes if note not in corpus.skipped[:MOST_LISTED]]
    if len(rows) > MOST_LISTED:
        notes.insert(0, f"And {len(rows) - MOST_LISTED:,} more files.")
    for note in filter(None, [texts.ABOUT_SAMPLES.get(source.id), *notes[:MOST_LISTED]]):
        parts.caption("{}", note)
    if notes[MOST_LISTED:]:
        parts.caption("And {:,} more notes.", len(notes) - MOST_LISTED)


def show_training(source: texts.Source) -> None:
    corpus, settings = source.corpus, spaces.settings_for(source.corpus, "cbow")
    requests = spaces.train(source)
    sheet.current().credit("CBOW and skip-gram, trained on the text")

    def draw() -> None:
        histories = {name: request.progress for name, request in requests.items()}
        parts.chart(loss_curves(histories, settings.epochs), "Training loss", height=17.5)

    outcomes = [request.outcome for request in requests.values() if request.outcome]
    if len(outcomes) < len(requests):
        waiting.watch(list(requests.values()), "Training CBOW and skip-gram", draw)
        return
    draw()
    if source.id == texts.UPLOAD:
        tasks.warm_up("umap")  # For the map, which is the likeliest next page.
    vectors = outcomes[0].result.vectors
    parts.notice(
        "Both models are trained, on {:,} different words. The loss (how badly a model guesses) "
        "went from {:.2f} to {:.2f} for CBOW, and from {:.2f} to {:.2f} for skip-gram. {}",
        len(vectors),
        *(outcome.progress[end].loss for outcome in outcomes for end in (0, -1)),
        advice(corpus),
    )
    thinning = f"subsampling at {settings.subsample:g}" if settings.subsample else "no subsampling"
    parts.caption(
        "Settings for a text of this size: {} epochs, words seen at least {}, {}, "
        "{} dimensions, a window of {}.",
        settings.epochs, safe.times(settings.min_count), thinning, settings.dim, settings.window,
    )  # fmt: skip


def advice(corpus: Corpus) -> str:
    if corpus.size >= SMALL_TEXT:
        return "Their tasks differ, so the lower loss is not the better model."
    if spaces.opens_bundled(corpus):
        return (
            f"Under {SMALL_TEXT:,} words, that is memorising and not learning meanings, so the map "
            "opens on your words as placed by the Wikipedia vectors."
        )
    return f"Under {SMALL_TEXT:,} words, that is memorising and not learning meanings."


tasks.warm_up("reading")
tasks.warm_up("training")
parts.header(
    "Your text",
    "Bring a text, and two word models train on it here. It then follows you through every page. "
    "It stays in this server's memory, never on disk, and only you can see it.",
)
left, right = st.columns(2, gap="large")
with left:
    show_inputs()
    texts.offer_class_texts()
    with controls.row():
        source = texts.require()
        show_overrides()
    show_reading(source)
with right:
    show_training(source)
    with st.container(horizontal=True):
        shell.link("map", "See it on the map", source=source.id)
        shell.link("compare", "Compare the models", source=source.id)
        shell.link("attention", "Attention on it", source=source.id)
parts.try_this(examples.TEXT)
negatives = spaces.settings_for(source.corpus, "cbow").negatives
parts.folds(
    lambda: formulas.word2vec_loss(negatives),
    step.negative_sampling_step,
    choose_settings,
)
