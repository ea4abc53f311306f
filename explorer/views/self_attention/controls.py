"""Which model reads which sentence in the flow picture, and which of its heads is drawn."""

from dataclasses import dataclass

from explorer import bundled
from explorer.figures import safe
from explorer.models.interface import Model
from explorer.models.toy_attention import split_toy_words
from explorer.text import agreement
from explorer.views.common.flow.steps import TOY
from explorer.views.common.passages import choose_sentences, choose_text, read_passage
from explorer.views.common.texts import choose_source_or
from explorer.views.layout import Button, Refusal
from explorer.views.page import Page

REAL = "tiny-gpt"
LONGEST = 9  # Tokens, beside the special ones. The numbers of more would be too small to read.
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
    options = {"toy": "Toy", REAL: REAL}
    chosen = page.buttons("model", "Model", options, usual, resets=["token", "layer", "head"])
    return choose_for_toy(page) if chosen == "toy" else choose_for_real_model(page)


def choose_for_toy(page: Page) -> ChosenHead:
    model = page.model(TOY)
    typed = page.text("toy", "Sentence", TOY_SENTENCE, resets=["token"])
    head = choose_head(page, TOY, default=0)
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


def choose_for_real_model(page: Page) -> ChosenHead:
    model = page.model(REAL)
    usual_layer, usual_head = bundled.known_head(REAL, "induction")
    layers = bundled.card(REAL).config["layers"]
    text = choose_sentence(page, REAL_SENTENCE)
    layer = page.number("layer", "Layer", usual_layer, least=0, most=layers - 1)
    head = choose_head(page, REAL, default=usual_head)
    ids = read_passage(page, model, text, limit=LONGEST, from_end=True).ids
    return ChosenHead(model, ids, layer, head)


def choose_sentence(page: Page, example: str) -> str:
    """As `choose_text`, but the menu of texts goes under More, to leave one row of controls."""
    with page.popover():
        if source := choose_source_or(page, "typed", "A typed sentence"):
            return choose_sentences(page, source.corpus, short=True)
    return choose_text(page, example, menu=False)


def choose_head(page: Page, name: str, default: int) -> int:
    heads = bundled.card(name).config["heads"]
    return page.number("head", "Head", default, least=0, most=heads - 1)
