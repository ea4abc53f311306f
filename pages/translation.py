"""How does a decoder read its source?"""

from explorer.views.spec import PageSpec, View
from explorer.views.translation.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Translation",
    lede="Attention began here: to write each French token, a model looks back at the English.",
    views=[
        View(
            "steps",
            "Step by step",
            "translation.steps:steps",
            question="Where in the English does a translator look as it writes each French token?",
            words="machine translation, cross-attention, encoder-decoder, seq2seq, sequence to "
            "sequence, word alignment, Bahdanau",
        ),
        View(
            "length",
            "The bottleneck",
            "translation.length:length",
            question="Why does a translator without attention fail on long sentences?",
            words="context vector, fixed-length vector, BLEU, seq2seq",
        ),
        View(
            "rnn",
            "Why not RNNs?",
            "translation.rnn:rnn",
            question="Why did transformers replace recurrent networks?",
            words="RNN, GRU, LSTM, long short-term memory, vanishing gradient, gate, parallelism",
            needs="torch to find gradients",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "start"],
)
