// A chapter's versions, and what sets two of them apart.

import { element } from "../../elements.js";
import { address, buttons, choice, command, dotted, heading, labelled, link, live, note, together } from "../../parts.js";
import { prose } from "../../prose.js";
import { read } from "../../server.js";
import { lengthInWords, t } from "../../words.js";
import { fullTitle, toolbar } from "./reader.js";

export function versions(id, query) {
  async function load() {
    const chapter = await read(`chapters/${id}`);
    const numbers = chapter.versions.map((one) => one.number);
    const version = Number(query.version) || chapter.version.number;
    // What the book had before it, sooner than a take that was never used.
    const former = chapter.versions.find(({ number, status }) => number < version && (status === "superseded" || number === chapter.current));
    const against = Number(query.against) || former?.number || numbers.find((one) => one < version) || numbers.find((one) => one !== version);
    return { chapter, diff: against && (await read(`chapters/${id}/diff`, { version, against })) };
  }
  return together("div.reading", live(load, draw));
}

function draw({ chapter, diff }) {
  const list = element("ol.rows", {}, chapter.versions.map((version) => row(chapter, version)));
  const page = element("div.page", {}, heading(t("versions.title"), fullTitle(chapter)), diff ? comparison(chapter, diff) : note(t("versions.only_one")), list);
  return [toolbar(chapter.name, address(`manuscript/${chapter.id}`)), page];
}

function row({ id, current, published }, version) {
  const isCurrent = version.number === current;
  const name = element("p", {}, element("strong", {}, t("version", version)), " ", element(isCurrent ? "span.tag.completed" : "span.tag", {}, version.standing));
  return element(
    "li",
    {},
    element("div.grow", {}, name, note(dotted(version.origin, lengthInWords(version.length), version.when))),
    buttons(
      link(t("versions.read"), address(`manuscript/${id}`, { version: version.number })),
      !isCurrent && !published && command(t(version.status === "superseded" ? "versions.restore" : "versions.use"), `/use S${id}v${version.number}`),
    ),
  );
}

function comparison(chapter, diff) {
  const options = chapter.versions.map((one) => [one.number, dotted(t("version", one), one.standing)]);
  const onchange = () => location.replace(address(`manuscript/${chapter.id}/versions`, { against: from.value, version: to.value }));
  const [from, to] = [diff.old, diff.new].map(({ number }) => choice(options, number, { onchange }));
  const pickers = element("div.pair", {}, labelled(t("versions.from"), from), labelled(t("versions.to"), to));
  return element("section.panel", {}, pickers, differences(diff));
}

export function differences({ rows, old, new: now }) {
  const count = rows.filter((one) => one.pieces).length;
  const retitled = old.title !== now.title && [{ pieces: [[old.title, now.title, ""]] }];
  const changed = ({ pieces }) =>
    element("p", {}, pieces.flatMap(([gone, come, same]) => [gone && element("del", {}, gone), come && element("ins", {}, come), same]));
  // A paragraph that stayed is shown only beside one that did not.
  const shown = rows.map((one, at) => {
    if (one.pieces) return changed(one);
    if (rows[at - 1]?.pieces || rows[at + 1]?.pieces) return element("p.same", {}, one.same);
    return count && (at === 0 || rows[at - 2]?.pieces) && element("hr");
  });
  return element("div.diff", {}, note(count ? t("versions.changed", { count }) : t("versions.same")), prose((retitled || []).map(changed), shown));
}
