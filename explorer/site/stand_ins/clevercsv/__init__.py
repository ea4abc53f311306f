"""Stands in for the two compiled modules of CleverCSV in a browser, and offers only `Detector`.

The rest is the real package's own Python, which must come later on `sys.path`.
"""

from pkgutil import extend_path

__path__ = extend_path(__path__, __name__)

from .cparser_util import field_size_limit  # type: ignore
from .detect import Detector  # type: ignore

__all__ = ["Detector", "field_size_limit"]
