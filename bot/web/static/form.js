// The fields and buttons that answer an open card.
import { post } from "./api.js";
import { attempt, button, h, problem, sendOnControlEnter } from "./dom.js";
import { fieldOf } from "./fields.js";
import { say } from "./words.js";

const actions = (...buttons) => h("div.actions", {}, buttons);
const submitButton = () => h("button.primary", {}, say("send"));
const elementsOf = (fields) => fields.map((field) => field.element);

/** An empty field is left out, unless its default was cleared: an approval would send that in its place. */
function valuesOf(fields) {
  const entered = fields.filter((field) => field.read() !== "" || field.hasDefault);
  return Object.fromEntries(entered.map((field) => [field.name, field.read()]));
}

const CHANGES = "changes"; // the panel of Request changes; the others are named after their forms

export class AnswerForm {
  #card;
  #typed;
  #fields;
  #problem = problem();
  #entry = null; // the free-text field that submitting sends, and how its text becomes an answer
  #panels = new Map(); // by name: the function that shows the panel and returns its first field

  constructor(card, typed) {
    this.#card = card;
    this.#typed = typed;
    this.#fields = card.signers.length ? [] : this.#keptFields("card", card.fields); // later signers sign the first's
    const parts = [elementsOf(this.#fields), this.#choices(), this.#entryField(), this.#buttons(), this.#problem];
    this.element = h("form", { noValidate: true }, ...parts);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#showComplaints();
    this.#panels.get(typed.panel)?.();
  }

  #keptFields(group, descriptions) {
    return descriptions.map((description) => this.#typed.keep(group, fieldOf(description)));
  }

  /** Sends an answer that holds `fields`, and shows what is wrong with it under them, or else in `scope`. */
  #send(answer, fields = [], scope = this.element) {
    const { id, hash } = this.#card;
    return attempt(scope, async () => {
      for (const field of fields) field.showProblem();
      try {
        await this.#typed.sending(fields, () => post(`prompts/${id}`, { hash, ...answer }));
      } catch (error) {
        const problems = new Map(Object.entries(error.problems ?? {}));
        for (const field of fields) field.showProblem(problems.get(field.name));
        const firstWrong = fields.find((field) => problems.has(field.name));
        firstWrong?.input.focus();
        if (!firstWrong || problems.has("")) throw new Error(problems.get("") ?? error.message);
      }
    });
  }

  /** Handles Enter and Send, neither of which ever approves. */
  #submit() {
    if (this.#entry) this.#sendEntry();
    else if (this.#card.kind === "form") this.#send({ values: valuesOf(this.#fields) }, this.#fields);
  }

  /** Sends the free text unless it is empty: an empty comment would be read as a rejection, and a secret as none. */
  #sendEntry() {
    const { field, toAnswer } = this.#entry;
    if (!field.read().trim()) {
      field.showProblem(say("needs_words"));
      field.input.focus();
      return;
    }
    this.#send(toAnswer(field.read()), [field]);
  }

  #newEntry(description, toAnswer) {
    const [field] = this.#keptFields("entry", [{ ...description, name: "words", required: true }]);
    field.input.onkeydown = sendOnControlEnter;
    this.#entry = { field, toAnswer };
    return field.element;
  }

  /** The field for an answer or a secret, if the card takes one. */
  #entryField() {
    const secretField = (label, hint) => this.#newEntry({ kind: "secret", label, hint }, (secret) => ({ secret }));
    if (this.#card.kind === "question") {
      const label = say(this.#card.choices.length ? "own_answer" : "your_answer");
      return this.#newEntry({ kind: "text", label }, (text) => ({ text }));
    }
    if (this.#card.kind === "secret") return secretField(say("secret_value"), say("secret_promise"));
    if (this.#card.takes_secret) return secretField(say("sign_in_value"), say("sign_in_hint"));
    return null;
  }

  #choices() {
    if (this.#card.kind === "approval") return null;
    const buttons = this.#card.choices.map((text) => button(text, () => this.#send({ text })));
    return buttons.length ? actions(...buttons) : null;
  }

  #buttons() {
    const card = this.#card;
    if (card.kind === "approval") return this.#approvalButtons();
    if (card.kind === "sign_in" && !card.takes_secret) {
      return actions(button(say("signed_in"), () => this.#send({ approved: true })));
    }
    if (card.kind === "choice") return null;
    const buttons = actions(submitButton());
    if (card.kind === "secret") buttons.append(button(say("skip"), () => this.#send({ approved: false })));
    return buttons;
  }

  #approvalButtons() {
    const card = this.#card;
    const approve = () => this.#send({ approved: true, values: valuesOf(this.#fields) }, this.#fields);
    const reject = () => this.#send({ approved: false });
    const buttons = actions(button(say("approve"), approve, "primary"), button(say("reject"), reject, "danger"));
    if (card.takes_comment) buttons.append(this.#panelButton(CHANGES, say("request_changes"), () => this.#comment()));
    for (const form of card.forms) buttons.append(this.#callFormButton(form, buttons));
    return buttons;
  }

  #panelButton(name, label, show) {
    this.#panels.set(name, show);
    return button(label, () => {
      this.#typed.panel = name;
      show().input.focus();
    });
  }

  /** Shows the field for what should change, and returns it. */
  #comment() {
    if (!this.#entry) {
      const description = { kind: "text", label: say("what_to_change") };
      const comment = this.#newEntry(description, (text) => ({ approved: false, text }));
      this.#problem.before(comment, actions(submitButton()));
    }
    return this.#entry.field;
  }

  /**
   * The button that opens one of a tool call's forms. The form takes the place of `cardButtons`, since the plain
   * Approve would approve the call without what was typed.
   */
  #callFormButton(form, cardButtons) {
    const fields = this.#keptFields(form.name, form.fields);
    const send = () => this.#send({ form: form.name, values: valuesOf(fields) }, fields, panel);
    const close = () => {
      this.#typed.panel = null;
      panel.replaceWith(cardButtons);
      opener.focus();
    };
    const about = h("p.notice", {}, form.about);
    const buttons = actions(button(form.submit, send, "primary"), button(say("back"), close));
    const panel = h("div.content", {}, about, elementsOf(fields), buttons, problem());
    const opener = this.#panelButton(form.name, form.label, () => {
      cardButtons.replaceWith(panel);
      return fields[0];
    });
    return opener;
  }

  /** Shows why the agent did not accept the last answer. */
  #showComplaints() {
    const complaints = new Map(Object.entries(this.#card.complaints));
    for (const field of this.#fields) field.showProblem(complaints.get(field.name));
    if (complaints.size) this.#problem.textContent = `${say("not_accepted")} ${complaints.get("") ?? ""}`;
  }
}
