// A box to write in: its text, its files and a pasted table, kept as a draft for each conversation.
import { div, h } from "./blocks.js";

function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = reject;
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.readAsDataURL(file);
  });
}

const rowsOf = (text) => text.replace(/[\r\n]+$/, "").split("\n");

/** Whether text was copied from a spreadsheet. Code that is indented with tabs has nothing in its first column. */
function isTable(text) {
  const rows = rowsOf(text).map((row) => row.split("\t"));
  const isGrid = rows.length > 1 && rows[0].length > 1 && rows.every((row) => row.length === rows[0].length);
  return isGrid && rows.some(([first]) => first);
}

export class Composer {
  #key;
  #table = "";
  #filesByKey = new Map(); // the browser's storage cannot hold files
  #note = div("pasted");
  #box;
  #picker;
  #send;

  /** `send` takes the text and what is attached, and resolves to the server's answer. */
  constructor(form, send) {
    [this.#box, this.#picker] = form.elements;
    this.#send = send;
    this.#box.after(this.#note);
    this.#box.oninput = () => this.#save();
    this.#picker.onchange = () => this.#save();
    this.#box.onpaste = (event) => this.#paste(event);
    this.#box.onkeydown = (event) => {
      // Enter also ends a Korean syllable; that one must not send.
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
  }

  /** Shows the draft of the conversation that the key names. */
  showDraft(key) {
    if (key === this.#key) return;
    const typedWhileLoading = this.#key === undefined && this.#box.value;
    this.#key = key;
    if (typedWhileLoading) this.#save();
    this.#show(this.#stored(key));
  }

  #draft() {
    return { text: this.#box.value, table: this.#table, files: [...this.#picker.files] };
  }

  #stored(key) {
    return { ...JSON.parse(sessionStorage.getItem(`draft ${key}`)), files: this.#filesByKey.get(key) };
  }

  #save(key = this.#key, { text, table, files } = this.#draft()) {
    this.#filesByKey.set(key, files);
    sessionStorage.setItem(`draft ${key}`, JSON.stringify({ text, table }));
  }

  #show({ text = "", table = "", files = [] }) {
    const chosen = new DataTransfer();
    for (const file of files) chosen.items.add(file);
    this.#picker.files = chosen.files;
    this.#box.value = text;
    this.#table = table;
    this.#note.replaceChildren();
    if (!table) return;
    const remove = h("button", { type: "button", onclick: () => this.#setTable("") }, "Remove");
    this.#note.append(`A table of ${rowsOf(table).length} rows`, remove);
  }

  #setTable(table) {
    this.#show({ ...this.#draft(), table });
    this.#save();
  }

  #paste(event) {
    const text = event.clipboardData.getData("text/plain");
    if (this.#table || !isTable(text)) return; // a message holds one table, so a second stays text
    event.preventDefault();
    this.#setTable(text);
  }

  async #submit() {
    const key = this.#key;
    const draft = this.#draft();
    if (!draft.text.trim() && !draft.files.length && !draft.table) return;
    const files = [];
    this.#show({});
    this.#save();
    for (const file of draft.files) files.push([file.name, await base64Of(file)]);
    const { problem } = await this.#send(draft.text.trimEnd(), { files: Object.fromEntries(files), table: draft.table });
    if (!problem || this.#stored(key).text) return;
    this.#save(key, draft);
    if (key === this.#key) this.#show(draft);
  }
}
