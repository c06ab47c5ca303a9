"""What a copy holds: the card as it stands now, the files that it is about, and its latest reminder."""

import hashlib
from dataclasses import dataclass, replace

from threadesk.adapters.runtime.http import TooLarge
from threadesk.bot.core.desk import Desk
from threadesk.bot.model import events
from threadesk.bot.model.content import File
from threadesk.bot.model.errors import FileLeftOut
from threadesk.bot.model.events import Entry
from threadesk.bot.model.records import GATE, Prompt, Run
from threadesk.bot.model.requests import Attachment
from threadesk.bot.slack.client.files import Files
from threadesk.bot.slack.copies.audience import is_dm
from threadesk.bot.slack.views.blocks import context, section, sentence, thread_link
from threadesk.bot.slack.views.render import render
from threadesk.bot.slack.views.view import View

ABOUT_A_PROMPT = (events.Prompted, events.Decided, events.Reminded, events.PromptClosed)


@dataclass
class Contents:
    """Made anew for each round of one prompt's copies, so that all of them show the same."""

    desk: Desk
    downloads: Files
    workspace_url: str
    run: Run
    prompt: Prompt
    entries: list[Entry]  # of the run
    _files: list[View] | None = None

    @property
    def rows(self) -> list[Entry]:
        """The prompt's own rows. The first one put it."""
        prompt_id = self.prompt.id
        return [row for row in self.entries if isinstance(row.event, ABOUT_A_PROMPT) and row.event.prompt == prompt_id]

    @property
    def latest_reminder(self) -> Entry | None:
        return next((row for row in reversed(self.rows) if isinstance(row.event, events.Reminded)), None)

    async def card(self) -> View | None:
        """The thread's card, with a line on where it comes from."""
        run = self.run
        view = await render(self.desk, run, self.rows[0])
        if view is None:
            return None
        if is_dm(run.channel):
            origin = sentence("slack.copy_from_dm", run.language, user=run.requester)
        else:
            link = thread_link(self.workspace_url, await self.desk.queries.thread(run.thread_id), run.language)
            origin = f"{sentence('slack.copy_from_channel', run.language, user=run.requester)} · {link}"
        return replace(view, above=[*view.above, context(origin)])

    async def files(self) -> list[View]:
        """The same files in the same order each time. They are read only when a copy needs them."""
        if self._files is None:
            kept = await self._returned()  # a gate's files are among these, as they are signed
            digests = {view.file.sha256 for view in kept if view.file}
            others = [attachment for attachment in await self._attachments() if attachment.sha256 not in digests]
            attached = [await self._attached(attachment) for attachment in others]
            self._files = [*attached, *kept]
        return self._files

    async def _attachments(self) -> tuple[Attachment, ...]:
        """A person's own files, when it is their request or their answer that is approved."""
        if self.prompt.content.dialect == GATE:
            return self.run.request.files
        question = await self.desk.queries.prompt(self.prompt.content.signs_off)
        return question.reply.files if question and question.reply else ()

    async def _attached(self, attachment: Attachment) -> View:
        try:
            return View(file=await self.downloads.fetch(attachment, self.desk.config.files.uri_bytes))
        except (FileLeftOut, TooLarge):
            line = sentence("slack.copy_lacks_file", self.run.language, name=attachment.name)
            return View(above=[section(line)], summary=line)

    async def _returned(self) -> list[View]:
        """The agent's files that the card names by digest. A file that was swapped since is not among them."""
        question = await self.desk.queries.prompt(self.prompt.content.signs_off)
        put_at = self.rows[0].seq
        views = []
        for entry in self.entries:
            event = entry.event
            if not isinstance(event, events.FileReturned) or entry.seq > put_at:
                continue
            content = await self.desk.queries.file(event.file)
            # A question names no digests, so the sign-off of its answer takes every file so far.
            if question or hashlib.sha256(content).hexdigest() in self.prompt.content.text:
                views.append(View(file=File(event.name, "", content)))
        return views
