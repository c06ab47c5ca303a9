"""Tells an agent who is asking, where, and who decided. Nothing of it is stored by the bot."""

import asyncio

from threadesk.adapters.a2a.wire.identity import Decision, Identity, Profile
from threadesk.bot.core.directory import Directory
from threadesk.bot.core.dispatcher import Dispatcher
from threadesk.bot.model.records import Prompt, Run


async def identity_of(dispatcher: Dispatcher, run: Run) -> Identity:
    """The identity for the message that the run owes now. Its latest prompt is the one answered, or its gate."""
    directory = dispatcher.consoles[run.console].directory
    requester = await _profile(dispatcher.directory, run.requester)
    if requester.language is None:
        requester = requester.model_copy(update={"language": run.language})
    prompt = await dispatcher.queries.prompt(run.prompt_id) if run.prompt_id else None
    return Identity(
        requester=requester,
        console=run.console,
        channel=run.channel,
        thread_url=directory.thread_url(run.channel, await _root(dispatcher, run)),
        run_id=run.id,
        decision=await _decision(dispatcher, prompt) if prompt else None,
    )


async def _root(dispatcher: Dispatcher, run: Run) -> str | None:
    """Most threads are named after their root, which spares a read."""
    channel, _, root = run.thread_id.partition(":")
    if channel == run.channel and root:
        return root
    return (await dispatcher.queries.thread(run.thread_id)).root


async def _decision(dispatcher: Dispatcher, prompt: Prompt) -> Decision | None:
    """After a sign-off, the answer is still by the person who wrote it."""
    answered = prompt
    if prompt.content.signs_off:
        answered = await dispatcher.queries.prompt(prompt.content.signs_off) or prompt
    if not answered.decided_by:
        return None
    signers = prompt.signers if prompt.is_approved else ()
    lookups = (_profile(dispatcher.directory, user) for user in (answered.decided_by, *signers))
    by, *approvers = await asyncio.gather(*lookups)
    return Decision(by=by, approvers=tuple(approvers))


async def _profile(directory: Directory, user: str) -> Profile:
    person = await directory.person_if_known(user)
    if person is None:
        return Profile(id=user)
    return Profile(id=user, name=person.name, language=person.locale, timezone=person.timezone, email=person.email)
