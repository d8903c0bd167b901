"""The privacy floor, and the wording for what is withheld."""

FEWEST_PATIENTS = 11  # a rarer term could identify someone


LEFT_OUT = "Its message is left out, because it may quote the data."

# Why a mart that keeps to the floor holds a null.
IS_SMALL = f"fewer than {FEWEST_PATIENTS}"
HIDES_SMALL = f"hidden, so that no count under {FEWEST_PATIENTS} can be worked out"

# Two levels that the baseline table adds to an attribute's own.
OTHER_LEVELS = "(other)"
NO_VALUE = "(missing)"
