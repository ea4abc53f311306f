import pickle
import re

import numpy as np
import pytest

import explorer
from explorer import InputError
from explorer.figures import safe
from explorer.jobs.requests import Outcome, Request
from explorer.lessons import answers, catalogue
from explorer.lessons.checking import check_lesson
from explorer.models.hub import files
from explorer.views import spec
from explorer.views.headless import HeadlessPage
from explorer.views.layout import Link, Refusal
from explorer.views.why.experiments import CHANGED, COPYING
from tests.views.harness import claim, page_after, says, view, words_of


def effects_in(figure):
    """By word. A word that comes twice keeps its last effect."""
    return {word.lstrip("·"): effect for word, effect in figure.tables[1][1:]}


def head_shares(figure):
    stairs = figure.panels[1].stairs
    return {(each.layer, each.head): each.share for each in stairs if each.kind == "head"}


def highest_first(shares):
    return sorted(shares, key=shares.get, reverse=True)


def needs(model, figure):
    if f"Model: {model}" not in figure.caption:
        pytest.skip(f"{model} could not be downloaded")


def pressed(button, **parameters):
    return {name: value for name, value in (parameters | button.changes).items() if value}


def refusal_of(**parameters):
    with pytest.raises(Refusal) as refusal:
        view("why", **parameters)
    return refusal.value.message


@pytest.fixture
def offer(hub_folder, monkeypatch):
    """Put a tiny open model in the menus, and give its name there."""

    def add(kind, **settings):
        folder = hub_folder(kind, **settings)
        monkeypatch.setenv(files.MORE_MODELS, str(folder))
        return folder.name

    return add


@claim("why", "Why Mia, and not Ben?")
def test_one_name_helps_and_its_rival_hinders(figure):
    effects = effects_in(figure)
    assert highest_first(effects)[0] == "Mia"
    assert effects["Ben."] < -1
    assert "Attention is not effect" in figure.notice


@claim("why", "A name that it never saw")
def test_an_invented_name_is_finished_from_its_first_mention(figure):
    words, effects = figure.panels[1].tokens, figure.panels[1].values
    first = words.index("·Zog.")
    assert figure.panels[0].labels[0] == "og"
    assert effects[first] > np.abs(effects[first + 1 : -1]).sum()


@claim("why", "Fill a blank")
def test_a_word_after_the_blank_decides(figure):
    assert highest_first(effects_in(figure))[0] == "barked"
    assert "falls to −" in figure.notice


@claim("why", "Who chose between the names?")
def test_the_heads_that_add_most_look_at_the_name(figure):
    for layer, head in highest_first(head_shares(figure))[:3]:
        opened = view("why", view="parts", a="Mia", b="Ben", layer=layer, head=head).panels[2]
        assert (layer, opened.tokens[opened.values.argmax()]) == (1, "·Mia")


@claim("why", "A head that seems idle")
def test_the_previous_token_head_has_no_direct_share_but_restores_nearly_all(figure):
    assert abs(head_shares(figure)[0, 0]) < figure.panels[1].total / 50
    assert view("why", view="swap").panels[2].values[0, 0] > 0.9


@pytest.mark.thorough
@claim("why", "GPT-2's name movers")
def test_gpt2_has_the_name_movers_of_wang_et_al(figure):
    needs("gpt2", figure)
    shares = head_shares(figure)
    order = highest_first(shares)
    assert (order[:3], order[-2:]) == ([(9, 9), (10, 0), (9, 6)], [(10, 7), (11, 10)])
    known = {(9, 9): 0.91, (10, 0): 0.90, (9, 6): 0.78, (11, 10): -0.90, (10, 7): -0.67}
    assert {head: shares[head] for head in known} == pytest.approx(known, abs=0.006)
    waterfall = figure.panels[1]
    assert waterfall.total == pytest.approx(2.527, abs=1e-3)
    assert sum(stair.share for stair in waterfall.stairs) == pytest.approx(2.527, abs=1e-3)


def test_the_shares_of_a_tiny_gpt2_add_up_to_its_lead(offer):
    name = offer("gpt2")
    figure = view("why", view="parts", model=name, text="the cat sat", a="cat", b="dog")
    waterfall = figure.panels[1]
    assert f"Model: {name}" in figure.caption
    assert len(head_shares(figure)) > 1
    assert sum(stair.share for stair in waterfall.stairs) == pytest.approx(
        waterfall.total, abs=1e-4
    )


@claim("why", "Change the name itself")
def test_a_changed_name_is_fetched_directly(figure):
    restored = figure.panels[2].values
    assert abs(restored[0, 0]) < 0.1
    assert restored[1].sum() > 0.7
    assert "from the changed word to the last token" in figure.notice


@pytest.mark.thorough
@claim("why", "Who gave the drink?")
def test_gpt2_restores_the_known_shares(figure):
    needs("gpt2", figure)
    restored = figure.panels[2].values
    known = {(8, 10): 0.25, (7, 3): 0.17, (10, 7): -0.14}
    assert {head: restored[head] for head in known} == pytest.approx(known, abs=0.006)
    assert "{2.527 - (-2.982)}" in str(figure.maths[-1])


@claim("why", "From a name to the word before")
def test_one_head_links_a_name_to_the_word_before(figure):
    ranking = figure.panels[2]
    assert figure.notice.startswith("From ·Mia to ·little, layer 0, head 0")
    assert ranking.values[0] > 0.9 > ranking.values[1]


@pytest.mark.thorough
@claim("why", "What is “it”?")
def test_distilbert_has_a_head_that_links_it_to_the_animal(figure):
    needs("distilbert", figure)
    assert figure.notice.startswith("From ·it to ·animal")
    assert says(figure.notice, "63%", "72")


def test_the_opening_swap_names_both_heads_of_the_circuit():
    notice = view("why", view="swap").notice
    assert "from the changed word to ·Mia to the last token" in notice
    assert "Layer 0, head 0, a previous-token head" in notice
    assert "an induction head" in notice


def test_the_waterfall_ends_at_the_lead_and_a_click_opens_a_head():
    waterfall = view("why", view="parts").panels[1]
    assert waterfall.table().rows()[-2][2] == pytest.approx(waterfall.total, abs=1e-4)
    for at in [0, 9]:  # The embedding, which leaves the same head open, and a head.
        clicked = {click.param: click.values[at] for click in waterfall.clicks}
        assert view("why", view="parts", **clicked).panels[1].chosen == (at or waterfall.chosen)


@pytest.mark.parametrize("text", [COPYING, "The end.", "He said 北", "A dog named Z"])
def test_a_click_on_any_guess_explains_that_guess(text):
    (click,) = view("why", text=text).panels[0].clicks
    for row, value in enumerate(click.values):
        assert view("why", text=text, a=value).panels[0].lit == [row]


def test_a_word_of_several_tokens_is_explained_a_piece_at_a_time():
    asked = {"text": "A dog named Zog ran. I like", "a": "Zog"}
    (message,) = page_after("why", **asked).layout.above
    assert message.sentence.text.startswith("Zog is 2 tokens")
    following = view("why", **pressed(message.buttons[0], **asked))
    assert following.settings["text"].endswith("I like Z")
    assert following.notice.startswith("The lead of og over")


def test_two_words_that_begin_alike_are_compared_where_they_part():
    asked = {"text": "A dog named Zog ran. I like", "a": "Zog", "b": "Zag"}
    (button,) = refusal_of(**asked).buttons
    assert view("why", **pressed(button, **asked)).notice.startswith("The lead of og over ag")


def walk_through(word, **asked):
    """The token that is explained at each press of the button, and the text in the end."""
    asked, explained = {**asked, "a": word}, []
    while True:
        page = page_after("why", **asked)
        bars = view("why", **asked).panels[0]
        explained.append(bars.labels[bars.lit[0]])
        buttons = [button for part in page.layout.above for button in getattr(part, "buttons", [])]
        if not buttons:
            return explained, page.settings["text"]
        asked = pressed(buttons[0], **asked)


@pytest.mark.parametrize(
    ("model", "text", "ended"),
    [("tiny-gpt", "I like", "I like Zorbl"), ("tiny-bert", "I like ___.", "I like Zorbl___.")],
)
def test_every_piece_of_a_long_word_is_reached_in_turn(gpt, model, text, ended):
    explained, last_text = walk_through("Zorblat", model=model, text=text)
    assert "".join(explained) == "·Zorblat"
    assert last_text == ended


def test_half_a_character_is_never_added_to_the_text():
    explained, last_text = walk_through("北京", text="I like")
    assert (explained[0], last_text) == ("·", "I like 北")
    message = view("why", a="北京").messages[0].text
    assert message.startswith("北京 is 7 tokens")
    assert message.endswith("the space before it.")
    assert "compared with the average" in words_of(view("why", a="кот", b="пёс"))


def test_a_blank_is_not_given_as_a_word_that_has_no_effect():
    assert "___" not in view("why", model="tiny-bert", text="The ___ ___ ran.").notice


def test_a_guess_that_is_left_over_from_another_text_is_pointed_out():
    assert not view("why", a="·girl").messages
    (message,) = view("why", a="·girl", text="She wanted to").messages
    assert says(message.text, "A is ·girl", "not among")


def test_with_only_b_typed_a_is_the_likeliest_other_guess():
    assert view("why", b="Mia").notice.startswith("The lead of ·girl over ·Mia is −")


def test_the_sentence_under_the_waterfall_leaves_no_part_out():
    figure = view("why", view="parts", model="tiny-bert")
    total, *parts = map(float, re.findall(r"-?\d+\.\d\d", figure.notice.replace("−", "-"))[:4])
    assert sum(parts) == pytest.approx(total, abs=0.021)


def test_texts_of_unequal_length_get_buttons_that_each_mend_them():
    asked = {"view": "swap", "changed": COPYING.replace("little", "gigantic", 1)}
    message = refusal_of(**asked)
    assert says(message.sentence.text, "original", "12", "changed", "15")
    assert len(message.buttons) == 4
    for button in message.buttons:
        assert view("why", **pressed(button, **asked)).panels[2].values[0, 0] > 0.5


def test_a_visitors_text_opens_with_its_weightiest_word_swapped():
    figure = view("why", view="swap", text="Sam gave the kite to Lily. The kite now belonged to")
    (swapped,) = (label for label in figure.panels[1].columns.labels if "→" in label)
    effects = effects_in(view("why", text=figure.settings["text"], a=figure.panels[0].labels[0]))
    effects = {word: abs(effect) for word, effect in effects.items() if word != "to"}
    assert swapped.split("→")[0] in highest_first(effects)[0]


def test_a_text_in_another_language_is_changed_with_one_of_its_own_words():
    text = "кот спит, а пёс ждёт, и кот спит"
    changed = view("why", view="swap", text=text).settings["changed"]
    assert changed != text
    assert set(changed) <= set(text)


def test_a_change_that_hardly_matters_gets_no_conclusion():
    notice = view("why", view="swap", changed=COPYING.replace("big", "old")).notice
    assert "so little" in notice
    assert "restores" not in notice


def test_a_suggestion_moves_the_lead_and_a_change_that_does_not_is_refused():
    asked = {
        "view": "swap",
        "a": "girl",
        "text": "Sam gave the kite to Lily. The kite now belonged to",
    }
    message = refusal_of(**asked, changed=asked["text"].replace("Lily", "Sue"))
    assert "next to nothing to restore" in message.sentence.text
    suggested = view("why", **pressed(message.buttons[0], **asked))
    assert "so little" not in suggested.notice
    assert np.abs(suggested.panels[2].values).max() < 2


def test_the_examples_own_change_gives_way_where_it_does_not_move_the_guess(monkeypatch):
    idle = COPYING.replace("big", "old")
    monkeypatch.setitem(CHANGED, COPYING, idle)
    assert view("why", view="swap").settings["changed"] not in (idle, COPYING)


def test_the_page_says_when_it_cuts_a_text_or_adds_a_blank():
    assert "keeps the words at the end" in words_of(view("why", text="a big dog " * 30))
    added = view("why", model="tiny-bert", text="The dog wagged its")
    assert "one is added at the end" in words_of(added)
    assert added.panels[0].labels[0] == "·tail"


@pytest.mark.parametrize("tab", ["words", "parts", "swap", "link"])
def test_every_view_works_for_a_blank_and_for_an_open_decoder(tab, offer):
    for model, text in [("tiny-bert", "The dog wagged its ___."), (offer("qwen2"), "the cat sat")]:
        figure = view("why", view=tab, model=model, text=text)
        assert f"Model: {model}" in figure.caption
        assert figure.notice


def test_an_open_model_is_patched_by_a_job_that_reports_its_progress(offer):
    lanes, outcomes = [], []

    class WorkerPage(HeadlessPage):
        def start(self, slot, lane, key, make_task):
            lanes.append(lane)
            outcomes.append(Outcome.on_the_spot(pickle.loads(pickle.dumps(make_task()))))
            return Request(slot, key, outcome=outcomes[-1])

    texts = {"text": "the cat saw a big red", "changed": "the dog saw a big red"}
    spec.load("why").run(WorkerPage({"view": "swap", "model": offer("gpt2"), **texts}))
    assert lanes == ["open models"]
    assert outcomes[0].progress[-1].done == 1


@pytest.mark.parametrize(
    ("settings", "withheld"),
    [
        ({"kind": "bert", "head": False}, {"words", "parts", "swap", "off"}),
        ({"kind": "mpnet"}, {"words", "parts", "swap", "off", "cell", "geometry"}),
    ],
)
def test_a_view_withholds_what_a_model_cannot_give_and_says_why(offer, settings, withheld):
    name = offer(**settings)
    reasons = explorer.load_model(f"hf:{files.offered()[name]}").lacks.values()
    refused = {}
    for path in ["why", "attention"]:
        page = spec.load(path)
        for tab in {each.id for each in page.views} - {"timelapse"}:
            try:
                figure = view(path, **{page.tab_name: tab}, model=name, text="the cat sat on a")
                assert name in figure.caption
            except InputError as error:
                refused[tab] = str(error)
    assert set(refused) == withheld
    assert set(refused.values()) <= set(reasons)


def test_the_heads_are_ranked_by_the_weight_between_the_two_tokens(gpt):
    asked = {"view": "link", "text": COPYING, "token": 12, "key": 4}
    weights = gpt.trace(COPYING).maps["self"].weights[:, :, 12, 4]
    *_, ranking, grid = view("why", **asked).panels
    np.testing.assert_allclose(ranking.values, np.sort(weights, axis=None)[::-1][:6])

    page = page_after("why", **asked, rank=grid.clicks[0].values[9])
    (link,) = (part for part in page.layout.parts if isinstance(part, Link))
    assert view(link.path, **link.parameters).notice.startswith("Layer 2, head 1: ")


def test_a_masked_pair_is_said_to_be_so_and_can_be_turned_round():
    asked = {"view": "link", "token": "3", "key": "4"}
    assert "the mask hides ·Mia from ·little" in view("why", **asked).notice
    button = page_after("why", **asked).layout.below[1]
    assert view("why", **pressed(button, **asked)).notice.startswith("From ·Mia to ·little")


@pytest.mark.parametrize("tab", ["words", "parts", "swap", "link"])
def test_each_method_says_what_it_cannot_show(tab):
    assert "What this cannot show" in safe.sentences(*view("why", view=tab).notes).text


def test_the_lessons_answers_and_words_agree_with_the_model(gpt):
    lesson = catalogue.lessons()["why"]
    best = [answers.answer(step).best.strip() for step in lesson.steps if step.ask]
    assert best == ["Mia", "little", "Ben", "Ben", "0%"]
    assert check_lesson(lesson, "why") == []
    why = explorer.explain(gpt, COPYING, " Mia", " Ben")
    assert why.effects[2] > why.difference > 4 * why.effects[-2]  # The first “little”, and “to”.
    assert explorer.patch(gpt, COPYING, CHANGED[COPYING], " Mia", " Ben").heads[0, 0] > 0.9
