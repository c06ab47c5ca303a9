// The page: which person, channel and thread are shown, the feed of changes, and the boxes to write in.
import { drawBlocks, h } from "./blocks.js";
import { Composer } from "./composer.js";
import { isDirect, labelOf } from "./menu.js";
import { drawMessage, isRoot, showMessages } from "./messages.js";
import { showModal } from "./modal.js";

const $ = (id) => document.getElementById(id);
const SESSION = {
  processing: "Threadesk is working…",
  suspended: "Threadesk is waiting for an answer",
  closed: "This session is closed",
};
const messages = new Map();
// Kept for each browser tab, so that a reload changes nothing and two tabs can be two people.
const saved = JSON.parse(sessionStorage.getItem("place")) ?? {};
let user = saved.user ?? "UREQUESTER";
let channelId = saved.channelId ?? "CGENERAL";
let thread = saved.thread ?? null;
let tab = saved.tab ?? "messages";
let drawnHome;
let awaitingThread = false; // a request was just sent, and its thread is to open when it appears
let workspace; // the feed's latest event
let feed;
let problemTimer;

const channel = () => workspace.channels.find(({ id }) => id === channelId) ?? workspace.channels.find(({ dm }) => dm);

/** Does something as the chosen person, and shows the problem if there is one. */
async function act(action, body = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const result = await fetch(`/page/${action}?user=${user}`, request)
    .then(async (response) => (response.status === 413 ? { problem: "That is too large to send." } : response.json()))
    .catch(() => ({ problem: "The playground did not answer. Is it still running?" }));
  $("problem").hidden = !result.problem;
  $("problem").textContent = result.problem ?? "";
  clearTimeout(problemTimer);
  problemTimer = setTimeout(() => ($("problem").hidden = true), 8000);
  return result;
}

/** Opens or closes the sidebar, where the screen is too narrow to keep it. */
function showSidebar(open) {
  document.body.classList.toggle("sidebar-open", open);
  for (const button of document.querySelectorAll(".sidebar-button")) button.ariaExpanded = open;
}

function navigate(newChannel, newThread) {
  channelId = newChannel;
  thread = newThread;
  awaitingThread = false;
  showSidebar(false);
  render();
}

function openTab(name) {
  tab = name;
  navigate(channelId, null);
  act("open", { tab });
}

function openChannel(id, dm) {
  navigate(id, null);
  if (dm) openTab(tab);
}

function send(text, thread_ts, attached = {}) {
  if (!thread_ts) awaitingThread = true;
  $(thread_ts ? "replies" : "messages").lastElementChild?.scrollIntoView(false);
  return act("say", { channel: channelId, text, thread_ts, ...attached });
}

/** Whether a request's thread hangs under this message: the person's own, or the bot's after a slash command. */
function startsRequest(message) {
  if (message.channel !== channelId || !isRoot(message) || message.is_ephemeral || !channel().member) return false;
  if (message.user === workspace.bot) return true;
  return message.user === user && (channel().dm || message.text.includes(`<@${workspace.bot}>`));
}

function drawSidebar() {
  const entry = (each) => h("button", { value: each.id, onclick: () => openChannel(each.id, each.dm) }, labelOf(each));
  $("channels").replaceChildren(...workspace.channels.filter((each) => !isDirect(each)).map(entry));
  $("dms").replaceChildren(...workspace.channels.filter(isDirect).map(entry));
  const people = Object.entries(workspace.names).filter(([id]) => id !== workspace.bot);
  $("user").replaceChildren(...people.map(([id, name]) => new Option(name, id, false, id === user)));
  $("examples").replaceChildren(
    ...workspace.examples.map(([label, text]) => h("button", { title: text, onclick: () => send(text) }, label)),
  );
}

function drawHome() {
  const { home } = workspace;
  if (drawnHome === (home?.hash ?? "")) return;
  drawnHome = home?.hash ?? "";
  const click = (block_id, action_id) => act("click", { block_id, action_id });
  $("home").replaceChildren(
    home ? drawBlocks(home.blocks, { ...workspace, click }) : "Nothing has been published here yet.",
  );
}

function drawAgentSurface(replies) {
  const { dm, statuses, streams } = channel();
  $("tabs").hidden = !dm;
  $("home").hidden = !dm || tab !== "home";
  for (const button of $("tabs").children) button.ariaSelected = button.value === tab;
  const writing = replies.some(({ ts }) => streams[ts] === "open");
  const label = writing ? "Threadesk is writing…" : SESSION[statuses[thread]];
  $("session").hidden = !label;
  $("session").firstElementChild.textContent = label ?? "";
  $("stop").hidden = !writing && statuses[thread] !== "processing";
}

function drawSuggestedPrompts() {
  const { suggested } = channel();
  if ($("suggested").dataset.drawn === JSON.stringify(suggested)) return;
  $("suggested").dataset.drawn = JSON.stringify(suggested);
  $("suggested").replaceChildren(
    ...suggested.map(({ title, message }) => h("button", { title: message, onclick: () => send(message) }, title)),
  );
}

function topicOf({ dm, member }) {
  if (dm) return "Just type: no mention needed";
  if (member) return "Mention @threadesk, or try /desk help";
  return "Threadesk is not in this channel: only /desk reaches it";
}

function drawHeader() {
  const { id } = channel();
  $("title").textContent = labelOf(channel());
  $("topic").textContent = topicOf(channel());
  $("message").querySelector("textarea").placeholder = `Message ${labelOf(channel())}`;
  $("status").textContent = workspace.connected ? "Bot connected" : "Waiting for the bot…";
  $("status").className = workspace.connected ? "connected" : "";
  for (const button of document.querySelectorAll("nav button[value]")) button.ariaCurrent = button.value === id;
  for (const button of document.querySelectorAll("[data-fault]"))
    button.ariaPressed = workspace.faults.includes(button.dataset.fault);
}

function render() {
  const { id } = channel();
  channelId = id;
  drawHeader();
  const here = [...messages.values()]
    .filter((message) => message.channel === id)
    .sort((a, b) => a.ts.localeCompare(b.ts));
  const replies = here.filter((message) => (message.thread_ts ?? message.ts) === thread);
  const openThread = (ts) => navigate(id, ts);
  const current = () => ({ workspace, act, user, channelId, thread: $("thread").hidden ? null : thread });
  $("thread").hidden = !replies.length;
  sessionStorage.setItem("place", JSON.stringify({ user, channelId, thread, tab }));
  messageBox.showDraft(`${user} ${id}`);
  replyBox.showDraft(`${user} ${id} ${thread}`);
  showMessages($("messages"), here.filter(isRoot), (message) => drawMessage(message, current, openThread));
  showMessages($("replies"), replies, (message) => drawMessage(message, current));
  drawHome();
  drawAgentSurface(replies);
  drawSuggestedPrompts();
  showModal(workspace.modal, workspace, act);
}

function connect() {
  feed?.close();
  feed = new EventSource(`/page/feed?user=${user}`);
  feed.onopen = () => messages.clear();
  feed.onerror = () => Object.assign($("status"), { textContent: "The playground has stopped", className: "" });
  feed.onmessage = ({ data }) => applyUpdate(JSON.parse(data));
}

function applyUpdate(update) {
  const channelIds = (state) => state?.channels.map(({ id }) => id).join();
  const channelsChanged = channelIds(update) !== channelIds(workspace);
  workspace = update;
  if (channelsChanged) drawSidebar();
  for (const ts of update.removed) messages.delete(ts);
  for (const message of update.changed) {
    if (awaitingThread && !messages.has(message.ts) && startsRequest(message)) {
      thread = message.ts;
      awaitingThread = false;
    }
    messages.set(message.ts, message);
  }
  render();
}

/** Chooses the thread that a permalink names. Returns false for any other address. */
function followPermalink(url) {
  const found = url.pathname.match(/^\/archives\/(\w+)\/p(\d+)(\d{6})$/);
  if (!found) return false;
  const [, id, seconds, micros] = found;
  tab = "messages";
  channelId = id;
  thread = url.searchParams.get("thread_ts") ?? `${seconds}.${micros}`;
  return true;
}

const messageBox = new Composer($("message"), (text, attached) => send(text, null, attached));
const replyBox = new Composer($("reply"), (text, attached) => send(text, thread, attached));
for (const button of document.querySelectorAll(".sidebar-button")) button.onclick = () => showSidebar(true);
$("backdrop").onclick = () => showSidebar(false);
document.addEventListener("keydown", ({ key }) => key === "Escape" && showSidebar(false));
$("close").onclick = () => navigate(channelId, null);
$("user").onchange = ({ target }) => {
  user = target.value;
  navigate(channelId, thread);
  connect();
  if (channel().dm) act("open", { tab });
};
$("stop").onclick = () => act("stop", { channel: channelId, thread_ts: thread });
for (const button of $("tabs").children) button.onclick = () => openTab(button.value);
for (const button of document.querySelectorAll("[data-fault]"))
  button.onclick = () => act("fail", { kind: button.dataset.fault });
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.origin !== location.origin || !followPermalink(new URL(link.href))) return;
  event.preventDefault();
  render();
});
followPermalink(new URL(location));
connect();
