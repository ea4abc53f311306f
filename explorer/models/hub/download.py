"""Downloading an open model: its configuration first, its weights last, and never any code.

The files come one by one. `snapshot_download` would learn their sizes only as they came, and its
threads would keep Ctrl-C waiting on a line that has stalled.
"""

import os
import re
import shutil
import threading
from collections.abc import Generator
from concurrent.futures import Future, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import DryRunFileInfo, HfApi, constants, errors, hf_hub_download
from tqdm import tqdm

from explorer.errors import InputError
from explorer.models.hub import files
from explorer.models.hub.files import DownloadProgress

SETTINGS = {
    "generation_config.json",
    "tokenizer_config.json",
    "special_tokens_map.json",
    "added_tokens.json",
    "target_vocab.json",
    "chat_template.jinja",
    "sentence_bert_config.json",
    "config_sentence_transformers.json",
}
SMALL_FILES = SETTINGS.union(*files.TOKENIZERS)
MODULE_FILE = re.compile(r"\d+_\w+/(config\.json|model\.safetensors)")
SECONDS_BETWEEN_REPORTS = 0.3
LIMIT = "ATTENTION_EXPLORER_DOWNLOAD_MB"
USUAL_LIMIT = 10_000
WITHOUT_THE_HUB = (
    "Or copy the model from the Hugging Face cache of a machine that has it. The bundled models "
    "work offline."
)
MOST_LIST_BYTES = 10_000_000  # Of a file that is read in order to choose the others.


class AbandonedError(Exception):
    """Nobody waits for the download any more."""


class Transfer:
    """One model's download. A thread runs it, and another reads how far it has come."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.commit = files.revision_of(name)
        self.size = 0
        self.come = 0
        self.abandoned = threading.Event()
        self.folder: Future[Path] = Future()

    def run(self) -> None:
        try:
            self.folder.set_result(self._fetch_all())
        except Exception as error:  # It is raised again in the thread that waits.
            self.folder.set_exception(error)

    def _fetch_all(self) -> Path:
        folder = self._fetch_list(files.CONFIG).parent
        from explorer.models.hub.architectures import read_config  # It imports torch.

        read_config(folder)
        self.commit = folder.name  # Every other file comes from the same version of the model.
        patience = constants.HF_HUB_DOWNLOAD_TIMEOUT
        about = HfApi().model_info(self.name, revision=self.commit, timeout=patience)
        listed = {file.rfilename for file in about.siblings or []}
        if not files.has_tokenizer(listed):
            raise InputError(files.NO_TOKENIZER)
        # The weights come after the rest, so a model that has them has everything. If they were
        # here before, the list of modules says the same of an encoder's settings.
        names = [*sorted(listed & SMALL_FILES), *self._choose_modules(listed)]
        wanted = [self._ask_about(name) for name in [*names, *self._choose_weights(listed)]]
        wanted = [file for file in wanted if not Path(file.local_path).exists()]
        self.size = _checked_size(wanted, folder)
        for file in wanted:
            self._fetch(file)
        return folder

    def _choose_weights(self, listed: set[str]) -> list[str]:
        """One copy of them: the single file if there is one, or else the shards."""
        if files.WEIGHTS in listed:
            return [files.WEIGHTS]
        shards = files.shards_in(self._fetch_list(files.INDEX)) if files.INDEX in listed else []
        if not (shards and listed.issuperset(shards)):
            raise InputError(files.NO_WEIGHTS)
        return shards

    def _choose_modules(self, listed: set[str]) -> list[str]:
        """A sentence encoder has a folder for each later step, with a name like 1_Pooling."""
        if files.MODULES not in listed:
            with suppress(errors.EntryNotFoundError, errors.HfHubHTTPError):
                hf_hub_download(self.name, files.MODULES, revision=self.commit)  # To note that.
            return []
        return [*sorted(filter(MODULE_FILE.fullmatch, listed)), files.MODULES]

    def _ask_about(self, name: str) -> DryRunFileInfo:
        return hf_hub_download(self.name, name, revision=self.commit, dry_run=True)

    def _fetch_list(self, name: str) -> Path:
        file = self._ask_about(name)
        if (file.file_size or 0) > MOST_LIST_BYTES:
            raise InputError(f"Its {name} is over the limit of {MOST_LIST_BYTES // 10**6} MB.")
        return self._fetch(file)

    def _fetch(self, file: DryRunFileInfo) -> Path:
        before, size = self.come, file.file_size or 0

        def note(count: int) -> None:
            if self.abandoned.is_set():
                raise AbandonedError  # huggingface_hub then deletes the part that has come.
            if self.size:  # A transfer that starts again waits until it has caught up.
                self.come = max(self.come, before + min(count, size))

        class Bar(tqdm):
            """With Xet a file has two of these: for what has come, and for what is written."""

            def __init__(self, *args: Any, **options: Any) -> None:
                options.pop("name", None)
                super().__init__(*args, **options | {"disable": True})

            def update(self, n: float | None = 1) -> None:
                self.n += n or 0
                note(int(self.n))

        note(0)
        path = hf_hub_download(self.name, file.filename, revision=self.commit, tqdm_class=Bar)
        note(size)
        return Path(path)


def _checked_size(wanted: list[DryRunFileInfo], folder: Path) -> int:
    if unknown := [file.filename for file in wanted if file.file_size is None]:
        raise InputError(f"The hub does not say how large its {unknown[0]} is.")
    size = sum(file.file_size or 0 for file in wanted)
    limit = os.environ.get(LIMIT) or str(USUAL_LIMIT)
    if not limit.isdecimal():
        raise InputError(f"Set {LIMIT} to a whole number of megabytes, not {limit!r}.")
    if size > int(limit) * 1e6:
        raise InputError(
            f"It takes {size / 1e6:,.0f} MB, and the limit is {int(limit):,} MB. Set {LIMIT} to "
            "allow more."
        )
    if size > (free := shutil.disk_usage(folder).free):
        raise InputError(f"It takes {size / 1e6:,.0f} MB, and the disk has {free / 1e6:,.0f} free.")
    return size


def download(name: str) -> Generator[DownloadProgress, None, Path]:
    """The thread is a daemon, so that Ctrl-C ends the program even if the line has stalled."""
    transfer = Transfer(name)
    threading.Thread(target=transfer.run, daemon=True).start()
    try:
        while not wait([transfer.folder], timeout=SECONDS_BETWEEN_REPORTS).done:
            yield DownloadProgress(transfer.come / (transfer.size or 1), transfer.size)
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
    while (
        isinstance(error, errors.LocalEntryNotFoundError | errors.DryRunError) and error.__cause__
    ):
        error = error.__cause__
    if isinstance(error, errors.GatedRepoError):
        return (
            "It is gated: accept its terms on its page at huggingface.co, sign in on this machine "
            "with hf auth login, and try again."
        )
    if isinstance(error, errors.RepositoryNotFoundError):
        return "There is no public model of that name. Check it, or sign in with hf auth login."
    if isinstance(error, errors.OfflineModeIsEnabled):
        return f"HF_HUB_OFFLINE is set, which forbids downloads. Unset it. {WITHOUT_THE_HUB}"
    if isinstance(error, errors.RemoteEntryNotFoundError):
        return "It has no config.json, so it is not a model for transformers."
    if isinstance(error, errors.HfHubHTTPError):
        return f"The hub refused it, with status {error.response.status_code}."
    # By name, since huggingface_hub 1 raises the errors of httpx, and 2 those of httpx2.
    kinds = {kind.__name__ for kind in type(error).__mro__}
    if "TimeoutException" in kinds:
        return "The download stalled: the hub stopped answering. Try again later."
    if isinstance(error, OSError) and error.errno and not isinstance(error, ConnectionError):
        return f"It could not be saved: {error.strerror}."
    if kinds & {"ConnectError", "ProxyError"}:
        return f"The hub cannot be reached. Connect this machine and try again. {WITHOUT_THE_HUB}"
    return f"The download was cut off ({type(error).__name__}). Try again: whole files are kept."
