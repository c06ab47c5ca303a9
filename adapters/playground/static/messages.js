// Draws messages, and keeps a list of them up to date.
import { clock, div, drawBlocks, h } from "./blocks.js";

export const isRoot = (message) => (message.thread_ts ?? message.ts) === message.ts;

function file({ id, name, size, preview }) {
  const title = div(
    "name",
    h("a", { href: `/page/files/${id}` }, name),
    h("small", {}, `${size.toLocaleString()} bytes`),
  );
  return div("file", title, h("pre", {}, preview));
}

function threadLink({ ts, reply_count: count }, openThread) {
  const noun = count === 1 ? "reply" : "replies";
  const label = count ? `${count} ${noun}` : "Reply in thread";
  return h("button", { className: count ? "thread-link" : "thread-link unused", onclick: () => openThread(ts) }, label);
}

export function drawMessage(message, { workspace, act, openThread }) {
  const name = workspace.names[message.user] ?? message.username ?? message.user;
  const click = (block_id, action_id) => act("click", { ts: message.ts, block_id, action_id });
  const shortcut = () => act("shortcut", { ts: message.ts });
  const note = message.is_ephemeral
    ? h("small", {}, "Only visible to you")
    : h("button", { className: "shortcut", onclick: shortcut }, "Send to Threadesk");
  const byline = div(
    "byline",
    h("strong", {}, name),
    message.bot_id && h("span", { className: "badge" }, "APP"),
    h("small", {}, clock(new Date(message.ts * 1000))),
    note,
  );
  return h(
    "article",
    { className: message.is_ephemeral ? "private" : "" },
    h("div", { className: `avatar ${message.user}`, ariaHidden: "true" }, message.user !== workspace.bot && name[0]),
    div(
      "grow",
      byline,
      drawBlocks(message.blocks, { ...workspace, click }),
      message.files?.map(file),
      openThread && !message.is_ephemeral && threadLink(message, openThread),
    ),
  );
}

/** Shows the messages in the list. Unchanged ones keep their nodes, and so focus, selection and scroll position. */
export function showMessages(list, messages, draw) {
  const atBottom = list.scrollHeight - list.scrollTop - list.clientHeight < 80;
  const wanted = new Set(messages);
  for (const node of [...list.children]) {
    if (!wanted.has(node.message)) node.remove();
  }
  let next = list.firstElementChild;
  for (const message of messages) {
    if (next?.message === message) next = next.nextElementSibling;
    else list.insertBefore(Object.assign(draw(message), { message }), next);
  }
  if (atBottom) list.scrollTop = list.scrollHeight;
}
