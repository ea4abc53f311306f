"""Naming an array's kind and axes in a type: `Float[np.ndarray, "query key"]`.

The notation is jaxtyping's, and nothing checks it. A name after `*` stands for any number of axes.
That package itself takes half a second to import in a browser.
"""

from typing import Annotated as Bool
from typing import Annotated as Float
from typing import Annotated as Int

__all__ = ["Bool", "Float", "Int"]
