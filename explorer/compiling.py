"""Letting numba compile where it cannot keep the result, or cannot read what it kept."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec


def make_cache_optional() -> None:
    """Call it before importing code that is marked `cache=True`, as our kernel and UMAP are.

    numba refuses such code if it can write neither beside it nor in the home folder, as in a
    read-only container, and it has no setting for that. Each process then compiles for itself.
    """
    if not find_spec("numba"):  # As in a browser, whose UMAP is not compiled.
        return
    from numba.core.caching import FunctionCache, NullCache

    class CacheThatSurvivesUpgrades(FunctionCache):
        """numba unpickles its index before it asks whether the source has changed since."""

        def load_overload(self, sig: object, target_context: object) -> object:
            try:
                return super().load_overload(sig, target_context)
            except (AttributeError, ImportError):  # It names a class that we have renamed.
                self.flush()
                return None

    def cache_if_possible(function: Callable[..., object]) -> FunctionCache | NullCache:
        try:
            return CacheThatSurvivesUpgrades(function)
        except RuntimeError:
            return NullCache()

    for module in ("numba.core.dispatcher", "numba.np.ufunc.ufuncbuilder"):
        vars(import_module(module))["FunctionCache"] = cache_if_possible
