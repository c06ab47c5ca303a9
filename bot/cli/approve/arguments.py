"""The command's arguments and its help."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

_DESCRIPTION = """Ask for an approval in Slack, and wait for the decision. It calls the bot at THREADESK_URL with
THREADESK_TOKEN, and waits through its restarts. Ctrl-C withdraws the request."""
_EXIT_CODES = """Exit codes: 0 approved, 1 error, 2 bad input or configuration, 4 rejected, 5 withdrawn, 6 expired,
130 interrupted."""


def make_parser() -> ArgumentParser:
    # Help exits with 0, as an approval does, so only --help on its own asks for it.
    parser = ArgumentParser(
        prog="threadesk approve", description=_DESCRIPTION, epilog=_EXIT_CODES, add_help=False, allow_abbrev=False
    )
    parser.add_argument("text", metavar="TEXT", help="What to approve; - reads it from standard input.")
    parser.add_argument("--file", type=Path, action="append", default=[], help="Attach this file. It can be repeated.")
    parser.add_argument("--key", help="The same key and content give the same card and outcome. Random if left out.")
    parser.add_argument("--json", action="store_true", help="Print JSON on standard output.")
    return parser


def parse(arguments: list[str]) -> Namespace:
    """Exits with code 2 if they are wrong."""
    parser = make_parser()
    if arguments == ["--help"]:
        parser.print_help()
        parser.exit()
    return parser.parse_args(arguments)
