// A person's status sheet as any chapter ends, each line with its sources.

import { element } from "../../elements.js";
import { address, choice, empty, labelled, live, note } from "../../parts.js";
import { read } from "../../server.js";
import { t } from "../../words.js";

export const sheets = ({ query }) =>
  live(() => read("sheets", query), ({ people, person, lines, chapter, last }) => {
    if (!people.length) return empty("story", "sheets.none");
    const show = (chosen) => (location.hash = address("story/sheets", { ...query, ...chosen }));
    const who = choice(people.map(({ id, name }) => [id, name]), person, { onchange: ({ target }) => show({ entity: target.value }) });
    const onchange = ({ target }) => target.reportValidity() && show({ chapter: target.value });
    const when = last > 0 && labelled(t("sheets.chapter"), element("input", { type: "number", min: 1, max: last, value: chapter, onchange }));
    const row = ({ name, value, urgent, entry, sources }) => {
      const line = element("a", { href: address("memory", { q: `M${entry}` }) }, t("sheets.line", { name, value }));
      return element("li", {}, element("div.grow", {}, line, sources.map((source) => note(source))), urgent ? element("span.tag.warning", {}, urgent) : null);
    };
    const parts = [...new Set(lines.map(({ part }) => part))].flatMap((part) => [
      element("h2", {}, part),
      element("ol.panel.rows.status", {}, lines.filter((line) => line.part === part).map(row)),
    ]);
    return [element("div.buttons.status", {}, labelled(t("sheets.person"), who), when), note(t(lines.length ? "sheets.about" : "sheets.blank")), ...parts];
  });
