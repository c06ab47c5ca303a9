// Sentences from the catalogue, and figures as the reader's language writes them.
const response = await fetch("/words.json");
const catalogue = await response.json();

const preferred = localStorage.getItem("language") ?? navigator.language;
export const language = preferred.startsWith("ko") ? "ko" : "en";

export const say = (key, values = {}) => catalogue[key][language].replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const number = (value) => value.toLocaleString(language, { maximumFractionDigits: 6 });

const clock = new Intl.DateTimeFormat(language, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
export const moment = (seconds) => clock.format(seconds * 1000);

export function duration(seconds) {
  if (seconds < 1) return say("milliseconds", { count: Math.max(0, Math.round(seconds * 1000)) });
  if (seconds < 120) return say("seconds", { count: seconds.toFixed(1) });
  if (seconds < 7200) return say("minutes", { count: Math.round(seconds / 60) });
  return say("hours", { count: (seconds / 3600).toFixed(1) });
}

/** A sentence of the bot's, with each time that it has marked on the reader's clock. */
export const inMyTime = (text) => text.replace(/\ue000(\d{1,11})\ue001/g, (_, seconds) => moment(seconds));
