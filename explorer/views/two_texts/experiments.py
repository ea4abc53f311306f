"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

DIARIES = {"source": "countryside"}
ONE_DIARY = {"source": "office", "source_b": "office", "part_a": "random-1"}

EXPERIMENTS = [
    Experiment(
        "Weather or computers",
        "The two diaries share none of the ten neighbours of “cloud”.",
        DIARIES | {"word": "cloud"},
    ),
    Experiment(
        "More often, but the same",
        "The country diary has “fox” over twice as often, yet both use it like other animals. How "
        "often a word is used and what it means are separate questions.",
        DIARIES | {"word": "fox"},
    ),
    Experiment(
        "Too rare to tell",
        "The office diary never has “otter”, so there is nothing to compare its neighbours with.",
        DIARIES | {"word": "otter"},
    ),
    Experiment(
        "One diary against itself",
        "Its paragraphs are dealt at random into two heaps. Some words still lean to one side, but "
        "none beyond the noise.",
        ONE_DIARY | {"view": "marks"},
    ),
    Experiment(
        "Two very short texts",
        "Each has under 200 words. The bars look convincing, but the texts are too small to tell.",
        {"view": "marks", "source": "topics"},
    ),
    Experiment(
        "Deal one diary at random",
        "Both heaps come from the same diary, so no word should shift, and none does.",
        ONE_DIARY | {"view": "shifts"},
    ),
    Experiment(
        "The words that stay put",
        "These keep at least nine of their ten neighbours from one diary to the other.",
        DIARIES | {"view": "shifts", "order": "steady"},
    ),
    Experiment(
        "A word that travels",
        "In one diary “virus” is an illness, and in the other a fault in a program.",
        DIARIES | {"view": "map", "word": "virus"},
    ),
    Experiment(
        "A word that stays",
        "Both diaries use “cake” alike, so its two dots lie together.",
        DIARIES | {"view": "map", "word": "cake"},
    ),
]
