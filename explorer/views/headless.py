"""The host with no browser. It answers a view from an address, and does slow work on the spot."""

import warnings
from collections.abc import Callable, Hashable
from dataclasses import replace
from urllib.parse import parse_qsl, urlencode, urlsplit

from explorer import cache
from explorer.errors import InputError
from explorer.figures import safe
from explorer.figures.figure import Figure
from explorer.jobs import Task
from explorer.jobs.requests import Outcome, Request
from explorer.text.corpus import Corpus
from explorer.views import spec
from explorer.views.common.texts import SECOND_UPLOAD, UPLOAD, sources_named
from explorer.views.page import Page


class HeadlessPage(Page):
    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        outcome = cache.shared.get(key)
        if not isinstance(outcome, Outcome):
            outcome = cache.shared.compute(key, lambda: Outcome.on_the_spot(make_task()))
        return Request(slot, key, outcome=outcome)

    def give_up(self, slot: str) -> None:
        """No job outlasts the call that asked for it."""


class ImpatientPage(HeadlessPage):
    """It starts no job. A view then shows what it asks for, in a moment."""

    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        return Request(slot, key)


def split_address(address: str) -> tuple[str, dict[str, str]]:
    """
    >>> split_address("http://localhost:8501/masks?mask=causal&text=The+dog")
    ('masks', {'mask': 'causal', 'text': 'The dog'})
    """
    try:
        link = urlsplit(address)
    except ValueError as error:
        raise InputError(f"{address!r} is no address. Give one such as '/masks'.") from error
    path = link.path.removesuffix("/").rpartition("/")[2]
    return path, dict(parse_qsl(link.query, keep_blank_values=True))


def figure(
    address: str, corpus: Corpus | None = None, *, second_corpus: Corpus | None = None
) -> Figure:
    """The figure of any view of the app, by its address.

    `corpus` stands for the upload, and `second_corpus` for the second one on /two-texts.

    >>> figure("/subwords?view=shared&word=where&other=her").notice[:26]
    'They share 1 n-gram: her. '
    """
    if not isinstance(address, str):
        raise InputError("Give the address as a string, such as '/masks?mask=causal'.")
    if not all(isinstance(each, Corpus | None) for each in (corpus, second_corpus)):
        raise InputError("Give as the corpus what explorer.read_corpus returns.")
    path, values = split_address(address)
    if corpus is not None:
        values.setdefault("source", UPLOAD)
    elif values.get("source") == UPLOAD:
        raise InputError("This address was made on an uploaded text. Give that text as corpus=.")
    if SECOND_UPLOAD in sources_named(values) and second_corpus is None:
        raise InputError("This address was made on a second upload. Give it as second_corpus=.")
    page = HeadlessPage(values, upload=corpus, second_upload=second_corpus)
    drawn = spec.load(path).run(page)
    if page.refusal:
        raise page.refusal
    fallbacks = [
        f"{name}={text} makes no sense here, so it is {page.settings[name]}."
        for name, text in page.rejected.items()
    ]
    for fallback in fallbacks:  # A program that takes only the numbers never sees the picture.
        warnings.warn(fallback, stacklevel=2)
    is_on_an_upload = corpus is not None or second_corpus is not None
    again = "" if is_on_an_upload else f"/{path}?{urlencode(values)}"
    return replace(drawn, messages=[*map(safe.as_html, fallbacks), *drawn.messages], address=again)
