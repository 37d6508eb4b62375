import { run, runInChat } from "../../commands.js";
import { element, svg } from "../../elements.js";
import { isUnsent, keptBox } from "../../input.js";
import { panels } from "../../panels.js";
import { address, button, command, empty, fold, form, labelled, live, note, pager } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast } from "../../state.js";
import { chapterName, t } from "../../words.js";
import { correcting } from "../memory/entry.js";
import { percent } from "./scale.js";

export const outline = ({ query }) => live(() => read("outline", { chapter: query.chapter }), draw);

const from = (chapter) => address("story/outline", { chapter });

function retitling({ entry, exact, title }) {
  const name = `plan-title:${entry}`;
  const content = (close) => {
    const box = keptBox(name, "input", { value: title, maxLength: 100 });
    const save = async () => {
      const sent = box.value;
      if (!(await run(`/outline title ${exact} ${sent}`))) return;
      box.forget(sent);
      if (!isUnsent(name)) close();
    };
    const made = form(t("save"), save, labelled(t("outline.title"), box));
    made.classList.add("inline");
    return made;
  };
  return { label: t("outline.retitle"), content, unsent: isUnsent(name) };
}

function tools(part, panel, ...more) {
  if (!isAtLeast("writer")) return [];
  const { toggles, opened } = panels(`plan:${part.entry}`, correcting({ ...part, number: part.entry }, { label: t("outline.text") }), panel);
  return [element("div.buttons.tools", {}, toggles, ...more), opened];
}

function draw(data) {
  const { parts, volumes, chapters, last } = data;
  const plan = isAtLeast("writer") && button(t("outline.plan"), () => runInChat("/plan"), "primary");
  if (!(parts.brief || volumes.length || chapters.length || data.reader_view)) return empty("story", "outline.none", plan);
  const lines = (part) => [element("p.lines", {}, part.text), ...tools(part)];
  const ending = parts.ending && fold("ending", t("outline.ending"), () => lines(parts.ending));
  return [
    data.reader_view && note(t("reader_view")),
    parts.brief && element("section.panel", {}, element("h2", {}, t("outline.brief")), lines(parts.brief), ending),
    volumes.length && element("ol.volumes", {}, volumes.map((one) => volume(one, last))),
    chapters.length && element("ol.beats", {}, chapters.map((one) => beats(one, data))),
    pager(data, data.offset, (offset) => from(offset + 1)),
  ];
}

function volume(one, written) {
  const { number, title, text, first, last } = one;
  const share = Math.min(1, Math.max(0, (written - first + 1) / (last - first + 1)));
  const label = t("outline.written", { percent: Math.round(share * 100) });
  const bar = svg("svg", { class: "meter", height: 4, role: "img", "aria-label": label }, svg("rect", { width: percent(share), height: 4 }));
  const name = element("h2", {}, element("a", { href: from(first) }, `${t("volume", { number })}　${title ?? ""}`));
  return element("li.panel", {}, name, note(`${t("chapter_span", { first, last })} · ${label}`), bar, text && element("p.lines", {}, text), tools(one));
}

const scene = ({ kind, label, text }) => [label && element(`dt.${kind}`, {}, label), element(`dd.${kind || "whole"}`, {}, text)];

function beats(one, { last, total }) {
  const { number, id, title, lines } = one;
  // Only plans change places here. Moving a written chapter is a larger decision.
  const move = (way, to) =>
    number > last && to > last && to <= total && Object.assign(command(t(`outline.${way}`), `/move ${number} ${to} M${one.entry}`, "quiet"), { name: `${way}:${one.entry}` });
  const name = `${chapterName(number)}　${title}`;
  const head = id ? element("a", { href: address(`manuscript/${id}`) }, name) : [name, " ", element("span.tag", {}, t("outline.ahead"))];
  return element(id ? "li.written" : "li", {}, element("h2", {}, head), element("dl.scenes", {}, lines.flatMap(scene)), tools(one, !id && retitling(one), move("earlier", number - 1), move("later", number + 1)));
}
