"""What is said in a file of subtitles: SubRip, WebVTT or SubStation."""

import re
from itertools import pairwise

from explorer.errors import InputError
from explorer.text.formats import Text

# pysubs2 takes all that lies between two lines of times for speech. In WebVTT, that includes
# comments, the name of the next cue, the time of each word, and the readings above words.
VTT_CUE = re.compile(r"^.*-->.*\n(?:.+\n)*", re.MULTILINE)
VTT_UNSPOKEN = re.compile(r"<\d[\d:.]*>|<rt>[^<]*")
MOST_LINES = 4  # On the screen at once.


def from_subtitles(source: str) -> Text:
    """A sentence may run over several cues, so they are joined."""
    import pysubs2

    source = re.sub(r"\r\n?", "\n", source).lstrip()
    if source.startswith("WEBVTT"):
        cues_alone = "\n".join(VTT_CUE.findall(source + "\n"))
        source = "WEBVTT\n\n" + VTT_UNSPOKEN.sub("", cues_alone)
    try:
        events = pysubs2.SSAFile.from_string(source).get_text_events()
    except Exception as error:  # Each of its formats has its own errors.
        raise InputError(
            "it is not in SubRip's or WebVTT's format. Rename it to .txt to read it as it is."
        ) from error

    lines_of_cues = (map(str.strip, event.plaintext.split("\n")) for event in events)
    cues = [cue for lines in lines_of_cues if (cue := list(filter(None, lines)))]
    repeats = [0, *(_overlap(before, cue) for before, cue in pairwise(cues))]
    # Captions that roll up the screen repeat lines all the time. People only do so now and then.
    rolled = sum(0 < count < len(cue) for count, cue in zip(repeats, cues, strict=False))
    notes = []
    if rolled and rolled >= len(cues) / 5:
        cues = [cue[count:] for count, cue in zip(repeats, cues, strict=True)]
        notes.append("The captions roll, so lines repeated from the cue before were left out.")
    return " ".join(line for cue in cues for line in cue), notes


def _overlap(before: list[str], cue: list[str]) -> int:
    """How many lines at the start of a cue were at the end of the one before."""
    counts = range(min(len(before), len(cue), MOST_LINES), 0, -1)
    return next((count for count in counts if before[-count:] == cue[:count]), 0)
