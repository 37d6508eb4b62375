// The world and the cast as the story opens. Each line is an entry of memory, and is changed as one.

import { element } from "../../elements.js";
import { adding, empty, fold, live, note, together } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast } from "../../state.js";
import { t } from "../../words.js";
import { entryRow } from "../memory/entry.js";

function design(part, ...forms) {
  const group = ({ name, entries }) => {
    const add = () => adding("trait", (text) => `/remember ${t("trait.of", { name, text })}`, `trait:${name}`);
    const more = part === "cast" && name && isAtLeast("writer") && fold(`trait:${name}`, t("trait.add"), add);
    return element("section.panel.design", {}, name && element("h2", {}, name), element("ol.entries", {}, entries.map(entryRow)), more);
  };
  const draw = ({ groups, reader_view: forReader }) => [
    forReader && note(t("reader_view")),
    ...(groups.length ? [note(t(`${part}.about`)), ...groups.map(group)] : [empty("story", `${part}.none`)]),
  ];
  const asking = isAtLeast("writer") ? [...forms, adding(part, (text) => `/${part} ${text}`)] : [];
  return together("div.stack", live(() => read(part), draw), ...asking);
}

export const world = () => design("world", adding("law", (text) => `/remember ${text}`));

export const cast = () => design("cast");
