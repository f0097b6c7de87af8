"""Numbers as a textbook prints them. Only an impossible event prints as 0."""

import math
import re

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SMALLEST_DECIMAL, _LARGEST_DECIMAL = math.log(1e-4), math.log(1e6)


def from_log(log_value: float, digits: int = 4) -> str:
    """exp(log_value), even where that is too small for a float."""
    if log_value == -math.inf:
        return "0"
    if _SMALLEST_DECIMAL - 1e-9 <= log_value < _LARGEST_DECIMAL:
        return _decimal(math.exp(log_value), digits)
    exponent, fraction = divmod(log_value / math.log(10), 1)
    mantissa = round(10**fraction, max(0, digits - 2))
    if mantissa == 10:
        mantissa, exponent = 1, exponent + 1
    return f"{mantissa:g}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def number(value: float, digits: int = 4) -> str:
    """A probability or a count."""
    return from_log(math.log(value), digits) if value > 0 else "0"


def fixed(value: float, places: int = 3) -> str:
    """A logarithm or a weight, with a true minus sign."""
    if value == -math.inf:
        return "−∞"
    if abs(value) < 1e-12:  # log 1, but for rounding
        return "0"
    small = abs(value) < 10 ** (1 - places)
    size = number(abs(value), max(2, places - 1)) if small else f"{abs(value):.{places}f}"
    return "−" + size if value < 0 else size


def short(weight: float) -> str:
    """A weight with no trailing zeros."""
    return re.sub(r"\.?0+$", "", fixed(weight)) or "0"


def whole(count: int) -> str:
    """A count of any size."""
    return f"{count:,}" if count < 10**9 else from_log(math.log(count))


def subscript(index: int | str) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def _decimal(value: float, digits: int) -> str:
    if value >= 10 ** (digits - 1):
        return f"{value:.0f}"
    # Twelve digits first, so that exp(log(x)) rounds as x does; the nudge rounds halves up.
    clean = float(f"{value:.12g}")
    text = f"{clean * (1 + 1e-14):.{digits}g}"
    return f"{1:.{digits - 1}f}" if text == "1" and clean != 1 else text
