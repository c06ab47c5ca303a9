// A prompt's fields. Values go as they were entered, and the bot judges them.
import { h } from "./dom.js";
import { say } from "./words.js";

/** Each gives the control, and a function that reads it. */
function control(field) {
  if (field.kind === "choices") {
    const boxes = field.choices.map((value) =>
      h("input", { type: "checkbox", value, checked: (field.default ?? []).includes(value) }));
    const group = h("div.boxes", { role: "group", tabIndex: -1 }, boxes.map((box) => h("label", {}, box, box.value)));
    return [group, () => boxes.filter((box) => box.checked).map((box) => box.value)];
  }
  if (field.kind === "choice" || field.kind === "boolean") {
    // Three states, so that a box nobody touched is not sent as a no.
    const values = ["", ...(field.kind === "choice" ? field.choices : [true, false])];
    const shown = (value) => (typeof value === "boolean" ? say(value ? "yes" : "no") : value);
    const select = h("select", {}, values.map((value) => h("option", {}, shown(value))));
    select.selectedIndex = Math.max(0, values.indexOf(field.default));
    return [select, () => values[select.selectedIndex]];
  }
  const inputs = {
    secret: () => h("input", { type: "password", autocomplete: "off" }),
    number: () => h("input"),
    integer: () => h("input"),
  };
  const input = inputs[field.kind]?.() ?? h("textarea", { rows: 1, spellcheck: field.kind === "text" });
  input.value = field.default ?? "";
  return [input, () => input.value];
}

export function fieldOf(field) {
  const [input, read] = control(field), id = crypto.randomUUID();
  const problem = h("p.problem", { id: `${id}-problem` });
  const optional = !field.required && h("span.quiet", {}, ` ${say("optional")}`);
  input.id = id;
  input.setAttribute("aria-labelledby", `${id}-label`);
  input.setAttribute("aria-describedby", `${id}-hint ${id}-problem`);
  const label = h("label", { htmlFor: id, id: `${id}-label` }, field.label, optional);
  const element = h("div.field", {}, label, h("p.quiet", { id: `${id}-hint` }, field.hint), input, problem);
  const complain = (text) => {
    problem.textContent = text ?? "";
    input.ariaInvalid = text ? "true" : null;
  };
  return { name: field.name, element, input, read, complain };
}
