"""Types for options whose values have bounds, which the host checks when it reads a recipe."""

from typing import Annotated

from annotated_types import Ge, Gt, Le

Positive = Annotated[int, Gt(0)]
Amount = Annotated[float, Gt(0)]
NonNegative = Annotated[float, Ge(0)]
Fraction = Annotated[float, Gt(0), Le(1)]
