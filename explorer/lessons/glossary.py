"""The terms that the pages use, each with its meaning for a beginner."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from explorer.figures import safe
from explorer.figures.safe import Html

# The pages on which everyday words such as "key" and "head" have their meaning in attention.
ATTENTION = (
    *("", "self-attention", "attention", "masks", "positions"),
    *("transformer", "translation", "long-context", "why", "lab"),
)
# A tag, a formula, a link, a quoted word, or an entity. The glossary leaves these alone.
NOT_PROSE = re.compile(
    r"(<bdi.*?</bdi>|<math.*?</math>|<a .*?</a>|<code>.*?</code>|<[^>]+>|“[^”<]*”|&#?\w+;)"
)


@dataclass(frozen=True)
class Term:
    name: str
    meaning: str
    shown_at: str = "/"  # The address of the view that shows it.
    words: str = ""  # Its other names, between commas, by which a search finds it.
    pattern: str = ""  # How a sentence writes it, if not as its name with or without an s.
    pages: Collection[str] = ()  # Where the word has this meaning. By default, everywhere.

    def find_in(self, text: str) -> re.Match[str] | None:
        pattern = self.pattern or f"{re.escape(self.name)}s?"
        return re.search(rf"(?<![\w-])(?:{pattern})(?![\w-])", text, re.IGNORECASE)


TERMS = [
    Term(
        "Token", "A piece of text that a model reads as one unit: a word, part of one, or a mark."
    ),
    Term("Vocabulary", "All the tokens that a model knows."),
    Term("Vector", "A list of numbers. With two numbers, it can be drawn as a point or an arrow."),
    Term("Embedding", "The vector that a model has learned for a word or token."),
    Term("Dimension", "One place in a vector. A vector of 100 numbers has 100 dimensions."),
    Term("One-hot", "A vector that is 1 in one word's place, and 0 in every other word's."),
    Term(
        "Dot product",
        "Multiply two vectors place by place, and add up. It is large when they are long and "
        "point the same way.",
    ),
    Term(
        "Cosine",
        "How far two vectors point the same way: 1 for the same, 0 at right angles, −1 for "
        "opposite. It is their dot product divided by both lengths.",
        pages=("vectors", "map", "compare", "training", "subwords", "counts", "transformer"),
    ),
    Term(
        "Neighbour",
        "A word whose vector has a high cosine with this word's.",
        pages=("vectors", "map", "compare", "subwords", "counts"),
    ),
    Term("Analogy", "“a is to b as c is to what?”, answered by the word nearest b − a + c."),
    Term(
        "Projection",
        "A flat picture of vectors that have many dimensions, made by PCA, t-SNE or UMAP. It "
        "always loses something.",
        pages=("vectors", "map", "compare"),
    ),
    Term("Context", "The words around a word or, for a language model, those before it."),
    Term("Window", "How many nearby words or tokens are looked at."),
    Term("word2vec", "A way to learn embeddings by guessing which words stand near each other."),
    Term("CBOW", "The word2vec model that guesses a word from the words around it."),
    Term("Skip-gram", "The word2vec model that guesses the words around a word."),
    Term(
        "Negative sampling",
        "Training against a few random words, in place of scoring the whole vocabulary.",
    ),
    Term("Training", "Nudging a model's numbers, over and over, so that its guesses get better."),
    Term("Loss", "How wrong a model's guesses are, as one number. Training makes it smaller."),
    Term("Gradient", "How fast the loss changes as each of a model's numbers is changed."),
    Term("Epoch", "One pass of training through the whole text."),
    Term("Language model", "A model that gives each token a chance of coming next."),
    Term("N-gram", "A run of n words, or of n letters."),
    Term("Smoothing", "Giving a little probability to what was never seen, so that none is 0."),
    Term(
        "Perplexity",
        "How unsure a language model is. At 20, it is as unsure as a roll of a 20-sided die.",
    ),
    Term(
        "BPE", "Byte-pair encoding. It makes tokens by joining the commonest pair, over and over."
    ),
    Term("TF-IDF", "A word's count in a document, weighed down if many documents have the word."),
    Term("PPMI", "How much more often than by chance two words stand together, on a log scale."),
    Term("SVD", "A way to shorten the rows of a table while losing as little as possible."),
    Term("Logit", "A model's score for a token, before the softmax makes it a probability."),
    Term(
        "Lead",
        "One token's logit less another's, also called the logit difference. A lead of 1 makes a "
        "token 2.7 times as likely as the other.",
        pattern="lead",
        pages=("why",),
    ),
    Term(
        "Patching",
        "Running a model on a changed text, with one piece of its work taken from the original.",
    ),
    Term(
        "Softmax",
        "Turns any scores into shares that are positive and add up to 100%. The largest score "
        "gets the largest share.",
    ),
    Term(
        "Attention",
        "The step in which each token takes in a weighted mix of the tokens that it can see.",
        pattern="self-attention|attention",
    ),
    Term(
        "Query",
        "The vector that says what a token is looking for.",
        pattern="query|queries",
        pages=ATTENTION,
    ),
    Term(
        "Key",
        "The vector by which a token is found. A query that matches it gives the token a high "
        "score.",
        pages=ATTENTION,
    ),
    Term("Value", "The vector that a token hands to whoever attends to it.", pages=ATTENTION),
    Term(
        "Mask",
        "The rule for which tokens each token may look at. A causal mask hides all later tokens, "
        "so that a model cannot read the word that it must guess.",
        pages=ATTENTION,
    ),
    Term(
        "Head",
        "One copy of attention, with its own queries, keys and values. A layer has several, which "
        "look for different things.",
        pages=ATTENTION,
    ),
    Term("Induction head", "A head that finds what followed this token last time, and copies it."),
    Term(
        "Sink",
        "The first token, where many heads put their attention when they have nothing to look for.",
        pages=ATTENTION,
    ),
    Term("Layer", "One round of a network's work. Each reads what the layer before it wrote."),
    Term("MLP", "A small network that works on each token's vector alone, after attention."),
    Term("Residual", "Adding a step's result to its input, so that nothing has to be rebuilt."),
    Term("Transformer", "A network made of layers, each with attention and then an MLP."),
    Term("Positional encoding", "Numbers that tell a transformer where each token stands."),
    Term("Encoder", "The part of a model that reads a whole text, looking both ways."),
    Term("Decoder", "The part of a model that writes a token at a time, looking only back."),
    Term("RNN", "A recurrent network: it reads one token at a time, and carries a state along."),
    Term(
        "State",
        "A fixed number of vectors that a network carries along, as its summary of what it read.",
        pages=("translation", "long-context"),
    ),
]


def marked(sentence: Html, page: str) -> Html:
    """The sentence, with each term's meaning attached to the first place where it stands.

    >>> marked(Html("A key, and a key."), "masks").markup.count("<dfn")
    1
    >>> marked(Html("A key, and a key."), "map").markup
    'A key, and a key.'
    """
    waiting = [term for term in TERMS if not term.pages or page in term.pages]
    pieces = NOT_PROSE.split(sentence.markup)
    pieces[::2] = [_mark_prose(prose, waiting) for prose in pieces[::2]]
    return Html("".join(pieces))


def _mark_prose(prose: str, waiting: list[Term]) -> str:
    """Mark the earliest term, take it out of `waiting`, and go on after it."""
    found = [(match, term) for term in waiting if (match := term.find_in(prose))]
    if not found:
        return prose
    match, term = min(found, key=lambda pair: pair[0].start())
    waiting.remove(term)
    word = safe.fill('<dfn tabindex="0" data-meaning="{}">{}</dfn>', term.meaning, match[0])
    return prose[: match.start()] + word.markup + _mark_prose(prose[match.end() :], waiting)
