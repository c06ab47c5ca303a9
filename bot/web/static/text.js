// What people and agents wrote. Nothing in it becomes a link, an image or markup.
import { h } from "./dom.js";

export const literal = (text) => text && h("div.text", {}, text);

function marked(text) {
  const pieces = text.split(/(`[^`\n]+`|\*\*[^*\s][^*\n]*\*\*)/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    return piece[0] === "`" ? h("code", {}, piece.slice(1, -1)) : h("strong", {}, piece.slice(2, -2));
  });
  return text && h("div.text", {}, pieces);
}

/** Fenced code as code, with whatever follows the opening fence as its caption. `exact` leaves the rest as typed. */
export function prose(text, exact = false) {
  const blocks = [];
  let lines = [], fence = null;
  const flush = () => {
    const body = lines.join("\n");
    if (fence) blocks.push(h("figure", {}, fence[2] && h("figcaption", {}, fence[2]), h("pre", {}, body)));
    else blocks.push((exact ? literal : marked)(body.replace(/^\n|\n$/g, "")));
    lines = [];
  };
  for (const line of (text ?? "").split(/\r?\n/)) {
    const found = /^ {0,3}(`{3,}(?!.*`)|~{3,})(.*)$/.exec(line);
    if (found && (!fence || (found[1].startsWith(fence[1]) && !found[2].trim()))) {
      flush();
      fence = fence ? null : found;
    } else lines.push(line);
  }
  flush();
  return blocks;
}

const LINES = { "+": "ins", "-": "del", "@": "span.quiet" };

export const diff = (unified) =>
  h("pre.diff", {}, unified.split("\n").map((line) => h(LINES[line[0]] ?? "span", {}, `${line}\n`)));
