// Draws Block Kit. Strings only ever become text nodes.

/** Builds an element. An empty child is left out. */
export function h(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

export const div = (className, ...children) => h("div", { className }, children);
export const clock = (date) => date.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });

const STYLES = { code: "code", bold: "strong", italic: "em", strike: "s", underline: "u" };
const TASK_MARKS = { pending: "○", in_progress: "◐", complete: "✓", error: "✗" };
// For an emoji element that comes without its code points.
const EMOJI = new Map(
  Object.entries({
    white_check_mark: "✅",
    heavy_check_mark: "✔️",
    x: "❌",
    warning: "⚠️",
    rotating_light: "🚨",
    fire: "🔥",
    eyes: "👀",
    tada: "🎉",
    rocket: "🚀",
    "+1": "👍",
    "-1": "👎",
  }),
);
const mention = (text) => h("span", { className: "mention" }, text);

function date({ timestamp, format }) {
  const when = new Date(timestamp * 1000);
  const today = when.toDateString() === new Date().toDateString();
  return format.replace(/\{(\w+)\}/g, (_, token) => {
    if (token === "time") return clock(when);
    if (token === "time_secs") return when.toLocaleTimeString();
    if (today && token.endsWith("pretty")) return "today";
    return when.toLocaleDateString([], { dateStyle: token.includes("short") ? "medium" : "long" });
  });
}

function link({ url, text }) {
  if (!/^(https?|mailto):/i.test(url)) return text || url;
  return h("a", { href: url, target: "_blank", rel: "noreferrer" }, text || url);
}

function list(node, context) {
  const items = node.elements.map((item) => h("li", {}, draw(item, context)));
  const element = node.style === "ordered" ? h("ol", { start: (node.offset ?? 0) + 1 }, items) : h("ul", {}, items);
  element.style.marginLeft = `${(node.indent ?? 0) * 22}px`;
  return element;
}

function button(node, context) {
  const onclick = () => {
    if (node.confirm && !confirm(h("p", {}, draw(node.confirm.text, context)).textContent)) return;
    if (/^https?:/i.test(node.url ?? "")) open(node.url, "_blank", "noreferrer");
    context.click(context.block.block_id, node.action_id);
  };
  const disabled = !context.click;
  return h("button", { type: "button", className: node.style ?? "", disabled, onclick }, node.text.text);
}

function control({ element, block_id: name, label }, context) {
  if (!element.options) return textBox(element, name, label.text);
  if (element.type.endsWith("select")) return menu(element, name, label.text);
  return choiceBoxes(element, name, label.text, context);
}

function initialValues(element) {
  const options = element.initial_options ?? [element.initial_option];
  return options.map((option) => option?.value);
}

function textBox(element, name, ariaLabel) {
  const common = { name, ariaLabel, value: element.initial_value ?? "", placeholder: element.placeholder?.text ?? "" };
  if (element.multiline) return h("textarea", { ...common, rows: 4 });
  return h("input", { ...common, inputMode: element.type === "number_input" ? "decimal" : "text" });
}

function menu(element, name, ariaLabel) {
  const initial = initialValues(element);
  const multiple = element.type.startsWith("multi");
  const options = element.options.map(({ text, value }) => new Option(text.text, value, initial.includes(value)));
  if (!multiple) options.unshift(new Option(element.placeholder?.text ?? "Choose…", ""));
  return h("select", { multiple, name, ariaLabel }, options);
}

function choiceBoxes(element, name, ariaLabel, context) {
  const initial = initialValues(element);
  const type = element.type === "checkboxes" ? "checkbox" : "radio";
  const choices = element.options.map(({ text, value }) =>
    h("label", {}, h("input", { type, name, value, checked: initial.includes(value) }), draw(text, context)),
  );
  return h("fieldset", { ariaLabel }, choices);
}

function input(node, context) {
  const label = div("label", node.label.text, node.optional && h("small", {}, " (optional)"));
  const error = h("p", { className: "error", role: "alert" });
  error.dataset.block = node.block_id;
  return div("input", label, control(node, context), node.hint && h("small", {}, node.hint.text), error);
}

function channelMention(node, { channels }) {
  const channel = channels.find(({ id }) => id === node.channel_id);
  return mention(`#${channel?.name ?? node.channel_id}`);
}

function section(node, context) {
  const fields = div("fields", draw(node.fields, context));
  const body = div("grow", draw(node.text, context), fields);
  return div("section", body, draw(node.accessory, context));
}

function table(node, context) {
  const drawCell = (cell, column) => {
    const settings = node.column_settings?.[column];
    const element = h("td", { className: settings?.is_wrapped ? "wrapped" : "" }, draw(cell, context));
    element.style.textAlign = settings?.align ?? "left";
    return element;
  };
  const drawRow = (row) => h("tr", {}, row.map(drawCell));
  return h("div", { className: "table", tabIndex: 0 }, h("table", {}, node.rows.map(drawRow)));
}

function code(node, context) {
  const element = h("pre", {}, draw(node.elements, context));
  if (node.language) element.dataset.language = node.language;
  return element;
}

function emoji({ name, unicode }) {
  const points = /^[0-9a-f]{2,5}(-[0-9a-f]{2,5})*$/i.test(unicode ?? "") ? unicode.split("-") : [];
  const character = String.fromCodePoint(...points.map((point) => parseInt(point, 16))) || EMOJI.get(name);
  return character ? h("span", { role: "img", ariaLabel: name }, character) : `:${name}:`;
}

function task(node, context) {
  const ariaLabel = node.status.replace("_", " ");
  const mark = h("span", { className: `mark ${node.status}`, role: "img", ariaLabel }, TASK_MARKS[node.status]);
  const notes = div("notes", draw(node.details, context), draw(node.output, context), node.sources?.map(link));
  return div("task", mark, div("grow", node.title, notes));
}

function plan(node, context) {
  const tasks = node.tasks?.map((each) => task(each, context));
  return h("details", { className: "plan", open: true }, h("summary", {}, node.title), tasks);
}

function feedbackButtons(node, context) {
  const thumb = ({ text, accessibility_label }, positive) => {
    const onclick = ({ currentTarget: pressed }) => {
      for (const each of pressed.parentNode.children) each.ariaPressed = each === pressed;
      context.giveFeedback(positive);
    };
    const ariaLabel = accessibility_label ?? text.text;
    const properties = { type: "button", title: text.text, ariaLabel, disabled: !context.giveFeedback, onclick };
    return h("button", properties);
  };
  return div("feedback", thumb(node.positive_button, true), thumb(node.negative_button, false));
}

const KINDS = {
  text: (node) => node.text,
  plain_text: (node) => h("span", {}, node.text),
  raw_text: (node) => node.text,
  raw_number: (node) => node.text,
  user: (node, { names }) => mention(`@${names[node.user_id] ?? node.user_id}`),
  usergroup: (node, { groups }) => mention(`@${groups[node.usergroup_id] ?? node.usergroup_id}`),
  broadcast: (node) => mention(`@${node.range}`),
  channel: channelMention,
  rich_text: (node, context) => div("rich", draw(node.elements, context)),
  rich_text_section: (node, context) => div("line", draw(node.elements, context)),
  rich_text_quote: (node, context) => h("blockquote", {}, draw(node.elements, context)),
  rich_text_preformatted: code,
  rich_text_list: list,
  header: (node) => h("h3", {}, node.text.text),
  divider: () => h("hr"),
  context: (node, context) => div("context", draw(node.elements, context)),
  actions: (node, context) => div("actions", draw(node.elements, context)),
  context_actions: (node, context) => div("actions", draw(node.elements, context)),
  feedback_buttons: feedbackButtons,
  task_card: task,
  plan,
  emoji,
  section,
  table,
  button,
  date,
  input,
  link,
};

function draw(node, context) {
  if (!node) return null;
  if (Array.isArray(node)) return node.map((each) => draw(each, context));
  let drawn = KINDS[node.type]?.(node, context) ?? h("small", {}, `[${node.type} is not drawn here]`);
  for (const [style, tag] of Object.entries(STYLES)) {
    if (node.style?.[style] === true) drawn = h(tag, {}, drawn);
  }
  return drawn;
}

export const drawBlocks = (blocks, context) =>
  div(
    "blocks",
    blocks.map((block) => draw(block, { ...context, block })),
  );
