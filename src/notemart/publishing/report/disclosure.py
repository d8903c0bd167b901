"""Counts as the report shows them."""

from notemart.clustering.profiles import FEWEST_PATIENTS

SMALLEST = FEWEST_PATIENTS


def shown(count: int) -> str:
    """Small counts are hidden. The rest are rounded to 5, or a total would give a hidden one away."""
    if 0 < count < SMALLEST:
        return f"<{SMALLEST}"
    return f"{5 * round(count / 5):,}"
