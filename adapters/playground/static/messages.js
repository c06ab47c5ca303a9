// Draws messages, and keeps a list of them up to date.
import { clock, div, drawBlocks, h } from "./blocks.js";
import { labelOf, showMenu } from "./menu.js";

export const isRoot = (message) => (message.thread_ts ?? message.ts) === message.ts;

/** What stands under a file's name: its kind or size, and its text if it has any. */
function describeFile({ size, preview, filetype, subtype, duration_ms, transcription }) {
  if (filetype === "quip") return { note: "Canvas" };
  if (subtype !== "slack_audio") return { note: `${size.toLocaleString()} bytes`, text: preview };
  const { content, has_more } = transcription.preview ?? {};
  return { note: `Voice clip, ${duration_ms / 1000} s`, text: has_more ? `${content}…` : content };
}

function file(info) {
  const { note, text } = describeFile(info);
  const name = info.filetype === "quip" ? info.title : info.name;
  const title = div("name", h("a", { href: `/page/files/${info.id}` }, name), h("small", {}, note));
  return div("file", title, text && h("pre", {}, text));
}

function attachment({ is_msg_unfurl, author_name, channel_id, from_url, blocks, files }, workspace) {
  const body = drawBlocks(blocks, workspace);
  if (!is_msg_unfurl) return blocks[0].type === "table" ? body : div("attachment", body);
  const source = workspace.channels.find(({ id }) => id === channel_id);
  const origin = source ? h("a", { href: from_url }, `From ${labelOf(source)}`) : "From a private conversation";
  return div("attachment", h("strong", {}, author_name), body, files?.map(file), h("small", {}, origin));
}

function threadLink({ ts, reply_count: count }, openThread) {
  const noun = count === 1 ? "reply" : "replies";
  const label = count ? `${count} ${noun}` : "Reply in thread";
  return h("button", { className: count ? "thread-link" : "thread-link unused", onclick: () => openThread(ts) }, label);
}

/** `current` gives the page's state at the time of asking, since a message's node outlives many updates. */
export function drawMessage(message, current, openThread) {
  const { workspace, act } = current();
  if (message.subtype === "tombstone")
    return h("article", {}, div("grow", div("deleted", message.text), openThread && threadLink(message, openThread)));
  const name = workspace.names[message.user] ?? message.username ?? message.user;
  const click = (block_id, action_id) => act("click", { ts: message.ts, block_id, action_id });
  const giveFeedback = (positive) => act("feedback", { ts: message.ts, positive });
  const note = message.is_ephemeral
    ? h("small", {}, "Only visible to you")
    : h("button", { className: "more", ariaLabel: "More actions", onclick: () => showMenu(message, current()) }, "⋯");
  const byline = div(
    "byline",
    h("strong", {}, name),
    message.bot_id && h("span", { className: "badge" }, "APP"),
    h("small", {}, clock(new Date(message.ts * 1000))),
    message.edited && !message.bot_id && h("small", {}, "(edited)"),
    note,
  );
  return h(
    "article",
    { className: message.is_ephemeral ? "private" : "" },
    h("div", { className: `avatar ${message.user}`, ariaHidden: "true" }, message.user !== workspace.bot && name[0]),
    div(
      "grow",
      byline,
      drawBlocks(message.blocks, { ...workspace, click, giveFeedback }),
      message.files?.map(file),
      message.attachments.map((each) => attachment(each, workspace)),
      openThread && !message.is_ephemeral && threadLink(message, openThread),
    ),
  );
}

/** Shows the messages in the list. Unchanged ones keep their nodes, and so focus, selection and scroll position. */
export function showMessages(list, messages, draw) {
  const wanted = new Set(messages);
  const isAnotherList = ![...list.children].some((node) => wanted.has(node.message));
  const atBottom = isAnotherList || list.scrollHeight - list.scrollTop - list.clientHeight < 80;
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
