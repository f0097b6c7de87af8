"""A number as people type it."""

import re
import unicodedata

_DECIMAL = r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][+-]?\d{1,3})?"
_NUMBER = re.compile(rf"({_DECIMAL})\s*(?:/\s*({_DECIMAL})|(%))?")
_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)")
_PLAIN = re.compile(r"-?[0-9]{1,30}(?:\.[0-9]*)?")
_LARGEST = 1e100


def read_weight(typed: str) -> float | None:
    """A number from -50 to 50, or minus infinity, which forbids."""
    if typed.strip().replace("−", "-").lower() in ("-inf", "-∞"):
        return -float("inf")
    value = read_number(typed)
    return value if value is not None and abs(value) <= 50 else None


def read_number(typed: str) -> float | None:
    """0.25, .25, 0,25, 1/4, 25% or 2.5e-1. None for anything else, and for the unclear 1,250."""
    if _PLAIN.fullmatch(typed):  # nearly every cell of a table
        return float(typed)
    text = unicodedata.normalize("NFKC", typed).replace("−", "-").strip()
    match = _NUMBER.fullmatch(text)
    if not match or _THOUSANDS.search(text):
        return None
    above, below = (float((part or "1").replace(",", ".")) for part in match.group(1, 2))
    if below == 0:
        return None
    value = above / below / (100 if match[3] else 1)
    return value if abs(value) < _LARGEST else None
