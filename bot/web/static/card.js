// A prompt's card. The bot says whether it is open and whether this person may decide it.
import { post } from "./api.js";
import { attempt, button, h, problem, remove } from "./dom.js";
import { AnswerForm } from "./form.js";
import { markdown } from "./markdown.js";
import { Typed } from "./typed.js";
import { say } from "./words.js";

export class Card {
  #content = h("div.content");
  #status = h("p.status");
  #answer = h("blockquote.text.answer");
  #early = h("div.content");
  #unsent = h("div.content.unsent");
  #typed;
  #form = null;
  #shown = null;
  #terms = null;

  constructor(card) {
    this.#typed = new Typed(card, () => this.#showUnsent());
    this.element = h(
      "section.card",
      { tabIndex: -1, ariaLabel: card.title },
      h("h3", {}, card.title),
      this.#content,
      this.#answer,
      this.#status,
      this.#early,
      this.#unsent,
    );
  }

  update(card) {
    const open = card.state === "open";
    const decidable = open && !card.barred;
    this.element.classList.toggle("open", open);
    this.#showContent(card);
    this.#showEarlyWords(card, decidable);
    this.#answer.textContent = card.answer;
    this.#status.textContent = open && card.barred ? `${card.status}\n${card.barred}` : card.status;
    // A reminder must not wipe what is half typed.
    const terms = `${card.hash} ${card.signers.length > 0}`;
    if (!decidable || terms !== this.#terms) {
      remove(this.#form, this.element);
      this.#form = null;
    }
    this.#terms = terms;
    if (decidable && !this.#form) {
      this.#form = new AnswerForm(card, this.#typed).element;
      this.element.append(this.#form);
    }
    this.#showUnsent();
  }

  /** Draws the card's text when it has changed, as it does when a call is edited. */
  #showContent(card) {
    const text = `${card.text}\n${card.private_text}`;
    if (text === this.#shown) return;
    this.#shown = text;
    const content = h("div.content", {}, markdown(card.tree, true));
    this.#content.replaceWith(content);
    this.#content = content;
  }

  /** Shows what was typed for a card that can no longer take it, as when it expires or someone else decides. */
  #showUnsent() {
    const words = this.#form ? "" : this.#typed.unsent();
    this.#unsent.hidden = !words;
    this.#unsent.replaceChildren();
    if (words) this.#unsent.append(h("p.quiet", {}, say("typed_not_sent")), h("blockquote.text", {}, words));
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
