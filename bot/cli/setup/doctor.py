"""`doctor`: runs every check at once, and prints what each found."""

import asyncio
from collections.abc import Sequence

from threadesk.adapters.a2a.wire.http import open_session
from threadesk.adapters.runtime.redaction import hiding, redact, variables
from threadesk.bot.cli.setup.findings import Finding, bounded
from threadesk.bot.cli.setup.machine import check_databases, check_own_agents
from threadesk.bot.cli.setup.models import MODEL_FIX, check_model
from threadesk.bot.cli.setup.services import AGENT_FIX, check_agent
from threadesk.bot.cli.setup.workspace import NETWORK, check_slack
from threadesk.bot.cli.topology import BOT, own_agents
from threadesk.config.bot import load_bot
from threadesk.config.callers import caller_tokens
from threadesk.config.files import ConfigError, locate
from threadesk.config.peers import PeerConfig

_SLACK_SECONDS = 60  # a large workspace lists its people in many pages
_LOADING_SECONDS = 75  # the sandbox's first start unpacks its runtime
_DATABASE_FIX = "Check the disk under THREADESK_HOME, or the server that DATABASE_URL names."


def _print(findings: Sequence[Finding], peers: Sequence[PeerConfig] = ()) -> int:
    """Prints the findings with their secrets redacted, and returns the exit code."""
    width = max(len(finding.subject) for finding in findings)
    for state, subject, text in findings:
        with hiding(variables(peer.secret_env for peer in peers)):
            lines = redact(text).splitlines()
        for line in lines:
            printable = "".join(filter(str.isprintable, line))  # an agent's words must not drive the terminal
            print(f"{state:<4}  {subject:<{width}}  {printable}")
    failures = sum(finding.state == "FAIL" for finding in findings)
    if failures:
        print(f"\n{failures} to fix. Then run `threadesk doctor` again.")
        return 1
    print("\nNothing to fix.")
    return 0


async def examine() -> int:
    """Runs `threadesk doctor`, and returns its exit code."""
    try:
        config = load_bot()
        own = own_agents(config.agents)
        caller_tokens(config.callers)
    except ConfigError as error:
        return _print([Finding("FAIL", "config", str(error))])
    findings = [Finding("ok", "config", str(locate(BOT)))]
    findings += [Finding("warn", "config", complaint) for complaint in config.idle_rules()]
    peers = [*config.agents, *(peer for agent in own.values() for peer in agent.delegates)]
    outside = [peer for peer in peers if peer.name not in own]
    models = [agent.model for agent in own.values() if agent.model]
    async with open_session() as session:
        checks = [
            bounded("Slack", check_slack(config, session), NETWORK, _SLACK_SECONDS),
            *(bounded(f"agent {peer.name}", check_agent(peer, session), AGENT_FIX) for peer in outside),
            bounded("agents", check_own_agents([*own.values()]), "Run `threadesk up` to see why.", _LOADING_SECONDS),
            bounded("model", check_model(models), MODEL_FIX, 20),
            bounded("database", check_databases([BOT, *own]), _DATABASE_FIX),
        ]
        for found in await asyncio.gather(*checks):
            findings += found
    return _print(findings, peers)
