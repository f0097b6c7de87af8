"""The `seqviz` command."""

import argparse
import ipaddress
import sys
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from seqviz.errors import InputError
from seqviz.locations import ROOT

_EVERY_ADDRESS = ("0.0.0.0", "::")


def main() -> None:
    parser = argparse.ArgumentParser(prog="seqviz", description="Serve the seqviz lessons.")
    parser.add_argument("--port", type=_port, metavar="N", help="default: the first free from 8501")
    parser.add_argument("--host", metavar="ADDRESS", help="default: 127.0.0.1, this computer only")
    parser.add_argument(
        "--public-url", type=_url, metavar="URL", help="where a proxy offers the app"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command", metavar="[export DIR]")
    exporter = commands.add_parser("export", help="write the course as a static site")
    exporter.add_argument("folder", type=Path, metavar="DIR")
    arguments = parser.parse_args()
    if arguments.command == "export":
        _export(arguments.folder)
    else:
        _serve(arguments)


def _serve(arguments: argparse.Namespace) -> None:
    from streamlit import net_util  # slow, and --help needs none of it
    from streamlit.web.cli import main as streamlit

    host, public = arguments.host or "127.0.0.1", arguments.public_url
    shown = (net_util.get_internal_ip() or "localhost") if host in _EVERY_ADDRESS else host

    # As flags, these win over any Streamlit settings that the user keeps for other apps.
    flags = [f"--server.address={host}", f"--browser.serverAddress={shown}"]
    flags += ["--browser.gatherUsageStats=false"]
    flags += [f"--server.port={arguments.port}"] * bool(arguments.port)
    flags += ["--server.headless=true"] * arguments.no_browser
    if public:
        flags.append(f"--server.baseUrlPath={public.path.strip('/')}")
        flags.append(f"--server.corsAllowedOrigins={public.scheme}://{public.netloc}")
        print(f"Through the proxy: {public.geturl()}", flush=True)
    if _is_loopback(host):  # so that no web site can reach it under a name of its own
        names = {"localhost", host, *([public.hostname] if public else [])}
        flags += [f"--server.allowedHosts={name}" for name in sorted(names)]
    else:
        print(
            "Anyone who can reach the address below can use seqviz, with no password.", flush=True
        )
    streamlit(["run", str(ROOT / "app.py"), *flags], prog_name="seqviz")


def _export(folder: Path) -> None:
    from seqviz.ui.site import export  # slow

    try:
        print(f"Wrote {export(folder)} pages. Open {folder / 'index.html'}")
    except InputError as error:
        sys.exit(str(error))


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _port(typed: str) -> int:
    if not (typed.isdecimal() and 0 < int(typed) < 65536):
        raise argparse.ArgumentTypeError(f"{typed!r} is not a port from 1 to 65535")
    return int(typed)


def _url(typed: str) -> SplitResult:
    parts = urlsplit(typed)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise argparse.ArgumentTypeError(
            f"{typed!r} is not a URL such as https://example.org/seqviz"
        )
    return parts
