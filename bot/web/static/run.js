// One run, drawn from its rows.
import { post } from "./api.js";
import { Card } from "./card.js";
import { attempt, button, h, problem, remove, showState } from "./dom.js";
import { fileList, queuedReply } from "./said.js";
import { markdown } from "./markdown.js";
import { file, result } from "./output.js";
import { diff, literal, prose } from "./text.js";
import { Tree } from "./tree.js";
import { duration, moment, number, say } from "./words.js";

function verdict(row) {
  const element = h(`div.verdict.${row.outcome}`, {}, h("h3", {}, row.line), literal(row.text));
  if (row.diff) element.append(h("details", { open: true }, h("summary", {}, say("changes")), diff(row.diff)));
  return element;
}

function action(label, act) {
  const scope = h(
    "div.actions",
    {},
    button(label, () => attempt(scope, act)),
    problem(),
  );
  return scope;
}

export class Run {
  #cards = new Map();
  #costs = new Map(); // by currency
  #sums = { rounds: 0, calls: 0, tokens: 0, working: 0, waiting: 0 };
  #pill = h("span");
  #body = h("div.rows");
  #progress = h("div.progress");
  #outage = h("div.progress.outage");
  #queue = h("div.queue");
  #queueKeys = "";
  #figures = h("p.figures.quiet");
  #state = "working";
  #retry = null;

  constructor(request, me) {
    this.id = request.run;
    this.at = request.at;
    this.mine = request.user === me;
    this.tree = new Tree(request.agent, (tree) => this.#body.append(tree));
    this.tree.learnLabels(request);
    this.tree.startStretch(request.at);
    this.stop = this.mine ? action(say("stop"), () => post(`runs/${this.id}/stop`)) : null;
    const about = h("span.quiet", {}, `${request.user} → ${request.labels.agent} · ${moment(request.at)}`);
    this.element = h(
      "article",
      { tabIndex: -1, id: `run-${this.id}` },
      h("div.head", {}, about, this.#pill),
      h("div.request", {}, markdown(request.tree), fileList(request.files)),
      this.#body,
      this.#progress,
      this.#outage,
      this.#queue,
      h("footer", {}, this.#figures, this.stop),
    );
  }

  /** Draws the run's next row, and brings its state and figures up to date. */
  apply(row) {
    const activity = this.#state === "working" ? "working" : "waiting";
    if (!this.ended) this.#sums[activity] += row.at - this.at;
    this.at = row.at;
    this.tree.learnLabels(row);
    if (row.card) this.#card(row);
    else this.#draw(row);
    if (this.#state !== "working") {
      this.#progress.replaceChildren();
      this.#outage.replaceChildren();
    }
    showState(this.#pill, this.#state);
    this.#figures.textContent = this.#summary();
  }

  /** Shows the replies that wait for this run. */
  showQueue(replies) {
    const keys = replies.map((reply) => reply.key).join();
    if (keys !== this.#queueKeys) this.#queue.replaceChildren(...replies.map(queuedReply));
    this.#queueKeys = keys;
  }

  #append(row, element) {
    this.#body.append(element);
    this.tree.startStretch(row.at);
  }

  #card(row) {
    const { card } = row;
    if (!this.#cards.has(card.id)) {
      this.#cards.set(card.id, new Card(card));
      this.#append(row, this.#cards.get(card.id).element);
      this.#state = "waiting";
    }
    this.#cards.get(card.id).update(card);
    if (row.kind === "decision" && row.final) {
      this.#state = "working";
      this.tree.startStretch(row.at);
    }
  }

  #draw(row) {
    switch (row.kind) {
      case "delegated":
        return this.tree.delegated(row);
      case "verdict":
        this.#sums.rounds += 1;
        return this.tree.add(row.by, row.at, verdict(row));
      case "note":
        return this.tree.add(row.by, row.at, h("div.note", {}, markdown(row.tree)));
      case "tool":
        return this.tree.add(row.by, row.at, h("code", {}, row.name));
      case "progress":
      case "slow":
        return this.#progress.replaceChildren(h("div.quiet", {}, row.tree ? markdown(row.tree) : row.line));
      case "outage":
        return this.#outage.replaceChildren(h("div.notice.trouble", {}, literal(row.line)));
      case "recovered":
        return this.#outage.replaceChildren();
      case "usage":
        return this.#addUsage(row);
      case "result":
        return this.#append(row, result(row));
      case "file":
        return this.#append(row, file(row));
      case "trouble":
        return this.#trouble(row);
      case "notice":
        if (row.say === "queued") return; // the queued reply says so itself
        break;
      case "retried":
        this.#retry?.closest(".trouble")?.classList.replace("trouble", "past");
        remove(this.#retry, this.element);
        if (!this.ended) this.#state = "working";
        break;
      case "ended":
        this.ended = true;
        this.#state = row.state;
        if (!["failed", "expired"].includes(row.state)) remove(this.#retry, this.element);
        return remove(this.stop, this.element);
    }
    if (row.line) this.#append(row, h("div.notice", {}, prose(row.line), markdown(row.tree)));
  }

  #addUsage({ calls, tokens, cost, currency }) {
    this.#sums.calls += calls;
    this.#sums.tokens += tokens;
    if (cost) this.#costs.set(currency, (this.#costs.get(currency) ?? 0) + cost);
  }

  #trouble(row) {
    remove(this.#retry, this.element);
    const offered = this.mine || row.say === "expired";
    this.#retry = offered ? action(row.action, () => post(`runs/${this.id}/retry`, { trouble: row.seq })) : null;
    if (!this.ended) this.#state = "stalled";
    this.#append(row, h("div.notice.trouble", {}, literal(row.line), markdown(row.tree), this.#retry));
  }

  #summary() {
    const { rounds, calls, tokens, working, waiting } = this.#sums;
    const cost = [...this.#costs].map(([currency, sum]) => `${number(sum)} ${currency}`.trim()).join(" + ");
    const figures = [];
    if (working) figures.push(say("time_working", { time: duration(working) }));
    if (waiting >= 0.1) figures.push(say("time_waiting", { time: duration(waiting) }));
    if (rounds) figures.push(say("rounds", { count: rounds }));
    if (calls || tokens) figures.push(say("usage", { calls: number(calls), tokens: number(tokens) }));
    if (cost) figures.push(say("cost", { cost }));
    else if (this.ended) figures.push(say("no_cost"));
    return figures.join(" · ");
  }
}
