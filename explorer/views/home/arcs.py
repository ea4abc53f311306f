"""The home page's picture: where one head looks, and what the model expects next."""

from contextlib import nullcontext
from functools import partial

from explorer import bundled, classroom
from explorer.attention import head_scores
from explorer.attention.dot_product import attend
from explorer.attention.trace import AttentionMap
from explorer.figures import blocks, safe
from explorer.figures.attention import Arcs, AttendedText, Guesses, describe_row, masked_weights
from explorer.figures.figure import Figure, Frame
from explorer.figures.safe import Html
from explorer.models.probes import profile
from explorer.views.common import formulas
from explorer.views.common.model_picker import PickedModel, pick_small_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.common.trained_models import trained_options
from explorer.views.home.experiments import SENTENCE
from explorer.views.layout import HostPart
from explorer.views.page import Page

MODEL = "tiny-gpt"
ROLES = {"induction": "Copying head", "previous": "Previous-token head"}
# A model that was trained for a minute may have neither, so its heads promise less.
NEAREST_ROLES = {"induction": "Best at copying", "previous": "Best at looking back"}


def arcs(page: Page) -> Figure:
    with page.foot():
        page.add(HostPart("welcome"))
    has_texts = bool(page.upload or classroom.texts())
    picked = pick_small_model(page, {MODEL: MODEL}, width=12)
    is_trained = not picked.is_bundled
    example = picked.example_or(SENTENCE)
    text = choose_text(page, example, menu=has_texts, short=is_trained, unfinished=is_trained)
    with page.popover() if trained_options(page) else nullcontext():  # The row is full.
        role = choose_role(page, picked)
    head = find_head(page, picked, role)
    model = picked.model
    ids = read_passage(page, model, text, limit=40).ids
    token = page.index(
        "token", "The token whose arcs are drawn", count=len(ids), default=len(ids) - 1
    )

    trace = model.trace_ids(ids)
    attention = trace.maps["self"]
    predictions = [Guesses.of(each) for each in model.predict(trace)]

    panel = arcs_of(attention, head, predictions)
    with page.foot():
        page.add(about_the_model() if picked.is_bundled else about_trained(page, picked))
    return Figure(
        [Frame([panel], notice=panel.notices[token])],
        maths=formulas.attention_row(attention, head, token),
        code=[attend],
    )


def choose_role(page: Page, picked: PickedModel) -> str:
    if picked.is_bundled:
        return page.menu("role", "Head", ROLES, width=13)
    return page.menu("role", "Head", NEAREST_ROLES, "previous", width=13)


def find_head(page: Page, picked: PickedModel, role: str) -> tuple[int, int]:
    if picked.is_bundled:
        return bundled.known_head(MODEL, "induction" if role == "induction" else "previous_token")
    return head_scores.best_head(scores_of(page, picked)[role])


def scores_of(page: Page, picked: PickedModel) -> dict[str, head_scores.Scores]:
    return page.compute(("profile", picked.name), partial(profile, picked.model))


def arcs_of(attention: AttentionMap, head: tuple[int, int], predictions: list[Guesses]) -> Arcs:
    tokens = safe.visible_all(attention.query_tokens)
    weights = masked_weights(attention, head)
    notices = [
        safe.sentences(describe_row(tokens, tokens, query, weights[query]), expectation(guesses))
        for query, guesses in enumerate(predictions)
    ]
    heading = f"Where one head looks (layer {head[0]}, head {head[1]})."
    return Arcs([AttendedText(tokens, weights)], notices, heading, predictions)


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


def about_trained(page: Page, picked: PickedModel) -> blocks.Block:
    scores = scores_of(page, picked)
    return blocks.small_print(
        f"This is {page.models_used[-1]}. Its best head for looking back gives "
        f"{safe.percent(scores['previous'].max())} of its attention to the previous token. On "
        f"repeated text, its best for copying gives {safe.percent(scores['induction'].max())} to "
        "the token that followed last time. This picture is computed as you look."
    )
