// The bar over the editor that works on the selection or the caret. It is pinned at the top, where no keyboard reaches.

import { element, isPlainKey } from "../../elements.js";
import { buttons, keptBox, note } from "../../parts.js";
import { isAtLeast } from "../../state.js";
import { t } from "../../words.js";
import { atHand } from "./at-hand.js";
import { marker } from "./spans.js";
import { takes } from "./takes.js";

// A phone's own menu stands about this far above a selection.
const MENU_PIXELS = 64;

export function writingBar(desk) {
  const { text } = desk;
  const [drawing, reference, held] = [takes(desk), atHand(desk), marker(text, "asked")];
  const span = () => [text.selectionStart, text.selectionEnd];
  const hasSelection = () => Boolean(text.value.slice(...span()).trim());
  const tool = (name, onclick) => element("button.quiet", { type: "button", onclick: (event) => event.detail > 1 || drawing.isComposing() || onclick() }, t(`tools.${name}`));
  const preset = (name) => tool(name, () => ask(t(`tools.${name}`), t(`tools.wish.${name}`)));
  const [onSelection, onCaret] = [["expand", "tighten", "polish"].map(preset), preset("go_on")];
  const instruct = Object.assign(tool("instruct", () => showWish(form.hidden)), { ariaExpanded: "false" });
  const hint = element("span.note.hint", {}, t("tools.hint"));
  const wish = keptBox("passage-wish", "input", { ariaLabel: t("tools.your_wish"), required: true, enterKeyHint: "send" });
  const form = element("form.wish", { hidden: true }, wish, element("button.primary", {}, t("tools.send")));
  const own = isAtLeast("writer") ? buttons(onSelection, onCaret, instruct, hint) : note(t("tools.writers_only"));
  const row = element("div.tool-row", { role: "toolbar", ariaLabel: t("tools.title") }, own, buttons(reference.toggles));
  let [selected, visited] = [false, false];

  // Before the box has had a caret, to continue means from the end.
  function target() {
    if (hasSelection()) return span();
    const at = visited || text.selectionEnd ? text.selectionEnd : text.value.length;
    return [at, at];
  }

  function ask(label, instruction) {
    if (!text.value.trim()) return text.focus();
    const place = target();
    showWish(false);
    text.setSelectionRange(place[1], place[1]);
    // A phone's keyboard would cover the takes.
    if (matchMedia("(pointer: coarse)").matches) document.activeElement.blur();
    drawing.ask(label, instruction, place);
    follow();
  }

  function showWish(open) {
    if (!open && form.contains(document.activeElement)) text.focus({ preventScroll: true });
    [form.hidden, instruct.ariaExpanded] = [!open, String(open)];
    if (open) wish.focus({ preventScroll: true });
    follow();
  }

  function follow() {
    if (drawing.isComposing()) return;
    const was = selected;
    selected = hasSelection();
    for (const one of onSelection) one.hidden = !selected;
    onCaret.hidden = hint.hidden = selected;
    wish.placeholder = t(selected ? "tools.wish_example" : "tools.go_on_example");
    if (selected && !was && matchMedia("(pointer: coarse)").matches) makeRoomForMenu();
    // A box that has lost the focus hides its selection.
    held.show(!form.hidden && document.activeElement !== text && target());
  }

  function makeRoomForMenu() {
    const room = held.show(span()).getBoundingClientRect().top - row.getBoundingClientRect().bottom;
    if (room > 0 && room < MENU_PIXELS) text.closest("#work").scrollBy(0, room - MENU_PIXELS);
  }

  // The box keeps its focus, and with it the selection.
  row.onmousedown = (event) => event.preventDefault();
  form.onsubmit = (event) => {
    event.preventDefault();
    const words = wish.value.trim();
    if (words) ask(words, words);
  };
  form.addEventListener("keydown", (event) => isPlainKey(event, "Escape") && showWish(false));
  wish.addEventListener("focus", () => (follow(), wish.select()));
  text.addEventListener("focus", () => (visited = true));
  for (const name of ["select", "input", "focus"]) text.addEventListener(name, follow);
  document.addEventListener("selectionchange", follow);
  follow();
  return {
    bar: element("div.tools", {}, row, form, reference.drawer),
    over: element("div.overlays", {}, held.node, reference.over, drawing.over),
    refresh: () => (drawing.refresh(), reference.refresh()),
    close: () => (drawing.close(), document.removeEventListener("selectionchange", follow)),
  };
}
