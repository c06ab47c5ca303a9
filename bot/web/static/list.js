// The runs of every console. Entries are changed in place, so the keyboard stays where it is.
import { get } from "./api.js";
import { $, h, showState } from "./dom.js";
import { moment, say } from "./words.js";

const PAGE = 50;
const entries = new Map();
let currentThread = null;
let oldest = Infinity; // when the oldest run in the list was created
let lastRefresh = Promise.resolve();

function markIfCurrent({ run, link }) {
  link.ariaCurrent = run.thread === currentThread ? "true" : null;
}

/** Adds an entry for the run, in its place among the others, newest first. */
function add(run) {
  const where = run.console === "slack" ? "Slack" : say("this_machine");
  const title = h("span.title", {}, run.request || run.agent);
  const about = h("span.quiet", {}, `${where} · ${moment(run.created)}`);
  const pill = h("span");
  const link = h("a", { href: `#run=${run.id}` }, title, about, pill);
  const item = h("li", {}, link);
  item.created = run.created;
  const next = run.created < oldest ? null : [...$("#runs").children].find((each) => each.created <= run.created);
  $("#runs").insertBefore(item, next ?? null);
  oldest = Math.min(oldest, run.created);
  entries.set(run.id, { pill, link });
}

function show(run) {
  if (!entries.has(run.id)) add(run);
  const entry = entries.get(run.id);
  if (entry.run?.state !== run.state) showState(entry.pill, run.state);
  entry.run = run;
  markIfCurrent(entry);
}

/** Loads and shows one page of runs: the newest, or those created before a time. */
async function loadPage(before) {
  const known = oldest;
  const range = before ? `&before=${before}` : "";
  const runs = await get(`runs?limit=${PAGE}${range}`);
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
  const unfinished = shown.filter((run) => !run.ended);
  const floor = unfinished.reduce((least, run) => Math.min(least, run.created), newest);
  let runs = await loadPage();
  while (runs.length === PAGE && runs.at(-1).created > floor) {
    runs = await loadPage(runs.at(-1).created);
  }
}

/** Brings the list up to date. Refreshes take turns, so that an older reply never overwrites a newer one. */
export function refresh() {
  lastRefresh = lastRefresh.then(catchUp).catch(() => {}); // the banner reports a failure
  return lastRefresh;
}

export async function older() {
  const [first] = await loadPage(oldest).catch(() => []);
  entries.get(first?.id)?.link.focus();
}

export function choose(thread) {
  currentThread = thread;
  entries.forEach(markIfCurrent);
}
