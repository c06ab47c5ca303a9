// Draws the blocks that the bot has parsed Markdown into. No tag or attribute is taken from them.
import { textTools } from "./copy.js";
import { h } from "./dom.js";

const STYLE_TAGS = { code: "code", bold: "strong", italic: "em", strike: "s", mark: "span.mark" };
const SAFE_ADDRESS = /^(https?:\/\/|mailto:)/i;

function link({ url, text }, showsAddress) {
  if (!SAFE_ADDRESS.test(url)) return text ?? url;
  const anchor = (label) => h("a", { href: url, title: url, target: "_blank", rel: "noopener noreferrer" }, label);
  if (text && showsAddress) return h("span", {}, `${text} (`, anchor(url), ")");
  return anchor(text ?? url);
}

function inline(leaves, showsAddresses) {
  return leaves.map((leaf) => {
    let node = leaf.type === "link" ? link(leaf, showsAddresses) : leaf.text;
    for (const [style, tag] of Object.entries(STYLE_TAGS)) {
      if (leaf.style?.[style]) node = h(tag, {}, node);
    }
    return node;
  });
}

function code({ caption, extension, pieces }) {
  const text = pieces.map(([, piece]) => piece).join("");
  const coloured = pieces.map(([kind, piece]) => (kind ? h(`span.code-${kind}`, {}, piece) : piece));
  const figure = h("figure", {}, h("figcaption", {}, caption), h("pre", {}, coloured));
  return h("div.code", {}, figure, textTools("code", `code.${extension}`, text));
}

function list({ items }, showsAddresses) {
  const isNumbered = items[0].number !== null;
  const drawn = items.map(({ number, blocks }) =>
    h("li", isNumbered ? { value: number } : {}, markdown(blocks, showsAddresses)),
  );
  return h(isNumbered ? "ol.list" : "ul.list", {}, drawn);
}

function table({ alignments, rows: [head, ...body] }, showsAddresses) {
  const row = (tag, cells) => {
    const cell = (leaves, column) => h(`${tag}.${alignments[column] ?? "left"}`, {}, inline(leaves, showsAddresses));
    return h("tr", {}, cells.map(cell));
  };
  const bodyRows = body.map((cells) => row("td", cells));
  const element = h("table", {}, h("thead", {}, row("th", head)), h("tbody", {}, bodyRows));
  return h("div.table", { tabIndex: 0 }, element); // so that the keyboard can scroll a wide one
}

function draw(block, showsAddresses) {
  switch (block.type) {
    case "heading": {
      const tag = `h${Math.min(block.level + 1, 6)}`; // the page's own name is its h1
      return h(`${tag}.heading`, {}, inline(block.leaves, showsAddresses));
    }
    case "list":
      return list(block, showsAddresses);
    case "quote":
      return h("blockquote.content", {}, markdown(block.blocks, showsAddresses));
    case "table":
      return table(block, showsAddresses);
    case "code":
      return code(block);
    case "rule":
      return h("hr");
    default:
      return h(block.fixed_width ? "pre" : "div.text", {}, inline(block.leaves, showsAddresses));
  }
}

/** The elements for a row's or a card's `tree`. With `showsAddresses`, no link's address hides behind its label. */
export function markdown(blocks = [], showsAddresses = false) {
  return blocks.map((block) => draw(block, showsAddresses));
}
