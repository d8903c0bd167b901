"""Which notes are reports, and the extractors that read them."""

from typing import Any, Self

from pydantic import create_model, model_validator

from notemart.core.settings import Many, Name, Settings, Word, fault
from notemart.extraction.method import METHODS, ExtractionMethod
from notemart.extraction.report_types import ReportType

DEFAULT_KIND = "rules"

_METHODS_IN_ORDER = sorted(METHODS.values(), key=lambda method: method.order)
_CHOOSING_KEYS = [method.kind for method in _METHODS_IN_ORDER if method.kind != DEFAULT_KIND]


class Reports(Settings):
    type: ReportType
    note_types: Many[Word] = []
    prefer: Many[Name] = []  # the order of methods in the wide marts; a merged one follows, then the rest as listed


def _keys_of_every_method() -> type[Settings]:
    """The registered methods' settings in one schema, in which the keys that choose a method are optional."""
    fields: dict[str, Any] = {}
    for method in _METHODS_IN_ORDER:
        for key, field in method.model_fields.items():
            fields[key] = (field.rebuild_annotation() | None, None) if key == method.kind else (field.annotation, field)
    return create_model("MethodKeys", __base__=Settings, **fields)


class Extractor(_keys_of_every_method()):  # type: ignore[misc]
    """An entry under `extractors`. It is the rules, unless it has the key of another method."""

    enabled: bool = True

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if len(self._chosen_kinds()) > 1:
            raise fault(f"give at most one of: {', '.join(_CHOOSING_KEYS)}.")
        _ = self.method  # so that the method's own checks run when the study is loaded
        return self

    @property
    def method(self) -> ExtractionMethod:
        method = METHODS[next(iter(self._chosen_kinds()), DEFAULT_KIND)]
        return method(**{key: getattr(self, key) for key in method.model_fields})

    def methods(self, name: str) -> dict[str, int | None]:
        """Its names in the marts, each with its training size."""
        return self.method.names_in_marts(name)

    def _chosen_kinds(self) -> list[str]:
        return [key for key in _CHOOSING_KEYS if getattr(self, key)]
