"""Slow work, done in other processes so that it blocks nobody. Nothing here imports Streamlit."""

from collections.abc import Callable, Generator
from typing import Any

# A task yields its progress and returns its result. It must be picklable: a module-level
# function, or a partial of one.
Task = Callable[[], Generator[Any, None, Any]]

IN_WORKER = "ATTENTION_EXPLORER_IS_WORKER"  # Set in the environment of each worker.
