// A person's side of a thread: their files, and their replies that wait for the agent.
import { h } from "./dom.js";
import { literal } from "./text.js";
import { language, moment, say } from "./words.js";

const bytes = new Intl.NumberFormat(language, { maximumFractionDigits: 1 });

function size(count) {
  if (count < 1000) return `${count} B`;
  if (count < 1e6) return `${bytes.format(count / 1000)} kB`;
  return `${bytes.format(count / 1e6)} MB`;
}

export const fileLabel = (file) => h("span", {}, file.name, h("span.quiet", {}, ` ${size(file.size)}`));

export function fileList(files) {
  const items = files.map((file) => h("li", {}, fileLabel(file)));
  return h("ul.attachments", {}, items);
}

export function queuedReply({ user, at, text, files }) {
  const about = h("p.quiet", {}, `${user} · ${moment(at)} · ${say("queued_reply")}`);
  return h("div.queued", {}, about, literal(text), fileList(files));
}
