"""Chatting, against transformers' own templates, generation and key-value cache."""

from functools import partial

import numpy as np
import pytest
import torch
import transformers

import explorer
from explorer import InputError
from explorer.analysis.chat import LONGEST_REPLY, Chat, find_keenest_heads, hold_chat
from explorer.jobs.requests import Outcome
from explorer.models.chatting import conversation
from explorer.models.hub.adapter import load_for_jobs
from tests.tiny_models import CHAT_TEMPLATE

QUESTION = "What is the capital of France?"
NO_SYSTEM = (
    "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}"
)
TRIMMING = "{% for each in messages %}<|im_start|>{{ each.content | trim }}<|im_end|>{% endfor %}"


@pytest.fixture(scope="module")
def model(hub_folder):
    return explorer.load_model(f"hf:{hub_folder('chat')}")


def generate_with_transformers(folder, turns, system=None, most=12):
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    network = transformers.AutoModelForCausalLM.from_pretrained(
        folder, attn_implementation="eager", dtype=torch.float32
    )
    messages = [{"role": each.role, "content": each.text} for each in conversation(turns, system)]
    inputs = tokenizer.apply_chat_template(
        messages, add_generation_prompt=True, return_tensors="pt"
    )
    result = network.generate(
        **inputs,
        do_sample=False,
        max_new_tokens=most,
        return_dict_in_generate=True,
        output_attentions=True,
        output_logits=True,
    )
    written = result.sequences[0, inputs["input_ids"].shape[1] :]
    return tokenizer.decode(written, skip_special_tokens=True), result


def reply_of(model, *questions, **options):
    return Outcome.on_the_spot(partial(hold_chat, model, Chat(questions, **options))).result


def texts_of(model, prompt):
    tokens = model.labels(prompt.ids)
    owned = list(zip(tokens, prompt.owners, strict=True))
    return [
        (role, "".join(token for token, owner in owned if owner == number))
        for number, role in enumerate(prompt.roles)
    ]


@pytest.mark.parametrize(
    ("turns", "system"), [(QUESTION, None), (["Hi.", "Hello!", "Où ça?"], "Be brief.")]
)
def test_greedy_chat_equals_generate(turns, system, model, hub_folder):
    theirs, _ = generate_with_transformers(hub_folder("chat"), turns, system)
    assert model.chat(turns, 12, system=system, temperature=0) == theirs
    assert len(set(theirs)) > 2


@pytest.mark.thorough
def test_real_greedy_chat_equals_generate(real_chat_model):
    theirs, _ = generate_with_transformers(real_chat_model, QUESTION)
    assert load_for_jobs(real_chat_model).chat(QUESTION, temperature=0) == theirs
    assert "Paris" in theirs


def test_a_seed_repeats_a_reply(model):
    first, again, other = (model.chat(QUESTION, 12, seed) for seed in (1, 1, 2))
    assert first == again != other


def test_each_step_has_the_rivals_attention_and_cache_of_generate(model, hub_folder):
    reply = reply_of(model, QUESTION)
    _, theirs = generate_with_transformers(hub_folder("chat"), QUESTION, most=LONGEST_REPLY)
    assert len(reply.steps) == len(theirs.logits) > 3
    for step, layers in enumerate(theirs.attentions):
        weights = torch.cat(layers)[:, :, -1].numpy()
        read = reply.prompt_length + step
        keenest = weights[reply.heads[step]]
        np.testing.assert_allclose(reply.head_weights[step, :read], keenest, atol=1e-5)
        np.testing.assert_allclose(reply.mean_weights[step, :read], weights.mean((0, 1)), atol=1e-5)
        likeliest = theirs.logits[step][0].softmax(-1).topk(6).values
        np.testing.assert_allclose(reply.steps[step].probabilities, likeliest, atol=1e-5)
    cache = next(value for name, value in theirs.items() if "cache" in name or "past" in name)
    keys = torch.cat([layer.keys for layer in cache.layers])
    values = torch.cat([layer.values for layer in cache.layers])
    np.testing.assert_allclose(reply.key_lengths, keys.norm(dim=-1).mean(dim=1), atol=1e-4)
    np.testing.assert_allclose(reply.value_lengths, values.norm(dim=-1).mean(dim=1), atol=1e-4)
    assert (
        2 * reply.key_lengths.size * reply.shared_heads * reply.d_head
        == keys.numel() + values.numel()
    )


def test_tokens_go_with_their_message_even_when_it_is_the_name_of_a_role(model):
    prompt = model.write_out(conversation(["user", "assistant", "system"]))
    assert texts_of(model, prompt) == [
        ("system", "Be kind."),  # The template's own.
        ("user", "user"),
        ("assistant", "assistant"),
        ("user", "system"),
    ]
    assert "".join(model.labels(prompt.ids)).endswith("system<|im_end|>\n<|im_start|>assistant\n")


def test_without_the_template_the_model_reads_the_messages_alone(model):
    reply = reply_of(model, "Why?", system="Be brief.", template=False)
    assert "".join(reply.tokens[: reply.prompt_length]) == "Be brief.\nWhy?"
    assert reply.turn_starts == [0, len("Be brief.\n")]


def test_a_later_question_is_read_after_the_models_own_reply(model):
    first = model.chat("One?", LONGEST_REPLY, temperature=0)
    reply = reply_of(model, "One?", "Two?")
    prompt = model.write_out(conversation(["One?", first, "Two?"]))
    assert reply.prompt_length == len(prompt.ids)
    assert "".join(reply.tokens[at] for at in reply.question) == "Two?"
    assert [reply.tokens[at] for at in reply.turn_starts] == ["<|im_start|>"] * 5


def test_a_template_that_trims_and_has_no_system_role(hub_folder):
    model = explorer.load_model(f"hf:{hub_folder('chat', template=NO_SYSTEM + TRIMMING)}")
    assert texts_of(model, model.write_out(conversation(" Hi "))) == [
        ("system", ""),
        ("user", "Hi"),
    ]
    with pytest.raises(InputError, match="No system role"):
        model.chat("Hi", system="Be brief.")


def test_a_template_that_never_opens_the_reply_is_followed_as_it_is(hub_folder):
    template = CHAT_TEMPLATE.replace("add_generation_prompt", "false")
    model = explorer.load_model(f"hf:{hub_folder('chat', template=template)}")
    assert "".join(model.labels(model.write_out(conversation("Hi")).ids)).endswith("Hi<|im_end|>\n")


def test_a_head_that_fetches_from_the_question_beats_one_that_rests_on_a_sink_in_it():
    resting = [[0.0, 0.9, 0.1], [0.0, 0.9, 0.1]]
    fetching = [[0.5, 0.0, 0.5], [0.95, 0.0, 0.05]]
    value_lengths = np.array([[[2.0, 0.1, 2.0], [2.0, 0.1, 2.0]]])
    weights = np.array([[resting, fetching]])
    assert find_keenest_heads(weights, value_lengths, question=[1, 2]) == [(0, 1), (0, 0)]
    assert len(find_keenest_heads(weights, value_lengths, question=[])) == 2


@pytest.mark.parametrize(
    "arguments",
    [
        {"message": " "},
        {"message": None},
        {"message": [{"role": "user", "content": "Hi"}]},
        {"message": ["Hi.", "Hello!"]},
        {"message": "a" * 3000},
        {"message": "Hi", "system": 3},
        {"message": "Hi", "temperature": -1},
        {"message": "Hi", "max_tokens": 1.5},
    ],
)
def test_bad_input_is_refused(arguments, model):
    with pytest.raises(InputError):
        model.chat(**arguments)


def test_a_model_with_no_template_says_so(gpt, hub_folder):
    for each in (gpt, explorer.load_model(f"hf:{hub_folder('gpt2')}")):
        with pytest.raises(InputError, match="no chat template"):
            each.chat(QUESTION)
