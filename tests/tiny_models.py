"""Folders of tiny, random Hugging Face models: 2 layers of 4 heads, and a token for each word."""

import torch
import transformers
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors

SPECIALS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
VOCABULARY = "the cat sat on mat end and a dog ran to park he she saw red big"
WORDS = [*SPECIALS, *VOCABULARY.split()]
MARKS = {"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": WORDS.index("end")}

SIZE = {"num_hidden_layers": 2, "num_attention_heads": 4, "hidden_size": 16}
BERT = SIZE | {"intermediate_size": 8}
LLAMA = BERT | {"num_key_value_heads": 2, "head_dim": 4}
# Caps low enough to matter, and a scale that is not the usual one.
GEMMA = LLAMA | {"query_pre_attn_scalar": 2, "final_logit_softcapping": 3.0}
T5 = {"num_layers": 2, "num_heads": 4, "d_model": 16, "d_kv": 4, "d_ff": 8}
BART = {
    "d_model": 16,
    **dict.fromkeys(["encoder_layers", "decoder_layers"], 2),
    **dict.fromkeys(["encoder_attention_heads", "decoder_attention_heads"], 4),
    **dict.fromkeys(["encoder_ffn_dim", "decoder_ffn_dim"], 8),
    "forced_eos_token_id": None,
}
TRANSLATOR = {"decoder_start_token_id": 0}

# How a tokenizer frames one text, and a pair.
PLAIN = ("$A", "$A $B")
OPENED = ("[CLS] $A", "[CLS] $A [CLS] $B")
CLOSED = ("$A [SEP]", "$A [SEP] $B [SEP]")
AS_BERT = ("[CLS] $A [SEP]", "[CLS] $A [SEP] $B:1 [SEP]:1")
AS_ROBERTA = ("[CLS] $A [SEP]", "[CLS] $A [SEP] [SEP] $B [SEP]")

KINDS = {
    "gpt2": ("GPT2LMHeadModel", SIZE, PLAIN),
    "gpt_neox": ("GPTNeoXForCausalLM", BERT | {"rotary_pct": 0.5}, PLAIN),
    "llama": ("LlamaForCausalLM", LLAMA, OPENED),
    "qwen2": ("Qwen2ForCausalLM", LLAMA, PLAIN),
    "qwen3": ("Qwen3ForCausalLM", LLAMA, PLAIN),
    "gemma": ("GemmaForCausalLM", LLAMA, OPENED),
    "gemma2": ("Gemma2ForCausalLM", GEMMA | {"attn_logit_softcapping": 2.0}, OPENED),
    "gemma3_text": ("Gemma3ForCausalLM", GEMMA | {"sliding_window": 64}, OPENED),
    "bert": ("BertForMaskedLM", BERT, AS_BERT),
    "distilbert": ("DistilBertForMaskedLM", SIZE | {"hidden_dim": 8}, AS_BERT),
    "roberta": ("RobertaForMaskedLM", BERT | {"max_position_embeddings": 65}, AS_ROBERTA),
    "xlm-roberta": ("XLMRobertaForMaskedLM", BERT, AS_ROBERTA),
    "t5": ("T5ForConditionalGeneration", T5 | TRANSLATOR, CLOSED),
    "bart": ("BartForConditionalGeneration", BART | TRANSLATOR, AS_ROBERTA),
    "marian": ("MarianMTModel", BART | TRANSLATOR, CLOSED),
    # These give only their weights.
    "mpnet": ("MPNetForMaskedLM", BERT, AS_ROBERTA),
    "bloom": ("BloomForCausalLM", SIZE, PLAIN),
    "mbart": ("MBartForConditionalGeneration", BART | TRANSLATOR, CLOSED),
}

CHAT_TEMPLATE = (
    "{% if messages[0].role != 'system' %}<|im_start|>system\nBe kind.<|im_end|>\n{% endif %}"
    "{% for each in messages %}<|im_start|>{{ each.role }}\n{{ each.content }}<|im_end|>\n"
    "{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}"
)


def save_tiny_model(kind, folder, *, head=True, **settings):
    """The kind "chat" is a Llama with a chat template, and a token for each byte."""
    if kind == "chat":
        return save_chat_model(folder, **settings)
    name, shape, (single, pair) = KINDS[kind]
    fields = {"vocab_size": len(WORDS), **shape, **MARKS, **settings}
    config = transformers.AutoConfig.for_model(kind, **fields)
    network = random_network(name, config)
    if kind == "bart":
        network.generation_config.forced_bos_token_id = WORDS.index("[CLS]")
    (network if head else network.base_model).save_pretrained(folder)

    tokenizer = Tokenizer(models.WordLevel({word: n for n, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.add_special_tokens(SPECIALS)
    framing = [(token, WORDS.index(token)) for token in ("[CLS]", "[SEP]")]
    tokenizer.post_processor = processors.TemplateProcessing(single, pair, framing)
    tokenizer.save(str(folder / "tokenizer.json"))
    return folder


def random_network(name, config):
    """Every parameter is disturbed, since gains of 1 and biases of 0 would hide mistakes."""
    torch.manual_seed(1)
    network = getattr(transformers, name)(config)
    with torch.no_grad():
        for parameter in network.parameters():
            if parameter.requires_grad:  # Marian's sinusoids are not saved, but made afresh.
                parameter += 0.4 * torch.randn_like(parameter)
        if hasattr(network, "final_logits_bias"):
            network.final_logits_bias.normal_(std=0.4)
    return network


def save_chat_model(folder, template=CHAT_TEMPLATE):
    specials = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
    pieces = [*specials, *sorted(pre_tokenizers.ByteLevel.alphabet())]
    tokenizer = Tokenizer(models.BPE({piece: n for n, piece in enumerate(pieces)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    tokenizer.add_special_tokens(specials)
    wrapped = transformers.TokenizersBackend(tokenizer_object=tokenizer, chat_template=template)
    wrapped.save_pretrained(folder)

    config = transformers.LlamaConfig(vocab_size=len(pieces), eos_token_id=[0, 2], **LLAMA)
    random_network("LlamaForCausalLM", config).save_pretrained(folder)
    return folder
