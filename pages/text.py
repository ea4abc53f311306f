"""What did the app read from my files?"""

import streamlit as st

from explorer.charts.training import loss_curves
from explorer.embeddings import step
from explorer.embeddings.settings import SMALL_TEXT, choose_settings
from explorer.errors import InputError
from explorer.text.corpus import MAX_BYTES, Corpus
from explorer.ui import formulas, parts, safe, shell, spaces, texts, waiting
from explorer.ui.experiments import start as examples
from explorer.ui.jobs import tasks

MOST_LISTED = 12


def load(files: list[tuple[str, bytes]]) -> None:
    try:
        corpus = texts.read(files)
        spaces.encoded(corpus)  # Refuses a text that is too short.
    except InputError as error:
        kept = " The text that you loaded before is still in use." if texts.upload() else ""
        st.session_state["refusal"] = f"{error}{kept}"
    else:
        texts.use(corpus)
        st.session_state["refusal"] = None
        tasks.warm_up("umap")


def load_files(key: str) -> None:
    if files := st.session_state[key]:
        load([(file.name, file.getvalue()) for file in files])
    # A fresh key empties the box, so that the next files replace these and do not join them.
    st.session_state["uploads"] = st.session_state.get("uploads", 0) + 1


def show_inputs() -> None:
    upload, paste = st.tabs(["Upload files", "Paste"])
    key = f"files-{st.session_state.get('uploads', 0)}"
    upload.file_uploader(
        "Plain text files, in any language. Choose several at once to read them together.",
        accept_multiple_files=True, key=key, on_change=load_files, args=[key],
        max_upload_size=MAX_BYTES // 10**6,
    )  # fmt: skip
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
            on_click=lambda: load([("Pasted text", st.session_state["pasted"].encode())]),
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
    tiles = [safe.fill("<div><b>{:,}</b>{}</div>", n, name) for name, n in figures.items()]
    parts.write(safe.fill('<div class="tiles">{}</div>', safe.join(tiles)))
    opening = safe.shorten(" ".join(corpus.documents[0][:600].split()), 260)
    parts.write(safe.fill('<p class="excerpt" dir="auto">{}</p>', opening))
    rows = [[each.name, each.encoding, f"{each.words:,}"] for each in corpus.origins]
    parts.table(["File", "Encoding", "Words"], rows[:MOST_LISTED])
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

    def draw() -> None:
        histories = {name: request.progress for name, request in requests.items()}
        parts.chart(loss_curves(histories, settings.epochs), "Training loss", height=17.5)

    outcomes = [request.outcome for request in requests.values() if request.outcome]
    if len(outcomes) < len(requests):
        waiting.watch(list(requests.values()), "Training CBOW and skip-gram", draw)
        return
    draw()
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


tasks.warm_up("training")
parts.header(
    "Your text",
    "Bring a text, and two word models train on it here. It then follows you through every page. "
    "It stays in this server's memory, never on disk, and only you can see it.",
)
left, right = st.columns(2, gap="large")
with left:
    show_inputs()
    source = texts.require()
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
