"""What this visitor has loaded on the workbench. It lives in their session, and nowhere else."""

from typing import TypeVar

from seqviz.data.intake import Intake
from seqviz.taggers.base import Tagger
from seqviz.ui import state

T = TypeVar("T")

OWN = "own"  # its id in a drop-down of data sets


def intakes() -> dict[str, Intake]:
    """The last good corpus, table and text, by the name of their kind."""
    return state.get("own.intakes", {})


def keep(intake: Intake) -> None:
    others = {kind: old for kind, old in intakes().items() if old.file is not intake.file}
    state.put("own.intakes", others | {type(intake.data).__name__: intake})
    for stale in "good.", f"query.{OWN}", f"row.{OWN}", "words.":  # of the data that this replaces
        state.forget_all(stale)


def keep_model(tagger: Tagger, name: str) -> None:
    state.put("own.model", (tagger, name))
    state.put("own.from_file", True)


def use(data: object) -> None:
    """The scene is made from this data or model. No link can carry it, and it is not shared."""
    state.run().data.append(next((i for i in intakes().values() if i.data is data), data))


def loaded(kind: type[T]) -> T | None:
    return next((i.data for i in intakes().values() if isinstance(i.data, kind)), None)
