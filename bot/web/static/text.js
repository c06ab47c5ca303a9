// Text that is not an agent's Markdown. Nothing in it becomes a link, an image or markup.
import { h } from "./dom.js";

export const literal = (text) => text && h("div.text", {}, text);

/** A sentence of Threadesk's own, in which backticks mark code. */
export function prose(sentence) {
  const pieces = sentence.split(/`([^`\n]+)`/).map((piece, place) => (place % 2 ? h("code", {}, piece) : piece));
  return sentence ? [h("div.text", {}, pieces)] : [];
}

const DIFF_TAGS = { "+": "ins", "-": "del", "@": "span.quiet" };

export function diff(unified) {
  const lines = unified.split("\n").map((line) => h(DIFF_TAGS[line[0]] ?? "span", {}, `${line}\n`));
  return h("pre.diff", {}, lines);
}
