"""The page that a view is handed. It answers the view's questions, and remembers them.

A view asks for its controls' values (see `controls.py`), for the visitor's text, for models and
for slow work. Nothing is drawn meanwhile. Afterwards the host has the figure, and the layout of
all that goes around it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from explorer import bundled, cache
from explorer.figures import blocks, safe
from explorer.figures.safe import Sentence
from explorer.jobs import Task
from explorer.jobs.requests import Outcome, Request
from explorer.text.corpus import Corpus
from explorer.views.controls import Controls
from explorer.views.layout import Button, Message, NotReady, ProgressBar, Refusal
from explorer.views.own_model import ComingModel, OwnModel

if TYPE_CHECKING:
    from explorer.embeddings.files import VectorFile
    from explorer.models.decoder import Decoder
    from explorer.models.interface import Model

T = TypeVar("T")


@dataclass(frozen=True)
class UploadedVectors:
    name: str
    digest: str
    file: "VectorFile"


class Page(Controls, ABC):
    def __init__(
        self,
        address: Mapping[str, str],
        *,
        upload: Corpus | None = None,
        second_upload: Corpus | None = None,
        uploaded_vectors: UploadedVectors | None = None,
        own_model: OwnModel | None = None,
    ) -> None:
        super().__init__(address)
        self.upload = upload
        self.second_upload = second_upload
        self.uploaded_vectors = uploaded_vectors
        self.own_model = own_model
        self.coming_model: ComingModel | None = None
        self.trained: Decoder | None = None  # The visitor's or the class's model, if it is in use.
        self._trained_key = ""
        self.told_of_language: set[str] = set()  # The ids of texts that are not English.
        self.refusal: Refusal | None = None
        self.models_used: list[str] = []
        self.text_used = "the page's own example"

    # What the figure's caption names.

    def model(self, name: str) -> "Model":
        """A bundled model."""
        self.credit_model(name)
        return bundled.model(name)

    def use_trained(self, key: str, decoder: "Decoder", credit: str) -> None:
        """Every visitor's model goes by one name, so from here on `compute` adds this `key`."""
        self.trained = decoder
        self._trained_key = key
        self.credit_model(credit)

    def expect_model(self, coming: ComingModel) -> None:
        """This run's result is to be the visitor's model, once it has ended."""
        self.coming_model = coming

    def credit_model(self, description: str) -> None:
        if description not in self.models_used:
            self.models_used.append(description)

    def credit_text(self, description: str) -> None:
        self.text_used = description

    # Words around the figure.

    def warn(self, sentence: Sentence, buttons: Sequence[Button] = ()) -> None:
        """Above the picture: some of the input could not be used."""
        self.layout.above.append(Message(safe.as_html(sentence), is_problem=True, buttons=buttons))

    def refuse(self, refusal: Refusal) -> None:
        """In place of raising it, where the input can only be mended in the figure itself."""
        self.refusal = refusal
        self.layout.above.append(refusal.message)

    def tell(self, sentence: Sentence, buttons: Sequence[Button] = ()) -> None:
        """Above the picture: what must be known to read it rightly."""
        self.layout.above.append(Message(safe.as_html(sentence), buttons=buttons))

    def remark(self, sentence: Sentence) -> None:
        """Small print above the picture."""
        if sentence:
            self.layout.above.append(blocks.small_print(sentence))

    def note(self, sentence: Sentence) -> None:
        """Small print below it, after the figure's own notes."""
        if sentence:
            self.layout.below.append(blocks.small_print(sentence))

    # Work that takes a moment, and is shared with whoever else asks for it.

    def compute(self, key: Hashable, make: Callable[[], T], doing: str = "") -> T:
        """`key` must name all that the result depends on. `doing` is shown if it is slow."""
        if self.trained:
            key = (self._trained_key, key)
        if not doing or key in cache.shared:
            return cache.shared.compute(key, make)
        with self.busy(doing):
            return cache.shared.compute(key, make)

    def compute_for_any_host(self, key: Hashable, make: Callable[[], T], doing: str = "") -> T:
        """The same for work that is too much for a browser. A site has its examples' results."""
        return self.compute(key, make, doing)

    def busy(self, doing: str) -> AbstractContextManager[object]:
        return nullcontext()

    def read_aside(self, work: Callable[[], T], size: int) -> T:
        """Go through a text of this size. A host with other visitors has a worker do it."""
        return work()

    # Work that takes long, and goes to a worker process.

    @abstractmethod
    def start(self, slot: str, lane: str, key: Hashable, make_task: Callable[[], Task]) -> Request:
        """Ask for a job. A visitor has one in each `slot`, so another `key` replaces it."""

    @abstractmethod
    def give_up(self, slot: str) -> None:
        """The job in this slot, if there is one, is no longer wanted."""

    def finished(self, requests: Sequence[Request], doing: str, *, live: bool = False) -> bool:
        """Whether all are done. If not, the page shows their progress, and reruns at the end.

        With `live`, it reruns the view all along, so that the figure can follow the work.
        """
        if all(request.outcome for request in requests):
            return True
        self.layout.above.append(ProgressBar(requests, doing, live))
        return False

    def wait_for(self, requests: Sequence[Request], doing: str) -> list[Outcome]:
        """Their outcomes. Until then the view ends here, and the page shows their progress."""
        if not self.finished(requests, doing):
            raise NotReady
        return [request.outcome for request in requests if request.outcome]
