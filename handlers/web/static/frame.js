// What stands round the work: the top bar, the sections, and which view the address names.

import { run } from "./commands.js";
import { byId, element, fill } from "./elements.js";
import { icon } from "./icons.js";
import { address, button } from "./parts.js";
import { newId } from "./server.js";
import { bookInAddress, composed, kept, on, state } from "./state.js";
import { home } from "./views/home.js";
import { manuscript } from "./views/manuscript/section.js";
import { memory } from "./views/memory/section.js";
import { settings } from "./views/settings/section.js";
import { story } from "./views/story/section.js";
import { tasks } from "./views/tasks.js";
import { bookTitle, languageTag, t } from "./words.js";

const SECTIONS = { manuscript, memory, story, tasks, settings };
// As in frame.css. Below this the chat takes the place of the work.
const wide = matchMedia("(min-width: 62rem)");
const dark = matchMedia("(prefers-color-scheme: dark)");
let view = null;
let drawn = "";

function route() {
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const parts = path.split("/");
  const fallback = !state.book || state.book.blank ? "home" : "manuscript";
  const known = parts[0] === "home" || (state.book && Object.hasOwn(SECTIONS, parts[0]));
  return { path: known ? parts : [fallback], query: Object.fromEntries(new URLSearchParams(query)) };
}

// Where each entry of the tab's history was left, for Back and for a reload.
const places = {
  get: (entry) => JSON.parse(sessionStorage.getItem(`inkroom:place:${entry}`)),
  set: (entry, place) => sessionStorage.setItem(`inkroom:place:${entry}`, JSON.stringify(place)),
};
// Null while a view is being opened.
let entry = null;

function keepPlace() {
  const work = byId("work");
  try {
    if (entry && work.clientHeight) places.set(entry, { top: work.scrollTop, ...view.place?.() });
  } catch {} // storage is off or full
}

function placeOf(entry) {
  try {
    return places.get(entry);
  } catch {
    return null;
  }
}

export async function openView() {
  entry = null;
  if (!history.state?.entry) history.replaceState({ entry: newId() }, "");
  const [at, work] = [route(), byId("work")];
  view?.close?.();
  const opened = (view = (SECTIONS[at.path[0]] ?? home)(at));
  const fromWithin = work.contains(document.activeElement);
  fill(work, view.node);
  work.scrollTop = 0;
  drawFrame();
  const tab = work.querySelector(".tabs [aria-current]");
  if (fromWithin) (tab ?? work).focus({ preventScroll: true });
  await opened.refresh();
  if (opened !== view) return;
  entry = history.state?.entry;
  const place = placeOf(entry);
  if (!place) return opened.arrived?.();
  opened.returned?.(place);
  work.scrollTop = place.top;
}

export const refreshView = () => composed().then(() => view?.refresh());

function setChat(open) {
  document.body.dataset.chat = open ? "open" : "closed";
  if (wide.matches) kept.set("chat-closed", !open || null);
  drawFrame();
}

function setTheme(chosen = kept.get("theme")) {
  const usual = dark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = chosen ?? usual;
  kept.set("theme", chosen === usual ? null : chosen);
}

export function drawFrame() {
  if (!state.me) return;
  const { book, language } = state;
  const [section, chatting] = [route().path[0], document.body.dataset.chat === "open"];
  const source = JSON.stringify([section, chatting, language, state.rehearsal, book && { ...book, mark: 0, draft: 0 }]);
  if (drawn === (drawn = source)) return;
  const focused = document.activeElement?.id;
  document.documentElement.lang = languageTag(language);
  document.title = book?.title ? `${book.title} · Inkroom` : "Inkroom";
  byId("skip").textContent = t("skip");
  byId("sections").ariaLabel = t("sections");
  fill(byId("top"), topBar());
  fill(byId("sections"), Object.keys(SECTIONS).map((name) => sectionLink(name, name === section && (wide.matches || !chatting))), chatToggle(chatting));
  document.body.hidden = false;
  if (focused) byId(focused)?.focus({ preventScroll: true });
}

function topBar() {
  const { book, language, me } = state;
  const logo = element("img", { src: "static/icon.svg", alt: "", width: 26, height: 26 });
  const title = element("span", {}, book && !book.blank ? bookTitle(book) : "Inkroom");
  const flip = () => setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  const other = button(t("other_language"), () => run(`/language ${language === "zh" ? "en" : "zh"}`), "quiet");
  const rehearsing = { href: me.operator ? address("settings/model") : address("home"), title: t("rehearsal.about") };
  return [
    element("a", { id: "shelf", href: address("home"), title: t("home.shelf") }, logo, title, icon("down")),
    book && (book.archived || book.role !== "owner") && element("span.tag", {}, book.archived ? t("archived") : book.role_name),
    state.rehearsal && element("a.tag.warning", rehearsing, t("rehearsal.tag")),
    Object.assign(other, { id: "language" }),
    element("button.icon.quiet", { id: "theme", ariaLabel: t("theme"), title: t("theme"), onclick: flip }, icon("theme")),
  ];
}

function sectionLink(name, current) {
  const properties = { id: `to-${name}`, href: address(name), ariaCurrent: current ? "page" : null };
  const busy = name === "tasks" && state.book?.tasks;
  const badge = busy && element("span.badge", { title: t("tasks.under_way", { count: busy }) }, String(busy));
  return element("a", properties, icon(name), element("span", {}, t(`section.${name}`)), badge);
}

function chatToggle(open) {
  const toggle = () => {
    setChat(!open || !wide.matches);
    if (!open && wide.matches) byId("text").focus();
  };
  const properties = { id: "to-chat", type: "button", ariaExpanded: String(open), onclick: toggle };
  return element("button", properties, icon("chat"), element("span", {}, t("conversation")));
}

const settleChat = () => setChat(wide.matches && !kept.get("chat-closed"));

setTheme();
settleChat();
dark.addEventListener("change", () => setTheme());
wide.addEventListener("change", settleChat);
byId("skip").onclick = () => byId("work").focus();
addEventListener("hashchange", () => state.me && ["", state.book?.id].includes(bookInAddress()) && openView());
for (const name of ["scroll", "keyup", "pointerup", "input"]) byId("work").addEventListener(name, keepPlace, { passive: true });
// On a phone a link leads out of the chat, even one to the view that lies under it.
addEventListener("click", ({ target }) => !wide.matches && target.closest?.("a[href^='#']") && setChat(false));
on("chat", () => setChat(true));
on("acted", refreshView);
