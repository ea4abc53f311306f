"""Loading a network so that no tensor is made up or dropped unnoticed.

transformers fills a missing tensor with random numbers, and skips one that it has no place for.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers

from explorer.errors import InputError
from explorer.models.hub import files
from explorer.models.hub.architectures import Network

SAFELY = {"use_safetensors": True, "dtype": torch.float32}
# What may lie unused without changing a result: masks and counters that older versions saved, and
# the parts with which BERT judges a whole text.
HARMLESS = (
    r"(^|\.)(pooler|seq_relationship)\."
    r"|\.(masked_bias|attn\.bias|attention\.bias|position_ids|token_type_ids|inv_freq|version)$"
)


@dataclass(frozen=True)
class Loaded:
    """A network, and the names of the tensors in which it differs from its files."""

    network: Network
    missing: list[str]
    unused: list[str]

    def is_in_body(self, name: str) -> bool:
        """The body makes the vectors. Whatever else there is reads them, and is called a head."""
        parts = dict(self.network.base_model.named_children())
        return name.partition(".")[0] in (self.network.base_model_prefix, *parts)

    def require_body(self, *, but_for: tuple[str, ...] = ()) -> None:
        """`but_for` are the parts that will not be run."""
        missing, unused = (
            [name for name in names if self.is_in_body(name) and not name.startswith(but_for)]
            for names in (self.missing, self.unused)
        )
        if missing:
            raise InputError(
                f"Its files lack {len(missing)} of its tensors, such as {missing[0]}, so its "
                "results would be random. Download or copy it again."
            )
        if unused:
            raise InputError(
                f"Its config.json has no place for {len(unused)} of its tensors, such as "
                f"{unused[0]}, so its results would not be those of the model that was trained."
            )


def load_network(kind: Network, folder: Path, **options: Any) -> Loaded:
    network, report = kind.from_pretrained(
        folder,
        local_files_only=True,
        trust_remote_code=False,
        output_loading_info=True,
        **SAFELY,
        **options,
    )
    unused = [name for name in report["unexpected_keys"] if not re.search(HARMLESS, name)]
    return Loaded(network.eval(), sorted(report["missing_keys"]), sorted(unused))


@contextmanager
def opening(folder: Path, failure: str) -> Iterator[None]:
    """Whatever goes wrong inside becomes a refusal that begins with `failure`."""
    transformers.logging.set_verbosity_error()  # What it would warn of is checked here.
    transformers.logging.disable_progress_bar()
    try:
        if (folder / files.CONFIG).exists() and (missing := files.what_is_missing(folder)):
            raise InputError(missing)
        if (folder / "adapter_config.json").exists():
            raise InputError("It has an adapter, which would go unused. Merge that in first.")
        yield
    except InputError as error:
        raise InputError(f"{failure}. {error}") from error
    except Exception as error:  # tokenizers and safetensors raise no narrower type.
        reason = str(error).replace(str(folder), folder.name)
        raise InputError(f"{failure}, and may be damaged: {reason}") from error
