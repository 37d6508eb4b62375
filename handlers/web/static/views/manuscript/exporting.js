// The menu that exports the book, or a range of its chapters.

import { runInChat } from "../../commands.js";
import { element } from "../../elements.js";
import { button, buttons, labelled } from "../../parts.js";
import { t } from "../../words.js";

const FORMATS = ["txt", "docx", "epub", "md", "zip"];

export function exporting(last) {
  const bound = (placeholder) => element("input", { type: "number", inputMode: "numeric", min: 1, max: last, placeholder });
  const [from, to] = [bound(1), bound(last)];
  const pick = (format) => () => {
    // The zip is the whole workspace.
    const isRange = format !== "zip" && (from.value || to.value);
    if (format !== "zip" && !(from.reportValidity() && to.reportValidity())) return;
    const range = [Number(from.value) || 1, Number(to.value) || last].sort((a, b) => a - b).join("-");
    menu.open = false;
    return runInChat(isRange ? `/export ${range} ${format}` : `/export ${format}`);
  };
  const range = last > 1 && element("div.range", {}, labelled(t("export.from"), from), labelled(t("export.to"), to));
  const formats = buttons(range, FORMATS.map((format) => button(t(`contents.format.${format}`), pick(format), "quiet")));
  const menu = element("details.menu", {}, element("summary.button", {}, t("contents.export")), formats);
  menu.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && (menu.open = false));
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && (menu.open = false));
  return menu;
}
