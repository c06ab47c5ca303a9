// What a run gives back: its answer and its files.
import { call } from "./api.js";
import { copyTool, save, textTools, toolbar } from "./copy.js";
import { h } from "./dom.js";
import { markdown } from "./markdown.js";
import { number, say } from "./words.js";

const TEXT_FILE = /\.(txt|md|log|csv|tsv|json|ya?ml|toml|xml|html|css|sql|diff|patch|sh|py|js|ts|go|rs|java)$/i;
const MAX_COPIED_BYTES = 1 << 20;

const answer = (row) => h("div.result", {}, markdown(row.tree));

/** An answer that stands on the card above already. It is drawn only for a reader who asks. */
function folded(row) {
  const details = h("details", {}, h("summary", {}, say("as_approved")));
  details.addEventListener("toggle", () => details.append(answer(row)), { once: true });
  return details;
}

export function result(row) {
  const tools = row.text.trim() && textTools("answer", `answer-${row.run.slice(0, 8)}.md`, row.text);
  return h("div.output", {}, row.repeats_card ? folded(row) : answer(row), tools);
}

export function file({ file: id, name, size }) {
  const fetchFile = () => call(`files/${encodeURIComponent(id)}`);
  const download = async () => save(name, await (await fetchFile()).arrayBuffer());
  const readText = async () => (await fetchFile()).text();
  const isCopiable = TEXT_FILE.test(name) && size <= MAX_COPIED_BYTES;
  const tools = toolbar(
    { label: say("download", { name, size: number(size) }), act: download },
    isCopiable && copyTool(say("copy"), say("copy_file", { name }), readText),
  );
  tools.classList.add("file");
  return tools;
}
