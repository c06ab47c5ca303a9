// The runs of every console: first those that wait on this person, then the others, or those that a search finds.
import { get } from "./api.js";
import { $, h, showState } from "./dom.js";
import { moment, say } from "./words.js";

const PAGE = 50;
const MOST_REFRESHED = 1000; // the API's limit
const STATES = ["waiting", "working", "stalled", "completed", "rejected", "failed", "canceled", "expired"];

let waiting = []; // on this person
let listing = newListing({});
let currentThread = null;
let lastTurn = Promise.resolve();

/** The runs that match a filter, newest first. `next` is the cursor for older ones, or null when there are none. */
function newListing(filter) {
  return { filter, runs: [], next: {}, isLoaded: false };
}

const isFiltered = () => Object.values(listing.filter).some(Boolean);
const search = (filter, cursor, limit) => get(`search?${new URLSearchParams({ ...filter, ...cursor, limit })}`);

/** Requests take turns, so that an older reply never overwrites a newer one. */
function inTurn(step) {
  lastTurn = lastTurn.then(step).catch(() => {}); // the banner reports a failure
  return lastTurn;
}

function newItem(run) {
  const where = run.console === "slack" ? "Slack" : say("this_machine");
  const about = h("span.quiet", {}, `${where} · ${moment(run.created)}`);
  const title = h("span.title");
  const pill = h("span");
  const link = h("a", { href: `#run=${run.id}` }, title, about, pill);
  return Object.assign(h("li", {}, link), { runId: run.id, parts: { title, pill, link } });
}

/** Makes a list show these runs. Items are changed in place, so the keyboard stays where it is. */
function fill(list, runs) {
  const items = new Map([...list.children].map((item) => [item.runId, item]));
  const ids = new Set(runs.map((run) => run.id));
  for (const [id, item] of items) {
    if (!ids.has(id)) item.remove();
  }
  let place = list.firstElementChild;
  for (const run of runs) {
    const item = items.get(run.id) ?? newItem(run);
    if (item === place) place = place.nextElementSibling;
    else list.insertBefore(item, place);
    const { title, pill, link } = item.parts;
    const name = run.request || run.agent;
    if (title.textContent !== name) title.textContent = name;
    if (!pill.classList.contains(run.state)) showState(pill, run.state);
    link.ariaCurrent = run.thread === currentThread ? "true" : null;
  }
}

function whyEmpty() {
  if (listing.runs.length) return "";
  if (isFiltered()) return say(listing.isLoaded ? "no_matches" : "searching");
  return listing.isLoaded ? say("no_runs") : "";
}

function draw() {
  const listedAbove = new Set(isFiltered() ? [] : waiting.map((run) => run.id));
  fill($("#waiting"), waiting);
  fill($("#runs"), listing.runs.filter((run) => !listedAbove.has(run.id)));
  $("#inbox").hidden = !waiting.length;
  $("#no-runs").textContent = whyEmpty();
  $("#older").hidden = !listing.isLoaded || !listing.next;
}

async function readInbox() {
  const inbox = await get("inbox");
  waiting = inbox.runs;
  const count = `${waiting.length}${inbox.has_more ? "+" : ""}`;
  document.title = waiting.length ? `(${count}) Threadesk` : "Threadesk";
  $("#menu").textContent = waiting.length ? `${say("runs")} (${count})` : say("runs");
  $("#inbox h2").textContent = say("waiting_on_you", { count });
}

/** Adds a page of older runs. The bot reads only so many for one request, so a rare word takes several. */
async function extend() {
  const extended = listing;
  const wanted = extended.runs.length + PAGE;
  while (listing === extended && extended.next && extended.runs.length < wanted) {
    const page = await search(extended.filter, extended.next, wanted - extended.runs.length);
    extended.runs.push(...page.runs);
    extended.next = page.next;
    draw();
  }
  extended.isLoaded = true;
}

/** Reads the newest runs again. Where one request does not reach as far back as the list, the rest stays. */
async function renew() {
  const renewed = listing;
  const limit = Math.min(Math.max(renewed.runs.length, PAGE), MOST_REFRESHED);
  const page = await search(renewed.filter, {}, limit);
  const isCutShort = page.next && (page.runs.length < limit || limit === MOST_REFRESHED);
  const beyond = isCutShort ? renewed.runs.filter((run) => run.created < page.next.before) : [];
  renewed.runs = [...page.runs, ...beyond];
  if (!isCutShort) renewed.next = page.next;
}

/** Brings the list up to date. A hidden tab reads only what its title needs. */
export function refresh() {
  return inTurn(async () => {
    await readInbox();
    if (!document.hidden) await (listing.isLoaded ? renew() : extend());
    draw();
  });
}

async function showOlder() {
  const shown = $("#runs").childElementCount;
  await inTurn(extend);
  $("#runs").children[shown]?.parts.link.focus();
}

function applyFilter() {
  listing = newListing(Object.fromEntries(new FormData($("#filter"))));
  draw();
  inTurn(async () => {
    if (!listing.isLoaded) await extend();
    draw();
  });
}

export function choose(thread) {
  currentThread = thread;
  draw();
}

export function wire(agents) {
  const form = $("#filter");
  const { text, state, agent } = form.elements;
  text.placeholder = say("search");
  text.ariaLabel = say("search");
  state.ariaLabel = say("filter_state");
  state.append(new Option(say("any_state"), ""), ...STATES.map((name) => new Option(say(`state_${name}`), name)));
  agent.ariaLabel = say("filter_agent");
  agent.append(new Option(say("any_agent"), ""), ...agents.map((name) => new Option(name, name)));
  form.oninput = applyFilter;
  form.onsubmit = (event) => event.preventDefault();
  $("#older").onclick = showOlder;
}
