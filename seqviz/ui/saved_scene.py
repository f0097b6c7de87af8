"""A scene that no link can carry, as a file: its choices, and the data or model that it uses."""

import io
import json
import zipfile
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from seqviz.data.files import File
from seqviz.data.intake import Choices, Intake, take_in
from seqviz.data.limits import ON_A_PAGE
from seqviz.data.links import PLAIN, Link, choices_json, read_choices
from seqviz.errors import InputError
from seqviz.scenes.chain.sources import Tagged
from seqviz.taggers.base import Tagger
from seqviz.taggers.model_file import model_bytes, parse_model
from seqviz.ui import own, state
from seqviz.ui.lesson import LESSONS, TOOLS

VERSION = 1
SUFFIX = ".seqviz-scene"

_HEADER, _DATA, _MODEL = "scene.json", "data", "model.seqviz"
_MOST_UNPACKED_BYTES, _MOST_HEADER_BYTES = 70_000_000, 4_000_000


class _Header(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: Literal["seqviz scene"] = "seqviz scene"
    version: Literal[1] = 1
    page: str
    scene: str
    step: Annotated[int, Field(ge=0, le=10**6)]
    plain: dict[str, str]
    choices: dict[str, Any]
    name: str = ""  # of the file that the data or the model came from
    reading: Choices | None = None
    tokens: tuple[str, ...] | None = None  # the sentence that the model was opened on


def scene_bytes(link: Link, used: Sequence[object]) -> bytes:
    """`used` holds an Intake, a Tagger or a Tagged, if the scene was made from one."""
    choices, members = json.loads(choices_json(link.choices)), {}
    header = _Header(
        page=link.page, scene=link.scene, step=link.step, plain={**link.plain}, choices=choices
    )
    for source in used:
        if isinstance(source, Intake):
            members[_DATA], header.name, header.reading = (
                source.file.content,
                source.file.name,
                source.used._replace(encoding=source.chosen.encoding),
            )
        elif isinstance(source, Tagged):
            members[_MODEL], header.tokens = model_bytes(source.tagger), source.tokens
        elif isinstance(source, Tagger):
            members[_MODEL] = model_bytes(source)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {_HEADER: header.model_dump_json().encode(), **members}.items():
            archive.writestr(name, content)
    return packed.getvalue()


def open_scene(file: File) -> None:
    """Nothing changes unless all of the file can be read."""
    with file.unpacking(_MOST_UNPACKED_BYTES, "damaged_scene") as archive:
        found = json.loads(archive.open(_HEADER).read(_MOST_HEADER_BYTES))
        if found["version"] > VERSION:
            raise InputError("newer_model", file=file.name, version=found["version"])
        header, names = _Header.model_validate(found), archive.namelist()
        if header.page not in (*LESSONS, *TOOLS) or not set(header.plain) <= set(PLAIN):
            raise InputError("damaged_scene", file=file.name)
        link = Link(
            header.page, header.scene, "", header.step, read_choices(header.choices), header.plain
        )
        intake = (
            take_in(File(header.name, archive.read(_DATA)), header.reading)
            if header.reading
            else None
        )
        tagger = (
            parse_model(File(file.name, archive.read(_MODEL)), ON_A_PAGE)
            if _MODEL in names
            else None
        )
    if intake and intake.error:
        raise intake.error
    if intake:
        own.keep(intake)
        state.put("own.current", intake)
    if tagger and header.tokens is not None:
        state.put("own.tagged", Tagged(tagger, header.tokens))
    elif tagger:
        own.keep_model(tagger, file.name)
    state.swap({})
    state.put("visit.next", link)
