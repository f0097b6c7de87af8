import re
import subprocess
import sys

import pytest

from seqviz.locations import ROOT


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/architecture.md"])
def test_the_examples_run(page):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    assert blocks
    subprocess.run([sys.executable, "-c", "\n".join(blocks)], cwd=ROOT, check=True)
