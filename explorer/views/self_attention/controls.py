"""Which model reads which sentence in the flow picture, and which of its heads is drawn."""

from collections.abc import Mapping
from dataclasses import dataclass

from explorer import bundled
from explorer.attention.head_scores import best_head
from explorer.figures import safe
from explorer.models.interface import Model
from explorer.models.toy_attention import split_toy_words
from explorer.text import agreement
from explorer.views.common.flow.steps import TOY
from explorer.views.common.model_picker import PickedModel, small_model
from explorer.views.common.passages import choose_sentences, choose_text, read_passage
from explorer.views.common.texts import choose_source_or
from explorer.views.common.trained_models import offer_trained, with_trained
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page

REAL = "tiny-gpt"
LONGEST = 9  # Tokens, beside the special ones. The numbers of more would be too small to read.
LONGEST_EXAMPLE = 80  # Characters.
MOST_BUTTONS = 3
TOY_SENTENCE = "yesterday the girl with dogs"
REAL_SENTENCE = "Tom met Lily. Then Tom met"


@dataclass(frozen=True)
class ChosenHead:
    model: Model
    ids: list[int]
    layer: int
    head: int


def choose_model_and_head(page: Page) -> ChosenHead:
    """Each model has a sentence of its own, so that switching between them loses neither."""
    usual = REAL if page.is_given("text") else "toy"
    name = choose_model(page, {"toy": "Toy", REAL: REAL}, usual)
    if name != "toy":
        return choose_for_real_model(page, small_model(page, name, stand_in=REAL))
    if "model" in page.rejected or not page.is_given("source"):  # The toy reads no chosen text.
        offer_trained(page, shown="the toy")
    return choose_for_toy(page)


def choose_model(page: Page, bundled_models: Mapping[str, str], usual: str) -> str:
    """One of these, or the visitor's own model, or one of the class's. The step stays open."""
    param = with_trained(page, "Model", usual, bundled_models)
    resets = ["token", "layer", "head", "start"]
    if len(param.options) > MOST_BUTTONS:
        return page.control("menu", param, resets, width=15)
    return page.control("buttons", param, resets) if len(param.options) > 1 else page.read(param)


def choose_for_toy(page: Page) -> ChosenHead:
    model = page.model(TOY)
    typed = page.text("toy", "Sentence", TOY_SENTENCE, resets=["token"])
    head = page.number("head", "Head", 0, least=0, most=bundled.card(TOY).config["heads"] - 1)
    page.credit_text(f"“{safe.shorten(typed, 120)}”")
    slots = safe.join((" / ".join(slot) for slot in (*agreement.SLOTS, agreement.VERBS)), " → ")
    page.note(
        safe.fill(
            "This toy has no positions and no MLP. Its sentences take one word from each group: "
            "{}. Words that do the same job have learned the same numbers, or nearly.",
            slots,
        )
    )

    words = split_toy_words(typed)
    refuse_unless_toy_can_read(typed, words, longest=model.window)
    if not agreement.is_opening(words):
        page.tell(
            "The toy never had to continue words like these. The arithmetic is real, but its "
            "guess means little."
        )
    return ChosenHead(model, model.encode(typed), layer=0, head=head)


def refuse_unless_toy_can_read(typed: str, words: list[str], longest: int) -> None:
    example = Button("Back to the example", {"toy": None, "token": None})
    if not words:
        raise Refusal("There is nothing to read yet. Type a few of the toy's words.", [example])
    to_real = {"model": REAL, "text": typed, "toy": None, "token": None, "head": None}
    buttons = [Button(f"Read it with {REAL}", to_real), example]
    if unknown := [word for word in words if word not in agreement.WORDS]:
        sentence = safe.fill(
            "The toy does not know {unknown}. Its words are: {known}.",
            unknown=safe.word(unknown[0]),
            known=", ".join(agreement.WORDS),
        )
        raise Refusal(sentence, buttons)
    if len(words) > longest:
        raise Refusal(f"The toy reads up to {longest} words, and this has {len(words)}.", buttons)


def choose_for_real_model(page: Page, picked: PickedModel) -> ChosenHead:
    usual = bundled.known_head(REAL, "induction") if picked.is_bundled else keenest_head(picked)
    text = choose_sentence(page, example_for(picked, REAL_SENTENCE))
    layer, head = choose_layer_and_head(page, picked, usual)
    ids = read_passage(page, picked.model, text, limit=LONGEST, from_end=True).ids
    return ChosenHead(picked.model, ids, layer, head)


def example_for(picked: PickedModel, english: str) -> str:
    """As many words of a trained model's own example as the picture holds, or else characters."""
    example = picked.example_or(english)[:LONGEST_EXAMPLE]
    openings = [example[:end] for end in range(len(example), 0, -1)]
    fitting = [each for each in openings if len(picked.model.encode(each)) <= LONGEST]
    whole_words = [each for each in fitting if f"{example} ".startswith(f"{each} ")]
    return next(iter(whole_words or fitting), example)


def keenest_head(picked: PickedModel) -> tuple[int, int]:
    """The head in which the last token of the model's example looks hardest at an earlier one."""
    model = picked.model
    ids = model.frame(model.encode(example_for(picked, REAL_SENTENCE))[-LONGEST:])
    weights = model.trace_ids(ids).maps["self"].weights
    return best_head(weights[:, :, -1, 1:-1].max(axis=-1, initial=0))


def choose_layer_and_head(
    page: Page, picked: PickedModel, usual: tuple[int, int]
) -> tuple[int, int]:
    layer = page.number("layer", "Layer", usual[0], least=0, most=picked.config["layers"] - 1)
    head = page.number("head", "Head", usual[1], least=0, most=picked.config["heads"] - 1)
    return layer, head


def choose_sentence(page: Page, example: str) -> str:
    """As `choose_text`, but the menu of texts goes under More, to leave one row of controls."""
    with page.popover():
        if source := choose_source_or(page, "typed", "A typed sentence"):
            return choose_sentences(page, source.corpus, short=True)
    return choose_text(page, example, menu=False)
