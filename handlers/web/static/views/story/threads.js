// Each thread as a line from its planting to its pay-off.

import { run } from "../../commands.js";
import { element, svg } from "../../elements.js";
import { isUnsent, keptBox } from "../../input.js";
import { panels } from "../../panels.js";
import { address, command, dotted, empty, form, labelled, live, note, pager } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast } from "../../state.js";
import { chapterName, t } from "../../words.js";
import { correcting } from "../memory/entry.js";
import { chapterAxis, middleOf } from "./scale.js";

export function threads({ query }) {
  const offset = Number(query.offset) || 0;
  function draw(data) {
    if (!data.threads.length && !offset) return empty("story", "threads.none");
    const last = Math.max(data.last, ...data.threads.flatMap((one) => [...one.moves, one.due ?? 0, one.snoozed ?? 0]));
    const earliest = Math.min(last, ...data.threads.map((one) => one.moves[0]));
    const axis = element("li", {}, note(t("story.chapters")), chapterAxis(last, earliest));
    const chart = element("ol.panel.tracks", {}, axis, data.threads.map((one) => track(one, data.last, last, earliest)));
    return [note(t("threads.about")), chart, pager(data, offset, (to) => address("story/threads", { offset: to }))];
  }
  return live(() => read("threads", { offset }), draw);
}

// The panel that takes the chapter for /snooze or /due.
function dating(verb, { entry, exact }, written) {
  const name = `${verb}:${entry}`;
  const content = (close) => {
    const box = keptBox(name, "input", { type: "number", required: true, min: written + 1, max: 10000, inputMode: "numeric" });
    const save = async () => {
      const sent = box.value;
      if (!(await run(`/${verb} ${exact} ${sent}`))) return;
      box.forget(sent);
      close();
    };
    const made = form(t("save"), save, labelled(t(`threads.${verb}_label`), box));
    made.classList.add("inline");
    return made;
  };
  return { label: t(`threads.${verb}_it`), content, unsent: isUnsent(name) };
}

function tools(one, written) {
  const open = one.state === "open";
  const dates = open ? ["snooze", "due"].map((verb) => dating(verb, one, written)) : [];
  const { toggles, opened } = panels(`thread:${one.entry}`, correcting({ ...one, number: one.entry }), ...dates);
  const ends = open ? ["paid", "drop"].map((verb) => command(t(`threads.${verb}_it`), `/${verb} ${one.exact}`, "quiet")) : [];
  return [element("div.buttons.tools", {}, toggles, ends), opened];
}

function track(one, written, last, earliest) {
  const { name, text, entry, state, moves, due, snoozed } = one;
  const x = (chapter) => middleOf(chapter, last, earliest);
  const [first, latest] = [moves[0], moves.at(-1)];
  const told = dotted(t(`threads.${state}`, { first, last: latest }), due && t("threads.due", { number: due }), snoozed && t("threads.snoozed", { number: snoozed }));
  const line = (from, to, look) => svg("line", { x1: x(from), x2: x(to), y1: 12, y2: 12, class: look });
  const dot = (chapter, look, r) => svg("circle", { cx: x(chapter), cy: 12, r, class: look }, svg("title", {}, chapterName(chapter)));
  const drawing = svg(
    "svg",
    { class: `thread ${state}`, height: 24, role: "img", "aria-label": told },
    line(first, latest, "told"),
    state === "open" && line(latest, Math.max(latest, written, due ?? 0, snoozed ?? 0), "resting"),
    moves.slice(1).map((chapter) => dot(chapter, "move", 3)),
    dot(first, "planted", 5),
    state !== "open" && dot(latest, "move", 6),
  );
  const label = element("a", { href: address("memory", { q: `M${entry}` }), title: text }, name);
  return element("li", {}, element("div", {}, label, note(told)), element("div", {}, drawing, text !== name && note(text)), isAtLeast("writer") && tools(one, written));
}
