// The bot's local API. It announces "locked" and "reach" on the window.
import { inMyTime, language, say } from "./words.js";

const TIMEOUT = 40_000; // the bot says something at least every 15 seconds

const emit = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Returns the response. A refusal is thrown, with its `status` and its `problems` by field. */
export async function call(path, { headers, signal = AbortSignal.timeout(TIMEOUT), ...options } = {}) {
  const Authorization = `Bearer ${encodeURIComponent(sessionStorage.getItem("token"))}`;
  const separator = path.includes("?") ? "&" : "?";
  const address = `/api/${path}${separator}language=${language}&view=page`;
  const response = await fetch(address, { ...options, signal, headers: { ...headers, Authorization } }).catch(() => {
    if (signal.reason?.name !== "AbortError") emit("reach", false);
    throw new Error(say("no_answer"));
  });
  emit("reach", true);
  if (response.ok) return response;
  if (response.status === 401) emit("locked");
  const fallback = { error: say("fault", { status: response.status }) };
  const refusal = await response.json().catch(() => fallback);
  throw Object.assign(new Error(inMyTime(refusal.error)), { problems: refusal.problems, status: response.status });
}

export const get = async (path) => (await call(path)).json();

export const post = async (path, body = {}) =>
  (await call(path, { method: "POST", body: JSON.stringify(body) })).json();

/** Like `get`, but keeps asking while the bot is away. */
export async function getWithRetries(path) {
  for (;;) {
    try {
      return await get(path);
    } catch (error) {
      if (error.status) throw error;
      await pause(1000);
    }
  }
}

/** Hands over each row once, in order, until `leaving` aborts. EventSource cannot send the token. */
export async function follow(thread, leaving, onRows) {
  let last = 0;
  for (let wait = 250; !leaving.aborted; wait = Math.min(wait * 2, 3000)) {
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
    const connection = new AbortController();
    const signal = AbortSignal.any([leaving, connection.signal]);
    addEventListener("visibilitychange", () => connection.abort(), { signal });
    const request = { headers: { "Last-Event-ID": last }, signal };
    for await (const rows of batches(`threads/${encodeURIComponent(thread)}/events`, request, connection)) {
      wait = 250;
      last = rows.at(-1)?.seq ?? last;
      if (rows.length && !leaving.aborted) onRows(rows);
    }
    await pause(wait);
  }
}

/** Puts the times in a row's sentences on the reader's clock. What people and agents wrote is left alone. */
function onMyClock(row) {
  row.line = inMyTime(row.line);
  if (row.card) {
    row.card.status = inMyTime(row.card.status);
    row.card.barred = inMyTime(row.card.barred);
  }
  return row;
}

/** Yields the rows of each chunk of one event stream, and ends when the stream breaks or falls silent. */
async function* batches(path, request, connection) {
  let rest = "";
  let watchdog;
  try {
    const response = await call(path, request);
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), TIMEOUT);
      const { value, done } = await reader.read();
      if (done) return;
      const lines = value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      const dataLines = lines.filter((line) => line.startsWith("data:"));
      yield dataLines.map((line) => onMyClock(JSON.parse(line.slice("data:".length))));
    }
  } catch {
    // The caller connects again.
  } finally {
    clearTimeout(watchdog);
    connection.abort();
  }
}
