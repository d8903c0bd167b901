"""The parts of a fitted model. Cache keys and stored files name a part by its kind and version, never by its class."""

import pkgutil
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from notemart.core.runtime import heavy_import

_classes: dict[str, type["Part"]] = {}


def added_setting(default: Any) -> Any:
    """A setting that a part gained after a release. At its default it is in no cache key, so old entries are found."""
    return field(default=default, metadata={"is_added": True})


@dataclass(eq=False)
class Part:
    """Its dataclass fields are its settings. Whatever else `fit` sets on it is its state.

    Both hold only plain values, arrays, scikit-learn or XGBoost estimators, and other parts.
    """

    kind: ClassVar[str]
    # Raise a kind's version when its scores or its state change, and migrate what the last version stored.
    version: ClassVar[int] = 1
    # Whether it holds rare words or whole rows, which must not go to another site.
    remembers_training_data: ClassVar[bool] = False

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls) and _classes.setdefault(cls.kind, cls) is not cls:
            raise TypeError(f"Two parts are of the kind '{cls.kind}'.")

    def get_settings(self) -> dict[str, Any]:
        return {
            setting.name: getattr(self, setting.name)
            for setting in fields(self)
            if not (setting.metadata.get("is_added") and getattr(self, setting.name) == setting.default)
        }

    def get_state(self) -> dict[str, Any]:
        settings = {setting.name for setting in fields(self)}
        return {name: value for name, value in vars(self).items() if name not in settings and name[0] != "_"}


@cache
def classes_by_kind() -> dict[str, type[Part]]:
    """Every part in this package. Each is known once its module has been imported."""
    for module in pkgutil.walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        heavy_import(module.name)
    return _classes


def described(value: Any) -> Any:
    """Parts as their kinds, versions and settings, for a cache key. Fitting does not change it."""
    if isinstance(value, Part):
        settings = {name: described(setting) for name, setting in value.get_settings().items()}
        return {"kind": value.kind, "version": value.version, "settings": settings}
    if isinstance(value, list):
        return [described(member) for member in value]
    return value


def parts_of(value: Any) -> Iterator[Part]:
    """A predictor, and every predictor, feature, estimator and vector source within it."""
    if isinstance(value, Part):
        yield value
        yield from parts_of(list(value.get_settings().values()))
    elif isinstance(value, list):
        for member in value:
            yield from parts_of(member)
