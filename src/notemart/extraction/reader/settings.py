"""How a reader is trained."""

from typing import Annotated

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from notemart.core.settings import Settings


class ReaderSettings(Settings):
    shorthand = "model"

    model: str = "sentence-transformers/all-MiniLM-L6-v2"
    revision: str | None = None
    layer_share: Annotated[float, Field(gt=0, le=1)] = 0.67  # of the encoder's layers, from the lowest up
    reports: PositiveInt | None = None  # that the teacher composes; by default, more where there is a bank of phrasings
    llm_reports: PositiveInt = 300  # that a teacher's language model writes
    passes: NonNegativeInt = 8  # over the user's own reports; with 0, they only score it
    folds: Annotated[int, Field(ge=2)] = 5  # in which those are scored
    rate: PositiveFloat = 2e-4
    batch: PositiveInt = 4  # many small steps teach it more than a few large ones
