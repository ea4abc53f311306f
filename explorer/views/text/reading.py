"""What was read from a text's files, and two word models training on it."""

from collections.abc import Mapping

import numpy as np

from explorer.embeddings import step
from explorer.embeddings.settings import ARCHITECTURES, SMALL_TEXT, Settings, choose_settings
from explorer.errors import InputError
from explorer.figures import blocks, palette, safe
from explorer.figures.blocks import Block
from explorer.figures.figure import Figure, Frame, plain_version
from explorer.figures.named_curves import Curve, NamedCurves
from explorer.figures.panels import Bars
from explorer.jobs.requests import Request
from explorer.text.corpus import Corpus
from explorer.views.common import formulas
from explorer.views.common.texts import ABOUT_SAMPLES, Source, choose_source
from explorer.views.common.word_spaces import opens_bundled
from explorer.views.common.word_training import settings_for, train_models
from explorer.views.layout import HostPart, Link, Message, NotReady
from explorer.views.page import Page

MOST_LISTED = 12
MOST_QUOTED = 260  # Characters.
ONWARD = {"map": "See it on the map", "compare": "Compare the models"}
ONWARD_UNTRAINED = {"ngrams": "Count its n-grams", "tokens": "Cut it into tokens"}


def reading(page: Page) -> Figure:
    with page.beside():
        page.add(HostPart("text boxes"))
        source = choose_source(page)
        page.add(HostPart("reading options"))
        list_what_was_read(page, source)
    try:
        requests = train_models(page, source)
    except InputError as error:
        lead_on(page, source, ONWARD_UNTRAINED)
        return commonest_words(source.corpus, reason=str(error))
    lead_on(page, source, ONWARD)
    page.credit_model("CBOW and skip-gram, trained on the text")

    settings = settings_for(source.corpus, "cbow")
    is_trained = page.finished(list(requests.values()), "Training CBOW and skip-gram", live=True)
    if not is_trained and not any(request.progress for request in requests.values()):
        raise NotReady  # There is no curve yet.
    notice = describe(source.corpus, requests) if is_trained else ""
    return Figure(
        [Frame([loss_curves(requests, settings)], notice=notice)],
        notes=[describe_settings(settings)],
        maths=formulas.word2vec_loss(settings.negatives),
        code=[plain_version(step.negative_sampling_step), choose_settings],
    )


def quote_opening(corpus: Corpus) -> Block:
    """Of the first file alone, since that is the one that it names."""
    documents = corpus.documents[: min(len(corpus.origins[0].documents), MOST_QUOTED)]
    opening = " ".join(document[: 3 * MOST_QUOTED] for document in documents)
    return blocks.quotation(safe.shorten(" ".join(opening.split()), MOST_QUOTED), corpus.files[0])


def list_what_was_read(page: Page, source: Source) -> None:
    corpus = source.corpus
    skipped = corpus.skipped[:MOST_LISTED]
    for note in skipped:
        page.add(Message(safe.as_html(note), is_problem=True))
    sizes = {
        "document": len(corpus.documents),
        "sentence": len(corpus.sentences),
        "word": corpus.size,
        "different word": len(corpus.counts),
    }
    page.add(blocks.tiles({name if n == 1 else f"{name}s": n for name, n in sizes.items()}))
    page.add(quote_opening(corpus))
    files = [[each.name, each.encoding, f"{each.words:,}"] for each in corpus.origins]
    page.add(blocks.table(["File", "Read as", "Words"], files[:MOST_LISTED]))

    notes = [note for note in corpus.notes if note not in skipped]
    if len(notes) > MOST_LISTED:
        notes[MOST_LISTED:] = [f"And {safe.count(len(notes) - MOST_LISTED, 'more note')}."]
    if len(files) > MOST_LISTED:
        notes.insert(0, f"And {safe.count(len(files) - MOST_LISTED, 'more file')}.")
    for note in filter(None, [ABOUT_SAMPLES.get(source.id), *notes]):
        page.add(blocks.small_print(note))


def lead_on(page: Page, source: Source, labels: Mapping[str, str]) -> None:
    for path, label in {**labels, "attention": "Attention on it"}.items():
        page.add(Link(label, path, {"source": source.id}))


def commonest_words(corpus: Corpus, reason: str) -> Figure:
    """For a text that can be counted, though word2vec cannot train on it."""
    words, counts = zip(*corpus.counts.most_common(MOST_LISTED), strict=True)
    labels = [safe.shorten(word) for word in words]
    bars = Bars(labels, np.array(counts), digits=0, title="Its commonest words")
    notice = f"{reason} The counting and attention pages work on it all the same."
    return Figure([Frame([bars], notice=notice)])


def loss_curves(requests: Mapping[str, Request], settings: Settings) -> NamedCurves:
    curves = [
        Curve.through(
            ARCHITECTURES[name],
            # The last report is repeated for as long as the neighbours take to find.
            [(each.done * settings.epochs, each.loss) for each in dict.fromkeys(request.progress)],
            palette.MODELS[name],
        )
        for name, request in requests.items()
    ]
    return NamedCurves(
        curves, x_title="Epoch: one reading of the text", y_title="Loss: how badly it guesses"
    )


def describe(corpus: Corpus, requests: Mapping[str, Request]) -> str:
    cbow = requests["cbow"].progress
    skipgram = requests["skipgram"].progress
    outcome = requests["cbow"].outcome
    assert outcome
    return (
        f"Both models are trained, on {len(outcome.result.vectors):,} different words. The loss "
        f"went from {cbow[0].loss:.2f} to {cbow[-1].loss:.2f} for "
        f"CBOW, and from {skipgram[0].loss:.2f} to {skipgram[-1].loss:.2f} for skip-gram. "
        f"{advice(corpus)}"
    )


def advice(corpus: Corpus) -> str:
    if corpus.size >= SMALL_TEXT:
        return "Their tasks differ, so the lower loss is not the better model."
    too_small = f"Under {SMALL_TEXT:,} words, that is memorising and not learning meanings"
    if opens_bundled(corpus):
        return f"{too_small}, so the map opens on your words as placed by the Wikipedia vectors."
    return f"{too_small}."


def describe_settings(settings: Settings) -> str:
    thinning = "no subsampling"
    if settings.subsample:
        thinning = f"subsampling of words commoner than 1 in {1 / settings.subsample:,.0f}"
    return (
        f"Settings for a text of this size: {safe.count(settings.epochs, 'epoch')}, words seen at "
        f"least {safe.times(settings.min_count)}, {thinning}, {settings.dim} dimensions, a window "
        f"of {settings.window}."
    )
