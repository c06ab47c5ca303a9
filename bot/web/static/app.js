// The page: the token, which thread is open, and the box to write in.
import { follow, patiently, pause, post } from "./api.js";
import { $, announce, attempt, h, sendOnControlEnter } from "./dom.js";
import * as list from "./list.js";
import { Run } from "./run.js";
import { prose } from "./text.js";
import { language, say } from "./words.js";

const drafts = new Map(); // by thread
const begun = new Map(); // when each draft was begun, so that it cannot answer a question asked since
let me, thread, sending, leaving = new AbortController();

const asked = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** The tab keeps it. localStorage would hand it to whatever is served on this port next. */
function takeToken() {
  const token = asked("token");
  if (!token) return false;
  sessionStorage.setItem("token", token);
  history.replaceState(null, "", "/");
  return true;
}

function lock(why) {
  leaving.abort();
  $("#desk").hidden = $("#menu").hidden = $("#new").hidden = true;
  $("#locked").hidden = false;
  $("#locked").replaceChildren(h("h2", {}, say(why)), ...prose(say("get_token")));
}

function showList(shown) {
  $("#menu").ariaExpanded = shown;
  $("#desk").classList.toggle("listing", shown);
}

function enter(run) {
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

function watch(chosen, signal) {
  const runs = new Map(), scroll = $("#scroll");
  let first = true;
  follow(chosen.thread, signal, (rows) => {
    const atEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 80;
    for (const row of rows) {
      if (!runs.has(row.run)) {
        runs.set(row.run, new Run(row, me.user));
        $("#thread").append(runs.get(row.run).element);
      }
      runs.get(row.run).take(row);
      const news = row.card ? `${row.card.title}. ${row.card.status}` : row.line;
      if (news && (!first || row === rows.at(-1))) announce(news);
    }
    if (first && chosen.ended) runs.get(chosen.id)?.element.scrollIntoView();
    else if (first || atEnd) scroll.scrollTop = scroll.scrollHeight;
    first = false;
    if (rows.some((row) => row.card || ["request", "trouble", "retried", "ended"].includes(row.kind))) list.refresh();
  });
}

async function open() {
  leaving.abort();
  const { signal } = (leaving = new AbortController()), id = asked("run");
  const found = id ? await patiently(`runs/${encodeURIComponent(id)}`).catch(() => null) : null;
  if (signal.aborted) return;
  const writing = $("#composer").contains(document.activeElement);
  showList(false);
  enter(found?.run);
  if (found) watch(found.run, signal);
  else if (id) $("#composer .problem").textContent = say("no_such_run");
  (found && !writing ? $("#scroll") : $("#text")).focus();
}

async function send() {
  const text = $("#text").value, from = thread;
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
  $("#new").onclick = $("#runs").onclick = ({ target }) => {
    if (target.closest("a")?.hash === location.hash) open(); // no hashchange will come
  };
  $("#text").onkeydown = sendOnControlEnter;
  $("#text").oninput = () => {
    if (!$("#text").value) begun.delete(thread);
    else if (!begun.has(thread)) begun.set(thread, Date.now() / 1000);
  };
  $("#composer").onsubmit = (event) => {
    event.preventDefault();
    attempt($("#composer"), send);
  };
  addEventListener("hashchange", () => (takeToken() ? location.reload() : me && open()));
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
  me = await patiently("me").catch(() => null);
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
