// Builds elements. A string only ever becomes a text node.
import { say } from "./words.js";

export const $ = (selector) => document.querySelector(selector);

/** `h("p.quiet", {title}, ...children)`, where an empty child is left out. */
export function h(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  element.classList.add(...classes);
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const button = (label, onclick, look = "plain") => h(`button.${look}`, { type: "button", onclick }, label);

export const problem = () => h("p.problem", { role: "alert" });

export function showState(pill, state) {
  pill.className = `pill ${state}`;
  pill.textContent = say(`state_${state}`);
}

/** Leaves the keyboard at `heir` if it was inside what is removed. */
export function remove(element, heir) {
  if (element?.contains(document.activeElement)) heir.focus({ preventScroll: true });
  element?.remove();
}

/** One action at a time in `scope`, which shows its failure. Disabling the buttons would drop the focus. */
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

export function announce(text) {
  const live = $("#live");
  live.append(h("p", {}, text));
  if (live.childElementCount > 20) live.firstChild.remove();
}
