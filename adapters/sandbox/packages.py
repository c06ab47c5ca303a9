"""Finds the installed pure-Python packages that are lent to a sandbox."""

from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import InvalidRequirement, Requirement
from packaging.utils import canonicalize_name

ALWAYS_LENT = ("pytest", "tzdata")

_COMPILED = (".so", ".pyd", ".dylib")
_USE_ENVIRONMENT = "install it in a virtual environment, and name that in options.environment"


class UnusablePackage(ValueError):
    """A package cannot be lent. The message tells the operator what to do."""


def lent_paths(names: Iterable[str]) -> dict[str, Path]:
    """The top-level files and folders of these packages and of all that they depend on, by name."""
    paths: dict[str, Path] = {}
    seen = set()
    waiting = [(_requirement(name), name) for name in names]
    while waiting:
        requirement, listed = waiting.pop()
        key = (canonicalize_name(requirement.name), frozenset(requirement.extras))
        if key in seen:
            continue
        seen.add(key)
        label = listed if listed.startswith(requirement.name) else f"{requirement.name}, which {listed} needs,"
        distribution = _installed(requirement, label)
        paths |= _top_level(distribution, label)
        waiting += [(dependency, listed) for dependency in _dependencies(distribution, requirement.extras)]
    return paths


def _requirement(name: str) -> Requirement:
    try:
        requirement = Requirement(name)
    except InvalidRequirement:
        raise UnusablePackage(f"{name!r} is not the name of a package") from None
    if requirement.specifier or requirement.url or requirement.marker:
        raise UnusablePackage(f"write only {requirement.name}; the sandbox gets the version that is installed")
    return requirement


def _installed(requirement: Requirement, label: str) -> metadata.Distribution:
    try:
        return metadata.distribution(requirement.name)
    except metadata.PackageNotFoundError:
        raise UnusablePackage(
            f"{label} is not installed beside Threadesk. Install it there, and list it by the name that pip knows; "
            f"if it has compiled code, {_USE_ENVIRONMENT}"
        ) from None


def _dependencies(distribution: metadata.Distribution, extras: set[str]) -> list[Requirement]:
    requirements = [Requirement(line) for line in distribution.requires or ()]
    return [
        requirement
        for requirement in requirements
        if not requirement.marker or any(requirement.marker.evaluate({"extra": extra}) for extra in {"", *extras})
    ]


def _top_level(distribution: metadata.Distribution, label: str) -> dict[str, Path]:
    # Not `distribution.files`, which looks for each file on the disk and so slows every start.
    record = distribution.read_text("RECORD") or ""
    files = [line.rsplit(",", 2)[0].strip('"') for line in record.splitlines()]
    if any(file.endswith(_COMPILED) for file in files):
        raise UnusablePackage(f"{label} has compiled code, so it cannot be listed here; {_USE_ENVIRONMENT}")
    names = {file.partition("/")[0] for file in files} - {"", "..", "__pycache__"}
    is_editable = '"editable":true' in (distribution.read_text("direct_url.json") or "").replace(" ", "")
    if not names or is_editable:
        raise UnusablePackage(f"{label} is editable, or has no list of its files. Install it again from a wheel")
    return {name: Path(str(distribution.locate_file(name))) for name in names}
