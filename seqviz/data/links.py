"""A scene and its inputs as an address, and back. docs/data.md gives the format."""

import base64
import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Self
from urllib.parse import parse_qsl, urlencode, urlsplit

from pydantic import AfterValidator, Field, TypeAdapter
from pydantic_core import to_json

from seqviz.data import feature_draft, hmm_draft
from seqviz.data.feature_draft import FeatureDraft
from seqviz.data.hmm_draft import Cells, Draft
from seqviz.data.intake import Choices
from seqviz.data.network_draft import NetworkDraft
from seqviz.errors import InputError

VERSION = 1
LONGEST_STATE = 6000  # characters: proxies commonly refuse an address of 8,000
PLAIN = ("example", "model", "data")  # readable parameters, which a page looks up by itself

_MOST_STATE_BYTES = 100_000  # unpacked
_NOT_CHOICES = re.compile(r"(own|good|page|typed|visit)(\..*)?|lang|.*\.scene", re.DOTALL)


@dataclass(frozen=True)
class Link:
    """`choices` are what the reader has set in the scene, by their names in `ui/state.py`."""

    page: str
    scene: str = ""
    language: str = ""
    step: int = 0  # from 0, though the address counts from 1
    choices: Mapping[str, object] = field(default_factory=dict)
    plain: Mapping[str, str] = field(default_factory=dict)
    mark: str = ""  # a number whose explanation is held open

    def query(self) -> dict[str, str]:
        """Without the choices."""
        known = {"lang": self.language, "scene": self.scene, **self.plain}
        return {name: value for name, value in known.items() if value}

    def address(self) -> str:
        """Relative to the app. Refuses choices that are too large."""
        query = self.query() | ({"step": str(self.step + 1)} if self.step else {})
        query |= {"mark": self.mark} if self.mark else {}
        query |= {"v": str(VERSION)} | ({"state": _pack(self.choices)} if self.choices else {})
        return f"{self.page}?{urlencode(query)}"

    @classmethod
    def parse(cls, address: str) -> Self:
        """Of a whole URL, only the last part of the path counts: the app may have moved."""
        try:
            parts = urlsplit(address)
        except ValueError:
            raise InputError("damaged_link") from None
        return cls.of(parts.path.rpartition("/")[2], dict(parse_qsl(parts.query)))

    @classmethod
    def of(cls, page: str, query: Mapping[str, str]) -> Self:
        version, step = query.get("v", str(VERSION)), query.get("step", "1")
        if not re.fullmatch(r"[1-9]\d{0,5} [1-9]\d{0,5}", f"{version} {step}"):
            raise InputError("damaged_link")
        if int(version) > VERSION:
            raise InputError("newer_link", version=version)
        choices = _unpack(query["state"]) if "state" in query else {}
        plain = {name: query[name] for name in PLAIN if name in query}
        scene, language, mark = (query.get(name, "") for name in ("scene", "lang", "mark"))
        return cls(page, scene, language, int(step) - 1, choices, plain, mark)


def is_choice(name: str) -> bool:
    """Whether an entry of the state may travel in a link."""
    return not _NOT_CHOICES.fullmatch(name)


def choices_json(choices: Mapping[str, object]) -> bytes:
    return to_json(dict(sorted(choices.items())))


def read_choices(found: Mapping[str, object]) -> dict[str, object]:
    """Raises ValueError unless each has the form that its name calls for."""
    if not all(map(is_choice, found)):
        raise ValueError("not a choice")
    return {
        name: _adapter(name).validate_json(json.dumps(value), strict=True)
        for name, value in found.items()
    }


def _pack(choices: Mapping[str, object]) -> str:
    content = choices_json(choices)
    if len(content) <= _MOST_STATE_BYTES:
        packed = base64.urlsafe_b64encode(zlib.compress(content, 9)).decode().rstrip("=")
        if len(packed) <= LONGEST_STATE:
            return packed
    raise InputError("link_too_large")


def _unpack(packed: str) -> dict[str, object]:
    if len(packed) > LONGEST_STATE:
        raise InputError("link_too_large")
    try:
        inflater = zlib.decompressobj()
        content = inflater.decompress(
            base64.urlsafe_b64decode(packed + "=="), _MOST_STATE_BYTES + 1
        )
        if inflater.eof:
            return read_choices(json.loads(content))
    except (ValueError, TypeError, AttributeError, RecursionError, zlib.error):
        raise InputError("damaged_link") from None
    raise InputError("link_too_large" if len(content) > _MOST_STATE_BYTES else "damaged_link")


def _whole_hmm(draft: Draft) -> Draft:
    k, v = len(draft.states), len(draft.symbols)
    lists = draft.colours, draft.start, draft.emission, draft.transition, *draft.transition
    assert 0 < k <= hmm_draft.MOST_STATES and 0 < v <= hmm_draft.MOST_SYMBOLS
    assert {*map(len, lists), len(draft.stop or draft.start)} == {k} and draft.stop != ()
    assert {*map(len, draft.emission)} == {v} and all(0 <= c < 1000 for c in draft.colours)
    return draft


def _whole_network(draft: NetworkDraft) -> NetworkDraft:
    assert all(abs(at) <= 1000 for _, place in draft.places for at in place)
    assert all(len({*map(len, cells)}) == 1 for _, cells in draft.tables)
    return draft


def _whole_features(draft: FeatureDraft) -> FeatureDraft:
    assert 0 < len(draft.rows) <= feature_draft.MOST_FEATURES and {*map(len, draft.rows)} == {4}
    return draft


_Index = Annotated[int, Field(ge=0, le=10**6)]
_Number = (
    Annotated[int, Field(ge=-(10**9), le=10**9)] | Annotated[float, Field(allow_inf_nan=False)]
)

# The form of a choice, by the first pattern that its name fits. Widgets check their own ranges.
_FORMS: dict[str, Any] = {
    r"draft\..*|learned": Annotated[Draft, AfterValidator(_whole_hmm)],
    r"graph\.(?!example$).*": Annotated[NetworkDraft, AfterValidator(_whole_network)],
    "features": Annotated[FeatureDraft, AfterValidator(_whole_features)],
    r"path\..*|crf-path": tuple[tuple[_Index, _Index], ...],
    r"(assignment|evidence)\..*": tuple[tuple[str, _Index], ...],
    "(first|later)-scores": Cells,
    r"bench\.pair": tuple[_Index, _Index],
    r"bench\.choices\..*": Choices,
    ".*": bool | _Number | str | tuple[str, ...],
}


def _adapter(name: str) -> TypeAdapter[Any]:
    return _adapter_for(next(p for p in _FORMS if re.fullmatch(p, name, re.DOTALL)))


@cache
def _adapter_for(pattern: str) -> TypeAdapter[Any]:
    return TypeAdapter(_FORMS[pattern])
