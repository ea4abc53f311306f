from functools import cache

import numpy as np
import pytest
import torch
from hypothesis import settings

import explorer
from explorer.text.corpus import read_files

torch.set_num_threads(1)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

TOPICS = {
    "animal": ["zebrax", "otterix", "lemurix", "badgerix", "heronix"],
    "tool": ["hammerix", "chiselix", "wrenchix", "pliersix", "spannerix"],
}
FRAMES = {
    "animal": ["The wild {} sleeps in its den.", "A hungry {} hunts beside the river."],
    "tool": ["She grips the steel {} at her bench.", "A rusty {} mends the broken engine."],
}


def write_two_topics(sentences=3200):
    """Invented words that can be told apart only by the company that they keep."""
    rng = np.random.default_rng(0)
    topics = rng.choice(list(TOPICS), sentences)
    return "\n".join(rng.choice(FRAMES[t]).format(rng.choice(TOPICS[t])) for t in topics)


@pytest.fixture(scope="session")
def topics():
    return TOPICS


@pytest.fixture(scope="session")
def two_topics_text():
    return write_two_topics()


@pytest.fixture(scope="session")
def two_topics(two_topics_text):
    return read_files([("topics.txt", two_topics_text.encode())])


@pytest.fixture(scope="session")
def gpt():
    return explorer.load_model("tiny-gpt")


@pytest.fixture(scope="session")
def skipgram():
    return explorer.load_vectors("skipgram")


@pytest.fixture(scope="session")
def hub_folder(tmp_path_factory):
    """Makes the folder of a tiny, random Hugging Face model of one architecture."""
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "cat", "sat", "on", "mat", "end"]
    size = {
        "num_hidden_layers": 2,
        "num_attention_heads": 4,
        "hidden_size": 16,
        "initializer_range": 0.4,
    }
    marks = {"vocab_size": len(words), "pad_token_id": 0, "bos_token_id": 10, "eos_token_id": 10}
    kinds = {
        "gpt2": ("GPT2LMHeadModel", size),
        "llama": ("LlamaForCausalLM", size | {"num_key_value_heads": 2, "intermediate_size": 8}),
        "bert": ("BertForMaskedLM", size | {"intermediate_size": 8}),
        "distilbert": ("DistilBertForMaskedLM", size | {"hidden_dim": 8}),
        "t5": (
            "T5ForConditionalGeneration",
            {
                "num_layers": 2,
                "num_heads": 4,
                "d_model": 16,
                "d_kv": 4,
                "d_ff": 8,
                "decoder_start_token_id": 0,
            },
        ),
    }

    @cache
    def make(kind):
        torch.manual_seed(1)
        folder, (network, shape) = tmp_path_factory.mktemp(kind), kinds[kind]
        config = transformers.AutoConfig.for_model(kind, **shape, **marks)
        getattr(transformers, network)(config).save_pretrained(folder)
        tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(words)}, "[UNK]"))
        tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
        tokenizer.add_special_tokens(words[:5])
        tokenizer.save(str(folder / "tokenizer.json"))
        return folder

    return make
