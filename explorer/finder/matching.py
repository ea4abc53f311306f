"""Which entries a query means."""

from collections.abc import Sequence

from explorer.finder.entries import Entry


def search(query: str, entries: Sequence[Entry]) -> list[Entry]:
    """Those that have every word of the query."""
    wanted = query.casefold().split()
    texts = (" ".join([each.name, each.place, each.about, *each.words]) for each in entries)
    return [
        entry
        for entry, text in zip(entries, texts, strict=True)
        if all(word in text.casefold() for word in wanted)
    ]
