// What is typed and not yet sent. It is kept in the tab's storage, so it survives a reload.
const unstored = new Map(); // drafts that the storage had no room for

export function readDraft(key) {
  return unstored.get(key) ?? JSON.parse(sessionStorage.getItem(`draft:${key}`));
}

/** Keeps a draft, or with null removes it. */
export function saveDraft(key, value) {
  unstored.delete(key);
  sessionStorage.removeItem(`draft:${key}`);
  if (value === null) return;
  try {
    sessionStorage.setItem(`draft:${key}`, JSON.stringify(value));
  } catch {
    unstored.set(key, value);
  }
}

addEventListener("beforeunload", (event) => {
  if (unstored.size) event.preventDefault(); // the browser then asks before it leaves
});
