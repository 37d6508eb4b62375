// What the editor says when the book has changed under it.

import { element } from "../../elements.js";
import { buttons, button, fold, live, note } from "../../parts.js";
import { read } from "../../server.js";
import { t } from "../../words.js";
import { differences } from "./versions.js";

export const notice = (text, ...children) => element("div.banner.clash", {}, element("p", {}, text), ...children);

export function movedOn(book, chapter, base) {
  const compare = () => live(() => read(`chapters/${chapter.id}/diff`, { against: base, version: chapter.current }, book), differences);
  return notice(t("editor.moved", chapter.version), base && fold(`moved:${chapter.id}:${chapter.current}`, t("editor.their_changes"), compare));
}

// `choose` is given "mine", "theirs" or "both".
export function overlapping({ overlaps, against }, choose) {
  const side = (name, text) => element("div", {}, note(name), text || t("editor.removed"));
  const pair = ([mine, theirs]) => element("div.overlap", {}, side(t("editor.mine"), mine), side(t("editor.theirs", { number: against }), theirs));
  const choices = ["mine", "theirs", "both"].map((keep) => button(t(`editor.keep_${keep}`), () => choose(keep)));
  return notice(t("editor.overlaps", { count: overlaps.length }), buttons(choices), overlaps.map(pair));
}
