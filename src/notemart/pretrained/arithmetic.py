"""The kinds of number in which a model can read text."""

from typing import Literal

from numpy._core._multiarray_umath import __cpu_features__

Arithmetic = Literal["float32", "bfloat16", "int8"]


def default_arithmetic() -> Arithmetic:
    """The fastest that stays close to float32. It follows from the CPU's features, which NumPy knows without torch."""
    return "bfloat16" if __cpu_features__.get("AVX512BF16") else "float32"
