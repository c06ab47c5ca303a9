// A prompt. The bot says whether it is open and whether this person may decide it.
import { post } from "./api.js";
import { attempt, button, h, problem, remove, sendOnControlEnter } from "./dom.js";
import { fieldOf } from "./fields.js";
import { literal, prose } from "./text.js";
import { moment, say } from "./words.js";

export class Card {
  #status = h("p.status");
  #answer = h("blockquote.text");
  #form = null;
  #signers = 0;

  constructor(card) {
    const content = card.literal ? literal(card.text) : prose(card.text, card.kind === "approval");
    this.element = h("section.card", { tabIndex: -1, ariaLabel: card.title },
      h("h3", {}, card.title), h("div.content", {}, content), this.#answer, this.#status);
  }

  update(card) {
    const open = card.state === "open", mine = open && !card.barred;
    this.element.classList.toggle("open", open);
    this.#answer.textContent = card.answer;
    // The shared wording of these sends people to a thread or a dialog, and here the field is right below.
    const here = mine && ["question", "secret"].includes(card.kind);
    const status = here ? say("answer_by", { deadline: moment(card.deadline) }) : card.status;
    this.#status.textContent = open && card.barred ? `${status}\n${card.barred}` : status;
    // A reminder must not wipe what is half typed.
    if (!mine || (card.fields.length && card.signers.length !== this.#signers)) {
      remove(this.#form, this.element);
      this.#form = null;
    }
    this.#signers = card.signers.length;
    if (mine && !this.#form) this.element.append((this.#form = formOf(card)));
  }
}

function formOf(card) {
  const fields = card.signers.length ? [] : card.fields.map(fieldOf); // later signers sign the first one's values
  const form = h("form", { noValidate: true }, fields.map((field) => field.element)), whole = problem();
  const values = () => Object.fromEntries(fields.map((each) => [each.name, each.read()]).filter(([, v]) => v !== ""));
  const send = (answer) => attempt(form, async () => {
    for (const field of fields) field.complain();
    try {
      await post(`prompts/${card.id}`, { hash: card.hash, ...answer });
    } catch (error) {
      const problems = new Map(Object.entries(error.problems ?? {}));
      for (const field of fields) field.complain(problems.get(field.name));
      fields.find((field) => problems.has(field.name))?.input.focus();
      if (!problems.size || problems.has("")) throw new Error(problems.get("") ?? error.message);
    }
  });
  const actions = (...buttons) => h("div.actions", {}, buttons);
  const submit = () => h("button.primary", {}, say("send"));
  // An empty comment would be read as a rejection, and an empty secret as none.
  const entry = (kind, label, answer, hint) => {
    const field = fieldOf({ kind, label, hint, required: true });
    field.input.onkeydown = sendOnControlEnter;
    onSubmit = () => {
      const empty = !field.read().trim();
      field.complain(empty ? say("needs_words") : "");
      if (empty) field.input.focus();
      else send(answer(field.read()));
    };
    return field;
  };
  let onSubmit = () => card.kind === "form" && send({ values: values() }); // Enter in a field never approves
  form.onsubmit = (event) => {
    event.preventDefault();
    onSubmit();
  };

  if (card.kind === "question") {
    form.append(entry("text", say("your_answer"), (text) => ({ text })).element);
  } else if (card.kind === "secret") {
    form.append(entry("secret", say("secret_value"), (secret) => ({ secret }), say("secret_promise")).element);
  }
  const choices = card.choices.map((text) => button(text, () => send({ text })));
  if (card.kind === "approval") {
    const approve = button(say("approve"), () => send({ approved: true, values: values() }), "primary");
    const reject = button(say("reject"), () => send({ approved: false }), "danger");
    form.append(actions(approve, reject, card.takes_comment && changes()));
  } else {
    const skip = card.kind === "secret" && button(say("skip"), () => send({ approved: false }));
    form.append(actions(card.kind !== "choice" && submit(), skip, ...choices));
  }

  function changes() {
    let comment;
    return button(say("request_changes"), () => {
      if (!comment) {
        comment = entry("text", say("what_to_change"), (text) => ({ approved: false, text }));
        whole.before(comment.element, actions(submit()));
      }
      comment.input.focus();
    });
  }

  const complaints = new Map(Object.entries(card.complaints));
  for (const field of fields) field.complain(complaints.get(field.name));
  if (complaints.size) whole.textContent = `${say("not_accepted")} ${complaints.get("") ?? ""}`;
  form.append(whole);
  return form;
}
