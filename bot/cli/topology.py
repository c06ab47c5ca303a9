"""Which agents are ours to start, and which settings and tokens each process is given."""

import secrets
from collections.abc import Mapping, Sequence

from threadesk.config import edges
from threadesk.config.agent import OWN_CONFIG, AgentConfig, DelegateConfig, load_agent
from threadesk.config.bot import load_bot
from threadesk.config.card import CARD_URL
from threadesk.config.database import LISTEN_URL, own_url
from threadesk.config.files import ConfigError, locate
from threadesk.config.metrics import METRICS_PORT, metrics_port
from threadesk.config.peers import PeerConfig

BOT = "bot"

_BOT_PREFIXES = ("SLACK_", "THREADESK_AGENT_", "THREADESK_SECRET_KEY")
_CLIENT_TOKEN = "THREADESK_TOKEN"  # of `threadesk approve`, which may share our .env

type _Environment = dict[str, str]
type _Tokens = dict[tuple[str, str], str]  # by the names of the caller and the agent called


def _discover(caller: str, delegates: Sequence[PeerConfig], found: dict[str, AgentConfig]) -> dict[str, AgentConfig]:
    """Adds to `found` the caller's delegates that are ours to start, and theirs in turn."""
    for peer in delegates:
        if isinstance(peer, DelegateConfig) and peer.graph:
            if peer.name in (BOT, *found) or locate(peer.name).exists():
                raise ConfigError(f"{locate(caller)}: delegates: the name {peer.name} is taken by another agent")
            retention_days = load_bot().retention_days if caller == BOT else None
            found[peer.name] = peer.as_agent(caller, retention_days)
            continue
        if peer.name == BOT or not locate(peer.name).exists():
            continue
        if peer.name not in found:
            found[peer.name] = load_agent(peer.name)
            _discover(peer.name, found[peer.name].delegates, found)
        if caller not in found[peer.name].accepts_from:
            raise ConfigError(f"{locate(peer.name)}: accepts_from: lacks {caller}, which delegates to {peer.name}")
    return found


def own_agents(bot_delegates: Sequence[PeerConfig]) -> dict[str, AgentConfig]:
    """The agents that are ours to start: those with a YAML file or a `graph`, however deep."""
    agents = _discover(BOT, bot_delegates, {})
    currencies = {name: agent.budget.currency for name, agent in agents.items() if agent.model}
    if len(set(currencies.values())) > 1:
        listed = ", ".join(f"{name}.yaml has {currency}" for name, currency in currencies.items())
        raise ConfigError(f"budget.currency: costs are added up, so the agents need one currency, but {listed}")
    return agents


def _may_call_openai(agent: AgentConfig) -> bool:
    """Whether it needs the OPENAI_ variables. A graph named as in langgraph.json builds a model unannounced."""
    if agent.model or ".py:" in agent.graph:
        return True
    return not locate(agent.name).exists() and not agent.graph.endswith(".py")


def environments(
    calls: Mapping[str, Sequence[PeerConfig]],
    agents: Mapping[str, AgentConfig],
    addresses: Mapping[str, str],
    env: Mapping[str, str],
) -> dict[str, _Environment]:
    """Each process's environment, with only the secrets that it needs. `calls` holds every process's delegates."""
    token_variables = {peer.secret_env for peers in calls.values() for peer in peers}
    unclaimed = {name: value for name, value in env.items() if name not in token_variables}
    shared = _shared(unclaimed)
    tokens = _tokens(agents, env)

    envs = {name: shared | _database(name, env) for name in calls}
    envs[BOT] |= _starting_with(env, *_BOT_PREFIXES)
    envs[BOT] |= _only(env, *(edges.token_from(caller.name) for caller in load_bot().callers))
    first_port = metrics_port(env)
    if first_port:
        for port, name in enumerate(calls, first_port):
            envs[name][METRICS_PORT] = str(port)
    for agent in agents.values():
        envs[agent.name] |= _as_agent(agent, tokens, unclaimed)
    for caller, peers in calls.items():
        for peer in peers:
            token_variable = peer.secret_env or edges.token_to(peer.name)
            url_variable = edges.url_of(peer.name)
            if (caller, peer.name) in tokens:
                envs[caller][token_variable] = tokens[caller, peer.name]
                envs[caller][url_variable] = addresses[peer.name]
            else:
                envs[caller] |= _only(env, token_variable, url_variable)
    return envs


def _shared(env: Mapping[str, str]) -> _Environment:
    """The variables that every process may have."""
    edge_prefixes = (edges.token_to(""), edges.token_from(""), edges.url_of(""))
    private = (own_url(""), LISTEN_URL, "OPENAI_", CARD_URL, *_BOT_PREFIXES, *edge_prefixes)
    return {name: value for name, value in env.items() if not name.startswith(private) and name != _CLIENT_TOKEN}


def _database(name: str, env: Mapping[str, str]) -> _Environment:
    """A process's own address if it has one, and otherwise the listening address that goes with the shared one."""
    if env.get(own_url(name)):
        return _only(env, own_url(name))
    return _only(env, LISTEN_URL)


def _tokens(agents: Mapping[str, AgentConfig], env: Mapping[str, str]) -> _Tokens:
    """A token for each caller that an agent accepts. The operator may set that of a caller that runs elsewhere."""
    tokens = {}
    for agent in agents.values():
        for caller in agent.accepts_from:
            given = None if caller in agents else env.get(edges.token_from(caller))
            tokens[caller, agent.name] = given or secrets.token_urlsafe()
    return tokens


def _as_agent(agent: AgentConfig, tokens: _Tokens, env: Mapping[str, str]) -> _Environment:
    """What an agent needs in order to serve: its configuration, its model's settings and its callers' tokens."""
    variables = {}
    if not locate(agent.name).exists():
        variables[OWN_CONFIG] = agent.model_dump_json()
    if _may_call_openai(agent):
        variables |= _starting_with(env, "OPENAI_")
    for caller in agent.accepts_from:
        variables[edges.token_from(caller)] = tokens[caller, agent.name]
    return variables


def _only(env: Mapping[str, str], *names: str) -> _Environment:
    return {name: env[name] for name in names if name in env}


def _starting_with(env: Mapping[str, str], *prefixes: str) -> _Environment:
    return {name: value for name, value in env.items() if name.startswith(prefixes)}
