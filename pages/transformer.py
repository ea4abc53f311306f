"""What happens to a token on its way through?"""

from explorer.views.spec import PageSpec, View
from explorer.views.transformer.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Inside a transformer",
    lede=(
        "Each token becomes a list of numbers, and every layer adds to it, until the numbers "
        "can guess a word."
    ),
    views=[
        View(
            "inside",
            "Follow a token",
            "transformer.inside:inside",
            question="What happens to a token on its way through a transformer?",
            words="architecture, transformer block, residual stream, residual connection, skip "
            "connection, MLP, feed-forward, FFN, neuron, GELU, unembedding, GPT",
        ),
        View(
            "senses",
            "Two senses",
            "transformer.senses:senses",
            question="How does one word get a different vector for each of its meanings?",
            words="contextual embeddings, polysemy, homonym, ambiguity, word sense, BERT",
        ),
        View(
            "generate",
            "Generate",
            "transformer.generate:generate",
            question="How does a model write a text, one token at a time?",
            words="temperature, sampling, top-k, top-p, nucleus sampling, greedy decoding, "
            "autoregressive, generation, inference, kv cache, key-value cache, prefill",
        ),
        View(
            "chat",
            "Chat",
            "transformer.chat:chat",
            question="How does a model that only continues text hold a conversation?",
            words="chatbot, ChatGPT, assistant, chat template, system prompt, instruct model",
            needs="an open model",
        ),
        View(
            "norm",
            "Layer norm",
            "transformer.norm:norm",
            question="What does layer norm do to a token's numbers, and why is it needed?",
            words="layernorm, layer normalization, layer normalisation, rmsnorm, RMS norm, add and "
            "norm, pre-norm, mean, variance, standard deviation, gain, bias, gamma, beta, epsilon",
        ),
        View(
            "layers",
            "Layer by layer",
            "transformer.layers:layers",
            question="What would the model guess if it stopped after each layer?",
            words="logit lens, early exit, hidden states, depth",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "rank", "start"],
)
