// A prompt's card. The bot says whether it is open and whether this person may decide it.
import { post } from "./api.js";
import { attempt, button, h, problem, remove } from "./dom.js";
import { AnswerForm } from "./form.js";
import { literal, prose } from "./text.js";
import { moment, say } from "./words.js";

export class Card {
  #content = h("div.content");
  #status = h("p.status");
  #answer = h("blockquote.text");
  #early = h("div.content");
  #form = null;
  #shown = null;
  #terms = null;

  constructor(card) {
    this.element = h(
      "section.card",
      { tabIndex: -1, ariaLabel: card.title },
      h("h3", {}, card.title),
      this.#content,
      this.#answer,
      this.#status,
      this.#early,
    );
  }

  update(card) {
    const open = card.state === "open";
    const decidable = open && !card.barred;
    this.element.classList.toggle("open", open);
    this.#showContent(card);
    this.#showEarlyWords(card, decidable);
    this.#answer.textContent = card.answer;
    // The shared wording of these sends people to a thread or a dialog, and here the field is right below.
    const here = decidable && ["question", "secret"].includes(card.kind);
    const status = here ? say("answer_by", { deadline: moment(card.deadline) }) : card.status;
    this.#status.textContent = open && card.barred ? `${status}\n${card.barred}` : status;
    // A reminder must not wipe what is half typed.
    const terms = `${card.hash} ${card.signers.length > 0}`;
    if (!decidable || terms !== this.#terms) {
      remove(this.#form, this.element);
      this.#form = null;
    }
    this.#terms = terms;
    if (decidable && !this.#form) {
      this.#form = new AnswerForm(card).element;
      this.element.append(this.#form);
    }
  }

  /** Draws the card's text when it has changed, as it does when a call is edited. */
  #showContent(card) {
    const text = [card.text, card.private_text].filter(Boolean).join("\n\n");
    if (text === this.#shown) return;
    this.#shown = text;
    const content = card.literal ? literal(text) : prose(text, card.kind === "approval");
    this.#content.replaceChildren(...[content].flat().filter(Boolean));
  }

  /** Shows what the person wrote before the question came, and offers it as the answer. */
  #showEarlyWords(card, decidable) {
    this.#early.replaceChildren();
    this.#early.hidden = !card.early_words;
    if (!card.early_words) return;
    const heading = h("p.quiet", {}, say(card.state === "open" ? "early_offered" : "early_unused"));
    this.#early.append(heading, h("blockquote.text", {}, card.early_words));
    if (!decidable) return;
    const use = () => attempt(offer, () => post(`prompts/${card.id}`, { hash: card.early_hash, use_early: true }));
    const offer = h("div.actions", {}, button(say("use_early"), use), problem());
    this.#early.append(offer);
  }
}
