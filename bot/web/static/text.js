// What people and agents wrote. Nothing in it becomes a link, an image or markup.
import { h } from "./dom.js";

export const literal = (text) => text && h("div.text", {}, text);

function marked(text, exact) {
  const pieces = text.split(/(`[^`\n]+`|\*\*[^*\s][^*\n]*\*\*)/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    const [tag, width] = piece[0] === "`" ? ["code", 1] : ["strong", 2];
    return h(tag, {}, exact ? piece : piece.slice(width, -width));
  });
  return text && h("div.text", {}, pieces);
}

const code = (caption, body) =>
  h("figure", {}, caption && h("figcaption", {}, caption), caption === "diff" ? diff(body) : h("pre", {}, body));

/** Fenced code as code, with whatever follows the opening fence as its caption. `exact` keeps every other mark. */
export function prose(text, exact = false) {
  const blocks = [];
  let lines = [], fence = null;
  const flush = () => {
    const body = lines.join("\n");
    if (fence) blocks.push(code(fence[2], body));
    else blocks.push(marked(body.replace(/^\n|\n$/g, ""), exact));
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
