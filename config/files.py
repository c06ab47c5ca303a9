"""Reads a process's YAML file into its typed settings."""

import os
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError

PACKAGED = Path(__file__).parent


class ConfigError(Exception):
    """A mistake that the operator can fix. The command line prints it without a traceback."""


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


def home() -> Path:
    """The data folder."""
    return Path(os.environ.get("THREADESK_HOME") or "~/.threadesk").expanduser()


def locate(name: str) -> Path:
    """The operator's file for a process, or else the packaged one."""
    own = Path(os.environ.get("THREADESK_CONFIG") or "threadesk", f"{name}.yaml")
    return own if own.exists() else PACKAGED / own.name


def load[T: BaseModel](model: type[T], path: Path) -> T:
    try:
        return model.model_validate(yaml.safe_load(path.read_bytes()) or {})
    except (OSError, yaml.YAMLError) as error:
        raise ConfigError(f"{path}: {error}") from error
    except ValidationError as error:
        problems = (f"{path}: {'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise ConfigError("\n".join(problems)) from error
