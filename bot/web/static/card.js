// A prompt. The bot says whether it is open and whether this person may decide it.
import { post } from "./api.js";
import { attempt, button, h, problem, remove, sendOnControlEnter } from "./dom.js";
import { fieldOf } from "./fields.js";
import { literal, prose } from "./text.js";
import { moment, say } from "./words.js";

export class Card {
  #content = h("div.content");
  #status = h("p.status");
  #answer = h("blockquote.text");
  #early = h("div.content");
  #form = null;
  #shown = null;
  #hash = null;

  constructor(card) {
    this.element = h("section.card", { tabIndex: -1, ariaLabel: card.title },
      h("h3", {}, card.title), this.#content, this.#answer, this.#status, this.#early);
  }

  update(card) {
    const open = card.state === "open", mine = open && !card.barred;
    this.element.classList.toggle("open", open);
    this.#showContent(card);
    this.#showEarlyWords(card, mine);
    this.#answer.textContent = card.answer;
    // The shared wording of these sends people to a thread or a dialog, and here the field is right below.
    const here = mine && ["question", "secret"].includes(card.kind);
    const status = here ? say("answer_by", { deadline: moment(card.deadline) }) : card.status;
    this.#status.textContent = open && card.barred ? `${status}\n${card.barred}` : status;
    // A reminder must not wipe what is half typed.
    if (!mine || card.hash !== this.#hash) {
      remove(this.#form, this.element);
      this.#form = null;
    }
    this.#hash = card.hash;
    if (mine && !this.#form) this.element.append((this.#form = formOf(card)));
  }

  /** The text changes when a call is edited. */
  #showContent(card) {
    const text = [card.text, card.private_text].filter(Boolean).join("\n\n");
    if (text === this.#shown) return;
    this.#shown = text;
    const content = card.literal ? literal(text) : prose(text, card.kind === "approval");
    this.#content.replaceChildren(...[content].flat().filter(Boolean));
  }

  #showEarlyWords(card, mine) {
    this.#early.replaceChildren();
    this.#early.hidden = !card.early_words;
    if (!card.early_words) return;
    const heading = h("p.quiet", {}, say(card.state === "open" ? "early_offered" : "early_unused"));
    this.#early.append(heading, h("blockquote.text", {}, card.early_words));
    if (!mine) return;
    const use = () => attempt(offer, () => post(`prompts/${card.id}`, { hash: card.early_hash, use_early: true }));
    const offer = h("div.actions", {}, button(say("use_early"), use), problem());
    this.#early.append(offer);
  }
}

function valuesOf(fields) {
  return Object.fromEntries(fields.map((each) => [each.name, each.read()]).filter(([, value]) => value !== ""));
}

/** Sends an answer, and shows what is wrong with it under its fields, or else in `scope`. */
function decide(card, scope, fields, answer) {
  return attempt(scope, async () => {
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
}

/** One of the forms on a tool call's card. `close` goes back to the card's own buttons. */
function callForm(card, form, close) {
  const fields = form.fields.map(fieldOf);
  const send = () => decide(card, panel, fields, { form: form.name, values: valuesOf(fields) });
  const buttons = h("div.actions", {}, button(form.submit, send, "primary"), button(say("back"), close));
  const about = h("p.notice", {}, form.about);
  const panel = h("div.content", {}, about, fields.map((field) => field.element), buttons, problem());
  return { panel, first: fields[0].input };
}

function formOf(card) {
  const fields = card.signers.length ? [] : card.fields.map(fieldOf); // later signers sign the first one's values
  const form = h("form", { noValidate: true }, fields.map((field) => field.element)), whole = problem();
  const values = () => valuesOf(fields);
  const send = (answer) => decide(card, form, fields, answer);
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
  } else if (card.takes_secret) {
    form.append(entry("secret", say("sign_in_value"), (secret) => ({ secret }), say("sign_in_hint")).element);
  }
  const choices = card.choices.map((text) => button(text, () => send({ text })));
  if (card.kind === "approval") {
    const approve = button(say("approve"), () => send({ approved: true, values: values() }), "primary");
    const reject = button(say("reject"), () => send({ approved: false }), "danger");
    const buttons = actions(approve, reject, card.takes_comment && changes());
    buttons.append(...card.forms.map((each) => opener(each, buttons)));
    form.append(buttons);
  } else if (card.kind === "sign_in" && !card.takes_secret) {
    form.append(actions(button(say("signed_in"), () => send({ approved: true }))));
  } else {
    const skip = card.kind === "secret" && button(say("skip"), () => send({ approved: false }));
    form.append(actions(card.kind !== "choice" && submit(), skip, ...choices));
  }

  /** While a form is open, the plain Approve is away: it would approve the call without what was typed. */
  function opener(offered, buttons) {
    const close = () => {
      panel.replaceWith(buttons);
      open.focus();
    };
    const { panel, first } = callForm(card, offered, close);
    const open = button(offered.label, () => {
      buttons.replaceWith(panel);
      first.focus();
    });
    return open;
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
