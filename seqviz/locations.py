"""Where the app's files are, in a checkout and in an installed wheel alike."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# The wheel carries app.py, pages/ and sample_data/ inside the package.
ROOT = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
PAGES = ROOT / "pages"
SAMPLES = ROOT / "sample_data"
