"""Prepares the start of a virtual environment's Python under bubblewrap. Nothing of it ever runs outside.

The code can read the environment's packages, its interpreter and the system's libraries. For root, the kernel does not
enforce the limit on threads. The kernel's own buffers do not count towards the memory cap.
"""

import os
import platform
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from threadesk.adapters.sandbox import seccomp
from threadesk.adapters.sandbox.launch import SCRATCH_BYTES, Launch, Unavailable

_OLDEST_MINOR_VERSION = 12
_SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache", "/etc/alternatives")
_ISOLATION = (
    "--unshare-user",
    "--unshare-pid",
    "--unshare-net",
    "--unshare-ipc",
    "--unshare-uts",
    "--unshare-cgroup-try",
    "--die-with-parent",
    "--new-session",
)


@dataclass(frozen=True)
class _Environment:
    python: Path  # the interpreter that it was made from
    site_packages: Path


def launch(folder: Path, lent: dict[str, Path]) -> Launch:
    bwrap = shutil.which("bwrap")
    if not bwrap:
        raise Unavailable("no_bubblewrap", "options.environment needs bwrap on PATH. Install bubblewrap (Linux only).")
    machine = platform.machine()
    if machine not in seccomp.MACHINES:
        raise Unavailable("no_isolation", f"options.environment works on x86-64 and ARM64 only, not on {machine}.")
    environment = _inspect(folder.expanduser().absolute())
    guest = Path(__file__).with_name("guest.py").read_text("utf-8")

    command = [str(Path(bwrap).absolute()), *_ISOLATION, "--cap-drop", "ALL", "--hostname", "sandbox"]
    command += _file_system(environment, lent)
    rules = _readable(seccomp.program(machine))
    command += ["--seccomp", str(rules), "--"]
    command += [str(environment.python), "-I", "-S", "-X", "utf8", "/sandbox/native_host.py", "/site-packages"]
    return Launch(command, setup={"guest": guest}, descriptors=(rules,))


def explain(complaint: str) -> Unavailable:
    """Words what a host wrote to standard error when it ended before it was ready."""
    if complaint.startswith("bwrap:") and not complaint.startswith("bwrap: execvp"):
        fix = "It needs version 0.8 or newer, and user namespaces, which containers and AppArmor often forbid."
        return Unavailable("no_isolation", f"bubblewrap could not isolate the code ({complaint}). {fix}")
    return Unavailable("bad_environment", f"The Python of options.environment did not start ({complaint}).")


def _file_system(environment: _Environment, lent: dict[str, Path]) -> list[str]:
    """The arguments that build all that the code can see."""
    python = environment.python
    prefix = python.parent.parent
    arguments = []
    for path in dict.fromkeys([*_SHARED_LIBRARIES, str(prefix / "lib"), str(prefix / "lib64")]):
        arguments += ["--ro-bind-try", path, path]
    mounts = {
        str(python): python,
        "/site-packages": environment.site_packages,
        "/sandbox/native_host.py": Path(__file__).with_name("native_host.py"),
    }
    mounts |= {f"/packages/{name}": path for name, path in lent.items()}
    for inside, outside in mounts.items():
        arguments += ["--ro-bind", str(outside), inside]
    for device in ("/dev/null", "/dev/urandom"):
        arguments += ["--dev-bind", device, device]
    # There is no /proc, but the loader reads this link to find a relocatable Python's libraries.
    arguments += ["--symlink", str(python), "/proc/self/exe"]
    return [*arguments, "--size", str(SCRATCH_BYTES), "--tmpfs", "/data", "--remount-ro", "/"]


def _inspect(folder: Path) -> _Environment:
    def refuse(problem: str) -> Unavailable:
        return Unavailable("bad_environment", f"options.environment: {folder} {problem}.")

    try:
        settings = (folder / "pyvenv.cfg").read_text("utf-8")
    except OSError:
        raise refuse("is not a virtual environment, since it has no readable pyvenv.cfg") from None
    version = re.search(r"^version(?:_info)? *= *3\.(\d+)", settings, re.MULTILINE)
    if not version or int(version[1]) < _OLDEST_MINOR_VERSION:
        raise refuse(f"needs Python 3.{_OLDEST_MINOR_VERSION} or newer")
    name = f"python3.{version[1]}"
    python = folder / "bin" / "python"
    base = re.search(r"^home *= *(.+)", settings, re.MULTILINE)
    if base and not python.is_symlink():  # a copy, which has no standard library beside it
        python = Path(base[1].strip(), name)
    if not python.is_file():
        raise refuse("has lost the Python that it was made from")
    site_packages = folder / "lib" / name / "site-packages"
    if not site_packages.is_dir():
        raise refuse(f"has no lib/{name}/site-packages")
    return _Environment(python.resolve(), site_packages)


def _readable(content: bytes) -> int:
    """A descriptor from which these few bytes can be read."""
    reading, writing = os.pipe()
    os.write(writing, content)
    os.close(writing)
    return reading
