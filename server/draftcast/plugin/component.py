"""What families and learners have in common: a name, typed options and saved state."""

from dataclasses import dataclass
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True, eq_default=False)
class Component:
    """Annotated class attributes are options, which recipes set.

    Attributes whose names end in one underscore, as in scikit-learn, are the fitted state. They are saved
    with the model, and may hold JSON values, arrays, sparse matrices and scikit-learn estimators.
    """

    name: ClassVar[str]
    version: ClassVar[str] = "1"  # change it when the same input would give other values
    trusted_types: ClassVar[tuple[str, ...]] = ()  # dotted names of other libraries' estimators in the state

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        state = {name: kind for name, kind in cls.__annotations__.items() if name.endswith("_")}
        cls.__annotations__ = {name: kind for name, kind in cls.__annotations__.items() if name not in state}
        dataclass(kw_only=True, eq=False)(cls)

    def get_state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name.endswith("_") and not name.startswith("_")}

    def set_state(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
