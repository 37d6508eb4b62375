// Find and replace across the book.

import { element, fill, whileBusy } from "../../elements.js";
import { address, command, heading, keptBox, labelled, live, note, pager, together } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast, state } from "../../state.js";
import { t } from "../../words.js";
import { answerInPlace, cardNode } from "./answers.js";
import { toolbar } from "./reader.js";

const MAX_PHRASE = 200;

// Between marks that it does not hold, so that an arrow or a range in it stays text.
function quoted(phrase) {
  const marks = ["“”", "「」", '""', "『』", "‘’", "«»"].find((pair) => !phrase.includes(pair[1]));
  return marks ? marks[0] + phrase + marks[1] : phrase;
}

export function places({ q = "", offset }) {
  const book = state.book.id;
  const sought = element("input", { value: q, required: true, maxLength: MAX_PHRASE, enterKeyHint: "search", autocapitalize: "off" });
  const instead = keptBox("replacement", "input", { maxLength: MAX_PHRASE, placeholder: t("places.instead_hint"), autocapitalize: "off" });
  const told = element("div.told", { role: "status" });
  const list = live(() => read("places", { q, offset }, book), (found) => draw(found, q, Number(offset) || 0));

  async function send(text) {
    const { done, card, problem } = await answerInPlace(text, book);
    // The places are listed below.
    const isHere = ({ command }) => command.startsWith("/find") && !command.includes(" => ");
    told.classList.toggle("receipt", Boolean(done && card?.buttons.some(({ command }) => command.startsWith("/undo"))));
    fill(told, problem || (card && cardNode(done ? { ...card, buttons: card.buttons.filter((one) => !isHere(one)) } : card, send)));
  }

  function row(label, box, submit, work) {
    const go = element("button", {}, submit);
    const onsubmit = (event) => (event.preventDefault(), whileBusy(go, work));
    // A preview is of the words as they were.
    box.addEventListener("input", () => fill(told));
    return element("form.form.inline", { onsubmit }, labelled(label, box), go);
  }

  const finding = row(t("find.title"), sought, t("places.find"), () => location.assign(address("manuscript/find", { q: sought.value })));
  const preview = () => sought.reportValidity() && send(`/find ${quoted(sought.value)} => ${quoted(instead.value)}`);
  const replacing = isAtLeast("writer") && row(t("find.instead"), instead, t("places.preview"), preview);
  const page = together("div.page.places", heading(t("places.title")), element("div.asking", {}, finding, replacing), told, list);
  list.node.addEventListener("click", ({ target }) => target.closest("button") && fill(told));
  return { ...together("div.reading", toolbar(t("contents.title"), address("manuscript")), page), arrived: () => q || sought.focus() };
}

function draw(found, q, offset) {
  const { total, chapters, replaced } = found;
  const receipt = replaced && element("div.banner", {}, element("p", {}, t(replaced.new ? "places.replaced" : "places.deleted", replaced)), command(t("find.undo"), `/undo C${replaced.change}`));
  const ids = [...new Set(found.places.map(({ chapter }) => chapter))];
  return [
    receipt,
    q && note(total ? t("places.total", { count: total, chapters: t("chapters", { count: chapters }) }) : t("places.none", { phrase: q })),
    ...ids.map((id) => inChapter(found.places.filter(({ chapter }) => chapter === id))),
    pager(found, offset, (at) => address("manuscript/find", { q, offset: at })),
  ];
}

function inChapter(found) {
  const [{ chapter, name, title, in_chapter: count }] = found;
  const row = ({ paragraph, before, words, after }) => {
    const href = address(`manuscript/${chapter}`, paragraph ? { quote: words, paragraph: String(paragraph - 1) } : {});
    const where = element("span.note", {}, paragraph ? t("places.paragraph", { number: paragraph }) : t("editor.title"));
    return element("li", {}, element("a", { href }, where, element("span", {}, before, element("mark.sought", {}, words), after)));
  };
  const top = element("header", {}, element("h2", {}, `${name}　${title}`), note(t("places.count", { count })));
  return element("section", {}, top, element("ol", {}, found.map(row)));
}
