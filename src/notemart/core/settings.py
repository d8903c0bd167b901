"""What every section of a study file has in common."""

import re
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, model_validator
from pydantic_core import PydanticCustomError

from notemart.core.errors import nearest

T = TypeVar("T")


def flattened(value: Any) -> list[Any]:
    """One value stands for a list of one, and nested lists let a YAML alias be extended."""
    return [leaf for item in value for leaf in flattened(item)] if isinstance(value, list) else [value]


def named_after_themselves(value: Any) -> Any:
    """A name on its own, or in a list, stands for `name: name`."""
    if not isinstance(value, str | list):
        return value
    return {
        key: own for item in flattened(value) for key, own in (item if isinstance(item, dict) else {item: item}).items()
    }


def none_as_null(value: Any) -> Any:
    return None if value == "none" else value


Many = Annotated[list[T], BeforeValidator(flattened)]
Some = Annotated[list[T], BeforeValidator(flattened), Field(min_length=1)]
Name = Annotated[str, StringConstraints(pattern=r"^[a-z][a-z0-9_]*$")]
Word = Annotated[str, StringConstraints(to_lower=True, strip_whitespace=True)]
CodeSystem = Annotated[str, AfterValidator(lambda name: re.sub(r"[\s._-]", "", name.lower()))]
Purpose = Literal["prediction", "phenotype"]
# A prediction's exclusion reads codes in a third way: up to index_at, and the case's own undated ones.
# Its `outcome`, where terms define it, reads only the text that follows index_at.
RulePurpose = Literal[Purpose, "exclusion", "outcome"]
Share = Annotated[float, Field(ge=0, le=1)]


def fault(message: str, *path: str | int) -> PydanticCustomError:
    """An error at a key below the section being validated, so that its line can be found."""
    return PydanticCustomError("study", "{message}", {"message": message, "path": list(path)})


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_inf_nan="strings")

    # The key that a bare value fills: `learner: xgboost` is `learner: {name: xgboost}`.
    shorthand: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, given: Any) -> Any:
        if given is None:
            return {}
        if isinstance(given, str | list) and cls.shorthand:
            return {cls.shorthand: given}
        if isinstance(given, dict):
            known = [field.alias or name for name, field in cls.model_fields.items()]
            for key in given:
                if key not in known:
                    raise fault(f"unknown key '{key}'. {nearest(key, known)}", key)
        return given

    def require_one_of(self, *keys: str) -> None:
        if sum(bool(getattr(self, key)) for key in keys) != 1:
            raise fault(f"give exactly one of: {', '.join(key.rstrip('_') for key in keys)}.")


class Described(Settings):
    """A part of a study that the report presents in the study's own words."""

    # Unless they are stated they are in no cache key, so that entries from before they existed are found.
    title: str = Field(default="", exclude_if=lambda words: not words)
    description: str = Field(default="", exclude_if=lambda words: not words)
