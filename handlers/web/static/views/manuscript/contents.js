// Volumes and chapters, and the ways in and out for a manuscript.

import { chooseFiles } from "../../chat/panel.js";
import { runInChat } from "../../commands.js";
import { element } from "../../elements.js";
import { address, button, buttons, dotted, empty, fold, heading, link, live, together } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast, kept, state, typedKey } from "../../state.js";
import { bookTitle, chapterName, lengthInWords, t } from "../../words.js";

const RUN = 100;
const FORMATS = ["txt", "docx", "epub", "md", "zip"];

export const contents = () => together("div.page", live(() => read("chapters"), draw));

function draw({ volumes, count, length, next }) {
  const write = isAtLeast("writer") && button(t("contents.write", { number: next }), () => runInChat(`/write ${next}`), "primary");
  const unsaved = kept.get(typedKey(`chapter:new-${next}`));
  const own = link(t(unsaved ? "contents.own_unsaved" : "contents.own"), address("manuscript/new", { number: next }));
  const bring = button(t("contents.import"), chooseFiles);
  if (!volumes.length) return [heading(bookTitle(state.book)), empty("manuscript", "contents.none", write, own, bring)];
  const last = kept.get(typedKey("last-read"));
  const groups = volumes.flatMap(inRuns);
  const holdsLast = groups.find((group) => group.chapters.some((chapter) => chapter.id === last)) ?? groups.at(-1);
  const place = holdsLast.chapters.find((chapter) => chapter.id === last) ?? holdsLast.chapters.at(-1);
  const resume = t(place.id === last ? "contents.resume" : "contents.latest", { name: place.number ? chapterName(place.number) : place.title });
  const about = [dotted(t("chapters", { count }), lengthInWords(length)), " · ", element("a", { href: address(`manuscript/${place.id}`) }, resume)];
  return [
    heading(bookTitle(state.book), about, write, own, bring, isAtLeast("writer") && exporting()),
    ...groups.map((group) => volume(group, count <= RUN || group === holdsLast, last)),
  ];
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
  // Begun here before the chapter existed, which somebody else has written since.
  const overtaken = kept.get(typedKey(`chapter:new-${number}`)) && address("manuscript/new", { number });
  const tag = overtaken || kept.get(typedKey(`chapter:${id}`)) ? "unsaved" : standing || (id === last && "last_read");
  const parts = [
    element("span.number", {}, number ? chapterName(number) : ""),
    element("span.title", {}, title),
    tag && element(tag === "unsaved" ? "span.tag.warning" : "span.tag", {}, t(`contents.${tag}`)),
    rehearsal && element("span.tag.warning", {}, t("rehearsal.tag")),
    element("span.note", {}, lengthInWords(length)),
  ];
  return element("li", {}, element("a", { href: overtaken || address(`manuscript/${id}`) }, parts));
}

function exporting() {
  const pick = (format) => () => {
    menu.open = false;
    return runInChat(`/export ${format}`);
  };
  const formats = buttons(FORMATS.map((format) => button(t(`contents.format.${format}`), pick(format), "quiet")));
  const menu = element("details.menu", {}, element("summary.button", {}, t("contents.export")), formats);
  menu.addEventListener("focusout", ({ relatedTarget }) => relatedTarget && !menu.contains(relatedTarget) && (menu.open = false));
  menu.onkeydown = ({ key }) => key === "Escape" && (menu.open = false);
  return menu;
}
