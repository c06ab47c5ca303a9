// The page: the token, which thread is open, and whether the bot can be reached.
import { follow, get, getWithRetries, pause } from "./api.js";
import * as composer from "./composer.js";
import { $, announce, h } from "./dom.js";
import * as list from "./list.js";
import { Run } from "./run.js";
import { prose } from "./text.js";
import { language, say } from "./words.js";

const PATIENCE = 10_000; // milliseconds without an answer, after which the page says how to find the bot
const LIST_CHANGES = ["request", "trouble", "retried", "ended"]; // rows that change a run's state, besides cards
let me;
let thread; // the open one
let showQueue = () => {}; // reads the open thread's queued replies again
let lostAt = null; // since when the bot has not answered
let leaving = new AbortController(); // aborted when the open thread is left

const hashParameter = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** Moves the token from the address into the tab's storage. localStorage would hand it to this port's next user. */
function takeToken() {
  const token = hashParameter("token");
  if (!token) return false;
  sessionStorage.setItem("token", token);
  history.replaceState(null, "", "/");
  return true;
}

function lock(why) {
  leaving.abort();
  for (const selector of ["#desk", "#menu", "#new"]) $(selector).hidden = true;
  $("#locked").hidden = false;
  $("#locked").replaceChildren(h("h2", {}, say(why)), ...prose(say("get_token")));
}

function showList(shown) {
  $("#menu").ariaExpanded = shown;
  $("#desk").classList.toggle("listing", shown);
}

/** Switches to the run's thread, or to a new request when there is no run. */
function switchThread(run) {
  thread = run?.thread;
  composer.switchTo(thread);
  $("#welcome").hidden = Boolean(run);
  $("#composer").hidden = Boolean(run) && run.console !== "local";
  $("#elsewhere").hidden = !$("#composer").hidden;
  $("#thread").replaceChildren();
  list.choose(thread);
}

/** Returns a function that draws the thread's queued replies under the runs that they wait for. */
function queueReader(place, runs, signal) {
  let shown = [];
  let lastTurn = Promise.resolve();
  const read = async () => {
    const queue = await get(`threads/${encodeURIComponent(place)}/queue`);
    if (signal.aborted) return;
    const keys = new Set(queue.map((reply) => reply.key));
    const left = shown.filter((reply) => !keys.has(reply.key) && reply.user === me.user);
    // Only a stop discards a reply. This read may be ahead of the rows, so the bot is asked.
    for (const reply of left) {
      const { run } = await get(`runs/${reply.run}`);
      if (run.state === "canceled" && !signal.aborted) composer.giveBack(reply.text);
    }
    shown = queue;
    keepingAtEnd(() => runs.forEach((run, id) => run.showQueue(queue.filter((reply) => reply.run === id))));
  };
  return () => {
    lastTurn = lastTurn.then(read).catch(() => {}); // the banner reports a failure
  };
}

/** Makes a change to the thread, and follows it down if the end was in view. */
function keepingAtEnd(change) {
  const scroll = $("#scroll");
  const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 80;
  change();
  if (atEnd) scroll.scrollTop = scroll.scrollHeight;
}

/** Draws the chosen run's thread as its rows arrive, until `signal` aborts. */
function watch(chosen, signal) {
  const runs = new Map();
  let first = true;
  const draw = (rows) => {
    for (const row of rows) {
      if (!runs.has(row.run)) {
        runs.set(row.run, new Run(row, me.user));
        $("#thread").append(runs.get(row.run).element);
      }
      runs.get(row.run).apply(row);
      const announcement = row.card ? `${row.card.title}. ${row.card.status}` : row.line;
      if (announcement && (!first || row === rows.at(-1))) announce(announcement);
    }
  };
  showQueue = queueReader(chosen.thread, runs, signal);
  follow(chosen.thread, signal, (rows) => {
    keepingAtEnd(() => draw(rows));
    const element = runs.get(chosen.id)?.element;
    if (first && chosen.ended) element?.scrollIntoView();
    else if (first) element?.querySelector(".card.open")?.scrollIntoView({ block: "nearest" });
    first = false;
    if (rows.some((row) => row.kind === "decision" || row.kind === "closed")) composer.cardAnswered();
    if (rows.some((row) => row.card || LIST_CHANGES.includes(row.kind))) {
      list.refresh();
      showQueue();
    }
  });
}

/** Opens the run that the address names. */
async function open() {
  leaving.abort();
  leaving = new AbortController();
  showQueue = () => {};
  const { signal } = leaving;
  const id = hashParameter("run");
  const found = id ? await getWithRetries(`runs/${encodeURIComponent(id)}`).catch(() => null) : null;
  if (signal.aborted) return;
  const writing = $("#composer").contains(document.activeElement);
  showList(false);
  switchThread(found?.run);
  if (found) watch(found.run, signal);
  else if (id) composer.showProblem(say("no_such_run"));
  if (found && !writing) $("#scroll").focus();
  else $("#text").focus();
}

/** Shows the run that took a message. */
function showTaken(run) {
  $("#scroll").scrollTop = $("#scroll").scrollHeight;
  if (run.thread === thread) showQueue();
  else location.hash = `run=${run.id}`;
}

/** Says that the bot does not answer, and after a while how to find it. */
function showLost() {
  lostAt ??= Date.now();
  const stage = Date.now() - lostAt < PATIENCE ? "offline" : "gone";
  if ($("#offline").dataset.stage === stage) return;
  $("#offline").dataset.stage = stage;
  $("#offline").replaceChildren(...prose(say(stage)));
}

/** Takes down all that said that the bot does not answer. */
function showReached() {
  if (lostAt === null) return;
  lostAt = null;
  delete $("#offline").dataset.stage;
  $("#offline").replaceChildren();
  composer.recover();
  for (const problem of document.querySelectorAll(".problem")) {
    if (problem.textContent === say("no_answer")) problem.textContent = "";
  }
}

function wire() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
  $("#language").onclick = () => {
    localStorage.setItem("language", language === "ko" ? "en" : "ko");
    location.reload();
  };
  $("#menu").onclick = () => showList($("#menu").ariaExpanded !== "true");
  const reopen = ({ target }) => {
    if (target.closest("a")?.hash === location.hash) open(); // no hashchange will come
  };
  $("#new").onclick = reopen;
  $("#list").onclick = reopen;
  addEventListener("hashchange", () => {
    if (takeToken()) location.reload();
    else if (me) open();
  });
  addEventListener("locked", () => lock("wrong_token"));
  addEventListener("reach", ({ detail: reached }) => (reached ? showReached() : showLost()));
}

async function start() {
  takeToken();
  wire();
  if (!sessionStorage.getItem("token")) return lock("no_token");
  me = await getWithRetries("me").catch(() => null);
  if (!me) return;
  $("#me").textContent = me.user;
  $("#agents").textContent = say("agents", { agents: me.agents.join(", ") });
  composer.wire(me, showTaken);
  list.wire(me.all_agents);
  $("#desk").hidden = false;
  open();
  while ($("#locked").hidden) {
    await list.refresh();
    if (!document.hidden) showQueue(); // a second reply from elsewhere adds no row
    await pause(2000);
  }
}

start();
