// Find and replace in the editor. A text box can neither mark words nor scroll to them, so a copy behind it does both.

import { element, fill, isPlainKey } from "../../elements.js";
import { icon } from "../../icons.js";
import { button, buttons } from "../../parts.js";
import { t } from "../../words.js";
import { typeInto } from "./typing.js";

export function finder(text) {
  const field = (name) => element("input", { ariaLabel: t(name), placeholder: t(name), autocapitalize: "off" });
  const [sought, instead] = [field("find.title"), field("find.instead")];
  const glyph = (name, label, onclick) => element("button.icon.quiet", { type: "button", ariaLabel: t(label), title: t(label), onclick }, icon(name));
  const count = element("output.note");
  const copy = element("div.prose.found", { ariaHidden: "true", lang: text.lang });
  const toggle = Object.assign(glyph("find", "find.open", () => (bar.hidden ? open() : close())), { ariaExpanded: "false" });
  // Unlike other buttons, it counts each of several quick clicks.
  const one = element("button", { type: "button", onclick: replaceOne }, t("find.replace"));
  const all = button(t("find.replace_all"), replaceAll);
  // A phone has no Ctrl + Z.
  const undo = button(t("find.undo"), takeBack, "quiet");
  const done = element("output.note");
  const receipt = Object.assign(buttons(done, undo), { hidden: true });
  const steps = [glyph("up", "find.previous", () => step(-1)), glyph("down", "find.next", () => step(1))];
  const bar = element("div.find", { role: "search", hidden: true }, sought, buttons(count, steps, glyph("close", "close", close)), instead, buttons(one, all), receipt);
  // The words without an input method's unfinished letters, where each match starts, and which one is current.
  let [words, starts, at, before] = ["", [], 0, ""];

  // The current match becomes the first at or after `from`.
  function mark(from = starts[at] ?? text.selectionStart) {
    const between = words && !bar.hidden ? text.value.split(words) : [""];
    let end = 0;
    starts = between.slice(0, -1).map((piece) => (end += piece.length + words.length) - words.length);
    at = Math.max(0, starts.findIndex((start) => start >= from));
    fill(copy, between.flatMap((piece, index) => [piece, index < starts.length && element(index === at ? "mark.current" : "mark", {}, words)]));
    count.textContent = starts.length ? `${at + 1}/${starts.length}` : words && t("find.none");
  }

  function goTo(from) {
    mark(from);
    copy.querySelector(".current")?.scrollIntoView({ block: "center" });
  }

  const step = (by) => goTo(starts.at((at + by) % starts.length));

  function replace(matches) {
    if (!matches.length) return sought.focus();
    const [start, end] = [matches[0], matches.at(-1) + words.length];
    before = text.value;
    typeInto(text, text.value.slice(start, end).split(words).join(instead.value), start, end);
    [receipt.hidden, done.textContent] = [false, t("find.replaced", { count: matches.length })];
    goTo(start + instead.value.length);
  }

  function replaceOne() {
    replace(starts.slice(at, at + 1));
  }

  function replaceAll() {
    replace(starts);
  }

  function takeBack() {
    typeInto(text, before, 0, text.value.length);
    all.focus({ preventScroll: true });
    goTo();
  }

  function open() {
    const selected = document.activeElement === text && text.value.slice(text.selectionStart, text.selectionEnd);
    if (selected && !selected.includes("\n")) words = sought.value = selected;
    [bar.hidden, toggle.ariaExpanded] = [false, "true"];
    sought.focus();
    sought.select();
    goTo(text.selectionStart);
  }

  function close() {
    if (starts.length) text.setSelectionRange(starts[at], starts[at] + words.length);
    [bar.hidden, toggle.ariaExpanded] = [true, "false"];
    changed();
    text.focus({ preventScroll: true });
  }

  // After any other change, taking a replacement back would take that change with it.
  function changed() {
    receipt.hidden = true;
    mark();
  }

  // Puts a paragraph, counted from 0, at the top of the window and the caret before it.
  function reveal(paragraph) {
    const start = [...text.value.matchAll(/\S.*/g)][paragraph]?.index;
    if (!start) return;
    text.setSelectionRange(start, start);
    fill(copy, text.value.slice(0, start), element("span", {}, text.value.slice(start)));
    copy.lastChild.scrollIntoView();
    mark();
  }

  function seek(event) {
    if (event.isComposing) return;
    words = sought.value;
    goTo();
  }

  sought.oninput = seek;
  sought.addEventListener("compositionend", seek);
  text.addEventListener("input", changed);
  bar.onkeydown = (event) => {
    if (isPlainKey(event, "Escape")) close();
    if (!isPlainKey(event, "Enter") || !event.target.matches("input")) return;
    event.preventDefault();
    if (event.target === sought) step(event.shiftKey ? -1 : 1);
    else replaceOne();
  };
  return { bar, copy, toggle, open, changed, reveal };
}
