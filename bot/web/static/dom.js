// Builds elements. A string only ever becomes a text node.
import { say } from "./words.js";

export const $ = (selector) => document.querySelector(selector);

/** `h("p.quiet", {title}, ...children)`, where an empty child is left out. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/** A button that drops the second half of a double click, when the next card's button may stand in its place. */
export function button(label, act, look = "plain") {
  const onclick = (event) => {
    if (event.detail < 2) act();
  };
  return h(`button.${look}`, { type: "button", onclick }, label);
}

export const problem = () => h("p.problem", { role: "alert" });

export function showState(pill, state) {
  pill.className = `pill ${state}`;
  pill.textContent = say(`state_${state}`);
}

/** Removes an element, and moves the focus to `fallback` if it was inside. */
export function remove(element, fallback) {
  if (element?.contains(document.activeElement)) fallback.focus({ preventScroll: true });
  element?.remove();
}

/** Runs one action at a time in `scope`, which shows its failure. Disabling the buttons would drop the focus. */
export async function attempt(scope, action) {
  if (scope.ariaBusy) return;
  const shown = scope.querySelector(":scope > .problem");
  scope.ariaBusy = "true";
  shown.textContent = "";
  try {
    await action();
  } catch (error) {
    shown.textContent = error.message;
  } finally {
    scope.ariaBusy = null;
  }
}

export function sendOnControlEnter(event) {
  if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
  event.preventDefault();
  event.target.form.requestSubmit();
}

/** Has a screen reader say the text. */
export function announce(text) {
  const live = $("#live");
  live.append(h("p", {}, text));
  if (live.childElementCount > 20) live.firstChild.remove();
}
