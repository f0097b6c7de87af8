"""The one exception that seqviz raises for input it refuses."""

from seqviz.lessons import Text


class InputError(ValueError):
    """A refusal with its cause: a key in lessons/*/errors.toml, and the values that fill it."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def message(self, text: Text) -> str:
        """The cause in the reader's language, as plain text."""
        return text(f"errors.{self.key}", **self.values)

    def __str__(self) -> str:
        return self.message(Text("en"))
