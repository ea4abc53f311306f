"""The index, the hits of a search and the glossary, as HTML. `finder.css` lays them out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlencode

from explorer.figures import blocks, safe
from explorer.figures.safe import Html
from explorer.finder import entries
from explorer.finder.entries import Entry
from explorer.finder.matching import Finder, Found
from explorer.views import spec
from explorer.views.layout import Control
from explorer.views.params import TextParam

QUERY = TextParam("q", "Look for", "")
MOST_HITS = 24
MOST_SUGGESTED = 5
PICTURE_SIZE = 320, 180

# `figures/static/search_box.js` brings it to life. Until then, its method sends it nowhere.
SEARCH_BOX = Html(
    '<form class="finder" method="dialog" role="search" aria-label="Index">'
    '<input type="search" aria-label="Look up a view, lesson or term" placeholder="Search" '
    'aria-keyshortcuts="/" autocomplete="off" spellcheck="false" maxlength="200">'
    '<div class="suggestions"></div></form>'
)


def query_box(values: Mapping[str, str]) -> Control:
    return Control("live box", QUERY, values.get(QUERY.name, ""))


@dataclass(frozen=True)
class Index:
    """A host says how its menu is ordered, and how its pages and pictures are reached."""

    sections: Mapping[str, Sequence[str]]  # The paths of each section's pages.
    pictures: Mapping[str, str]  # The address of each picture that there is, by its name.
    pages_are_folders: bool = False

    def page(self, query: str) -> Html:
        """What /index shows under its box."""
        inside = self._hits(query) if query.strip() else self._everything
        return safe.fill('<div class="index">{}</div>', inside)

    def suggestions(self, query: str) -> Html:
        """What drops from the box in the menu bar."""
        found = self.finder.search(query)
        if len(found.hits) > MOST_SUGGESTED:
            onward = self._link(spec.INDEX, {QUERY.name: query}, "See more matches")
        else:
            onward = self._link(spec.INDEX, {QUERY.name: ""}, "See the whole index")
        return _tell(query, found) + self._list(found.hits[:MOST_SUGGESTED], "hits") + onward

    @cached_property
    def glossary(self) -> Html:
        template = "<div><dt>{}</dt><dd>{} {}</dd></div>"
        terms = [
            safe.fill(
                template, each.name, each.about, self._link(each.path, each.values, each.place)
            )
            for each in entries.terms()
        ]
        return safe.fill('<dl class="glossary">{}</dl>', safe.join(terms))

    @cached_property
    def finder(self) -> Finder:
        paths = [path for section in self.sections.values() for path in section]
        views = [view for path in paths if path != spec.INDEX for view in entries.views_of(path)]
        return Finder([*views, *entries.lessons(), *entries.sheets(), *entries.terms()])

    def _hits(self, query: str) -> Html:
        found = self.finder.search(query)
        hits = self._list(found.hits[:MOST_HITS], "hits")
        return _tell(query, found) + (hits if found.hits else self._everything)

    @cached_property
    def _everything(self) -> Html:
        parts = {name: self._section(paths) for name, paths in self.sections.items()}
        parts |= {
            "Lessons and homework": self._list([*entries.lessons(), *entries.sheets()], "tiled"),
            "Terms": self.glossary,
        }
        return safe.join(safe.fill("<h2>{}</h2>{}", *part) for part in parts.items())

    def _section(self, paths: Sequence[str]) -> Html:
        pages = [self._page_of(path) for path in paths if path in spec.paths()]
        return safe.fill('<div class="pages">{}</div>', safe.join(pages))

    def _page_of(self, path: str) -> Html:
        views = self._list(entries.views_of(path), "tiled")
        return safe.fill("<section><h3>{}</h3>{}</section>", spec.load(path).title, views)

    def _list(self, listed: Iterable[Entry], style: str) -> Html:
        items = (
            safe.fill('<li class="{}">{}</li>', each.kind, self._card(each)) for each in listed
        )
        return safe.fill('<ul class="entries {}">{}</ul>', style, safe.join(items))

    def _card(self, entry: Entry) -> Html:
        place = f"A term, shown in {entry.place}" if entry.kind == "term" else entry.place
        inside = safe.fill(
            '<span class="picture">{}</span><span><b>{}</b> <small>{}</small> {}</span>',
            self._picture(entry),
            entry.name,
            place,
            entry.about,
        )
        return self._link(entry.path, entry.values, inside)

    def _picture(self, entry: Entry) -> Html:
        """It is there twice, since `finder.css` makes the dark picture of two light ones."""
        if entry.picture not in self.pictures:
            return Html("")
        template = '<img loading="lazy" src="{}" alt="" width="{}" height="{}">'
        image = safe.fill(template, self.pictures[entry.picture], *PICTURE_SIZE)
        return image + image

    def _link(self, path: str, values: Mapping[str, str], label: safe.Sentence) -> Html:
        """It is relative, so that it holds under any base path."""
        ending = "/" if path and self.pages_are_folders else ""
        address = f"./{path}{ending}?{urlencode(values)}".removesuffix("?")
        return safe.fill('<a class="onward-link" href="{}">{}</a>', address, label)


def _tell(query: str, found: Found) -> Html:
    """How many entries match, and which words were changed or passed over to find them."""
    if found.hits:
        said = safe.sentences(
            f"{safe.count(len(found.hits), 'match', 'matches')}.",
            *(
                safe.fill("{} was read as {}.", safe.word(typed), safe.word(meant))
                for typed, meant in found.corrected.items()
            ),
            safe.fill("Nothing has {}.", safe.words(found.unknown)) if found.unknown else "",
        )
    else:
        said = safe.fill("Nothing here matches {}.", safe.word(query.strip()))
    return safe.fill('<div role="status">{}</div>', blocks.small_print(said))
