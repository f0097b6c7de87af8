"""Redo, from the digits on screen, the sums that a scene shows, as a student would."""

import ast
import math
import operator
import re
from decimal import Decimal
from itertools import pairwise

from seqviz.scenes.scene import Table, Term

_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-")
_NUMBER = re.compile(r"(-?\d+\.?\d*)(?:×10(-?\d+))?(%?)")
_UNDERFLOW = Decimal("1e-320")  # EM keeps its counts as plain floats
_REWRITES = [
    (r"&|\{\}|\\,|\\displaystyle|\\quad|\\left|\\right", ""),
    (r"\\d?frac\{([^{}]*)\}\{([^{}]*)\}", r"((\1)/(\2))"),
    (r"\\times", "*"),
    (r"\\div", "/"),
    (r"\\ln\s*(n\d+)", r"ln(\1)"),
    (r"e\^\{([^{}]*)\}", r"exp(\1)"),
    (r"\^\{([^{}]*)\}", r"**(\1)"),
    (r"\\operatorname\{LSE\}", "lse"),
    (r"\\(ln|exp)", r"\1"),
]
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_FUNCTIONS = {"ln": Decimal.ln, "exp": Decimal.exp, "lse": lambda *v: sum(map(Decimal.exp, v)).ln()}


def _reading(text):
    """A printed number, and half a unit in its last place."""
    text = text.translate(_SUPERSCRIPTS).replace(",", "")
    if text == "-∞":
        return Decimal("-inf"), 0
    if not (match := _NUMBER.fullmatch(text)):
        return None
    value = Decimal(f"{match[1]}e{int(match[2] or 0) - 2 * bool(match[3])}")
    half = Decimal(5).scaleb(value.as_tuple().exponent - 1)
    # Trailing zeros are not printed, so 0.5 or 3 is good to at least three digits.
    # A percentage has a fixed number of places.
    rounded = "." in match[1] and (match[1].endswith("0") or len(match[1].lstrip("-0.")) > 1)
    return value, half if rounded or match[2] or match[3] else min(half, abs(value) / 200)


def _value(node, numbers):
    match node:
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left, numbers), _value(right, numbers))
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, numbers)
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_value(argument, numbers) for argument in arguments))
        case ast.Constant(constant):
            return Decimal(str(constant))
        case ast.Name(name):
            return numbers[name]
    raise KeyError(node)


def _sides(latex, texts):
    """Each side that is all numbers: its value, and how far rounding may move it."""
    slots = iter(range(len(texts)))
    source = re.sub("#", lambda _: f" n{next(slots)} ", latex)
    source = re.sub(r"^\s*n\d+\s*&(?!\s*\{\})", "", source)  # a row's heading
    for pattern, replacement in _REWRITES:
        source = re.sub(pattern, replacement, source)
    readings = {f"n{n}": found for n, text in enumerate(texts) if (found := _reading(text))}
    numbers = {name: value for name, (value, _) in readings.items()}
    for side in source.split("="):
        try:
            tree = ast.parse(side.strip(), mode="eval").body
            value = _value(tree, numbers)
        except (SyntaxError, KeyError):
            continue
        nudged = (
            _value(tree, numbers | {name: number + half})
            for name, (number, half) in readings.items()
            if re.search(rf"\b{name}\b", side)
        )
        yield value, sum(abs(moved - value) for moved in nudged) if value.is_finite() else 0


class Replay:
    """A scene's marks, step by step, as the player would have them."""

    def __init__(self, scene):
        self.scene, self.texts, self.known, self.checked = scene, {}, set(), 0
        for panel in scene.panels.values():
            if isinstance(panel, Table):
                self.known |= {s.mark for row in panel.rows for s in row if isinstance(s, Term)}
            else:
                for trace in panel.figure["data"]:
                    self.known |= {*trace.get("ids", ()), trace.get("meta", {}).get("mark")}

    def check(self):
        """Check every note when its value is computed. Returns how many equations were redone."""
        notes = {}
        for step in [None, *self.scene.steps]:
            due = []
            for change in step.changes if step else self.scene.marks:
                for values in change.text, change.level, change.note, change.ends:
                    assert values is None or len(values) == len(change.marks)
                assert all(math.isfinite(level) for level in change.level or ())
                self.known.update(change.marks)
                self.texts.update(zip(change.marks, change.text or (), strict=False))
                notes.update(zip(change.marks, change.note or (), strict=False))
                due += change.marks if change.text else ()
            for note in [*(notes[m] for m in due if m in notes), *([step.note] if step else [])]:
                self._check_note(note)
        return self.checked

    def _check_note(self, note):
        assert note.caption and not re.search(r"\{\w+\}|\bnan\b", note.caption)
        for line in note.lines:
            texts = [self._text(slot) for slot in line.slots]
            assert line.latex.count("#") == len(texts), line
            assert not any(re.search(r"\b(nan|inf)\b", text) for text in texts), line
            sides = list(_sides(line.latex, texts))
            for (a, slack_a), (b, slack_b) in pairwise(sides):
                slack = (slack_a + slack_b) * Decimal("1.5") + Decimal("1e-12") * min(abs(a), 1)
                assert a == b or abs(a - b) <= slack + _UNDERFLOW, (line.latex, texts)
                self.checked += 1

    def _text(self, slot):
        if isinstance(slot, str):
            return slot
        assert slot.mark is None or slot.mark in self.known, slot
        return self.texts[slot.mark] if slot.text is None else slot.text
