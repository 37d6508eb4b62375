// Panels that open under a row of a list.

import { element, fill } from "./elements.js";
import { button } from "./parts.js";
import { typedKey } from "./state.js";

// Which of its panels each row has open, so that a redraw opens it again.
const openPanels = new Map();

// A row's buttons that each open a panel under it, one at a time. A panel with unsent input opens by itself.
export function panels(row, ...wanted) {
  const key = typedKey(row);
  const [opened, offered] = [element("div.opened"), wanted.filter(Boolean)];
  const toggles = offered.map((one) => button(one.label, () => show(openPanels.get(key) !== one.label && one), "quiet"));

  function show(one) {
    const close = () => {
      // The row may have been drawn again since.
      const shown = document.getElementsByName(`${row}:${one.label}`)[0];
      if (shown?.ariaExpanded === "true") shown.hide();
      else if (openPanels.get(key) === one.label) openPanels.delete(key);
    };
    openPanels.set(key, one?.label);
    toggles.forEach((toggle, at) => (toggle.ariaExpanded = String(offered[at] === one)));
    fill(opened, one && one.content(close));
    if (opened.isConnected) opened.querySelector("textarea, input")?.focus();
  }

  toggles.forEach((toggle, at) => {
    toggle.name = `${row}:${offered[at].label}`;
    toggle.hide = () => {
      const focused = opened.contains(document.activeElement);
      show(null);
      if (focused) toggle.focus();
    };
  });
  show(offered.find(({ label }) => label === openPanels.get(key)) ?? offered.find(({ unsent }) => unsent));
  return { toggles, opened };
}
