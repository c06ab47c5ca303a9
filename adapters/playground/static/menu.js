// What a person can do with a message: run the shortcut, forward it, and edit or delete their own.
import { div, drawBlocks, h } from "./blocks.js";

const dialog = document.getElementById("menu");

export const isDirect = ({ kind }) => kind === "im" || kind === "mpim";
export const labelOf = (channel) => (isDirect(channel) ? channel.name : `# ${channel.name}`);

const button = (label, onclick) => h("button", { type: "button", onclick }, label);
const field = (label, control) => div("input", div("label", label), Object.assign(control, { ariaLabel: label }));

/** Shows a form in the dialog, and closes it on submission. A problem is then shown on the page. */
function ask(title, fields, submit, perform) {
  const actions = div(
    "actions",
    button("Cancel", () => dialog.close()),
    submit,
  );
  dialog.replaceChildren(h("form", { method: "dialog", onsubmit: perform }, h("h2", {}, title), fields, actions));
  dialog.querySelector("textarea")?.focus();
}

function forward(message, { workspace, act, channelId, thread }) {
  const places = workspace.channels.map((channel) => ({ label: labelOf(channel), channel: channel.id }));
  if (thread) places.unshift({ label: "The open thread", channel: channelId, thread_ts: thread });
  const options = places.map(({ label }) => new Option(label));
  const to = h("select", {}, options);
  const comment = h("textarea", { rows: 3 });
  const preview = div("attachment", drawBlocks(message.blocks, workspace));
  const submit = h("button", { className: "primary" }, "Forward");
  ask("Forward this message", [field("To", to), field("Comment", comment), preview], submit, () => {
    const { channel, thread_ts } = places[to.selectedIndex];
    act("forward", { ts: message.ts, text: comment.value.trim(), channel, thread_ts });
  });
}

function edit({ ts, typed }, { act }) {
  const text = h("textarea", { rows: 5, value: typed, required: true });
  const submit = h("button", { className: "primary" }, "Save");
  ask("Edit this message", field("Text", text), submit, () => act("edit", { ts, text: text.value.trim() }));
}

function remove({ ts, blocks }, { workspace, act }) {
  const submit = h("button", { className: "danger" }, "Delete");
  ask("Delete this message?", div("attachment", drawBlocks(blocks, workspace)), submit, () => act("delete", { ts }));
}

export function showMenu(message, page) {
  const runShortcut = () => {
    dialog.close();
    page.act("shortcut", { ts: message.ts });
  };
  const isOwn = message.user === page.user;
  const choices = div(
    "choices",
    button("Send to Threadesk", runShortcut),
    button("Forward…", () => forward(message, page)),
    isOwn && button("Edit…", () => edit(message, page)),
    isOwn && button("Delete…", () => remove(message, page)),
    button("Cancel", () => dialog.close()),
  );
  dialog.replaceChildren(choices);
  dialog.showModal();
}
