// The buttons that take text or a file out of the page.
import { announce, attempt, button, h, problem } from "./dom.js";
import { say } from "./words.js";

/** Hands the bytes to the browser as a file, of a type that it will not open by itself. */
export function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A row of small buttons, which shows their failures. Each tool is `{label, name, act}`; `name` is read aloud. */
export function toolbar(...tools) {
  const bar = h("div.tools");
  for (const { label, name, act } of tools.filter(Boolean)) {
    const element = button(label, () => attempt(bar, () => act(element)));
    if (name) element.ariaLabel = name;
    bar.append(element);
  }
  bar.append(problem());
  return bar;
}

/** The tool that copies what `read` returns or promises. */
export function copyTool(label, name, read) {
  const act = async (element) => {
    // Some browsers allow copying only during the click itself, so the clipboard is given a promise.
    const blob = Promise.resolve(read()).then((text) => new Blob([text], { type: "text/plain" }));
    try {
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    } catch {
      await blob; // a failure to read is the better explanation
      throw new Error(say("not_copied"));
    }
    element.textContent = say("copied");
    announce(say("copied"));
    setTimeout(() => (element.textContent = label), 2000);
  };
  return { label, name, act };
}

/** Copy and Download for a text. `what` is "code" or "answer"; only the buttons inside a code block need not say it. */
export function textTools(what, fileName, text) {
  const name = (action) => say(`${action}_${what}`);
  const label = (action) => (what === "code" ? say(action) : name(action));
  const download = () => save(fileName, text.endsWith("\n") ? text : `${text}\n`);
  return toolbar(
    copyTool(label("copy"), name("copy"), () => text),
    { label: label("save"), name: name("save"), act: download },
  );
}
