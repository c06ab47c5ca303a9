// A prompt's fields. Values go as they were entered, and the bot judges them.
import { h } from "./dom.js";
import { say } from "./words.js";

function checkboxes(field) {
  const chosen = field.default ?? [];
  const boxes = field.choices.map((value) => h("input", { type: "checkbox", value, checked: chosen.includes(value) }));
  const labels = boxes.map((box) => h("label", {}, box, box.value));
  const input = h("div.boxes", { role: "group", tabIndex: -1 }, labels);
  const read = () => boxes.filter((box) => box.checked).map((box) => box.value);
  const write = (values) => {
    for (const box of boxes) box.checked = Array.isArray(values) && values.includes(box.value);
  };
  return { input, read, write };
}

function optionLabel(value) {
  if (value === "") return say("choose");
  if (typeof value !== "boolean") return value;
  return say(value ? "yes" : "no");
}

function menu(field, choices) {
  const values = ["", ...choices];
  const options = values.map((value) => h("option", {}, optionLabel(value)));
  const input = h("select", {}, options);
  const write = (value) => {
    input.selectedIndex = Math.max(0, values.indexOf(value));
  };
  write(field.default);
  return { input, read: () => values[input.selectedIndex], write };
}

function textBox(field, input) {
  const write = (value) => {
    input.value = value;
  };
  write(field.default ?? "");
  return { input, read: () => input.value, write };
}

/** The field's `input` element, and functions to `read` and `write` its value. */
function control(field) {
  const isTyped = !["choice", "choices", "boolean"].includes(field.kind);
  switch (field.secret && isTyped ? "secret" : field.kind) {
    case "choices":
      return checkboxes(field);
    case "choice":
      return menu(field, field.choices);
    case "boolean":
      return menu(field, [true, false]); // three states, so that a box nobody touched is not sent as a no
    case "secret":
      return textBox(field, h("input", { type: "password", autocomplete: "off" }));
    case "number":
    case "integer":
      return textBox(field, h("input"));
    default:
      return textBox(field, h("textarea", { rows: 1, spellcheck: field.kind === "text" }));
  }
}

/** Draws a field with its label and hint, and a place for what is wrong with its value. */
export function fieldOf(field) {
  const { input, read, write } = control(field);
  const id = crypto.randomUUID();
  input.id = id;
  input.setAttribute("aria-labelledby", `${id}-label`);
  input.setAttribute("aria-describedby", `${id}-hint ${id}-problem`);
  const label = h("label", { htmlFor: id, id: `${id}-label` }, field.label);
  if (!field.required) label.append(h("span.quiet", {}, ` ${say("optional")}`));
  const hint = h("p.quiet", { id: `${id}-hint` }, field.hint);
  const problem = h("p.problem", { id: `${id}-problem` });
  const element = h("div.field", {}, label, hint, input, problem);
  const showProblem = (text) => {
    problem.textContent = text ?? "";
    input.ariaInvalid = text ? "true" : null;
  };
  const hasDefault = (field.default ?? null) !== null;
  const isSecret = field.secret || field.kind === "secret";
  return { name: field.name, label: field.label, hasDefault, isSecret, element, input, read, write, showProblem };
}
