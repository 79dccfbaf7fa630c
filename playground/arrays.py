"""Names for the kinds of array that the package passes around."""

from typing import Any

from numpy.typing import NDArray

# The names tell a reader what is inside; NumPy's own dtype inference is too loose to check them.
Floats = NDArray[Any]
Ints = NDArray[Any]
Mask = NDArray[Any]
Array = NDArray[Any]
