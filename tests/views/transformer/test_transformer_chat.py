"""The Chat view, on a tiny random model, and its claims on the real one."""

from functools import partial

import pytest

from explorer import InputError
from explorer.models.hub import files
from explorer.views import spec
from explorer.views.headless import ImpatientPage
from explorer.views.layout import NotReady, ProgressBar, Refusal
from explorer.views.transformer.chat_model import USUAL
from tests.views.harness import claim, page_after, view, words_of

chat = partial(view, "transformer", view="chat")
on_the_tiny_model = pytest.mark.usefixtures("tiny_chat_model")


def on_the_real_model(test):
    test = pytest.mark.usefixtures("real_chat_model", "short_replies")(test)
    return pytest.mark.thorough(test)


@pytest.fixture
def short_replies(monkeypatch):
    """Every claim is about a reply's first words."""
    monkeypatch.setattr("explorer.analysis.chat.LONGEST_REPLY", 10)


def text_of(tokens):
    return "".join(tokens).replace("·", " ").replace("↵", "\n")


def reply_in(figure):
    conversation = figure.frames[0].panels[0]
    return text_of(conversation.tokens[len(conversation.weights) :])


def jobs_asked_for(**address):
    page = ImpatientPage({"view": "chat", **address})
    with pytest.raises(NotReady):
        spec.load("transformer").run(page)
    (progress,) = (part for part in page.layout.parts if isinstance(part, ProgressBar))
    return [request.slot for request in progress.requests]


@on_the_tiny_model
def test_the_text_has_role_tokens_and_the_cache_grows_by_a_column_a_step():
    figure = chat(question="Why?")
    conversation, cache, rivals = figure.frames[0].panels
    prompt = len(conversation.weights)
    assert text_of(conversation.tokens[:prompt]) == (
        "<|im_start|>system\nBe kind.<|im_end|>\n<|im_start|>user\nWhy?<|im_end|>\n"
        "<|im_start|>assistant\n"
    )
    for step, frame in enumerate(figure.frames):
        conversation, cache, rivals = frame.panels
        assert cache.filled == len(conversation.weights) == prompt + step
        assert conversation.weights.sum() == pytest.approx(1, abs=1e-4)
        assert rivals.values[rivals.lit[0]] == rivals.values.max()
    assert cache.filled == len(cache.tokens)


@on_the_tiny_model
@pytest.mark.parametrize(
    ("change", "undone", "title"),
    [
        ({"bare": 1}, {}, "With the template"),
        ({"system": "Be brief."}, {}, "Without your system prompt"),
        ({"then": "And?"}, {"question": "And?"}, "Without the earlier turns"),
    ],
)
def test_a_change_is_compared_with_the_chat_that_lacks_it(change, undone, title):
    compared = chat(**change).panels[-1]
    assert compared.title.startswith(title)
    assert reply_in(chat(**undone)).startswith(text_of(compared.tokens))


@on_the_tiny_model
def test_the_sentence_gives_the_share_that_is_drawn():
    for attention in ("head", "mean"):
        figure = chat(attention=attention, step=2)
        conversation = figure.panels[0]
        asked = [at for at, role in enumerate(conversation.roles) if role == "user"]
        assert f"the question {conversation.weights[asked].sum():.0%} of" in figure.notice


@on_the_tiny_model
def test_a_drawn_token_that_was_not_the_likeliest_is_among_its_rivals():
    figure = chat(heat=2)
    assert "The model draws" in words_of(figure)
    written = figure.panels[0].tokens[-len(figure.frames) :]
    bars = [frame.panels[2] for frame in figure.frames]
    lit = [each.labels[each.lit[0]] for each in bars]
    letters = [at for at, token in enumerate(written) if token.isascii() and token.isalpha()]
    assert [lit[at] for at in letters] == [written[at] for at in letters] != []
    assert any(each.lit == [5] for each in bars)


@on_the_tiny_model
def test_every_reply_is_a_job():
    assert jobs_asked_for() == ["chat"]
    assert jobs_asked_for(bare="1") == ["chat", "chat to compare"]


@on_the_tiny_model
@pytest.mark.parametrize(
    ("address", "reason"),
    [
        ({"question": " "}, "Type a question"),
        ({"then": "a | b | c"}, "at most 2"),
        ({"system": "a" * 3000}, "too long"),
        ({"question": "a" * 300}, "room for 220"),
    ],
)
def test_what_cannot_be_drawn_is_refused(address, reason):
    with pytest.raises(InputError, match=reason):
        chat(**address)


def test_without_the_model_it_says_how_to_get_it_and_downloads_only_when_asked(monkeypatch):
    monkeypatch.setattr(files, "find", lambda _name: None)
    for address in ({}, {"model": "tiny-gpt"}):
        with pytest.raises(Refusal, match=f"attention-explorer fetch {USUAL}") as refusal:
            chat(**address)
    (button,) = refusal.value.message.buttons
    assert jobs_asked_for(**button.changes) == ["download"]


@on_the_tiny_model
def test_added_models_are_offered_if_they_have_a_template(hub_folder, monkeypatch):
    chatty, plain = hub_folder("chat"), hub_folder("gpt2")
    monkeypatch.setenv(files.MORE_MODELS, f"{chatty},{plain}")
    page = page_after("transformer", view="chat", model=chatty.name)
    assert list(page.params["model"].options) == [USUAL, chatty.name]
    assert page.models_used == [chatty.name]


@on_the_real_model
@claim("transformer", "Take the template away")
def test_without_the_template_it_ends_at_once(figure):
    assert reply_in(figure) == "<|im_end|>"
    assert "at once" in figure.notice
    assert "Paris" in text_of(figure.panels[-1].tokens)


@on_the_real_model
@claim("transformer", "Give it a part to play")
def test_a_tour_guide_says_bonjour(figure):
    assert reply_in(figure).startswith("Bonjour!")
    assert "Bonjour" not in text_of(figure.panels[-1].tokens)


@on_the_real_model
@claim("transformer", "Ask a second question")
def test_the_first_turn_says_what_it_is(figure):
    assert "Seine" in reply_in(figure)
    (naming,) = (frame for frame in figure.frames if "writes ·Paris" in frame.notice.text)
    assert "the largest part to ·it" in naming.notice.text
    assert not {"Seine", "Paris", "France"} & set(text_of(figure.panels[-1].tokens).split())
