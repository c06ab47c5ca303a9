// What people and agents wrote. Nothing in it becomes a link, an image or markup.
import { h } from "./dom.js";

export const literal = (text) => text && h("div.text", {}, text);

const FENCE = /^ {0,3}(?<marks>`{3,}(?!.*`)|~{3,})(?<caption>.*)$/;

/** Text with its inline code and bold styled. `exact` keeps their marks too. */
function marked(text, exact) {
  const pieces = text.split(/(`[^`\n]+`|\*\*[^*\s][^*\n]*\*\*)/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    if (piece.startsWith("`")) return h("code", {}, exact ? piece : piece.slice(1, -1));
    return h("strong", {}, exact ? piece : piece.slice(2, -2));
  });
  return text && h("div.text", {}, pieces);
}

function code(caption, body) {
  const content = caption === "diff" ? diff(body) : h("pre", {}, body);
  return h("figure", {}, caption && h("figcaption", {}, caption), content);
}

const closes = (fence, opening) => fence.marks.startsWith(opening.marks) && !fence.caption.trim();

/** Fenced code as code, with whatever follows the opening fence as its caption. `exact` keeps every other mark. */
export function prose(text, exact = false) {
  const blocks = [];
  let lines = [];
  let opening = null; // the fence of the code block that is being read
  const flush = () => {
    const body = lines.join("\n");
    if (opening) blocks.push(code(opening.caption, body));
    else blocks.push(marked(body.replace(/^\n|\n$/g, ""), exact));
    lines = [];
  };
  for (const line of (text ?? "").split(/\r?\n/)) {
    const fence = FENCE.exec(line)?.groups;
    if (fence && !opening) {
      flush();
      opening = fence;
    } else if (fence && closes(fence, opening)) {
      flush();
      opening = null;
    } else {
      lines.push(line);
    }
  }
  flush();
  return blocks;
}

const DIFF_TAGS = { "+": "ins", "-": "del", "@": "span.quiet" };

export function diff(unified) {
  const lines = unified.split("\n").map((line) => h(DIFF_TAGS[line[0]] ?? "span", {}, `${line}\n`));
  return h("pre.diff", {}, lines);
}
