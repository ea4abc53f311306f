"""show_attention on what real models and hooks return."""

import numpy as np
import pandas as pd
import pytest
import torch

import explorer

transformers = pytest.importorskip("transformers")

SMALL = {
    "vocab_size": 30,
    "hidden_size": 16,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 8,
}
TOKENS = ["the", "old", "cat", "sat", "down"]
IDS = torch.tensor([[5, 6, 7, 8, 9]])


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def labels(figure):
    return [row[0].strip("·") for row in figure.tables[0][1:]]


def weights(figure):
    """The open head, with 0 where a mask hides a key."""
    return np.nan_to_num(np.array([row[1:] for row in figure.tables[0][1:]], dtype=float))


def assert_draws(figure, head):
    np.testing.assert_allclose(weights(figure), head.detach().numpy(), atol=1e-4)


def random_weights(*shape):
    return (2 * torch.randn(*shape)).softmax(dim=-1)


def tiny(kind, **settings):
    """A random model, with weights large enough for its heads to differ."""
    config = transformers.AutoConfig.for_model(kind, **SMALL, initializer_range=0.3, **settings)
    return transformers.AutoModel.from_config(config, attn_implementation="eager").eval()


def test_longformers_band_is_not_read_as_a_column_for_each_token():
    output = tiny("longformer", attention_window=4)(IDS, output_attentions=True)
    band = output.attentions[0][0, 0]  # Column c of row q is the key q + c − 2.
    whole = torch.zeros(5, 5)
    for query, key in np.ndindex(5, 5):
        if abs(key - query) <= 2:
            whole[query, key] = band[query, key - query + 2]
    assert_draws(explorer.show_attention(output, TOKENS), whole)


def test_japanese_tokens_stay_readable_when_the_last_character_is_cut_off():
    tokens = ["æĹ", "¥", "æľ", "¬", "ãģ®é", "¦", "ĸ", "éĥ"]  # 日本の首都 in GPT-2, less one token.
    shown = "".join(labels(explorer.show_attention(random_weights(8, 8), tokens)))
    assert shown.replace("⋯", "").startswith("日本の首")


def test_two_layers_of_different_sizes_are_not_taken_for_an_output_and_its_weights():
    layers = [random_weights(2, 6, 6), random_weights(2, 3, 3)]
    assert_draws(explorer.show_attention(layers, layer=0), layers[0][0])


def test_a_start_token_outside_the_last_window_is_not_padding():
    model = tiny("mistral", num_key_value_heads=2, sliding_window=4)
    output = model(IDS, output_attentions=True)
    figure = explorer.show_attention(output, ["<s>", "▁the", "▁cat", "▁sat", "▁down"])
    assert labels(figure) == ["<s>", "the", "cat", "sat", "down"]
    assert_draws(figure, output.attentions[0][0, 0])


def test_the_output_of_generate_is_drawn():
    config = transformers.LlamaConfig(**SMALL, initializer_range=0.3, attn_implementation="eager")
    model = transformers.LlamaForCausalLM(config).eval()
    output = model.generate(
        IDS[:, :2],
        min_new_tokens=3,
        max_new_tokens=3,
        output_attentions=True,
        return_dict_in_generate=True,
    )
    # The last token is written but never read, so only four have weights.
    expected = model(output.sequences[:, :4], output_attentions=True).attentions[1][0, 0]
    figure = explorer.show_attention(output, TOKENS, layer=1)
    assert labels(figure)[:4] == TOKENS[:4]
    np.testing.assert_allclose(weights(figure)[:4, :4], expected.detach(), atol=1e-4)


def test_a_translators_whole_output_gives_its_cross_attention():
    config = transformers.T5Config(
        vocab_size=30, d_model=16, d_kv=4, d_ff=8, num_layers=2, attn_implementation="eager"
    )
    model = transformers.T5Model(config).eval()
    output = model(IDS, decoder_input_ids=IDS[:, :3], output_attentions=True)
    figure = explorer.show_attention(output, ["le", "vieux", "chat"], key_tokens=TOKENS)
    assert_draws(figure, output.cross_attentions[0][0, 0])


def test_a_dictionary_of_layers_is_drawn():
    layers = {f"blocks.{number}.attn": random_weights(1, 2, 5, 5) for number in range(3)}
    figure = explorer.show_attention(layers, TOKENS, layer=2, head=1)
    assert_draws(figure, layers["blocks.2.attn"][0, 1])


def test_a_tensor_may_choose_the_layer():
    layers = tuple(random_weights(3, 1, 2, 5, 5))
    best = torch.tensor([0.1, 0.2, 0.7]).argmax()
    assert_draws(explorer.show_attention(layers, TOKENS, layer=best), layers[2][0, 0])


def test_layers_with_pruned_heads_are_drawn():
    layers = tuple(random_weights(1, heads, 5, 5) for heads in (4, 2, 3))
    assert_draws(explorer.show_attention(layers, TOKENS, layer=2, head=2), layers[2][0, 2])


def test_a_models_output_as_a_plain_tuple_is_drawn():
    output = tiny("bert")(IDS, output_attentions=True, return_dict=False)
    assert_draws(explorer.show_attention(output, TOKENS), output[2][0][0, 0])


def test_hidden_states_given_by_mistake_are_not_called_attention_between_two_texts():
    states = tiny("bert")(IDS)[0]
    with pytest.raises(explorer.InputError, match=r"(?i)hidden|output_attentions|softmax|negative"):
        explorer.show_attention(states, TOKENS)


def test_the_mark_that_ends_a_word_in_xlm_and_clip_is_made_readable():
    tokens = ["<s>", "the</w>", "kit", "ten</w>", "</s>"]
    figure = explorer.show_attention(random_weights(5, 5), tokens)
    assert labels(figure) == ["<s>", "the", "kit", "ten", "</s>"]


def test_padding_whose_own_row_is_nan_is_left_out():
    is_real = torch.tensor([True, True, True, False])
    states = torch.randn(4, 8)
    layer = torch.nn.MultiheadAttention(8, 1)
    result = layer(states, states, states, attn_mask=~(is_real[:, None] & is_real))
    figure = explorer.show_attention(result, ["the", "cat", "sat", "<pad>"])
    assert_draws(figure, result[1][:3, :3])


def writer(kind="llama", **settings):
    config = transformers.AutoConfig.for_model(
        kind, **SMALL, num_key_value_heads=2, initializer_range=0.3, **settings
    )
    return transformers.AutoModelForCausalLM.from_config(config, attn_implementation="eager").eval()


def translator():
    config = transformers.T5Config(
        vocab_size=30, d_model=16, d_kv=4, d_ff=8, num_layers=2, decoder_start_token_id=0
    )
    return transformers.AutoModelForSeq2SeqLM.from_config(
        config, attn_implementation="eager"
    ).eval()


def write(model, ids, **options):
    return model.generate(
        ids,
        min_new_tokens=4,
        max_new_tokens=4,
        output_attentions=True,
        return_dict_in_generate=True,
        **options,
    )


def test_an_item_of_a_batch_is_not_named_with_another_items_tokens():
    for real in ([1, 1, 1, 0, 0], [0, 0, 1, 1, 1]):
        mask = torch.tensor([[1] * 5, real])
        output = tiny("bert")(IDS.repeat(2, 1), attention_mask=mask, output_attentions=True)
        with pytest.raises(explorer.InputError, match="another item"):
            explorer.show_attention(output, TOKENS, item=1)
        own = [token if is_real else "[PAD]" for token, is_real in zip(TOKENS, real, strict=True)]
        assert len(labels(explorer.show_attention(output, own, item=1))) == 3
        assert labels(explorer.show_attention(output, TOKENS)) == TOKENS


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({}, {"use_cache": False}),
        ({}, {"cache_implementation": "static"}),
        ({}, {"num_beams": 3}),
        ({"kind": "mistral", "sliding_window": 3}, {}),
    ],
)
def test_every_way_of_generating_gives_what_one_reading_of_the_text_gives(settings, options):
    model = writer(**settings)
    output = write(model, IDS[:, :4], **options)
    expected = model(output.sequences[:, :-1], output_attentions=True).attentions[1][0, 1]
    assert_draws(explorer.show_attention(output, list("abcdefgh"), layer=1, head=1), expected)


@pytest.mark.parametrize("beams", [1, 3])
def test_a_translation_that_was_generated_has_all_three_kinds(beams):
    model = translator()
    output = write(model, IDS[:, :3], num_beams=beams)
    whole = model(IDS[:, :3], decoder_input_ids=output.sequences[:, :-1], output_attentions=True)
    for kind in ("cross", "encoder", "decoder"):
        figure = explorer.show_attention(output, TOKENS, key_tokens=list("abc"), kind=kind)
        assert_draws(figure, whole[f"{kind}_attentions"][0][0, 0])
    if beams == 1:
        figure = explorer.show_attention(output.cross_attentions, TOKENS, key_tokens=list("abc"))
        assert_draws(figure, whole.cross_attentions[0][0, 0])


def test_one_list_of_tokens_chooses_the_side_of_a_translator_that_it_fits():
    model = translator()
    output = model(IDS, decoder_input_ids=IDS[:, :3], output_attentions=True)
    assert_draws(explorer.show_attention(output, TOKENS), output.encoder_attentions[0][0, 0])
    assert_draws(explorer.show_attention(output, TOKENS[:3]), output.decoder_attentions[0][0, 0])
    alike = model(IDS, decoder_input_ids=IDS, output_attentions=True)
    with pytest.raises(explorer.InputError, match="kind="):
        explorer.show_attention(alike, TOKENS)


@pytest.mark.parametrize("is_global", [[0] * 7, [1, 0, 0, 0, 0, 1, 0]])
def test_longformers_weights_mix_the_values_into_its_own_result(is_global):
    model = tiny("longformer", attention_window=4)
    layer, seen = model.encoder.layer[0].attention.self, []
    layer.value_global.load_state_dict(layer.value.state_dict())
    layer.register_forward_hook(lambda _, given, result: seen.extend([given[0], result[0]]))
    ids, wide = torch.arange(5, 12)[None], torch.tensor([is_global])
    output = model(ids, global_attention_mask=wide, output_attentions=True)
    values, mixed = layer.value(seen[0])[0, :7, :8].detach(), seen[1][0, :7, :8].detach()
    for given in (output,) if any(is_global) else (output, output.attentions):
        drawn = weights(explorer.show_attention(given, list("abcdefg")))
        np.testing.assert_allclose(drawn @ values.numpy(), mixed, atol=1e-4)


@pytest.mark.parametrize("real", [[0, 0, 1, 1, 1], [1, 1, 1, 0, 0]])
def test_padding_is_found_under_a_sliding_window(real):
    model = tiny("mistral", num_key_value_heads=2, sliding_window=2)
    output = model(IDS, attention_mask=torch.tensor([real]), output_attentions=True)
    words = iter(["<s>", "a", "b"])
    tokens = [next(words) if is_real else "<pad>" for is_real in real]
    assert labels(explorer.show_attention(output, tokens)) == ["<s>", "a", "b"]


def test_what_hooks_collect_is_drawn_under_the_layers_own_numbers():
    layers = {number: random_weights(1, 2, 5, 5) for number in (10, 2, 7)}
    cache = {f"blocks.{n}.attn.hook_pattern": layer for n, layer in layers.items()}
    cache |= {f"blocks.{n}.attn.hook_attn_scores": torch.randn(1, 2, 5, 5) for n in layers}
    pairs = {n: (torch.randn(1, 5, 8), layer) for n, layer in layers.items()}
    with_gaps = [layers.get(number) for number in range(11)]
    for given in (layers, cache, pairs, with_gaps):
        figure = explorer.show_attention(given, TOKENS, layer=7, head=1)
        assert_draws(figure, layers[7][0, 1])
        assert figure.notice.startswith("Layer 7, head 1")
        assert_draws(explorer.show_attention(given, TOKENS), layers[2][0, 0])


def test_lists_of_results_of_heads_and_named_results_are_drawn():
    layers = random_weights(3, 1, 2, 5, 5).requires_grad_()
    for given in (
        [(torch.randn(1, 5, 8), layer) for layer in layers],
        [list(layer[0]) for layer in layers],
        {"logits": torch.randn(1, 5, 9), "maps": list(layers)},
        (torch.tensor(2.5), torch.randn(1, 5, 9), list(layers)),
    ):
        assert_draws(explorer.show_attention(given, TOKENS, layer=2, head=1), layers[2, 0, 1])
    assert_draws(explorer.show_attention((layers[0], torch.randn(1, 5, 8))), layers[0, 0, 0])


def test_a_data_frame_names_its_own_tokens():
    table = pd.DataFrame(random_weights(5, 5).numpy(), index=TOKENS, columns=TOKENS)
    assert labels(explorer.show_attention(table)) == TOKENS


def test_an_output_without_weights_says_how_to_get_them():
    model = tiny("bert")
    with_states = model(IDS, output_hidden_states=True)
    for given in (
        with_states,
        with_states.to_tuple(),
        with_states.hidden_states,
        dict(with_states),
    ):
        with pytest.raises(explorer.InputError, match="output_attentions"):
            explorer.show_attention(given, TOKENS)


@pytest.mark.parametrize(
    ("tokens", "readable"),
    [
        (["kit@@", "ten", "ran"], ["kit", "ten", "ran"]),
        (["caf", "Ã©</w>", "<|endoftext|>"], ["caf", "é", "<|endoftext|>"]),
        (["def", "   ", "Ġcat"], ["def", "", "cat"]),
        (["¥", "æľ¬", "ãģ®"], ["[byte:165]", "本", "の"]),
        ([b"caf", b"\xc3", b"\xa9"], ["caf", "é", "⋯"]),
        (["à", "côté", "café"], ["à", "côté", "café"]),
    ],
)
def test_other_tokenizers_tokens_are_readable(tokens, readable):
    assert labels(explorer.show_attention(random_weights(3, 3), tokens)) == readable
