"""How does a transformer know word order?"""

from explorer.views.positions.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Positional encoding",
    lede=(
        "Attention is a weighted sum, and a sum has no order. So each position gets a vector of "
        "its own, which is added to the word that stands there."
    ),
    views=[
        View(
            "table",
            "The table",
            "positions.table:table",
            question="What is in the table of sines and cosines that marks each position?",
            words="positional encoding, position embedding, sinusoidal",
        ),
        View(
            "order",
            "Word order",
            "positions.order:order",
            question="Can a transformer tell word order without positions?",
            words="permutation invariance, permutation equivariance, shuffle",
        ),
        View(
            "shift",
            "Word + position",
            "positions.shift:shift",
            question="Where does adding its position move a word's vector?",
            words="input embedding, add the position",
        ),
        View(
            "waves",
            "Waves",
            "positions.waves:waves",
            question="What does one column of the position table look like?",
            words="sine wave, sinusoid, frequency, wavelength",
        ),
        View(
            "similarity",
            "Similarity",
            "positions.similarity:similarity",
            question="Do nearby positions get similar vectors?",
            words="position similarity, distance between positions",
        ),
        View(
            "schemes",
            "Why not just count?",
            "positions.schemes:schemes",
            question="Why not simply number the positions 1, 2, 3?",
            words="integer positions, absolute position",
        ),
        View(
            "rotation",
            "An offset is a rotation",
            "positions.rotation:rotation",
            question="How can one matrix move any position on by a fixed offset?",
            words="relative position, rotation matrix",
        ),
        View(
            "others",
            "RoPE, ALiBi, learned",
            "positions.others:others",
            question="How else can a model be told where its tokens stand?",
            words="RoPE, rotary position embedding, ALiBi, learned positions, relative position",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=[],
)
