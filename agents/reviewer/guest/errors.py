"""Describes an exception, and tells when the sandbox caused it and not the code."""

import errno
import opcode
import sys
import types
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # in the sandbox, that file stands before this one
    from threadesk.agents.reviewer.guest.values import LONGEST_TEXT, Names

CODE = "<code>"
RAISE_OPCODE = opcode.opmap["RAISE_VARARGS"]
CODE_FILES = {CODE}  # pytest adds the copy from which it takes the code's own tests
# What the sandbox lacks, by the class of the error and a part of its message.
LACKS = (
    (RuntimeError, "can't start new thread", "threads"),
    (AttributeError, "'hashlib' has no attribute 'scrypt'", "scrypt"),
    (ImportError, "'scrypt' from 'hashlib'", "scrypt"),
    (OverflowError, "ssize_t" if sys.maxsize < 2**32 else "\0", "wide_integers"),
)
# The same, by the library module in which an error of the operating system arose.
LACKS_BY_MODULE = {
    "socket": "network",
    "ssl": "network",
    "http": "network",
    "subprocess": "processes",
    "multiprocessing": "processes",
}


def frames_of(error: BaseException) -> Iterator[types.TracebackType]:
    trace = error.__traceback__
    while trace:
        yield trace
        trace = trace.tb_next


def describe(error: BaseException) -> Names:
    """An error as the fields of a `Fault`, with the last line of the code under review that it passed through."""
    frames = list(frames_of(error))
    lines = [trace.tb_lineno for trace in frames if trace.tb_frame.f_code.co_filename in CODE_FILES]
    is_raised = bool(frames) and frames[-1].tb_frame.f_code.co_code[frames[-1].tb_lasti] == RAISE_OPCODE
    try:
        message = str(error)
    except Exception:
        message = ""
    fault: Names = {
        "raised": f"{type(error).__name__}: {message}".removesuffix(": ")[:LONGEST_TEXT],
        "kinds": [base.__name__ for base in type(error).__mro__],
        "line": lines[-1] if lines else 0,
        "deliberate": is_raised and "must derive from BaseException" not in message,
    }
    if isinstance(error, AttributeError) and error.name:
        fault["attribute"] = error.name
        fault["attributes"] = [name for name in dir(error.obj) if not name.startswith("__")][:500]
    cause: BaseException | None = error
    for _ in range(5):  # libraries wrap the error in their own
        if cause is None:
            break
        lack = lack_behind(cause)
        if lack:
            return fault | lack
        cause = cause.__cause__ or cause.__context__
    return fault


def is_installed(package: str) -> bool:
    from importlib.util import find_spec  # here, since this import would double the time of an ordinary run

    return package in sys.modules or find_spec(package) is not None


def lack_behind(error: BaseException) -> Names:
    """What the sandbox would need for this error not to arise, as far as the error shows."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.partition(".")[0]
        is_present = package != error.name and package in sys.modules
        return {} if is_present else {"lacks": "module", "name": package}
    for kind, sign, lack in LACKS:
        if isinstance(error, kind) and sign in str(error):
            return {"lacks": lack}
    if type(error).__name__ == "ZoneInfoNotFoundError" and not is_installed("tzdata"):
        return {"lacks": "module", "name": "tzdata"}
    if not isinstance(error, OSError | NotImplementedError):
        return {}
    for trace in frames_of(error):
        module = str(trace.tb_frame.f_globals.get("__name__")).partition(".")[0]
        if module in LACKS_BY_MODULE:
            return {"lacks": LACKS_BY_MODULE[module]}
    is_unreachable = getattr(error, "errno", None) in (errno.ENETUNREACH, errno.ECONNREFUSED)
    if is_unreachable or type(error).__name__ == "gaierror":
        return {"lacks": "network"}
    if isinstance(error, FileNotFoundError) and error.filename:
        return {"lacks": "file", "name": str(error.filename)}
    return {}
