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

/** Sends an answer, and shows what is wrong with it under its fields, or else in `scope`. */
function decide(card, scope, fields, answer) {
  return attempt(scope, async () => {
    for (const field of fields) field.showProblem();
    try {
      await post(`prompts/${card.id}`, { hash: card.hash, ...answer });
    } catch (error) {
      const problems = new Map(Object.entries(error.problems ?? {}));
      for (const field of fields) field.showProblem(problems.get(field.name));
      fields.find((field) => problems.has(field.name))?.input.focus();
      if (!problems.size || problems.has("")) throw new Error(problems.get("") ?? error.message);
    }
  });
}

/**
 * The button that opens one of a tool call's forms. The form takes the place of `cardButtons`, since the plain
 * Approve would approve the call without what was typed.
 */
function callFormButton(card, form, cardButtons) {
  const fields = form.fields.map(fieldOf);
  const send = () => decide(card, panel, fields, { form: form.name, values: valuesOf(fields) });
  const close = () => {
    panel.replaceWith(cardButtons);
    opener.focus();
  };
  const about = h("p.notice", {}, form.about);
  const buttons = actions(button(form.submit, send, "primary"), button(say("back"), close));
  const panel = h("div.content", {}, about, elementsOf(fields), buttons, problem());
  const opener = button(form.label, () => {
    cardButtons.replaceWith(panel);
    fields[0].input.focus();
  });
  return opener;
}

export class AnswerForm {
  #card;
  #fields;
  #problem = problem();
  #entry = null; // the free-text field that submitting sends, and how its text becomes an answer

  constructor(card) {
    this.#card = card;
    this.#fields = card.signers.length ? [] : card.fields.map(fieldOf); // later signers sign the first one's values
    this.element = h("form", { noValidate: true }, elementsOf(this.#fields), this.#entryField(), this.#buttons());
    this.element.append(this.#problem);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      this.#submit();
    };
    this.#showComplaints();
  }

  #send(answer) {
    return decide(this.#card, this.element, this.#fields, answer);
  }

  /** Handles Enter and Send, neither of which ever approves. */
  #submit() {
    if (this.#entry) this.#sendEntry();
    else if (this.#card.kind === "form") this.#send({ values: valuesOf(this.#fields) });
  }

  /** Sends the free text unless it is empty: an empty comment would be read as a rejection, and a secret as none. */
  #sendEntry() {
    const { field, toAnswer } = this.#entry;
    if (!field.read().trim()) {
      field.showProblem(say("needs_words"));
      field.input.focus();
      return;
    }
    field.showProblem();
    this.#send(toAnswer(field.read()));
  }

  #newEntry(description, toAnswer) {
    const field = fieldOf({ ...description, required: true });
    field.input.onkeydown = sendOnControlEnter;
    this.#entry = { field, toAnswer };
    return field.element;
  }

  /** The field for an answer or a secret, if the card takes one. */
  #entryField() {
    const secretField = (label, hint) => this.#newEntry({ kind: "secret", label, hint }, (secret) => ({ secret }));
    if (this.#card.kind === "question") {
      return this.#newEntry({ kind: "text", label: say("your_answer") }, (text) => ({ text }));
    }
    if (this.#card.kind === "secret") return secretField(say("secret_value"), say("secret_promise"));
    if (this.#card.takes_secret) return secretField(say("sign_in_value"), say("sign_in_hint"));
    return null;
  }

  #buttons() {
    const card = this.#card;
    if (card.kind === "approval") return this.#approvalButtons();
    if (card.kind === "sign_in" && !card.takes_secret) {
      return actions(button(say("signed_in"), () => this.#send({ approved: true })));
    }
    const buttons = actions();
    if (card.kind !== "choice") buttons.append(submitButton());
    if (card.kind === "secret") buttons.append(button(say("skip"), () => this.#send({ approved: false })));
    for (const text of card.choices) buttons.append(button(text, () => this.#send({ text })));
    return buttons;
  }

  #approvalButtons() {
    const card = this.#card;
    const approve = () => this.#send({ approved: true, values: valuesOf(this.#fields) });
    const reject = () => this.#send({ approved: false });
    const buttons = actions(button(say("approve"), approve, "primary"), button(say("reject"), reject, "danger"));
    if (card.takes_comment) buttons.append(button(say("request_changes"), () => this.#askForChanges()));
    for (const form of card.forms) buttons.append(callFormButton(card, form, buttons));
    return buttons;
  }

  #askForChanges() {
    if (!this.#entry) {
      const description = { kind: "text", label: say("what_to_change") };
      const comment = this.#newEntry(description, (text) => ({ approved: false, text }));
      this.#problem.before(comment, actions(submitButton()));
    }
    this.#entry.field.input.focus();
  }

  /** Shows why the agent did not accept the last answer. */
  #showComplaints() {
    const complaints = new Map(Object.entries(this.#card.complaints));
    for (const field of this.#fields) field.showProblem(complaints.get(field.name));
    if (complaints.size) this.#problem.textContent = `${say("not_accepted")} ${complaints.get("") ?? ""}`;
  }
}
