"""The fewest cases from which to develop a regression model, by the criteria of Riley et al. (Stat Med 2019)."""

import math
from bisect import bisect_left

SHRINKAGE = 0.9  # that the coefficients may need, at worst
OPTIMISM = 0.05  # of the apparent R², at most
RISK_MARGIN = 0.05  # of the overall risk's 95% interval
CASES_FOR_A_RESIDUAL_SD = 234  # beyond the number of parameters, to have it within 10%
MOST_CASES = 10**12


def highest_r2(prevalence: float) -> float:
    """The Cox-Snell R² of a perfect model. Nagelkerke's R² is a share of this."""
    log_likelihood = prevalence * math.log(prevalence) + (1 - prevalence) * math.log(1 - prevalence)
    return 1 - math.exp(2 * log_likelihood)


def binary_criteria(parameters: int, prevalence: float, r2: float) -> tuple[int, int, int]:
    """The cases for little shrinkage, for little optimism, and for a precise overall risk. `r2` is Cox and Snell's."""

    def cases_for(shrinkage: float) -> int:
        return math.ceil(parameters / ((shrinkage - 1) * math.log(1 - r2 / shrinkage)))

    for_the_risk = math.ceil((1.96 / RISK_MARGIN) ** 2 * prevalence * (1 - prevalence))
    return cases_for(SHRINKAGE), cases_for(r2 / (r2 + OPTIMISM * highest_r2(prevalence))), for_the_risk


def continuous_criteria(parameters: int, r2: float) -> tuple[int, int, int]:
    """The cases for little shrinkage, for little optimism, and for a precise residual standard deviation."""

    def shrinks_little(cases: int) -> bool:
        apparent_r2 = (r2 * (cases - parameters - 1) + parameters) / (cases - 1)
        return 1 + (parameters - 2) / (cases * math.log(1 - apparent_r2)) >= SHRINKAGE

    # The formula has no meaning until there are some more cases than parameters.
    for_shrinkage = bisect_left(range(MOST_CASES), True, lo=2 * parameters + 2, key=shrinks_little)
    for_optimism = math.ceil(round(1 + parameters * (1 - r2) / OPTIMISM, 6))
    return for_shrinkage, for_optimism, CASES_FOR_A_RESIDUAL_SD + parameters
