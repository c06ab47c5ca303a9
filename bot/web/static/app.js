// The page: the token, which thread is open, and the box to write in.
import { follow, getWithRetries, pause, post } from "./api.js";
import { $, announce, attempt, h, sendOnControlEnter } from "./dom.js";
import * as list from "./list.js";
import { Run } from "./run.js";
import { prose } from "./text.js";
import { language, say } from "./words.js";

const drafts = new Map(); // by thread
const begun = new Map(); // when each draft was begun, so that it cannot answer a question hashParameter since
const LIST_CHANGES = ["request", "trouble", "retried", "ended"]; // rows that change a run's state, besides cards
let me;
let thread; // the open one
let sending; // the message that the bot has not yet taken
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
  drafts.set(thread, $("#text").value);
  thread = run?.thread;
  $("#text").value = drafts.get(thread) ?? "";
  $("#composer label").textContent = say(run ? "follow_up" : "your_request");
  $("#composer .problem").textContent = "";
  $("#welcome").hidden = Boolean(run);
  $("#composer").hidden = Boolean(run) && run.console !== "local";
  $("#elsewhere").hidden = !$("#composer").hidden;
  $("#thread").replaceChildren();
  list.choose(thread);
}

/** Draws the chosen run's thread as its rows arrive, until `signal` aborts. */
function watch(chosen, signal) {
  const runs = new Map();
  const scroll = $("#scroll");
  let first = true;
  follow(chosen.thread, signal, (rows) => {
    const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 80;
    for (const row of rows) {
      if (!runs.has(row.run)) {
        runs.set(row.run, new Run(row, me.user));
        $("#thread").append(runs.get(row.run).element);
      }
      runs.get(row.run).apply(row);
      const announcement = row.card ? `${row.card.title}. ${row.card.status}` : row.line;
      if (announcement && (!first || row === rows.at(-1))) announce(announcement);
    }
    if (first && chosen.ended) runs.get(chosen.id)?.element.scrollIntoView();
    else if (first || atEnd) scroll.scrollTop = scroll.scrollHeight;
    first = false;
    if (rows.some((row) => row.card || LIST_CHANGES.includes(row.kind))) list.refresh();
  });
}

/** Opens the run that the address names. */
async function open() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const id = hashParameter("run");
  const found = id ? await getWithRetries(`runs/${encodeURIComponent(id)}`).catch(() => null) : null;
  if (signal.aborted) return;
  const writing = $("#composer").contains(document.activeElement);
  showList(false);
  switchThread(found?.run);
  if (found) watch(found.run, signal);
  else if (id) $("#composer .problem").textContent = say("no_such_run");
  if (found && !writing) $("#scroll").focus();
  else $("#text").focus();
}

async function send() {
  const text = $("#text").value;
  const from = thread;
  if (!text.trim()) throw new Error(say("needs_words"));
  // The same words keep their key until they are taken, so sending again after a cut starts nothing twice.
  if (sending?.text !== text || sending.thread !== thread) sending = { key: crypto.randomUUID(), text, thread };
  const run = await post("messages", { ...sending, typed_at: begun.get(from) });
  begun.delete(from);
  sending = null;
  drafts.delete(from);
  if (thread !== from) return;
  if ($("#text").value === text) $("#text").value = "";
  $("#scroll").scrollTop = $("#scroll").scrollHeight;
  if (run.thread !== thread) location.hash = `run=${run.id}`;
}

function wire() {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) element.textContent = say(element.dataset.say);
  $("#language").onclick = () => {
    localStorage.setItem("language", language === "ko" ? "en" : "ko");
    location.reload();
  };
  $("#menu").onclick = () => showList($("#menu").ariaExpanded !== "true");
  $("#older").onclick = list.older;
  const reopen = ({ target }) => {
    if (target.closest("a")?.hash === location.hash) open(); // no hashchange will come
  };
  $("#new").onclick = reopen;
  $("#runs").onclick = reopen;
  $("#text").onkeydown = sendOnControlEnter;
  $("#text").oninput = () => {
    if (!$("#text").value) begun.delete(thread);
    else if (!begun.has(thread)) begun.set(thread, Date.now() / 1000);
  };
  $("#composer").onsubmit = (event) => {
    event.preventDefault();
    attempt($("#composer"), send);
  };
  addEventListener("hashchange", () => {
    if (takeToken()) location.reload();
    else if (me) open();
  });
  addEventListener("locked", () => lock("wrong_token"));
  addEventListener("reach", ({ detail: reached }) => {
    const text = reached ? "" : say("offline");
    if ($("#offline").textContent !== text) $("#offline").textContent = text;
  });
}

async function start() {
  takeToken();
  wire();
  if (!sessionStorage.getItem("token")) return lock("no_token");
  me = await getWithRetries("me").catch(() => null);
  if (!me) return;
  $("#me").textContent = me.user;
  $("#agents").textContent = say("agents", { agents: me.agents.join(", ") });
  $("#desk").hidden = false;
  open();
  while ($("#locked").hidden) {
    if (!document.hidden) await list.refresh();
    await pause(2000);
  }
}

start();
