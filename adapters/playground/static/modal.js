// Draws the person's open modal, and submits it.
import { div, drawBlocks, h } from "./blocks.js";

const dialog = document.getElementById("modal");
let shownHash;

function answers(view, form) {
  const data = new FormData(form);
  const answer = ({ block_id: id, element }) => {
    if (element.options) return data.getAll(id).filter(Boolean);
    return data.get(id).replaceAll("\r\n", "\n");
  };
  const inputs = view.blocks.filter(({ type }) => type === "input");
  return Object.fromEntries(inputs.map((input) => [input.block_id, answer(input)]));
}

/** Shows the view, or closes the modal if there is none. It redraws only a changed view, so typed text stays. */
export function showModal(view, context, act) {
  if (view?.hash === shownHash) return;
  shownHash = view?.hash;
  if (!view) {
    dialog.close();
    dialog.replaceChildren();
    return;
  }
  const problem = h("p", { className: "error", role: "alert" });
  const submit = view.submit && h("button", { className: "primary" }, view.submit.text);
  const cancel = h("button", { type: "button", onclick: () => act("dismiss") }, view.close?.text ?? "Cancel");
  const title = h("h2", { id: "modal-title" }, view.title.text);
  const form = h("form", {}, title, drawBlocks(view.blocks, context), problem, div("actions", cancel, submit));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    submit.disabled = true;
    const result = await act("submit", { values: answers(view, form) });
    submit.disabled = false;
    problem.textContent = result.problem ?? "";
    for (const error of form.querySelectorAll("[data-block]"))
      error.textContent = result.errors?.[error.dataset.block] ?? "";
  });
  dialog.replaceChildren(form);
  dialog.oncancel = () => act("dismiss");
  if (!dialog.open) dialog.showModal();
}
