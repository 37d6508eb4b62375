// Volumes and chapters, and the ways in and out for a manuscript.

import { chooseFiles } from "../../chat/panel.js";
import { runInChat } from "../../commands.js";
import { element } from "../../elements.js";
import { address, button, buttons, dotted, empty, fold, heading, link, live, together } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast, kept, state, typedKey } from "../../state.js";
import { bookTitle, chapterName, lengthInWords, lengthOf, t } from "../../words.js";
import { draftKey } from "./draft.js";
import { exporting } from "./exporting.js";

const RUN = 100;

export const contents = () => together("div.page", live(() => read("chapters"), draw));

function draw({ volumes, count, length, next }) {
  const write = isAtLeast("writer") && button(t("contents.write", { number: next }), () => runInChat(`/write ${next}`), "primary");
  const own = link(t(kept.get(draftKey("new")) ? "contents.own_unsaved" : "contents.own"), address("manuscript/new"));
  const strays = strayDrafts(volumes.flatMap((volume) => volume.chapters));
  const bring = button(t("contents.import"), chooseFiles);
  if (!volumes.length) return [heading(bookTitle(state.book)), ...strays, empty("manuscript", "contents.none", write, own, bring)];
  const last = kept.get(typedKey("last-read"));
  const groups = volumes.flatMap(inRuns);
  const holdsLast = groups.find((group) => group.chapters.some((chapter) => chapter.id === last)) ?? groups.at(-1);
  const place = holdsLast.chapters.find((chapter) => chapter.id === last) ?? holdsLast.chapters.at(-1);
  const resume = t(place.id === last ? "contents.resume" : "contents.latest", { name: place.number ? chapterName(place.number) : place.title });
  const about = [dotted(t("chapters", { count }), lengthInWords(length)), " · ", element("a", { href: address(`manuscript/${place.id}`) }, resume)];
  return [
    heading(bookTitle(state.book), about, write, own, bring, link(t("places.find"), address("manuscript/find")), isAtLeast("writer") && exporting(next - 1)),
    ...strays,
    ...groups.map((group) => volume(group, count <= RUN || group === holdsLast, last)),
  ];
}

// What was typed for a chapter that has left the book since.
function strayDrafts(chapters) {
  const placed = new Set(["new", ...chapters.map((chapter) => String(chapter.id))]);
  const offer = (name) => {
    const { title, text } = kept.get(draftKey(name));
    const told = t("contents.stray", { start: title || [...text.trim()].slice(0, 16).join(""), length: lengthInWords(lengthOf(text)) });
    return element("div.banner", {}, element("p", {}, told), buttons(link(t("contents.stray_open"), address("manuscript/new", { draft: name }))));
  };
  return kept.under(draftKey("")).filter((name) => !placed.has(name)).map(offer);
}

// A volume of hundreds of chapters is shown a hundred at a time.
const inRuns = (volume) =>
  Array.from({ length: Math.ceil(volume.chapters.length / RUN) }, (_, run) => ({
    ...volume,
    chapters: volume.chapters.slice(run * RUN, (run + 1) * RUN),
  }));

function volume({ number, title, chapters }, open, last) {
  const numbers = chapters.map((chapter) => chapter.number).filter(Boolean);
  const span = numbers.length > 1 && t("chapter_span", { first: numbers[0], last: numbers.at(-1) });
  const name = [number && t("volume", { number }), title].filter(Boolean).join("　");
  const length = lengthInWords(chapters.reduce((sum, chapter) => sum + chapter.length, 0));
  const summary = [element("h2.grow", {}, name || span || t("contents.chapters")), element("span.note", {}, dotted(name && span, length))];
  const list = () => element("ol.chapters", {}, chapters.map((chapter) => row(chapter, last)));
  return fold(`volume:${chapters[0].id}`, summary, list, { open, look: "volume" });
}

function row({ id, number, title, length, state: standing, rehearsal }, last) {
  const tag = kept.get(draftKey(id)) ? "unsaved" : standing || (id === last && "last_read");
  const parts = [
    element("span.number", {}, number ? chapterName(number) : ""),
    element("span.title", {}, title),
    tag && element(tag === "unsaved" ? "span.tag.warning" : "span.tag", {}, t(`contents.${tag}`)),
    rehearsal && element("span.tag.warning", {}, t("rehearsal.tag")),
    length > 0 && element("span.note", {}, lengthInWords(length)),
  ];
  return element("li", {}, element("a", { href: address(`manuscript/${id}${standing === "empty" ? "/edit" : ""}`) }, parts));
}
