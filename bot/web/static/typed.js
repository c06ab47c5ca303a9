// What a person has entered in a card. It lasts as long as the tab, through reloads. Secrets never come here.
import { readDraft, saveDraft } from "./drafts.js";

export class Typed {
  #key;
  #runKey;
  #shape;
  #state; // the open `panel`, and the `entries` by place: each has a `label`, a `value`, and whether it was `sent`

  /** `onUnsent` is called when an answer has turned out not to be sent. */
  constructor(card, onUnsent) {
    this.#key = `typed ${card.id}`;
    this.#runKey = `last answer ${card.run}`;
    this.#shape = JSON.stringify(card.fields);
    this.#state = readDraft(this.#key) ?? { panel: null, entries: this.#sentBack(card) };
    this.onUnsent = onUnsent;
  }

  /** The entries of the run's last answer, if this card asks for that answer again. */
  #sentBack(card) {
    const last = readDraft(this.#runKey);
    if (!last || card.state !== "open") return {};
    const isSameForm = card.kind === "form" && last.shape === this.#shape;
    return isSameForm || Object.keys(card.complaints).length ? last.entries : {};
  }

  get panel() {
    return this.#state.panel;
  }

  set panel(name) {
    this.#state.panel = name;
    saveDraft(this.#key, this.#state);
  }

  /** Puts back what the field held, and keeps what it is given from now on. `group` names the field's form. */
  keep(group, field) {
    if (field.isSecret) return field;
    field.place = `${group} ${field.name}`;
    const label = group === "entry" ? "" : field.label; // an answer or a comment needs none
    const kept = this.#state.entries[field.place];
    if (kept) field.write(kept.value);
    field.element.addEventListener("input", () => {
      this.#state.entries[field.place] = { label, value: field.read(), sent: false };
      saveDraft(this.#key, this.#state);
    });
    return field;
  }

  /** Notes that `post` sends these fields. That comes first, since the next card can arrive before the reply. */
  async sending(fields, post) {
    const places = fields.map((field) => field.place).filter((place) => place in this.#state.entries);
    const entries = Object.fromEntries(places.map((place) => [place, this.#state.entries[place]]));
    const mark = (sent) => {
      for (const entry of Object.values(entries)) entry.sent = sent;
      saveDraft(this.#key, this.#state);
    };
    mark(true);
    saveDraft(this.#runKey, { shape: this.#shape, entries });
    try {
      await post();
    } catch (error) {
      mark(false);
      this.onUnsent();
      throw error;
    }
  }

  /** The words that were written and never sent, each after its label. */
  unsent() {
    const entries = Object.values(this.#state.entries);
    const written = entries.filter(({ value, sent }) => !sent && typeof value === "string" && value.trim());
    return written.map(({ label, value }) => (label ? `${label}: ${value}` : value)).join("\n\n");
  }
}
