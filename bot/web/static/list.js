// The runs of every console. Entries are changed in place, so the keyboard stays where it is.
import { get } from "./api.js";
import { $, h, showState } from "./dom.js";
import { moment, say } from "./words.js";

const PAGE = 50;
const entries = new Map();
let current = null, oldest = Infinity, turn = Promise.resolve();

const mark = ({ run, link }) => (link.ariaCurrent = run.thread === current ? "true" : null);

function show(run) {
  if (!entries.has(run.id)) {
    const pill = h("span"), where = run.console === "slack" ? "Slack" : say("this_machine");
    const link = h("a", { href: `#run=${run.id}` }, h("span.title", {}, run.request || run.agent),
      h("span.quiet", {}, `${where} · ${moment(run.created)}`), pill);
    const item = h("li", {}, link);
    item.created = run.created;
    const next = run.created < oldest ? null : [...$("#runs").children].find((each) => each.created <= run.created);
    $("#runs").insertBefore(item, next ?? null);
    oldest = Math.min(oldest, run.created);
    entries.set(run.id, { pill, link });
  }
  const entry = entries.get(run.id);
  if (entry.run?.state !== run.state) showState(entry.pill, run.state);
  mark(Object.assign(entry, { run }));
}

async function page(before) {
  const known = oldest, runs = await get(`runs?limit=${PAGE}${before ? `&before=${before}` : ""}`);
  runs.forEach(show);
  $("#no-runs").hidden = entries.size > 0;
  if (runs.length < PAGE) $("#older").hidden = true;
  else if (oldest < known) $("#older").hidden = false;
  return runs;
}

/** Reads down to the runs already shown, and on to the oldest of them that can still change. */
async function catchUp() {
  const shown = [...entries.values()].map((entry) => entry.run);
  const newest = shown.reduce((most, run) => Math.max(most, run.created), 0) || Infinity;
  const floor = shown.reduce((least, run) => (run.ended ? least : Math.min(least, run.created)), newest);
  for (let runs = await page(); runs.length === PAGE && runs.at(-1).created > floor; ) {
    runs = await page(runs.at(-1).created);
  }
}

/** In turns, so that an older reply never overwrites a newer one. The banner reports a failure. */
export const refresh = () => (turn = turn.then(catchUp).catch(() => {}));

export async function older() {
  const [first] = await page(oldest).catch(() => []);
  entries.get(first?.id)?.link.focus();
}

export function choose(thread) {
  current = thread;
  entries.forEach(mark);
}
