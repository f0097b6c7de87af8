"""Real data sets: where each comes from, and fetching it into the data folder."""

import os
import tomllib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from seqviz.errors import InputError

_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class DataSet:
    file: str
    sha256: str
    size: int  # bytes
    address: str  # of the folder that holds the file
    credit: str
    licence: str
    columns: Sequence[str] = ()  # only a table has them

    @property
    def path(self) -> Path:
        return data_folder() / self.file

    def is_present(self) -> bool:
        """Whether the data folder holds this very file. A damaged copy does not count."""
        import pooch  # slow to import, and most pages never need it

        try:
            return bool(pooch.file_hash(str(self.path)) == self.sha256)
        except OSError:
            return False

    def download(self, on_progress: Callable[[float], object] = lambda share: None) -> Path:
        """Fetch the file. It gets its name only once it is whole and its checksum is right."""
        import pooch
        import requests

        progress = _Progress(self.size, on_progress)
        downloader = pooch.HTTPDownloader(
            progressbar=progress, chunk_size=1 << 16, timeout=_TIMEOUT_SECONDS
        )
        url, checksum = self.address + self.file, f"sha256:{self.sha256}"
        where = {"file": self.file, "url": url, "folder": data_folder()}
        try:
            pooch.retrieve(url, checksum, self.file, data_folder(), downloader=downloader)
        except requests.HTTPError as error:
            status = getattr(error.response, "status_code", "")
            raise InputError("download_refused", status=status, **where) from None
        except requests.RequestException:
            raise InputError("download_failed", **where) from None
        except ValueError:
            raise InputError("download_damaged", **where) from None
        except OSError:
            raise InputError("folder_unwritable", **where) from None
        return self.path


def data_folder() -> Path:
    """SEQVIZ_DATA, or else the user's cache folder."""
    import pooch

    return Path(os.environ.get("SEQVIZ_DATA") or pooch.os_cache("seqviz")).expanduser().resolve()


@dataclass
class _Progress:
    """The part of a tqdm progress bar that pooch uses."""

    size: int
    report: Callable[[float], object]
    total: int = 0  # pooch sets this from a header, which may be absent
    received: int = 0

    def update(self, count: int) -> None:
        self.received += count
        self.report(min(1.0, self.received / self.size))

    def reset(self) -> None:
        pass

    def close(self) -> None:
        pass


def _read_catalogue() -> dict[str, DataSet]:
    listing = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return {
        name: DataSet(**listing["sources"][entry.pop("source")], **entry)
        for name, entry in listing["sets"].items()
    }


CATALOGUE = _read_catalogue()
