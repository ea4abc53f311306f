"""Words as a search compares them, so that "Tokenizers" is "tokenisation"."""

import re
import unicodedata

SIGNS = str.maketrans({"√": " sqrt ", "'": "", "’": ""})
# The words of a question that say nothing of its subject.
FILLER_WORDS = """
    a about against all an and any are as at be between by calculate calculated can cant computed
    could define definition did do does doesnt dont each example explain explained for from get has
    have how i if in into is it its just me my need not of on or please should show so tell than
    that the their them then there these they this to understand use used versus vs want was we what
    whats when where which who why will with work works would you your
"""
FILLER = frozenset(FILLER_WORDS.split())
# American and British spellings become one.
SPELLINGS = [(r"(?<=\w{3})([iy])z", r"\1s"), (r"(?<=\w{3})our", "or"), (r"(?<=\wt)re$", "er")]
ENDINGS = re.compile(
    r"(?<=\w{3})((ation|(?<=ct)ion|ing|(?<=is)er|e)s?|able|ability|ed|(?<![su])s)$"
)


def words_in(text: str) -> list[str]:
    """
    >>> words_in("Zipf's naïve √d, by t-SNE")
    ['zipfs', 'naive', 'sqrt', 'd', 'by', 't', 'sne']
    """
    letters = unicodedata.normalize("NFKD", text.translate(SIGNS)).casefold()
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def without_filler(words: list[str]) -> list[str]:
    """Where there is nothing else, as in "why?", the filler is what is asked for."""
    return [word for word in words if word not in FILLER] or words


def stem(word: str) -> str:
    """
    >>> {stem(word) for word in ["normalize", "normalised", "normalisation"]}
    {'normalis'}
    >>> [stem(word) for word in ["neighbours", "neighbor", "queries", "query", "loss", "keys"]]
    ['neighbor', 'neighbor', 'query', 'query', 'loss', 'key']
    """
    for pattern, replacement in SPELLINGS:
        word = re.sub(pattern, replacement, word)
    return ENDINGS.sub("", re.sub(r"(?<=\w\w)ies$", "y", word))
