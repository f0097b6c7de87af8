"""Numbers as a textbook prints them. Only an impossible event prints as 0."""

import math
import re
from decimal import Context, Decimal

from seqviz.core.arrays import Floats

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SMALLEST_DECIMAL, _LARGEST_DECIMAL = math.log(1e-4), math.log(1e6)
_HALVES_UP = 1 + 1e-14  # Python would round a half to the even digit


class Numeral(str):
    """Rounded for the screen. It remembers its value, for the tables that readers take away."""

    __slots__ = ("is_log", "value")
    value: float
    is_log: bool

    @property
    def exact(self) -> Decimal:
        if self.is_log and not -700 < self.value < 700:
            return Context(15).exp(Decimal(self.value))
        value = math.exp(self.value) if self.is_log else self.value
        return Decimal(value if isinstance(value, int) else repr(float(value)))


def _numeral(text: str, value: float, is_log: bool = False) -> str:
    numeral = Numeral(text)
    numeral.value, numeral.is_log = value, is_log
    return numeral


def from_log(log_value: float, digits: int = 4) -> str:
    """exp(log_value), even where that is too small for a float."""
    return _numeral(_from_log(log_value, digits), log_value, is_log=True)


def from_logs(log_values: Floats, digits: int = 4) -> list[str]:
    """The same for a whole table, row after row."""
    return [from_log(value, digits) for value in log_values.ravel().tolist()]


def _from_log(log_value: float, digits: int) -> str:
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
    if 1e-4 <= value < 1e5:  # the usual case needs no logarithm
        return _numeral(_decimal(value, digits), value)
    return _numeral(_from_log(math.log(value), digits) if value > 0 else "0", value)


def fixed(value: float, places: int = 3) -> str:
    """A logarithm or a weight, with a true minus sign."""
    if value == -math.inf:
        return _numeral("−∞", value)
    if abs(value) < 1e-12:  # log 1, but for rounding
        return _numeral("0", value)
    small = abs(value) < 10 ** (1 - places)
    size = number(abs(value), max(2, places - 1)) if small else f"{abs(value):.{places}f}"
    return _numeral("−" + size if value < 0 else size, value)


def short(weight: float) -> str:
    """A weight with no trailing zeros."""
    return _numeral(re.sub(r"\.?0+$", "", fixed(weight)) or "0", weight)


def whole(count: int) -> str:
    """A count of any size."""
    return _numeral(f"{count:,}" if count < 10**9 else _from_log(math.log(count), 4), int(count))


def subscript(index: int | str) -> str:
    return str(index).translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))


def percent(share: float) -> str:
    return _numeral(f"{100 * share * _HALVES_UP:.1f}%", share)


def _decimal(value: float, digits: int) -> str:
    if value >= 10 ** (digits - 1):
        return f"{value:.0f}"
    # Twelve digits first, so that exp(log(x)) rounds as x does.
    clean = float(f"{value:.12g}")
    text = f"{clean * _HALVES_UP:.{digits}g}"
    return f"{1:.{digits - 1}f}" if text == "1" and clean != 1 else text
