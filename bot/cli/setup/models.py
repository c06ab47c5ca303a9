"""The doctor's check of the model. It reads the server's list of models, which spends no token."""

import os
import re
from collections.abc import AsyncIterator
from difflib import get_close_matches

import aiohttp
from pydantic import BaseModel

from threadesk.adapters.model import can_reach_model, model_name, server_settings, wants_model
from threadesk.bot.cli.setup.findings import Finding, State
from threadesk.config.model import DEFAULT_MODEL, ModelConfig, retirement_notice

MODEL_FIX = "Check the network, and OPENAI_BASE_URL, which usually ends in /v1."

_MOST_PROPOSED = 5
# The list does not say what a model is for, so only its name can keep it out of a proposal.
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|moderation|whisper|tts|transcribe|audio|realtime|image|dall-e|sora|search|computer-use"
    r"|babbage|davinci|turbo-instruct",
    re.IGNORECASE,
)
_SNAPSHOT_DATE = re.compile(r"-\d{4}-\d\d-\d\d$")


class _ListedModel(BaseModel, coerce_numbers_to_str=True):
    id: str
    created: object = None  # a Unix time at OpenAI; other servers put anything here
    shutdown_date: str | None = None


class _ModelList(BaseModel):
    data: list[_ListedModel]


type _Offered = dict[str, _ListedModel]


async def check_model(configs: list[ModelConfig]) -> AsyncIterator[Finding]:
    if not (wants_model() and configs):
        yield Finding("skip", "model", "None is in use. BRAIN=openai gives the built-in agents one.")
        return
    if not can_reach_model():
        yield Finding("FAIL", "model", "BRAIN=openai has no model. Set OPENAI_API_KEY or OPENAI_BASE_URL.")
        return
    names = sorted({model_name(config) for config in configs})
    offered = await _list_models()
    if isinstance(offered, Finding):
        yield offered
        for notice in filter(None, map(retirement_notice, names)):
            yield Finding("warn", "model", notice)
        return
    for name in names:
        yield _check_name(name, offered)


async def _list_models() -> _Offered | Finding:
    """The server's models by name, or why there is no list."""
    key, url = server_settings()
    address = f"{url.rstrip('/')}/models"
    try:
        async with (
            aiohttp.ClientSession(trust_env=True) as session,
            session.get(address, headers={"Authorization": f"Bearer {key}"}, allow_redirects=False) as response,
        ):
            if response.status == 401:
                return Finding("FAIL", "model", "The server refused the key. Put a valid one in OPENAI_API_KEY.")
            if response.status != 200:  # a restricted key, or a server with no list
                return Finding("warn", "model", f"No list of models (HTTP {response.status}). {MODEL_FIX}")
            listed = _ModelList.model_validate_json(await response.read())
    except (aiohttp.ClientError, ValueError):
        return Finding("FAIL", "model", f"No model server answered. {MODEL_FIX}")
    return {model.id: model for model in listed.data}


def _check_name(name: str, offered: _Offered) -> Finding:
    retired = retirement_notice(name)
    if name not in offered:
        state: State = "warn" if len(offered) == 1 else "FAIL"  # a server with one model usually answers to any name
        fix = retired if retired and DEFAULT_MODEL in offered else _how_to_change(name, offered)
        return Finding(state, "model", f"The server does not list {name}. {fix}")
    if retired:
        return Finding("warn", "model", f"The server still lists {name}. {retired}")
    date = offered[name].shutdown_date
    if date:
        return Finding("warn", "model", f"The shutdown date of {name} is {date}. {_how_to_change(name, offered)}")
    return Finding("ok", "model", f"The server offers {name}. Credit was not checked.")


def _how_to_change(name: str, offered: _Offered) -> str:
    setting = "OPENAI_MODEL" if os.environ.get("OPENAI_MODEL", "").strip() else "model.name (or OPENAI_MODEL)"
    proposals = _proposals(name, offered)
    examples = f", such as {', '.join(proposals)}" if proposals else ""
    return f"Set {setting} to another chat model{examples}, and model.prices to match."


def _proposals(name: str, offered: _Offered) -> list[str]:
    """Chat models with no shutdown date: the one that a typing mistake may have meant, our default, then the newest."""
    usable = []
    for model in sorted(offered.values(), key=_created, reverse=True):
        alias = _SNAPSHOT_DATE.sub("", model.id)
        is_duplicate = alias != model.id and alias in offered
        if not (model.shutdown_date or is_duplicate or _NOT_FOR_CHAT.search(model.id)):
            usable.append(model.id)
    meant = get_close_matches(name, usable, n=1, cutoff=0.8)
    default = [each for each in usable if each.rpartition("/")[2] == DEFAULT_MODEL]  # a gateway adds "openai/"
    return list(dict.fromkeys([*meant, *default, *usable]))[:_MOST_PROPOSED]


def _created(model: _ListedModel) -> float:
    return model.created if isinstance(model.created, int | float) else 0
