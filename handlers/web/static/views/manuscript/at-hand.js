// The sheets of the chapter's people, and its findings, in a drawer of the editor.

import { element, fill } from "../../elements.js";
import { live, note } from "../../parts.js";
import { paragraphsOf } from "../../prose.js";
import { read } from "../../server.js";
import { t } from "../../words.js";
import { bringIntoView, marker } from "./spans.js";

// On either side of the caret, which says whose scene it is.
const NEAR = 100;

export function atHand(desk) {
  const { text } = desk;
  const spot = marker(text, "noted");
  let [open, near, person] = ["", "", null];
  const load = async () => {
    const { people, marks } = desk.id ? await read(`chapters/${desk.id}/at-hand`, { q: near }, desk.book) : { people: [], marks: [] };
    return { open, person, people, marks: marks.map((mark) => ({ ...mark, gone: !spanOf(mark) })) };
  };
  const view = live(load, (data) => (data.open === "people" ? sheets(data.people) : findings(data.marks)));
  const drawer = element("aside.at-hand", { hidden: true });
  const toggles = ["people", "findings"].map((name) =>
    element("button.quiet", { type: "button", name, ariaExpanded: "false", onclick: () => show(open === name ? "" : name) }, t(`at_hand.${name}`)),
  );

  function show(name) {
    const caret = text.selectionStart;
    [open, person, drawer.hidden] = [name, null, !name];
    near = text.value.slice(Math.max(0, caret - NEAR), caret + NEAR);
    for (const toggle of toggles) toggle.ariaExpanded = String(toggle.name === name);
    if (name) drawer.ariaLabel = t(`at_hand.${name}`);
    fill(drawer, name && view.node);
    spot.show(null);
    refresh();
  }

  function sheets(people) {
    if (!people.length) return note(t("at_hand.nobody"));
    const shown = people.find(({ id }) => id === person) ?? people[0];
    const chip = ({ id, name }) => element("button", { type: "button", ariaPressed: String(id === shown.id), onclick: () => ((person = id), refresh()) }, name);
    const line = ({ name, value, urgent }) => [element("dt", {}, name), element(urgent ? "dd.urgent" : "dd", {}, value)];
    return [element("div.chips", {}, people.map(chip)), element("dl", {}, shown.lines.flatMap(line)), note(t(shown.lines.length ? "at_hand.as_of" : "at_hand.blank"))];
  }

  function findings(marks) {
    const row = (mark) => {
      const about = [element("span", {}, mark.text), mark.quotation && element("q.note", {}, mark.quotation), mark.gone && mark.quotation && element("span.tag", {}, t("at_hand.reworded"))];
      return mark.gone ? element(`div.remark.${mark.kind}`, {}, about) : element(`button.remark.${mark.kind}`, { type: "button", onclick: () => jump(mark) }, about);
    };
    return marks.length ? marks.map(row) : note(t("at_hand.no_findings"));
  }

  // Where the words repeat, those in the paragraph that was meant.
  function spanOf({ quotation, paragraph }) {
    const words = paragraphsOf(quotation)[0];
    if (!words) return null;
    const line = [...text.value.matchAll(/\S.*/g)][paragraph];
    const start = text.value.indexOf(words, line?.[0].includes(words) ? line.index : 0);
    return start < 0 ? null : [start, start + words.length];
  }

  // It is selected too, for the tools to work on.
  function jump(finding) {
    const span = spanOf(finding);
    if (!span) return refresh();
    if (matchMedia("(pointer: fine)").matches) text.focus({ preventScroll: true });
    text.setSelectionRange(...span);
    text.dispatchEvent(new Event("select"));
    const { top, bottom } = spot.show(span).getBoundingClientRect();
    bringIntoView(text, top - 40, bottom + 80);
  }

  const refresh = () => open && view.refresh();
  text.addEventListener("input", () => spot.show(null));
  return { toggles, drawer, over: spot.node, refresh };
}
