// The box to write in. Each thread has its own draft, which stays until the bot has taken it.
import { post } from "./api.js";
import { $, attempt, button, h, sendOnControlEnter } from "./dom.js";
import { readDraft, saveDraft } from "./drafts.js";
import { fileLabel } from "./said.js";
import { number, say } from "./words.js";

let limits; // on one message's files
let thread; // the open one, or undefined for a new request
let reading = Promise.resolve(); // settles when the files that were last chosen are in their draft

// A draft's words are {text, begun, key}. `begun` keeps it from answering a question that came later. `key` stays
// while the draft does not change, so that sending it again after a cut starts nothing twice.
const wordsOf = (place) => readDraft(`words:${place ?? ""}`) ?? { text: "" };
const filesOf = (place) => readDraft(`files:${place ?? ""}`) ?? [];
const saveWords = (place, words) => saveDraft(`words:${place ?? ""}`, words);

function saveText(place, text) {
  const begun = text ? (wordsOf(place).begun ?? Date.now() / 1000) : undefined;
  saveWords(place, { text, begun });
}

function saveFiles(place, files) {
  saveDraft(`files:${place ?? ""}`, files.length ? files : null);
  saveText(place, wordsOf(place).text); // it is another message now, which needs another key
  showFiles();
}

function showFiles() {
  const chips = filesOf(thread).map((file) => {
    const takeOut = () => {
      saveFiles(thread, filesOf(thread).filter((each) => each.id !== file.id));
      $("#text").focus();
    };
    const cross = button("×", takeOut);
    cross.ariaLabel = say("remove_file", file);
    return h("li", {}, fileLabel(file), cross);
  });
  $("#attached").replaceChildren(...chips);
}

/** Shows something that Threadesk says to this person alone, or with "" takes it away. */
function tell(text) {
  $("#reply").hidden = !text;
  $("#reply p").textContent = text;
}

export function showProblem(text) {
  $("#composer > .problem").textContent = text;
}

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function addFile(place, file) {
  const others = filesOf(place);
  const bytes = others.reduce((sum, each) => sum + each.size, file.size);
  if (others.length >= limits.count || bytes > limits.bytes) throw new Error(say("files_over_limit", limits));
  const content = await base64Of(file);
  const added = { id: crypto.randomUUID(), name: file.name, media_type: file.type, size: file.size, content };
  saveFiles(place, [...filesOf(place), added]);
}

function attach(files) {
  const place = thread;
  showProblem("");
  for (const file of files) {
    const refuse = (error) => showProblem(`${say("not_attached", file)} ${error.message}`);
    reading = reading.then(() => addFile(place, file)).catch(refuse);
  }
}

/** Takes what was sent out of its draft. What was typed or attached meanwhile stays. */
function clearSent(place, text, files) {
  const typed = wordsOf(place).text;
  saveWords(place, null);
  saveText(place, typed.startsWith(text) ? typed.slice(text.length) : typed);
  const sentIds = files.map((file) => file.id);
  saveFiles(place, filesOf(place).filter((file) => !sentIds.includes(file.id)));
  if (place === thread) $("#text").value = wordsOf(place).text;
}

async function send(onTaken) {
  const place = thread;
  await reading;
  const { text, begun, key = crypto.randomUUID() } = wordsOf(place);
  const files = filesOf(place);
  if (!text.trim() && !files.length) throw new Error(say("needs_words"));
  saveWords(place, { text, begun, key });
  tell("");
  const uploads = files.map(({ name, media_type, content }) => ({ name, media_type, content }));
  const message = { key, text, thread: place, typed_at: begun, files: uploads };
  const taken = await post("messages", message);
  clearSent(place, text, files);
  if (place !== thread) return;
  if (taken.reply) return tell(taken.reply);
  if (!place) carryOver(taken.thread);
  onTaken(taken);
}

/** Makes what is left in the box for a new request the draft of the thread that it has begun. */
function carryOver(begunThread) {
  saveText(begunThread, wordsOf(thread).text);
  saveFiles(begunThread, filesOf(thread));
  saveFiles(thread, []);
  saveWords(thread, null);
  switchTo(begunThread);
}

/** Puts the text of a reply that will not be passed on back into the box. */
export function giveBack(text) {
  $("#text").value = [$("#text").value, text].filter(Boolean).join("\n\n");
  saveText(thread, $("#text").value);
  tell(say("queue_returned"));
}

/** Says what to do about a message that got no answer, now that the bot is back. */
export function recover() {
  if ($("#composer > .problem").textContent === say("no_answer")) tell(say("send_again"));
}

/** Takes down the refusal of a message that an open card stood in the way of. */
export function cardAnswered() {
  const shown = $("#composer > .problem").textContent;
  if ([say("card_first"), say("secret_first")].includes(shown)) showProblem("");
}

/** Shows the draft of a thread, or of a new request. */
export function switchTo(place) {
  thread = place;
  $("#text").value = wordsOf(thread).text;
  $("#composer > label").textContent = say(thread ? "follow_up" : "your_request");
  showFiles();
  showProblem("");
  tell("");
}

function wireFiles() {
  $("#attach").onclick = () => $("#chooser").click();
  $("#chooser").onchange = ({ target }) => {
    attach([...target.files]);
    target.value = "";
  };
  // Text that is copied from an office program comes with a picture of itself, which nobody means to attach.
  $("#text").onpaste = (event) => {
    const { files, types } = event.clipboardData;
    if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    attach([...files]);
  };
  // On the whole window, since a browser leaves the page for a file that is dropped elsewhere.
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (hasFiles(event)) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (!$("#composer").hidden) attach([...event.dataTransfer.files]);
  });
}

/** Makes the box work. `onTaken` gets the run that took a message. */
export function wire(me, onTaken) {
  const megabytes = Math.floor(me.most_bytes / 1000) / 1000;
  limits = { count: me.most_files, bytes: me.most_bytes, limit: `${number(megabytes)} MB` };
  $("#keys").textContent = `${say("keys")} ${say("file_limits", limits)}`;
  $("#reply button").onclick = () => {
    tell("");
    $("#text").focus();
  };
  $("#text").onkeydown = sendOnControlEnter;
  $("#text").oninput = () => saveText(thread, $("#text").value);
  $("#composer").onsubmit = (event) => {
    event.preventDefault();
    attempt($("#composer"), () => send(onTaken));
  };
  wireFiles();
}
