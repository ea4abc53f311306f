"""The terms of guessing the next token, learning to, and asking why."""

from explorer.lessons.glossary.term import Term

TERMS = [
    Term(
        "Language model",
        "A model that gives each token a chance of coming next.",
        shown_at="/next-word",
        words="LLM, LM",
    ),
    Term(
        "N-gram", "A run of n words, or of n letters.", shown_at="/ngrams", words="bigram, trigram"
    ),
    Term(
        "Smoothing",
        "Giving a little probability to what was never seen, so that none is 0.",
        shown_at="/ngrams",
    ),
    Term(
        "Perplexity",
        "How unsure a language model is. At 20, it is as unsure as a roll of a 20-sided die.",
        shown_at="/ngrams?view=perplexity",
        words="PPL",
    ),
    Term(
        "Logit",
        "A model's score for a token, before the softmax makes it a probability.",
        shown_at="/transformer",
    ),
    Term(
        "Softmax",
        "Turns any scores into shares that are positive and add up to 100%. The largest score gets "
        "the largest share.",
        shown_at="/self-attention?view=softmax",
    ),
    Term(
        "Temperature",
        "A number by which the scores are divided before the softmax. Below 1 it favours the "
        "likeliest token still more, and above 1 it evens the chances.",
        shown_at="/self-attention?view=softmax",
        words="randomness, creativity",
    ),
    Term(
        "Top-k",
        "Drawing the next token from only the k likeliest.",
        shown_at="/transformer?view=generate",
    ),
    Term(
        "Top-p",
        "Drawing the next token from the fewest whose chances add up to p.",
        shown_at="/transformer?view=generate",
        words="nucleus sampling",
    ),
    Term(
        "Greedy decoding",
        "Always writing the likeliest next token.",
        shown_at="/transformer?view=generate&temperature=0",
        words="argmax, decoding strategy",
    ),
    Term(
        "Beam search",
        "Keeping the few likeliest continuations at each step. No view runs it: greedy decoding is "
        "the same with just one.",
        shown_at="/transformer?view=generate&temperature=0",
        words="beam width",
    ),
    Term(
        "Training",
        "Nudging a model's numbers, over and over, so that its guesses get better.",
        shown_at="/training?view=play",
    ),
    Term(
        "Loss",
        "How wrong a model's guesses are, as one number. Training makes it smaller.",
        shown_at="/lab?view=step",
        words="cross-entropy, objective, cost function",
    ),
    Term(
        "Gradient",
        "How fast the loss changes as each of a model's numbers is changed.",
        shown_at="/training?view=update",
        words="derivative",
    ),
    Term(
        "Backpropagation",
        "Working out the gradient of every number, from the loss back through the layers.",
        shown_at="/lab?view=step",
        words="backprop, backward pass",
    ),
    Term(
        "Learning rate",
        "How large a nudge each step of training gives.",
        shown_at="/training?view=play",
        words="step size",
    ),
    Term(
        "Batch",
        "The examples that one step of training learns from together.",
        shown_at="/lab?view=step",
        words="mini-batch",
        pattern="batch|batches",
    ),
    Term("Epoch", "One pass of training through the whole text.", shown_at="/training?view=play"),
    Term(
        "Overfitting",
        "Doing ever better on the training text, and worse on text that was held out.",
        shown_at="/ngrams?view=perplexity",
        words="memorising",
    ),
    Term(
        "Lead",
        "One token's logit less another's, also called the logit difference. A lead of 1 makes a "
        "token 2.7 times as likely as the other.",
        shown_at="/why",
        words="logit difference",
        pattern="lead",
        pages=("why",),
    ),
    Term(
        "Patching",
        "Running a model on a changed text, with one piece of its work taken from the original.",
        shown_at="/why?view=swap",
        words="activation patching",
    ),
    Term(
        "Ablation",
        "Switching a part of a model off, to see what it was needed for.",
        shown_at="/attention?tab=off",
    ),
    Term(
        "Logit lens",
        "Reading a guess off a token's vector before the last layer is reached.",
        shown_at="/transformer?view=layers",
    ),
]
