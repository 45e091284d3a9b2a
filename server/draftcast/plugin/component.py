"""What families and learners have in common: a name, typed options and saved state."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from inspect import get_annotations
from typing import Any, ClassVar, dataclass_transform


@dataclass_transform(kw_only_default=True, eq_default=False)
class Component:
    """Annotated class attributes are options, which recipes set. Each needs a default.

    Attributes whose names end in one underscore, as in scikit-learn, are the fitted state. They are saved
    with the model, and may hold plain values, arrays, sparse matrices and scikit-learn estimators.
    """

    name: ClassVar[str]
    version: ClassVar[str] = "1"  # change it when the same input would give other values
    trusted_types: ClassVar[tuple[str, ...]] = ()  # dotted names of other libraries' estimators in the state

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        inherited = (item for base in cls.__mro__[1:] for item in get_annotations(base).items())
        declarations = {name for name, kind in inherited if _is_class_variable(kind)}  # even if annotated afresh
        cls.__annotations__ = {
            name: kind
            for name, kind in get_annotations(cls).items()
            if name not in declarations and not name.startswith("_") and not name.endswith("_")
        }
        for name, kind in cls.__annotations__.items():
            default = vars(cls).get(name)
            if isinstance(default, list | dict | set) and not _is_class_variable(kind):
                setattr(cls, name, field(default_factory=partial(deepcopy, default)))
        dataclass(kw_only=True, eq=False)(cls)

    def get_state(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name.endswith("_") and not name.startswith("_")}

    def set_state(self, state: dict[str, Any]) -> None:
        vars(self).update(state)


def _is_class_variable(annotation: object) -> bool:
    return "ClassVar" in str(annotation)  # it may be a string
