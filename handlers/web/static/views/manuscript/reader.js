// A chapter to read, with findings and comments marked where they stand.

import { runInChat } from "../../commands.js";
import { download, element } from "../../elements.js";
import { icon } from "../../icons.js";
import { adding, address, button, buttons, command, dotted, fold, link, live, note, together } from "../../parts.js";
import { paragraph, paragraphsOf, prose, sceneStarts } from "../../prose.js";
import { read } from "../../server.js";
import { isAtLeast, kept, state, typedKey } from "../../state.js";
import { chapterName, lengthInWords, t } from "../../words.js";
import { draftKey, remember } from "./draft.js";

const SIZES = ["medium", "large", "small"];

export const fullTitle = ({ number, name, version }) => (number && version.title ? `${name}　${version.title}` : name);

export const toolbar = (back, href, ...actions) =>
  element("header.toolbar", {}, link([icon("back"), back], href, "quiet.back"), buttons(...actions));

export function binder({ id, nearby = [] }, page = "") {
  const row = (one) => {
    const name = [one.number && chapterName(one.number), one.title].filter(Boolean).join(" ") || t("untitled");
    const href = address(`manuscript/${one.id}${one.published ? "" : page}`);
    return element("li", {}, element("a", { href, title: name, ariaCurrent: one.id === id ? "page" : null }, name));
  };
  const list = element("ol", {}, nearby.map(row));
  requestAnimationFrame(() => (list.scrollTop = (list.querySelector("[aria-current]")?.offsetTop ?? 0) - list.clientHeight / 2));
  return nearby.length > 1 && element("nav.binder", { ariaLabel: t("contents.title") }, list);
}

export function reader(id, query) {
  const view = together("div.reading", live(() => read(`chapters/${id}`, { version: query.version }), (chapter) => draw(chapter, query)));
  view.node.dataset.size = kept.get("text-size") ?? SIZES[0];
  view.arrived = () => {
    const sought = view.node.querySelector("mark.sought");
    sought?.scrollIntoView({ block: "center" });
    sought?.focus({ preventScroll: true });
  };
  return view;
}

function resize({ target }) {
  const { dataset } = target.closest(".reading");
  dataset.size = SIZES[(SIZES.indexOf(dataset.size) + 1) % SIZES.length];
  kept.set("text-size", dataset.size);
}

function editLink(id, label) {
  const made = link([icon("pen"), label], address(`manuscript/${id}/edit`));
  made.onclick = () => {
    const edge = made.closest(".toolbar").getBoundingClientRect().bottom;
    const paragraph = [...document.querySelectorAll(".sheet .prose > p")].findIndex((one) => one.getBoundingClientRect().bottom > edge);
    made.href = address(`manuscript/${id}/edit`, { paragraph: Math.max(0, paragraph) });
  };
  return made;
}

function draw(chapter, query) {
  const { id, version } = chapter;
  if (!version.number) return [toolbar(t("contents.title"), address("manuscript"), editLink(id, t("contents.own"))), element("div.empty", {}, element("h1", {}, chapter.name), note(t("contents.empty")))];
  const isCurrent = version.number === chapter.current;
  const unsaved = kept.get(draftKey(id));
  const editable = !chapter.published && (isCurrent || !chapter.current);
  kept.set(typedKey("last-read"), id);
  return [
    toolbar(
      t("contents.title"),
      address("manuscript"),
      element("button.quiet", { onclick: resize }, t("reader.size")),
      link(t("reader.versions", { count: chapter.versions.length }), address(`manuscript/${id}/versions`), "quiet"),
      editable && editLink(id, t(unsaved ? "reader.edit_unsaved" : "reader.edit")),
    ),
    binder(chapter),
    element(
      "article.sheet",
      {},
      standing(chapter, isCurrent),
      element(
        "header",
        {},
        chapter.number && version.title && element("p.number", {}, chapter.name),
        element("h1", {}, version.title || chapter.name),
        note(dotted(lengthInWords(version.length), t("version", version), version.when, chapter.published && t("contents.published"))),
      ),
      prose(marked(version.text, chapter.marks, query)),
      element(
        "nav.pager",
        { ariaLabel: t("contents.chapters") },
        chapter.previous ? turn("previous", chapter.previous) : element("span"),
        chapter.next && turn("next", chapter.next),
      ),
      afterword(chapter),
    ),
  ];
}

const TURNS = { previous: "ArrowLeft", next: "ArrowRight" };

const turn = (way, id) => Object.assign(link(t(`reader.${way}`), address(`manuscript/${id}`)), { ariaKeyShortcuts: TURNS[way] });

addEventListener("keydown", ({ key, target, altKey, ctrlKey, metaKey, shiftKey }) => {
  if (!Object.values(TURNS).includes(key) || altKey || ctrlKey || metaKey || shiftKey) return;
  if (!target.closest("input, textarea, select, #chat")) document.querySelector(`.sheet a[aria-keyshortcuts=${key}]`)?.click();
});

function standing(chapter, isCurrent) {
  const { id, version } = chapter;
  const banner = (text, ...actions) => element("div.banner", {}, element("p", {}, text), buttons(...actions));
  const use = !chapter.published && command(t("versions.use"), `/use S${id}v${version.number}`);
  const approve = isAtLeast("editor") && command(t("reader.approve"), `/approve S${id}v${version.number}`, "primary");
  const onward = isAtLeast("writer") ? [command(t("reader.go_on"), `/append S${id}`, "primary"), command(t("reader.finish"), `/keep S${id}`)] : [];
  return [
    !isCurrent && banner(t(chapter.current ? "reader.not_current" : "reader.draft", version), use, chapter.current && link(t("reader.current"), address(`manuscript/${id}`))),
    chapter.unfinished && banner(t("reader.unfinished"), ...onward),
    chapter.unread && !chapter.published && !state.book.tasks && isAtLeast("writer") && banner(t("reader.unread"), button(t("reader.remember"), () => remember(state.book.id, id, version))),
    chapter.unapproved && banner(t("reader.unapproved"), approve),
    version.rehearsal && banner(t("reader.rehearsal")),
  ];
}

function marked(text, marks, { quote, paragraph: hint }) {
  const [paragraphs, scenes] = [paragraphsOf(text), sceneStarts(text)];
  const placed = [...marks, ...(quote ? [{ kind: "sought", quotation: quote, paragraph: Number(hint) }] : [])].map((mark) => {
    // A quotation may run over a paragraph's end, and the text may have moved since it was taken.
    const words = paragraphsOf(mark.quotation)[0] ?? "";
    const found = paragraphs[mark.paragraph]?.includes(words) ? mark.paragraph : paragraphs.findIndex((one) => one.includes(words));
    const at = found >= 0 ? found : Math.min(mark.paragraph || 0, paragraphs.length - 1);
    return { ...mark, at: words ? at : paragraphs.length - 1, words: found < 0 && mark.kind === "sought" ? paragraphs[at] : words };
  });
  return paragraphs.flatMap((line, index) => {
    const here = placed.filter((mark) => mark.at === index);
    const shown = paragraph(line, ...highlighted(line, here));
    shown.classList.toggle("scene", scenes.has(index));
    return [shown, ...here.filter((mark) => mark.text).map(remark)];
  });
}

// Where two overlap, the later in the list shows.
function highlighted(line, marks) {
  const spans = marks.filter(({ words }) => words && line.includes(words)).map(({ kind, words }) => {
    const start = line.indexOf(words);
    return { kind, start, end: start + words.length };
  });
  const cuts = [...new Set([0, line.length, ...spans.flatMap(({ start, end }) => [start, end])])].sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => {
    const piece = line.slice(cuts[index], end);
    const span = spans.findLast((one) => one.start < end && end <= one.end);
    return span ? element(`mark.${span.kind}`, { tabIndex: -1 }, piece) : piece;
  });
}

const remark = (mark) =>
  element(
    `aside.remark.${mark.kind}`,
    {},
    element("div", {}, mark.text),
    mark.note && element("div.note", {}, mark.note),
    (mark.kind === "comment" || isAtLeast("writer")) && buttons(mark.buttons.map((one) => command(one.label, one.command))),
  );

// The words last selected in the text, which a comment is then about.
let selected = "";
document.addEventListener("selectionchange", () => {
  const selection = getSelection();
  if (!selection.anchorNode?.parentElement?.closest(".sheet .prose > p")) return;
  selected = paragraphsOf(String(selection))[0]?.slice(0, 200) ?? "";
  document.querySelector(".sheet .selected")?.replaceChildren(selected);
});

function afterword(chapter) {
  const { id, number, version } = chapter;
  const quoted = () => (selected && version.text.includes(selected) ? ` “${selected}”` : "");
  const review = () => runInChat(`/review ${number}v${version.number}`);
  return element(
    "footer.stack",
    {},
    buttons(
      number && isAtLeast("writer") && button(t("reader.review"), review),
      number && link(t("reader.memory"), address("memory", { chapter: number })),
      button(t("download"), () => download(`${state.book.title} ${fullTitle(chapter)}.txt`.trim(), version.text)),
    ),
    chapter.plan && fold(`plan:${id}`, t("reader.plan"), () => element("p.lines", {}, chapter.plan)),
    element("blockquote.selected"),
    adding("comment", (text) => `/comment S${id} ${text}${quoted()}`),
  );
}
