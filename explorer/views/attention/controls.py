"""The controls that most views of this page have: a model, a text, a head and a token."""

from explorer import bundled
from explorer.analysis.head_readings import most_telling_query
from explorer.attention.trace import AttentionMap
from explorer.figures.panels import Click
from explorer.views.attention.experiments import HEADS_SENTENCES, STUDIED_MODEL
from explorer.views.common.heads import Head
from explorer.views.common.model_picker import PickedModel, pick_model
from explorer.views.common.passages import choose_text
from explorer.views.common.subject import Subject, choose_map, choose_second
from explorer.views.page import Page

CHOOSING_A_HEAD = [Click("layer"), Click("head", by="column")]
# The most tokens that a view reads at a time.
LONG = 512
SHORT = 32


def choose_subject(page: Page, *, passage: bool = False) -> Subject:
    """With `passage`, a chosen text gives several sentences, and not one short one."""
    picked = pick_model(page)
    example = picked.example_or(HEADS_SENTENCES[picked.model.family])
    text = choose_text(page, example, sentences=2 if passage else 1, short=not passage)
    return Subject(picked, text, choose_second(page, picked), choose_map(page, picked))


def usual_head(picked: PickedModel, layers: int) -> Head:
    """One that has something to show."""
    if picked.name == STUDIED_MODEL:
        return bundled.known_head(STUDIED_MODEL, "induction")
    if picked.is_bundled and picked.model.family == "translator":
        return layers - 1, 1
    return min(4, layers // 2), 0


def choose_head(page: Page, attention: AttentionMap, usual: Head) -> Head:
    """The same, with a box for each number."""
    layers, heads = attention.weights.shape[:2]
    with page.popover():
        layer = page.number("layer", "Layer", usual[0], least=0, most=layers - 1)
        head = page.number("head", "Head", usual[1], least=0, most=heads - 1)
    return layer, head


def usual_token(picked: PickedModel, attention: AttentionMap) -> int:
    """It does not depend on the chosen head, so that choosing a head does not move it."""
    return most_telling_query(attention, usual_head(picked, len(attention.weights)))


def read_token(page: Page, picked: PickedModel, attention: AttentionMap) -> int:
    count = len(attention.query_tokens)
    usual = usual_token(picked, attention)
    return page.index("token", "The pinned token", count=count, default=usual)
