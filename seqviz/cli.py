"""The `seqviz` command."""

import argparse

from seqviz.locations import ROOT


def main() -> None:
    parser = argparse.ArgumentParser(prog="seqviz", description="Serve the seqviz lessons.")
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--host", metavar="ADDRESS", help="default: 127.0.0.1, this computer only")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    arguments = parser.parse_args()

    # As flags, these win over any Streamlit settings that the user keeps for other apps.
    host = arguments.host or "127.0.0.1"
    flags = [
        f"--server.address={host}",
        f"--browser.serverAddress={'localhost' if host in ('0.0.0.0', '::') else host}",
        "--browser.gatherUsageStats=false",
    ]
    if arguments.port:
        flags.append(f"--server.port={arguments.port}")
    if arguments.no_browser:
        flags.append("--server.headless=true")

    from streamlit.web.cli import main as streamlit  # slow, and --help needs none of it

    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="seqviz")


def _port(typed: str) -> int:
    if not (typed.isdecimal() and 0 < int(typed) < 65536):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a port from 1 to 65535")
    return int(typed)
