"""Downloading an open model: its configuration first, its weights last, and never any code."""

import threading
from collections.abc import Generator
from concurrent.futures import Future, wait
from pathlib import Path
from typing import Any

import httpx2
from huggingface_hub import HfApi, constants, errors, hf_hub_download
from tqdm import tqdm

from explorer.errors import InputError
from explorer.models.hub import files
from explorer.models.hub.files import Download

SETTINGS = {
    "generation_config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "target_vocab.json",
    "chat_template.jinja",
}
SMALL_FILES = SETTINGS.union(*files.TOKENIZERS)
SECONDS_BETWEEN_REPORTS = 0.3


class AbandonedError(Exception):
    """Nobody waits for the download any more."""


class Transfer:
    """One model's download. A thread runs it, and another reads how far it has come."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.done = 0.0
        self.abandoned = threading.Event()
        self.folder: Future[Path] = Future()

    def run(self) -> None:
        try:
            self.folder.set_result(self._fetch_all())
        except Exception as error:  # It is raised again in the thread that waits.
            self.folder.set_exception(error)

    def _fetch_all(self) -> Path:
        folder = self._fetch(files.CONFIG).parent
        from explorer.models.hub.architectures import read_config  # It imports torch.

        read_config(folder)
        commit = folder.name  # Every other file comes from the same version of the model.
        patience = constants.HF_HUB_DOWNLOAD_TIMEOUT
        about = HfApi().model_info(self.name, revision=commit, timeout=patience)
        listed = {file.rfilename for file in about.siblings or []}
        if not files.has_tokenizer(listed):
            raise InputError(files.NO_TOKENIZER)
        weights = self._choose_weights(listed, commit)
        # The weights come last, so a model that has them has everything.
        for name in sorted(listed & SMALL_FILES):
            self._fetch(name, commit)
        for number, name in enumerate(weights):
            self._fetch(name, commit, shares=(number / len(weights), 1 / len(weights)))
        return folder

    def _choose_weights(self, listed: set[str], commit: str) -> list[str]:
        """One copy of them: the single file if there is one, or else the shards."""
        if files.WEIGHTS in listed:
            return [files.WEIGHTS]
        shards = files.shards_in(self._fetch(files.INDEX, commit)) if files.INDEX in listed else []
        if not (shards and listed.issuperset(shards)):
            raise InputError(files.NO_WEIGHTS)
        return shards

    def _fetch(
        self, name: str, commit: str | None = None, shares: tuple[float, float] = (0, 0)
    ) -> Path:
        """`shares` are how much of the whole download comes before this file, and with it."""
        transfer = self
        before, own = shares

        class Bar(tqdm):
            def __init__(self, *args: Any, **options: Any) -> None:
                options.pop("name", None)
                super().__init__(*args, **options | {"disable": True})
                self.come = options.get("initial", 0)

            def update(self, n: float | None = 1) -> None:
                if transfer.abandoned.is_set():
                    raise AbandonedError  # huggingface_hub then deletes the part that has come.
                self.come += n or 0
                if self.total:
                    transfer.done = before + own * min(self.come / self.total, 1)

        if self.abandoned.is_set():
            raise AbandonedError
        return Path(hf_hub_download(self.name, name, revision=commit, tqdm_class=Bar))


def download(name: str) -> Generator[Download, None, Path]:
    """The thread is a daemon, so that Ctrl-C ends the program even if the line has stalled."""
    transfer = Transfer(name)
    threading.Thread(target=transfer.run, daemon=True).start()
    try:
        while not wait([transfer.folder], timeout=SECONDS_BETWEEN_REPORTS).done:
            yield Download(transfer.done)
    finally:
        transfer.abandoned.set()
        wait([transfer.folder], timeout=1)  # Time enough to tidy up, if bytes are still coming.
    error = transfer.folder.exception()
    if isinstance(error, InputError):
        raise InputError(f"{name} cannot be used, so it was not downloaded. {error}") from error
    if error:
        raise InputError(f"{name} could not be downloaded. {explain(error)}") from error
    return transfer.folder.result()


def explain(error: BaseException) -> str:
    """What went wrong, and what to do about it."""
    if isinstance(error, errors.LocalEntryNotFoundError) and error.__cause__:
        error = error.__cause__
    if isinstance(error, errors.GatedRepoError):
        return (
            "It is gated: accept its terms on its page at huggingface.co, sign in on this machine "
            "with hf auth login, and try again."
        )
    if isinstance(error, errors.RepositoryNotFoundError):
        return "There is no public model of that name. Check it, or sign in with hf auth login."
    if isinstance(error, errors.RemoteEntryNotFoundError):
        return "It has no config.json, so it is not a model for transformers."
    if isinstance(error, errors.HfHubHTTPError):
        return f"The hub refused it, with status {error.response.status_code}."
    if isinstance(error, httpx2.TimeoutException):
        return "The download stalled: the hub stopped answering. Try again later."
    if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
        return f"It could not be saved: {error.strerror}."
    return (
        f"Check the connection ({type(error).__name__}), or fetch it beforehand with "
        "attention-explorer fetch. The bundled models work offline."
    )
