// Who works for whom. Each stretch of work between two cards is a tree of its own, so the page reads in order.
import { h } from "./dom.js";
import { duration, say } from "./words.js";

export class Tree {
  #parents = new Map();
  #nodes = new Map(); // of this stretch: each agent's latest

  constructor(root, place) {
    this.root = root;
    this.place = place;
  }

  /** What comes next starts a new stretch, timed from `at`. */
  cut(at) {
    this.#nodes = new Map();
    this.since = at;
  }

  delegated({ by, to, skill, at }) {
    if (!this.#parents.has(by)) this.#parents.set(by, null); // the first agent, under its own name for itself
    if (!this.#parents.has(to) && to !== this.root) this.#parents.set(to, by);
    this.#touch(this.#grow(to, this.#node(by), at, skill), at);
  }

  add(by, at, element) {
    if (!this.#parents.has(by) && by !== this.root) this.#parents.set(by, this.root);
    const node = this.#node(by);
    node.list.append(h("li.leaf", {}, element));
    this.#touch(node, at);
  }

  #node(name) {
    const parent = this.#parents.get(name), known = parent ? name : this.root;
    return this.#nodes.get(known) ?? this.#grow(known, parent && this.#node(parent), this.since);
  }

  #grow(name, parent, since, skill) {
    const node = { parent, since, list: h("ul"), time: h("span.time") };
    const head = h("div.agent", {}, h("strong", {}, name), skill && h("code", {}, skill), node.time);
    const item = h("li", {}, head, node.list);
    if (parent) parent.list.append(item);
    else this.place(h("ul.tree", { ariaLabel: say("tree") }, item));
    this.#nodes.set(name, node);
    return node;
  }

  #touch(node, at) {
    for (; node; node = node.parent) node.time.textContent = at > node.since ? duration(at - node.since) : "";
  }
}
