"""The agents' side of `threadesk doctor`: reads one configuration a line, and prints its findings as JSON."""

import json
import sys
from contextlib import AsyncExitStack

from threadesk.adapters.runtime.process import run
from threadesk.adapters.sandbox.pool import Sandbox
from threadesk.agents.host.loading import open_agent
from threadesk.agents.reviewer.verdict import Options
from threadesk.config.agent import AgentConfig
from threadesk.config.files import ConfigError

type Finding = tuple[str, str, str]  # "ok" or "FAIL", what was checked, and what was found

_REVIEWER = "threadesk.agents.reviewer.graph:agent"
_PROGRAM = "def main(argument, note):\n    return argument + 1\n"
_SANDBOX_FIX = "Reinstall pyeryx, and check that THREADESK_HOME is writable, has room and is not mounted noexec."


async def _check_agent(config: AgentConfig) -> Finding:
    subject = f"agent {config.name}"
    try:
        async with AsyncExitStack() as stack:
            await open_agent(config, stack)
    except ConfigError as error:
        return "FAIL", subject, str(error)
    except Exception as error:  # the operator's own code
        return "FAIL", subject, f"{config.graph} raised {type(error).__name__}. Run `threadesk up` for the traceback."
    return "ok", subject, "Its graph and options load."


async def _check_sandbox(options: Options) -> Finding:
    async with Sandbox(_PROGRAM, options) as sandbox:
        outcome = await sandbox.run(1)
    if outcome.result == 2:
        where = f" from {options.environment}, under bubblewrap" if options.environment else ""
        return "ok", "sandbox", f"It runs Python{where}."
    if sandbox.problem and sandbox.problem.cause != "runtime":
        return "FAIL", "sandbox", str(sandbox.problem)
    if outcome.stopped in ("time", "memory"):
        fix = "Raise options.seconds or memory_mb in reviewer.yaml."
    else:
        fix = _SANDBOX_FIX
    if sandbox.problem:
        fix += f" The error was: {sandbox.problem}"
    return "FAIL", "sandbox", f"It ran nothing ({outcome.stopped}). {fix}"


async def main(configs: list[AgentConfig]) -> None:
    findings = []
    for config in configs:
        status, subject, detail = await _check_agent(config)
        findings.append((status, subject, detail))
        if config.graph == _REVIEWER and status == "ok":
            findings.append(await _check_sandbox(Options.model_validate(config.options)))
    print(f"\n{json.dumps(findings)}")


if __name__ == "__main__":
    run(main([AgentConfig.model_validate_json(line) for line in sys.stdin.buffer]))
