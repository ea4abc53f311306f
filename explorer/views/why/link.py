"""Click two tokens, and see which heads link them."""

import numpy as np

from explorer.analysis.head_readings import most_telling_query
from explorer.attention.trace import AttentionMap
from explorer.figures import safe
from explorer.figures.figure import Column, Figure, Frame, Latex
from explorer.figures.panels import Bars, Click, Heat, Text
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.views import layout
from explorer.views.common.formulas import Maths
from explorer.views.common.heads import Head, head_grid, name_of
from explorer.views.common.model_picker import EVERY_FAMILY
from explorer.views.common.subject import Subject, choose_map, choose_second, read_attention
from explorer.views.page import Page
from explorer.views.why.analysis.head_links import HeadLink, most_linked_key, rank_by_link
from explorer.views.why.controls import choose_model_and_text

MOST_TOKENS = 48
LISTED = 6
CLEAR_LINK = 2  # A head links two tokens if it gives this many times an even share, or half of all.
BACK_TO_THE_BEST = Click("rank", [0])
CANNOT_SHOW = (
    "What this cannot show: whether the link matters. A weight says where a head looks, not what "
    "it fetches or whether a later layer uses that. A link may also run through other tokens, "
    "with no one head to hold it."
)


def which_head(page: Page) -> Figure:
    """It needs no prediction, so it takes a translator too."""
    picked, text = choose_model_and_text(page, EVERY_FAMILY)
    subject = Subject(picked, text, choose_second(page, picked), choose_map(page, picked))
    attention = read_attention(page, subject, limit=MOST_TOKENS)
    queries, keys = attention.weights.shape[2:]
    usual_query = guessing_token(picked.model, attention)
    query = page.index("token", "The token that looks", count=queries, default=usual_query)
    usual_key = most_linked_key(attention, query, picked.model.specials)
    key = page.index("key", "The token that it looks at", count=keys, default=usual_key)

    result = rank_by_link(attention, query, key)
    rank = page.index("rank", "The head that is shown, by its rank", count=len(result.ranking))
    shown = result.ranking[rank]

    with page.below():
        if result.is_masked and queries == keys:
            page.add(layout.Button("Swap the two", {"token": str(key), "key": str(query)}))
        page.add(link_to_head(page, shown, text=subject.text, token=query))
    columns: list[Column] = [
        two_texts(attention, result, shown),
        [ranking_bars(result, rank), grid(result, rank)],
    ]
    return Figure(
        [Frame(columns, describe(attention, result))],
        notes=[CANNOT_SHOW],
        maths=work_out(result),
        code=[rank_by_link],
    )


def guessing_token(model: Model, attention: AttentionMap) -> int:
    """An encoder's first blank, or else the last token of the text.

    A translator guesses at every token, so it opens on one that a head links clearly.
    """
    if model.family == "translator":
        layers, heads = attention.weights.shape[:2]
        return most_telling_query(attention, (layers - 1, min(1, heads - 1)))
    tokens = attention.query_tokens
    if model.blank_id is not None and model.label(model.blank_id) in tokens:
        return tokens.index(model.label(model.blank_id))
    return max((at for at, token in enumerate(tokens) if token not in model.specials), default=0)


def link_to_head(page: Page, head: Head, *, text: str, token: int) -> layout.Link:
    """To the first view of /attention, with this view's model and text."""
    carried = ("model", "second", "map")
    settings = {name: page.settings[name] for name in carried if name in page.settings}
    settings |= {"source": "typed", "text": text, "layer": str(head[0]), "head": str(head[1])}
    if page.settings.get("start", "0") == "0":  # Otherwise its tokens are numbered differently.
        settings["token"] = str(token)
    return layout.Link(f"See all of {name_of(head)}", "attention", settings)


def two_texts(attention: AttentionMap, result: HeadLink, shown: Head) -> list[Text]:
    row = attention.weights[(*shown, result.query)]
    looking = Text(
        safe.visible_all(attention.query_tokens),
        chosen=result.query,
        title="From the token that looks",
        hint="Click one",
        clicks=[Click("token"), BACK_TO_THE_BEST],
        largest=2.8,
        width=34,
    )
    looked_at = Text(
        safe.visible_all(attention.key_tokens),
        np.where(attention.mask[result.query] == 0, row, np.nan),
        quantity="weight",
        chosen=result.key,
        title=f"To the token that it looks at, shaded by {name_of(shown)}",
        hint="Click one",
        clicks=[Click("key"), BACK_TO_THE_BEST],
        largest=2.8,
        width=34,
    )
    return [looking, looked_at]


def ranking_bars(result: HeadLink, rank: int) -> Bars:
    best = result.ranking[:LISTED]
    return Bars(
        [name_of(head).capitalize() for head in best],
        np.array([result.weights[head] for head in best]),
        lit=[rank] if rank < len(best) else [],
        most=1,
        title="The heads that link them most",
        clicks=[Click("rank")],
        width=24,
    )


def grid(result: HeadLink, rank: int) -> Heat:
    every = list(np.ndindex(*result.weights.shape))
    ranks = [result.ranking.index(head) for head in every]
    return head_grid(
        np.full_like(result.weights, np.nan) if result.is_masked else result.weights,
        "weight",
        boxed=[ranks.index(rank)],
        title=f"All {len(every)} heads" if len(every) > 1 else "The one head",
        clicks=[Click("rank", ranks, by="cell")],
        width=24,
        height=1.2,
    )


def describe(attention: AttentionMap, result: HeadLink) -> Html:
    query = safe.word(safe.visible(attention.query_tokens[result.query]))
    key = safe.word(safe.visible(attention.key_tokens[result.key]))
    if result.is_masked:
        return safe.fill(
            "No head can link these: the mask hides {key} from {query}. A decoder looks only back.",
            key=key,
            query=query,
        )
    best = result.ranking[0]
    strongest = safe.fill(
        "From {query} to {key}{sink}, {head} gives the most: <b>{weight}</b>.",
        query=query,
        key=key,
        sink=" (the first token, a “sink” for spare weight)" if result.key == 0 else "",
        head=name_of(best),
        weight=safe.percent(float(result.weights[best])),
    )
    return safe.sentences(strongest, describe_the_rest(result))


def describe_the_rest(result: HeadLink) -> str:
    even = safe.percent(result.even_share)
    if result.even_share == 1:
        return "It can see no other token, so every head gives the same."
    if result.weights.max() < min(CLEAR_LINK * result.even_share, 0.5):
        return f"An even spread would give {even}, so no head picks this pair out."
    if len(result.ranking) == 1:
        return f"An even spread would give {even}."
    second = safe.percent(float(result.weights[result.ranking[1]]))
    return (
        f"The next of the {len(result.ranking)} heads gives {second}, and an even spread would "
        f"give {even}."
    )


def work_out(result: HeadLink) -> Maths:
    best = result.ranking[0]
    return [
        f"Each head is ranked by one of its weights: that of query {result.query} on key "
        f"{result.key}, counting tokens from 0. In {name_of(best)}:",
        Latex(rf"w_{{{result.query},\,{result.key}}} = {result.weights[best]:.3f}"),
    ]
