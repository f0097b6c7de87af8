import pytest
from hypothesis import settings

from seqviz.data.catalogue import CATALOGUE
from tests.needs import need

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The path of a catalogue set, if the data folder has it."""

    def path(name):
        entry = CATALOGUE[name]
        need(entry.path.is_file(), f"{entry.file} is not in the data folder (set SEQVIZ_DATA)")
        return entry.path

    return path
