// The bot's local API. It announces "locked" and "reach" on the window.
import { language, say } from "./words.js";

const SILENCE = 40_000; // the bot says something at least every 15 seconds

const tell = (name, detail) => dispatchEvent(new CustomEvent(name, { detail }));

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export async function call(path, { headers, signal = AbortSignal.timeout(SILENCE), ...options } = {}) {
  const Authorization = `Bearer ${encodeURIComponent(sessionStorage.getItem("token"))}`;
  const address = `/api/${path}${path.includes("?") ? "&" : "?"}language=${language}`;
  const response = await fetch(address, { ...options, signal, headers: { ...headers, Authorization } }).catch(() => {
    if (signal.reason?.name !== "AbortError") tell("reach", false);
    throw new Error(say("no_answer"));
  });
  tell("reach", true);
  if (response.ok) return response;
  if (response.status === 401) tell("locked");
  const fallback = { error: say("fault", { status: response.status }) };
  const refusal = await response.json().catch(() => fallback);
  throw Object.assign(new Error(refusal.error), { problems: refusal.problems, status: response.status });
}

export const get = async (path) => (await call(path)).json();

export const post = async (path, body = {}) =>
  (await call(path, { method: "POST", body: JSON.stringify(body) })).json();

/** Keeps asking while the bot is away. */
export async function patiently(path) {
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
export async function follow(thread, leaving, take) {
  let last = 0;
  for (let wait = 250; !leaving.aborted; wait = Math.min(wait * 2, 3000)) {
    // A browser allows six connections to a host, so a hidden tab gives its own up.
    if (document.hidden) await new Promise((shown) => addEventListener("visibilitychange", shown, { once: true }));
    const cut = new AbortController(), signal = AbortSignal.any([leaving, cut.signal]);
    addEventListener("visibilitychange", () => cut.abort(), { signal });
    const request = { headers: { "Last-Event-ID": last }, signal };
    for await (const rows of batches(`threads/${encodeURIComponent(thread)}/events`, request, cut)) {
      wait = 250;
      last = rows.at(-1)?.seq ?? last;
      if (rows.length && !leaving.aborted) take(rows);
    }
    await pause(wait);
  }
}

async function* batches(path, request, cut) {
  let rest = "", watchdog;
  try {
    const reader = (await call(path, request)).body.pipeThrough(new TextDecoderStream()).getReader();
    for (;;) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => cut.abort(), SILENCE);
      const { value, done } = await reader.read();
      if (done) return;
      const lines = value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop();
      yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
    }
  } catch {
    // The caller connects again.
  } finally {
    clearTimeout(watchdog);
    cut.abort();
  }
}
