"""What a unit is made of, and how large one is in another. pint knows the sizes."""

from functools import cache, lru_cache
from typing import Any, NamedTuple

from notemart.core.runtime import heavy_import

DURATIONS = ("second", "minute", "hour", "day", "week", "month", "year")
OWN = "?"  # starts the name of a unit that pint must not look up, such as "copies"


class Term(NamedTuple):
    name: str  # pint's
    exponent: int = 1

    @property
    def is_unknown(self) -> bool:
        return self.name.startswith(OWN)


COUNT = Term(f"{OWN}count")  # of cells or beats. To pint it would be a plain number, and so convert to a percentage


class Measure(NamedTuple):
    """Units convert term by term, so that mmol/mol is not taken for a percentage."""

    scale: float
    numerator: Term
    per: tuple[Term, ...] = ()

    @property
    def is_a_length(self) -> bool:
        return self.numerator.name.endswith("meter") and self.numerator.exponent == 1 and not self.per

    @property
    def is_a_duration(self) -> bool:
        return self.numerator.name in DURATIONS and not self.per

    @property
    def is_of_time(self) -> bool:
        return self.is_a_duration or (self.numerator.name == "millisecond" and not self.per)

    @property
    def is_molar(self) -> bool:
        return self.numerator.name.endswith("mole")

    @property
    def is_per_volume(self) -> bool:
        return any(term.name.endswith("liter") or term.exponent == 3 for term in self.per[:1])

    @property
    def is_of_unknown_things(self) -> bool:
        """As "copies/mL" is."""
        return bool(self.per) and self.numerator.is_unknown and self.numerator != COUNT

    def times(self, factor: float) -> "Measure":
        return self._replace(scale=self.scale * factor)

    def over(self, below: "Measure") -> "Measure":
        return Measure(self.scale / below.scale, self.numerator, (*self.per, below.numerator, *below.per))

    def raised(self, exponent: int) -> "Measure":
        return self._replace(numerator=self.numerator._replace(exponent=self.numerator.exponent * exponent))


class Substance(NamedTuple):
    molar_mass: float | None = None  # in g/mol
    valence: int = 1


class Conversion(NamedTuple):
    factor: float
    offset: float = 0  # between scales of temperature

    def of(self, value: float) -> float:
        return round(value * self.factor + self.offset, 6)


SAME = Conversion(1)


def own_term(word: str) -> Term:
    return Term(OWN + word.lower().removesuffix("s"))


@lru_cache(10_000)
def conversion(written: Measure, wanted: Measure, substance: Substance) -> Conversion | None:
    """None if the units measure different things."""
    if len(written.per) != len(wanted.per):
        return None
    numerator = _between_terms(written.numerator, wanted.numerator, substance)
    if numerator is None:
        return None
    factor = numerator.factor * written.scale / wanted.scale
    for terms in zip(written.per, wanted.per, strict=True):
        if (denominator := _between_terms(*terms, Substance())) is None:
            return None
        factor /= denominator.factor
    return Conversion(factor, numerator.offset)


def _between_terms(written: Term, wanted: Term, substance: Substance) -> Conversion | None:
    if written == wanted:
        return SAME
    if written.is_unknown or wanted.is_unknown:
        return None
    registry = _registry()
    if written.name not in registry or wanted.name not in registry:
        return None
    source, target = (registry.Unit(term.name) ** term.exponent for term in (written, wanted))
    if source.dimensionality == target.dimensionality:
        zero, one = (registry.Quantity(float(value), source).m_as(target) for value in (0, 1))
        return Conversion(one - zero, zero)
    source_moles, target_moles = (_in_moles(unit, substance) for unit in (source, target))
    return Conversion(source_moles / target_moles) if source_moles and target_moles else None


def _in_moles(unit: Any, substance: Substance) -> float | None:
    """How many moles of the substance are in one unit of mass, amount or charge."""
    for name, in_a_mole in {"mole": 1, "equivalent": substance.valence, "gram": substance.molar_mass}.items():
        if in_a_mole and unit.is_compatible_with(name):
            return (1.0 * unit).m_as(name) / in_a_mole
    return None


@cache
def _registry() -> Any:
    """Made only when two units differ, since it takes half a second."""
    registry = heavy_import("pint").UnitRegistry()
    registry.define("equivalent = [equivalents]")
    registry.define("international_unit = [enzyme_activity]")
    return registry
