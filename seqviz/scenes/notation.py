"""Writing one formula for both scales: plain probabilities, or their logarithms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from seqviz.scenes import numerals
from seqviz.scenes.scene import Line, Slot

# macro: (with plain probabilities, with logs)
_MACROS = {
    "val": ("", r"\ln\,"),
    "mul": (r"\times ", "+"),
    "over": (r"\div ", "-"),
    "Sum": (r"\sum", r"\operatorname{LSE}"),
    "Prod": (r"\prod", r"\sum"),
}


@dataclass(frozen=True)
class Scale:
    logs: bool = False
    symbols: tuple[tuple[str, str], ...] = ()  # further macros: one model's own notation

    def show(self, log_value: float, digits: int = 4) -> str:
        if self.logs:
            return numerals.fixed(log_value, 2 if log_value <= -100 else 3)
        return numerals.from_log(log_value, digits)

    def line(self, latex: str, *slots: Slot, style: str = "") -> Line:
        r"""A Line in which \val, \mul, \over, \Sum and \Prod take this scale's meaning."""
        return Line(_expand(latex, self), slots, style)


def operand(value: float) -> str:
    """The slot for a number that follows an operator."""
    return "(#)" if value < 0 else "#"


def sum_line(terms: Sequence[Slot], result: Slot, left: str = "", signed: bool = False) -> Line:
    """left = a + b + ... = result. Terms that may be negative are `signed`, and get brackets."""
    latex = " & {}+ ".join(["(#)" if signed else "#"] * len(terms)) or "0"
    return Line(f"{left} = " * bool(left) + latex + " & {}= #", [*terms, result])


def product_line(terms: Sequence[Slot], result: Slot) -> Line:
    return Line(r" & {}\times ".join("#" * len(terms)) + " & {}= #", [*terms, result])


@lru_cache(maxsize=1024)
def _expand(latex: str, scale: Scale) -> str:
    logs = scale.logs
    for macro, meaning in scale.symbols:
        latex = re.sub(rf"\\{macro}(?![A-Za-z])", " " + meaning.replace("\\", r"\\"), latex)
    if logs:  # logs are negative, and "+ −2" reads badly
        latex = re.sub(r"(\\mul|\\over) #", r"\1 (#)", latex)
    return re.sub(rf"\\({'|'.join(_MACROS)})(?![A-Za-z])", lambda m: _MACROS[m[1]][logs], latex)
