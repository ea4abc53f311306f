"""The home page's picture: where one head looks, and what the model expects next."""

from explorer import bundled, classroom
from explorer.attention.trace import AttentionMap
from explorer.figures import blocks, safe
from explorer.figures.attention import Arcs, Guesses, describe_row, masked_weights
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Html
from explorer.views.common import formulas
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.home.experiments import SENTENCE
from explorer.views.layout import HostPart
from explorer.views.page import Page

MODEL = "tiny-gpt"
ROLES = {"induction": "Copying head", "previous": "Previous-token head"}


def arcs(page: Page) -> Figure:
    from explorer.attention.dot_product import attend  # It imports torch.

    with page.foot():
        page.add(HostPart("welcome"))
    has_texts = bool(page.upload or classroom.texts())
    text = choose_text(page, SENTENCE, menu=has_texts)
    role = page.menu("role", "Head", ROLES, width=13)
    head = bundled.known_head(MODEL, "induction" if role == "induction" else "previous_token")
    model = page.model(MODEL)
    ids = read_passage(page, model, text, limit=40).ids
    token = page.index(
        "token", "The token whose arcs are drawn", count=len(ids), default=len(ids) - 1
    )

    trace = model.trace_ids(ids)
    attention = trace.maps["self"]
    predictions = [Guesses.of(each) for each in model.predict(trace)]

    panel = arcs_of(attention, head, predictions)
    with page.foot():
        page.add(about_the_model())
    return Figure(
        [Frame([panel], notice=panel.notices[token])],
        maths=formulas.attention_row(attention, head, token),
        code=[attend],
    )


def arcs_of(attention: AttentionMap, head: tuple[int, int], predictions: list[Guesses]) -> Arcs:
    tokens = safe.visible_all(attention.query_tokens)
    weights = masked_weights(attention, head)
    notices = [
        safe.sentences(describe_row(tokens, tokens, query, weights[query]), expectation(guesses))
        for query, guesses in enumerate(predictions)
    ]
    return Arcs(
        heading=f"Where one head looks (layer {head[0]}, head {head[1]}). Click any token.",
        tokens=tokens,
        weights=attention.weights[head],
        mask=attention.mask,
        predictions=predictions,
        notices=notices,
    )


def expectation(prediction: Guesses) -> Html:
    token, share = prediction.guesses[0]
    return safe.fill("The model expects {} next, at {}.", safe.word(token), safe.percent(share))


def about_the_model() -> blocks.Block:
    millions = bundled.card(MODEL).training["parameters"] / 1e6
    return blocks.small_print(
        f"The model is {MODEL}: {millions:.1f} million numbers, trained by this project on "
        "children's stories and simple prose, with repeated spans mixed in as practice at copying. "
        "This picture is computed as you look. Elsewhere, long runs and timings were recorded, "
        "and their pages say so."
    )
