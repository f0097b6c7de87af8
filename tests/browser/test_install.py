"""Every way to start seqviz serves the same app, and safely."""

import re
import shutil
import subprocess
import sys

from playwright.sync_api import expect

from seqviz.lessons import Text
from seqviz.locations import ROOT
from tests.browser.conftest import install, serve_installed
from tests.browser.harness import serving
from tests.needs import need


def test_a_deep_link_is_the_first_visit_that_a_server_gets(visit, command):
    with serve_installed(command) as cold:
        reader = visit("baum-welch?lang=zh", cold)
        expect(reader.player).to_have_attribute("lang", "zh")
        expect(reader.page).to_have_title(f"{Text('zh')('ui.lessons.baum-welch')} · seqviz")
        assert reader.steps > 1


def test_a_room_on_another_address_under_a_base_path(visit, command):
    options = ["--host", "127.0.0.2", "--public-url", "https://example.org/class/seqviz"]
    run = [command, "--port", "{port}", "--no-browser", *options]
    with serving(run, host="127.0.0.2", base="/class/seqviz", cwd=command.parent) as server:
        reader = visit("viterbi?scene=k-best&step=2&present=1", server)
        assert reader.step == 1
        reader.press("End")
        reader.redrawn(lambda: reader.page.keyboard.press("PageDown"))
        expect(reader.page).to_have_url(re.compile(r"/class/seqviz/viterbi\?.*scene=summary"))


def test_installed_from_a_git_url(visit, tmp_path):
    need(shutil.which("git"), "git is not on PATH")
    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, ignore=shutil.ignore_patterns(".git", ".venv*", ".*_cache"))
    git = ["git", "-C", clone, "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for action in ["init"], ["add", "."], ["commit", "-m", "Test"]:
        subprocess.run([*git, *action], check=True, capture_output=True)
    command = install(f"git+{clone.as_uri()}", tmp_path / "environment")
    shutil.rmtree(clone)
    with serve_installed(command) as server:
        assert visit("viterbi?example=tagger", server).steps > 1


def test_streamlit_run_in_the_checkout(visit):
    run = [sys.executable, "-m", "streamlit", "run", "app.py", "--server.port={port}"]
    with serving([*run, "--server.headless=true"], cwd=ROOT) as server:
        assert visit("forward-backward", server).steps > 1


def test_the_settings_beside_the_app_are_safe(command):
    [app] = command.parent.parent.rglob("seqviz/_app/app.py")
    wanted = {
        "server.address": "127.0.0.1",
        "server.showEmailPrompt": False,
        "browser.gatherUsageStats": False,
        "client.showErrorDetails": "none",
    }
    script = (
        "import sys; from streamlit import config; config._main_script_path = sys.argv[1];"
        "config.get_config_options(force_reparse=True);"
        "print({name: config.get_option(name) for name in sys.argv[2:]})"
    )
    shown = subprocess.check_output(
        [sys.executable, "-c", script, app, *wanted], cwd=command.parent, text=True
    )
    assert shown.strip() == str(wanted)
