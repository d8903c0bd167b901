"""Whether a case meets each of some rules."""

from dataclasses import dataclass

import numpy as np

from notemart.core.settings import Name, Some
from notemart.prediction.cases import Cases
from notemart.prediction.features.base import FEATURES, Feature, FeatureContext, FeatureSettings, Input, Needs
from notemart.prediction.grids import Choice


@FEATURES.register
class RuleFlags(FeatureSettings):
    kind = "rules"
    position = 6
    shorthand = "rules"

    rules: Some[Name]

    def needs(self) -> Needs:
        return Needs(rules=self.rules)

    def features(self, choice: Choice, context: FeatureContext) -> list[Feature]:
        return [RuleFlag(rule) for rule in self.rules]

    def inputs(self, cases: Cases, train: np.ndarray) -> list[Input]:
        return [Input("rule", rule, "1 if it is met", "the share of cases that meet it") for rule in self.rules]


@dataclass
class RuleFlag(Feature):
    """A case for which the rule has no answer gets the share of the training cases that meet it."""

    kind = "rule_flag"
    share = 0.5  # until it is fitted, and in a model that was stored without one

    rule: str

    def content(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return cases.meets(self.rule)[rows]

    def fit(self, cases: Cases, rows: np.ndarray) -> None:
        flags = cases.meets(self.rule)[rows]
        if not np.isnan(flags).all():
            self.share = float(np.nanmean(flags))

    def transform(self, cases: Cases, rows: np.ndarray) -> np.ndarray:
        return np.nan_to_num(cases.meets(self.rule)[rows, None], nan=self.share)

    def column_names(self) -> list[str]:
        return [f"rule {self.rule}"]
