"""show_attention on what people really have."""

import subprocess
import sys

import numpy as np
import pytest
import torch

import explorer
from explorer import InputError, bundled, show_attention
from explorer.text.token_marks import without_marks

WORDS = ["a", "b", "c"]


def random_weights(*shape):
    return np.random.default_rng(0).dirichlet(np.ones(shape[-1]), shape[:-1]).astype(np.float32)


def opened(figure):
    (panel,) = figure.panels
    return panel.weights_of(panel.opened)


def remarks(figure):
    return " ".join(message.text for message in figure.messages)


@pytest.fixture(scope="module")
def gpt2():
    transformers = pytest.importorskip("transformers")
    config = transformers.GPT2Config(n_layer=2, n_head=2, n_embd=8, vocab_size=9)
    return transformers.AutoModel.from_config(config, attn_implementation="eager").eval()


@pytest.mark.parametrize(
    ("shape", "options", "place"),
    [
        ((3, 3), {}, ()),
        ((4, 3, 3), {"head": 2}, (2,)),
        ((4, 3, 3), {"item": 2}, (2,)),
        ((2, 4, 3, 3), {"layer": 1, "head": 3}, (1, 3)),
        ((2, 4, 3, 3), {"item": 1, "head": 3}, (1, 3)),
        ((2, 5, 4, 3, 3), {"layer": -1, "item": 4, "head": 2}, (1, 4, 2)),
    ],
)
def test_arrays_of_two_to_five_axes_open_the_head_that_is_asked_for(shape, options, place):
    weights = random_weights(*shape)
    assert np.array_equal(opened(show_attention(weights, WORDS, **options)), weights[place])


def test_a_reading_of_the_axes_that_could_be_wrong_is_told():
    said = remarks(show_attention(random_weights(2, 4, 3, 3), WORDS))
    assert "read as (layer, head, query, key)" in said
    assert remarks(show_attention(random_weights(3, 3), WORDS)) == ""


@pytest.mark.parametrize("precision", [torch.float16, torch.bfloat16, torch.float64])
def test_a_tensor_may_be_of_any_precision_and_need_gradients(precision):
    weights = torch.randn(3, 3, requires_grad=True).softmax(dim=-1).to(precision)
    figure = show_attention(weights, WORDS)
    assert np.array_equal(opened(figure), weights.detach().float())
    assert remarks(figure) == ""


def test_the_tuple_from_transformers_is_drawn_with_its_causal_mask(gpt2):
    output = gpt2(torch.tensor([[1, 2, 3]]), output_attentions=True)
    for given in (output, output.attentions):
        drawn = opened(show_attention(given, WORDS, layer=1, head=1))
        assert np.array_equal(np.isnan(drawn), np.triu(np.ones((3, 3)), k=1))
        assert np.array_equal(np.nan_to_num(drawn), output.attentions[1][0, 1].detach())
    with pytest.raises(InputError, match="eager"):
        show_attention(gpt2(torch.tensor([[1, 2, 3]])), WORDS)


@pytest.mark.parametrize("on_the_left", [False, True])
@pytest.mark.parametrize("pads", [[], ["<|endoftext|>"] * 2])
def test_an_item_of_a_padded_batch_is_drawn_without_its_padding(gpt2, on_the_left, pads):
    real = [0, 0, 1, 1, 1] if on_the_left else [1, 1, 1, 0, 0]
    mask = torch.tensor([[1] * 5, real])
    attentions = gpt2(3 * mask, attention_mask=mask, output_attentions=True).attentions
    tokens = [list("vwxyz"), pads + WORDS if on_the_left else WORDS + pads]
    figure = show_attention(attentions, tokens, item=1)
    assert figure.panels[0].queries == WORDS
    assert np.nansum(opened(figure), axis=1) == pytest.approx([1, 1, 1])
    assert "padding is left out: 2 tokens" in remarks(figure)
    assert "item 0 of a batch of 2" in remarks(show_attention(attentions, tokens))


def test_a_real_token_that_gets_no_weight_is_not_taken_for_padding():
    assert show_attention(np.eye(3), WORDS).panels[0].queries == WORDS


@pytest.mark.parametrize("batch", [(), (2,)])
@pytest.mark.parametrize("average", [False, True])
@pytest.mark.parametrize("width", [4, 8])
def test_what_multihead_attention_returns(batch, average, width):
    torch.manual_seed(0)
    layer = torch.nn.MultiheadAttention(width, 2, batch_first=True)
    x = torch.randn(*batch, 4, width)
    returned = layer(x, x, x, average_attn_weights=average)
    figure = show_attention(returned, list("abcd"))
    assert figure.panels[0].heads == (1 if average else 2)
    assert np.array_equal(opened(figure), returned[1].detach().reshape(-1, 4, 4)[0])
    assert ("mean of the heads" in remarks(figure)) == average
    with pytest.raises(InputError, match="need_weights"):
        show_attention(layer(x, x, x, need_weights=False), list("abcd"))


@pytest.mark.parametrize("d_head", [3, 8])
def test_the_output_and_weights_of_a_students_own_function(d_head):
    weights = random_weights(1, 2, 3, 3)
    output = np.random.default_rng(0).normal(size=(1, 2, 3, d_head))
    assert np.array_equal(opened(show_attention((output, weights), WORDS, head=1)), weights[0, 1])


def test_the_first_key_is_called_a_sink_only_where_it_is_one():
    parked = np.tile([0.8, 0.1, 0.1], (2, 2, 3, 1))
    assert "sink" in show_attention(parked, WORDS).notice
    assert "sink" in show_attention(parked, WORDS, key_tokens=["<s>", "x", "y"]).notice
    assert "sink" not in show_attention(parked, WORDS, key_tokens=["the", "x", "y"]).notice
    parked[1] = [0, 0.5, 0.5]
    assert "sink" not in show_attention(parked, WORDS).notice


def test_cross_attention_is_rectangular():
    weights = random_weights(2, 3)
    figure = show_attention(weights, ["le", "chat"], key_tokens=WORDS)
    assert figure.tables[0][0] == ["weight", *WORDS]
    assert np.array_equal(opened(figure), weights)


@pytest.mark.parametrize(
    ("tokens", "readable"),
    [
        (["<s>", "The", "Ġcat", "Ċ"], ["<s>", "The", " cat", "\n"]),
        (["▁un", "happy", "<0x0A>", "</s>"], [" un", "happy", "\n", "</s>"]),
        (["[CLS]", "un", "##happy", "."], ["[CLS]", " un", "happy", "."]),
        (["åĮĹ", "äº¬"], ["北", "京"]),
        (["le", "café", "##"], ["le", "café", "##"]),
    ],
)
def test_a_tokenizers_marks_become_readable_text(tokens, readable):
    assert without_marks(tokens) == readable


def test_rows_that_do_not_sum_to_one_are_drawn_with_a_note():
    figure = show_attention([[0.5, 0.0], [0.5, 0.5]], ["a", "b"])
    assert opened(figure)[0, 0] == 0.5
    assert "1 of 2 miss it, and the sums run from 0.50 to 1.00" in remarks(figure)


@pytest.mark.parametrize(
    "row", [[1.0, 7.49, -2.0], [1.0, 7.49, 2.0], [0.8, 0.9, 0.7], [-3.0, -0.1, -2.0]]
)
def test_numbers_that_are_no_shares_are_drawn_and_told_as_plain_numbers(row):
    scores = np.zeros((2, 2, 3, 3))
    scores[1, 0] = row
    figure = show_attention(scores, WORDS, layer=1)
    assert {panel.kind for panel in figure.panels} == {"heat"}
    assert f"{abs(row[1]):.2f}, for b" in figure.notice
    assert "%" not in figure.notice
    assert figure.tables[0][0][0] != "weight"
    assert figure.tables[0][3][1:] == pytest.approx(row)
    assert figure.panels[0].limit == pytest.approx(max(map(abs, row)))


@pytest.mark.parametrize("hidden", [-np.inf, -1e9, -1e4])
def test_a_score_that_a_mask_hides_is_hatched_and_does_not_set_the_scale(hidden):
    (heat,) = show_attention([[2.0, hidden], [1.0, 3.0]], ["a", "b"]).panels
    assert np.isnan(heat.values).tolist() == [[False, True], [False, False]]
    assert heat.limit == 3


@pytest.mark.parametrize(
    ("attention", "tokens", "options", "message"),
    [
        (random_weights(4, 4), WORDS, {}, "has 4 queries and keys, and tokens has 3"),
        (random_weights(3, 4), WORDS, {}, "3 queries and 4 keys.*key_tokens"),
        (random_weights(3, 4), WORDS, {"key_tokens": WORDS}, "4 keys, and key_tokens has 3"),
        (random_weights(2, 3), WORDS, {"key_tokens": WORDS}, "2 queries, and tokens has 3"),
        (random_weights(3), WORDS, {}, "two to five axes"),
        (random_weights(1, 1, 1, 1, 3, 3), WORDS, {}, "two to five axes"),
        (random_weights(3, 3), "a b c", {}, "list of strings"),
        (random_weights(3, 3), torch.tensor([1, 2, 3]), {}, "convert_ids_to_tokens"),
        (random_weights(3, 3), {"input_ids": [1, 2, 3]}, {}, "convert_ids_to_tokens"),
        (((random_weights(1, 1, 3, 3),),) * 2, WORDS, {}, "generate"),
        (random_weights(3, 3), WORDS, {"head": 1}, "from 0 to 0"),
        (random_weights(3, 3), WORDS, {"view": "arcs"}, "heatmap, lines, text"),
        (np.full((3, 3), np.nan), WORDS, {}, "NaN"),
        ("weights", WORDS, {}, "array of numbers"),
    ],
)
def test_what_does_not_fit_is_refused_clearly(attention, tokens, options, message):
    with pytest.raises(InputError, match=message):
        show_attention(attention, tokens, **options)


def test_a_trace_draws_itself_and_has_a_short_repr():
    trace = bundled.model("tiny-gpt").trace("The dog ran")
    assert len(repr(trace)) < 100
    assert trace._repr_html_() == show_attention(trace)._repr_html_()
    drawn = np.nan_to_num(opened(show_attention(trace, layer=1, head=2)))
    assert np.array_equal(drawn, trace.maps["self"].weights[1, 2])
    translated = bundled.model("translator").trace("I am cold.")
    assert show_attention(translated).panels[0].keys
    assert show_attention(translated, kind="encoder").panels[0].keys is None


def test_a_trace_takes_a_list_of_words_or_tokens_and_refuses_a_batch():
    model = bundled.model("tiny-gpt")
    expected = model.trace("The dog ran").token_ids
    for given in (["The", "dog", "ran"], ["The", " dog", " ran"], ["The", "Ġdog", "Ġran"]):
        assert model.trace(given).token_ids == expected
    for given in (["The dog ran.", "A cat sat."], [1, 2], 7):
        with pytest.raises(InputError, match="one text"):
            model.trace(given)


def test_drawing_an_array_loads_neither_torch_nor_streamlit():
    program = (
        "import sys, numpy, explorer; explorer.check_attention(lambda q, k, v, m: v);"
        "explorer.show_attention(numpy.eye(2), ['a', 'b'])._repr_html_();"
        "explorer.show_vectors(numpy.eye(3), ['a', 'b', 'c'])._repr_html_();"
        "print({'torch', 'streamlit'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"
    assert "show_attention" in dir(explorer)
