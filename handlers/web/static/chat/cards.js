// Draws the card of bot/cards.py.

import { advised } from "../advice.js";
import { download, element, submitOnEnter, whileBusy } from "../elements.js";
import { keptBox } from "../input.js";
import { paragraph, paragraphsOf } from "../prose.js";
import { languageTag, say } from "../words.js";

const PREVIEW_CHARACTERS = { zh: 180, en: 480 };

export class CardView {
  node = element("article");
  #card;
  #click;
  #drawn = [];

  constructor(click) {
    this.#click = click;
  }

  // A block that an edit leaves alone keeps its node, and with it what was typed or unfolded there.
  show(card) {
    this.#card = card;
    const view = { language: card.language, run: (command) => this.#click(command, this.#card.workspace) };
    const blocks = [
      ...(card.title ? [{ type: "title", text: card.title }] : []),
      ...card.blocks,
      ...(card.buttons.length ? [{ type: "buttons", buttons: card.buttons }] : []),
    ];
    const before = this.#drawn;
    this.#drawn = blocks.map((block) => {
      const source = JSON.stringify([card.language, block]);
      const index = before.findIndex((drawn) => drawn.source === source);
      return index < 0 ? { source, node: DRAW[block.type](block, view) } : before.splice(index, 1)[0];
    });
    const focused = this.node.contains(document.activeElement);
    for (const { node } of before) node.remove();
    this.#drawn.forEach(({ node }, index) => {
      if (this.node.children[index] !== node) this.node.insertBefore(node, this.node.children[index] ?? null);
    });
    const plain = blocks.every((block) => block.type === "text");
    Object.assign(this.node, { className: `card ${card.tone}`, lang: languageTag(card.language), tabIndex: -1 });
    this.node.classList.toggle("plain", plain);
    if (focused && !this.node.contains(document.activeElement)) this.node.focus({ preventScroll: true });
  }
}

const DRAW = {
  title: ({ text }) => element("h2", {}, text),
  text: ({ text, style }, { language }) =>
    element({ heading: "h3", quote: "blockquote" }[style] ?? "p", { className: style }, style === "quote" ? text : advised(text, language)),
  buttons: drawButtons,
  item: drawItem,
  progress: drawProgress,
  form: drawForm,
  document: drawDocument,
  file: drawFile,
  link: ({ label, url }) => element("p", {}, element("a.button", { href: url, target: "_blank", rel: "noreferrer" }, label)),
};

function drawButtons({ buttons }, view) {
  const draw = ({ label, command, style }) => {
    const button = element("button", { type: "button", className: style, title: command }, label);
    // The second half of a double click is no second wish.
    button.onclick = (event) => event.detail > 1 || whileBusy(button, () => view.run(command));
    return button;
  };
  return element("div", { className: "buttons" }, ...buttons.map(draw));
}

function drawItem(item, view) {
  const note = item.note && element("p", { className: "note" }, advised(item.note, view.language));
  const words = element("div", { className: "words" }, element("p", {}, item.text), note);
  return element("div", { className: "item" }, words, item.buttons.length && drawButtons(item, view));
}

function drawProgress({ stages }, { language }) {
  const draw = ({ label, state }) => {
    const mark = element("span", { className: "mark", role: "img", ariaLabel: say(language, `stage.${state}`) });
    return element("li", { className: state }, mark, label);
  };
  return element("ol", { className: "progress" }, ...stages.map(draw));
}

function drawForm({ label, value, submit, command }, view) {
  const box = keptBox(`card:${command}`, "textarea", { value, rows: 3, required: true });
  const button = element("button", { className: "primary" }, submit);
  const form = element("form", {}, element("label", {}, element("span", {}, label), box), button);
  submitOnEnter(box);
  form.onsubmit = (event) => {
    event.preventDefault();
    const sent = box.value;
    if (sent.trim()) whileBusy(button, async () => (await view.run(`${command} ${sent.trim()}`)) && box.forget(sent));
  };
  return form;
}

function drawDocument({ file_name: name, text }, { language }) {
  const chinese = /\p{Script=Han}/u.test(text.slice(0, 200));
  const prose = element("div", { className: "prose", lang: chinese ? "zh-Hans" : "en" });
  const limit = PREVIEW_CHARACTERS[chinese ? "zh" : "en"];
  const long = text.length > limit * 1.5;
  const toggle = element("button", { type: "button", hidden: !long });
  const unfold = (open) => {
    const shown = open ? text : preview(text, limit);
    prose.replaceChildren(...paragraphsOf(shown).map((line) => paragraph(line)));
    toggle.textContent = say(language, open ? "collapse" : "expand");
    toggle.ariaExpanded = String(open);
  };
  unfold(!long);
  toggle.onclick = () => {
    const opening = toggle.ariaExpanded !== "true";
    unfold(opening);
    if (!opening) toggle.scrollIntoView({ block: "nearest" });
  };
  const save = element("button", { type: "button", onclick: () => download(name, text) }, say(language, "download"));
  const file = element("span", { className: "note" }, name);
  const bar = element("div", { className: "buttons" }, toggle, save, file);
  return element("section", { className: "document" }, prose, bar);
}

function drawFile({ name, key }, { language }) {
  return element("p", {}, element("a", { href: `api/files/${key}`, download: name }, `${say(language, "download")} ${name}`));
}

// It ends with a whole paragraph or sentence, where one ends late enough.
function preview(text, limit) {
  const start = [...text].slice(0, limit).join("");
  const endings = [/^.*\n/s, /^.*[。！？.!?][”’」"]?/s].map((pattern) => start.match(pattern)?.[0]);
  return endings.find((part) => part?.length > limit / 2) ?? `${start}…`;
}
