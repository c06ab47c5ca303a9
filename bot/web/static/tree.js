// Who works for whom. Each stretch of work between two cards is a tree of its own, so the page reads in order.
import { h } from "./dom.js";
import { duration, say } from "./words.js";

export class Tree {
  #parents = new Map();
  #nodes = new Map(); // of this stretch: each agent's latest
  #labels = new Map(); // each agent's name as people read it

  constructor(root, place) {
    this.root = root;
    this.place = place;
  }

  /** What comes next starts a new stretch, timed from `at`. */
  startStretch(at) {
    this.#nodes = new Map();
    this.since = at;
  }

  /** Notes what a row calls the agents that it names. */
  learnLabels(row) {
    for (const field of ["agent", "by", "to"]) {
      if (field in row.labels) this.#labels.set(row[field], row.labels[field]);
    }
  }

  delegated({ by, to, labels, at }) {
    if (!this.#parents.has(by)) this.#parents.set(by, null); // the first agent, under its own name for itself
    if (!this.#parents.has(to) && to !== this.root) this.#parents.set(to, by);
    const node = this.#addNode(to, this.#node(by), at, labels.skill);
    this.#updateTimes(node, at);
  }

  add(by, at, element) {
    if (!this.#parents.has(by) && by !== this.root) this.#parents.set(by, this.root);
    const node = this.#node(by);
    node.list.append(h("li.leaf", {}, element));
    this.#updateTimes(node, at);
  }

  /** The agent's node in this stretch. It is drawn, with those above it, if it is not there yet. */
  #node(name) {
    const parentName = this.#parents.get(name);
    const shownName = parentName ? name : this.root;
    if (this.#nodes.has(shownName)) return this.#nodes.get(shownName);
    const parent = parentName ? this.#node(parentName) : null;
    return this.#addNode(shownName, parent, this.since);
  }

  #addNode(name, parent, since, skill) {
    const node = { parent, since, list: h("ul"), time: h("span.time") };
    const label = this.#labels.get(name) ?? name;
    const head = h("div.agent", {}, h("strong", {}, label), skill && h("code", {}, skill), node.time);
    const item = h("li", {}, head, node.list);
    if (parent) parent.list.append(item);
    else this.place(h("ul.tree", { ariaLabel: say("tree") }, item));
    this.#nodes.set(name, node);
    return node;
  }

  /** Shows how long this agent, and each above it, had worked by `at`. */
  #updateTimes(start, at) {
    for (let node = start; node; node = node.parent) {
      node.time.textContent = at > node.since ? duration(at - node.since) : "";
    }
  }
}
