"""The terms of attention and the transformer."""

from explorer.lessons.glossary.term import Term

# The pages on which everyday words such as "key" and "head" have their meaning in attention.
ATTENTION = (
    *("", "self-attention", "attention", "masks", "positions"),
    *("transformer", "translation", "long-context", "why", "lab"),
)

TERMS = [
    Term(
        "Attention",
        "The step in which each token takes in a weighted mix of the tokens that it can see.",
        shown_at="/self-attention",
        words="self-attention",
        pattern="self-attention|attention",
    ),
    Term(
        "Query",
        "The vector that says what a token is looking for.",
        shown_at="/self-attention",
        pattern="query|queries",
        pages=ATTENTION,
    ),
    Term(
        "Key",
        "The vector by which a token is found. A query that matches it gives the token a high "
        "score.",
        shown_at="/self-attention",
        pages=ATTENTION,
    ),
    Term(
        "Value",
        "The vector that a token hands to whoever attends to it.",
        shown_at="/self-attention",
        pages=ATTENTION,
    ),
    Term(
        "Scaled dot product",
        "A query's dot product with a key, divided by √d, so that the scores of wide vectors do "
        "not grow too large for the softmax.",
        shown_at="/self-attention?view=scale",
        words="sqrt d, square root of d",
    ),
    Term(
        "Mask",
        "The rule for which tokens each token may look at. A causal mask hides all later tokens, "
        "so that a model cannot read the word that it must guess.",
        shown_at="/masks",
        words="causal mask",
        pages=ATTENTION,
    ),
    Term(
        "Padding",
        "Filler tokens that make texts equally long. A mask hides them.",
        shown_at="/masks?mask=padding",
        words="pad token",
    ),
    Term(
        "Head",
        "One copy of attention, with its own queries, keys and values. A layer has several, which "
        "look for different things.",
        shown_at="/attention",
        words="multi-head attention",
        pages=ATTENTION,
    ),
    Term(
        "Induction head",
        "A head that finds what followed this token last time, and copies it.",
        shown_at="/attention?tab=finder&sort=induction",
        words="in-context learning",
    ),
    Term(
        "Sink",
        "The first token, where many heads put their attention when they have nothing to look for.",
        shown_at="/attention?tab=finder&sort=first",
        words="attention sink",
        pages=ATTENTION,
    ),
    Term(
        "Cross-attention",
        "Attention whose queries come from the text being written, and whose keys and values come "
        "from the text that was read.",
        shown_at="/translation",
    ),
    Term(
        "Layer",
        "One round of a network's work. Each reads what the layer before it wrote.",
        shown_at="/transformer",
        words="block",
    ),
    Term(
        "MLP",
        "A small network that works on each token's vector alone, after attention.",
        shown_at="/transformer",
        words="multi-layer perceptron, feed-forward network, FFN",
    ),
    Term(
        "Activation function",
        "The bend inside an MLP, such as GELU, without which its two steps would be as one.",
        shown_at="/transformer?zoom=in",
        words="GELU, ReLU, non-linearity",
    ),
    Term(
        "Residual",
        "Adding a step's result to its input, so that nothing has to be rebuilt.",
        shown_at="/transformer",
        words="residual connection, skip connection",
    ),
    Term(
        "Residual stream",
        "A token's vector on its way through the layers. Each reads it, and adds to it.",
        shown_at="/transformer",
    ),
    Term(
        "Layer norm",
        "Shifting and scaling a token's numbers to a mean of 0 and a spread of 1, and then giving "
        "each a learned gain and bias. Unlike batch norm, it looks at no other token.",
        shown_at="/transformer?view=norm",
        words="layer normalisation, batch norm",
    ),
    Term(
        "RMSNorm",
        "Layer norm without the shift: the numbers are divided by their root mean square, and "
        "given a gain.",
        shown_at="/transformer?view=norm",
        words="RMS norm, root mean square",
    ),
    Term(
        "Transformer",
        "A network made of layers, each with attention and then an MLP.",
        shown_at="/transformer",
    ),
    Term(
        "Positional encoding",
        "Numbers that tell a transformer where each token stands.",
        shown_at="/positions",
        words="position embedding",
    ),
    Term(
        "RoPE",
        "Rotary positions: queries and keys are turned by an angle that grows with their position, "
        "so a score depends on how far apart they stand.",
        shown_at="/positions?view=others&scheme=rope",
        words="rotary position embedding",
    ),
    Term(
        "ALiBi",
        "Positions without vectors: a score is lowered in proportion to the distance between its "
        "two tokens.",
        shown_at="/positions?view=others&scheme=alibi",
        words="attention with linear biases",
    ),
    Term(
        "Encoder",
        "The part of a model that reads a whole text, looking both ways.",
        shown_at="/transformer?model=tiny-bert",
        words="BERT, masked language model",
    ),
    Term(
        "Decoder",
        "The part of a model that writes a token at a time, looking only back.",
        shown_at="/transformer?view=generate",
        words="GPT, autoregressive",
    ),
    Term(
        "Key-value cache",
        "The keys and values of the tokens so far, kept so that each new token needs only its own "
        "worked out.",
        shown_at="/transformer?view=generate",
        words="KV cache",
        pattern="key-value cache|KV cache",
    ),
    Term(
        "Grouped-query attention",
        "Several heads share one set of keys and values, which shrinks the key-value cache.",
        shown_at="/long-context?view=today",
        words="GQA, multi-query attention",
    ),
    Term(
        "FlashAttention",
        "The same attention, worked out a tile at a time, so that the whole table of scores is "
        "never stored.",
        shown_at="/long-context?view=today",
    ),
    Term(
        "Chat template",
        "The marks that say who is speaking, by which a conversation becomes one text to continue.",
        shown_at="/transformer?view=chat",
    ),
    Term(
        "RNN",
        "A recurrent network: it reads one token at a time, and carries a state along.",
        shown_at="/translation?view=rnn",
        words="recurrent neural network",
    ),
    Term(
        "State",
        "A fixed number of vectors that a network carries along, as its summary of what it read.",
        shown_at="/long-context?view=cell",
        words="hidden state",
        pages=("translation", "long-context"),
    ),
]
