"""This page's examples and "Try this" buttons."""

from explorer.views.spec import Experiment

SENTENCES = {  # By the model's family.
    "decoder": "The little dog was happy and wagged his",
    "encoder": "The dog wagged its ___ and ran to the park.",
    "translator": "I have a black cat.",
}
QUESTION = "What is the capital of France?"
WORD = "saw"
SENSES = {  # The word stands at the same position in both, so it starts as one point.
    "saw": ("Last night we saw the moon.", "Dad used a saw to cut wood."),
    "left": ("Then the train left the station.", "Look at my left hand."),
    "rose": ("The warm sun rose over the hill.", "She picked a rose in the garden."),
    "play": ("The little kids play in the park.", "They wrote a play for the stage."),
    "bank": ("We sat on the bank of the river.", "She went to the bank to get money."),
}
MORE_SAWS = {
    "a": "Last night we saw the moon. | Then the boy saw a ship. | One day Tom saw his friend. "
    "| At noon she saw a bird.",
    "b": "Dad used a saw to cut wood. | He has a saw in his shed. | Bring me the saw and a hammer. "
    "| The big sharp saw cut the tree.",
}
MORE_BANKS = {
    "a": "We sat on the bank of the river. | They swam to the bank of the lake. "
    "| The boat hit the bank of the river.",
    "b": "She went to the bank to get money. | He works at the bank in town. "
    "| They robbed the big bank last night.",
}

EXPERIMENTS = [
    Experiment(
        "Change the verb",
        "In the last layer, “his” takes most from the verb. With “closed” for “wagged”, the guess "
        "is “eyes”, and no longer “tail”.",
        {"view": "inside", "text": "The little dog was happy and closed his", "step": "8"},
    ),
    Experiment(
        "Cut a residual",
        "The model was all but sure of “tail”. With one residual connection off, it gives that "
        "word less than 5%.",
        {"view": "inside", "residual": "0", "step": "10"},
    ),
    Experiment(
        "Heads that disagree",
        "In layer 2, the heads look at three different words: “wagged”, “dog” and “happy”.",
        {"view": "inside", "zoom": "in", "layer": "2"},
    ),
    Experiment(
        "Most neurons are quiet",
        "In layer 1, fewer than a fifth of the 512 neurons fire for this token.",
        {"view": "inside", "zoom": "in", "layer": "1", "step": "16"},
    ),
    Experiment(
        "Add six sentences",
        "Each of the six new uses of “saw” lands on the side of its own sense.",
        {"view": "senses", **MORE_SAWS},
    ),
    Experiment(
        "Senses that it cannot part",
        "This small model does not sort the uses of “bank”: some about money land with the river.",
        {"view": "senses", "word": "bank", **MORE_BANKS},
    ),
    Experiment(
        "Hide what follows",
        "tiny-gpt reads only what comes before a word. These sentences begin alike, so the dot "
        "never splits.",
        {
            "view": "senses",
            "model": "tiny-gpt",
            "word": "bank",
            "a": "We went to the bank of the river.",
            "b": "We went to the bank to get money.",
        },
    ),
    Experiment(
        "Leave nothing to chance",
        "At temperature 0, the likeliest token is taken at every step.",
        {"view": "generate", "temperature": "0"},
    ),
    Experiment(
        "Turn up the heat",
        "At temperature 2, even tokens that the model gave under 1% are drawn.",
        {"view": "generate", "temperature": "2", "step": "29"},
    ),
    Experiment(
        "Count what the cache saves",
        "To write 30 tokens, the model sends 37 through its layers. Without the cache it would "
        "send 675, which is 18 times as many.",
        {"view": "generate", "step": "29"},
    ),
    Experiment(
        "Watch the stream grow",
        "This token's spread is over 20 times as large before the last part as before the first. "
        "Once scaled, it is 1 every time.",
        {"view": "norm", "step": "5"},
    ),
    Experiment(
        "Leave out the division",
        "With the norm, no token has half of this head's attention. Without the division, one has "
        "over 99%.",
        {"view": "norm", "step": "6"},
    ),
    Experiment(
        "Add a thousand to each",
        "Layer norm scales 1001, 1002, 1003 just as it does 1, 2, 3. RMSNorm makes all three "
        "nearly 1.",
        {"view": "norm", "x": "1001, 1002, 1003", "step": "4"},
    ),
    Experiment(
        "One number stands out",
        "The 1000 shrinks to under 2, and squeezes the other three to within 0.01 of each other.",
        {"view": "norm", "x": "1, 2, 3, 1000", "step": "2"},
    ),
    Experiment(
        "The answer comes late",
        "“tail” has under 10% after each of the first three layers, and over 95% after the last.",
        {"view": "layers", "step": "4"},
    ),
    Experiment(
        "Fill a blank",
        "An encoder reads both sides of the blank. It first prefers “tail” after layer 2.",
        {"view": "layers", "model": "tiny-bert", "step": "3"},
    ),
    Experiment(
        "Take the template away",
        "Given the bare question, the model ends the text at once. With the template, it names "
        "Paris.",
        {"view": "chat", "bare": "1"},
    ),
    Experiment(
        "Give it a part to play",
        "Told that it is a tour guide, the model opens with “Bonjour!”. Only the text that it "
        "reads has changed.",
        {"view": "chat", "system": "You are a tour guide."},
    ),
    Experiment(
        "Ask a second question",
        "The model names the Seine because it reads the first turn again. Without that turn, it "
        "does not know what “it” is.",
        {"view": "chat", "then": "What river runs through it?"},
    ),
]
