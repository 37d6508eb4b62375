// The editor. Each keystroke is kept in this browser, until the server is known to have the text.

import { outcomeOf } from "../../commands.js";
import { download, element, fill, whileBusy } from "../../elements.js";
import { address, button, buttons, fold, live, note } from "../../parts.js";
import { Failure, read } from "../../server.js";
import { isAtLeast, kept, state, typedKey } from "../../state.js";
import { chapterName, failureInWords, languageTag, lengthInWords, lengthOf, t } from "../../words.js";
import { finder } from "./find.js";
import { binder, toolbar } from "./reader.js";
import { TOOLS } from "./tools.js";
import { retype } from "./typing.js";
import { differences } from "./versions.js";

const BLANK = { current: 0, version: { title: "", text: "" } };

// Of a chapter by its id, or of the next one by its number. It opens at the paragraph that was being read.
export function editor({ id, number, paragraph }) {
  // The chat may switch to another book meanwhile.
  const book = state.book.id;
  const key = typedKey(`chapter:${id ?? `new-${number}`}`);
  const title = element("input.title", { ariaLabel: t("editor.title"), placeholder: t("editor.title"), maxLength: 100 });
  const text = element("textarea.prose", { ariaLabel: t("editor.text"), placeholder: t("editor.begin"), lang: languageTag(state.book.language) });
  const find = finder(text);
  const status = element("span.note.status");
  const warning = element("div", { role: "alert" });
  const save = button(t(isAtLeast("writer") ? "editor.save" : "editor.propose"), () => send(base), "primary");
  save.title = "Ctrl / ⌘ + S";
  const drop = button(t("editor.discard"), discard, "quiet");
  const node = element("div.reading.editing");
  // The chapter as the server last had it, and the version that the typing began from.
  let [chapter, base, warnedOf, saving] = [null, 0, 0, false];

  const typed = () => ({ base, title: title.value, text: text.value });
  const isChanged = (draft = typed()) => draft.text !== chapter.version.text || (draft.title.trim() || chapter.version.title) !== chapter.version.title;

  function take(from) {
    [base, title.value, text.value] = [from.base, from.title, from.text];
    grow();
    find.changed();
  }

  // Where the browser cannot size the box by itself.
  function grow() {
    if (CSS.supports("field-sizing", "content") || text.scrollHeight <= text.clientHeight) return;
    text.style.height = `${text.scrollHeight + 200}px`;
  }

  function keep() {
    const safe = kept.set(key, isChanged() ? typed() : null);
    grow();
    report(safe);
  }

  // Or it would come back as unsaved once the chapter has moved on.
  function forgetIfSaved() {
    const draft = kept.get(key);
    if (draft && !isChanged(draft)) kept.set(key, null);
  }

  function report(safe = true) {
    const standing = isChanged() && element("span", {}, t(safe ? "editor.kept" : "editor.not_kept"));
    fill(status, element("span", {}, lengthInWords(lengthOf(text.value))), standing);
    drop.hidden = !isChanged();
  }

  async function load() {
    if (!id) {
      const { volumes } = await read("chapters", {}, book);
      id = volumes.flatMap((volume) => volume.chapters).find((one) => one.number === number)?.id;
    }
    return id ? read(`chapters/${id}`, {}, book) : { ...BLANK, name: chapterName(number) };
  }

  async function refresh() {
    let loaded;
    try {
      loaded = await load();
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      // What was typed can be read and saved as a file even if its chapter cannot be had.
      if (chapter || !kept.get(key)) return chapter || fill(node, element("div.empty", {}, note(failureInWords(failure))));
      loaded = { ...BLANK, current: kept.get(key).base, name: failureInWords(failure) };
    }
    if (saving) return;
    const [first, untouched] = [!chapter, chapter && !isChanged()];
    const moved = chapter?.current !== loaded.current;
    chapter = loaded;
    if (first) open();
    if (first || (untouched && moved)) take((first && kept.get(key)) || { base: chapter.current, ...chapter.version });
    if (!isChanged()) base = chapter.current;
    forgetIfSaved();
    report();
    warn();
    for (const tool of tools) tool.refresh?.();
  }

  let tools = [];
  const desk = {
    text,
    book,
    get id() { return id ?? null; },
    get number() { return chapter.number ?? number; },
    get version() { return base; },
    isChanged: () => isChanged(),
    save: async () => (await send(base, true), isChanged() ? null : base || null),
    async load(version) {
      const loaded = await read(`chapters/${id}`, { version }, book);
      if (isChanged()) return false;
      [chapter, base, title.value] = [loaded, loaded.current, loaded.version.title];
      retype(text, loaded.version.text);
      return true;
    },
  };

  function open() {
    tools = TOOLS.map((mount) => mount(desk) ?? {});
    const slot = (name) => tools.map((tool) => tool[name]);
    const back = id ? address(`manuscript/${id}`) : address("manuscript");
    const about = note(t(isAtLeast("writer") ? "editor.about" : "editor.about_proposal"));
    const sheet = element("div.sheet", {}, element("header", {}, element("h1.number", {}, chapter.name), title), element("div.writing", {}, find.copy, text, slot("over")), slot("below"), about);
    fill(node, element("div.pinned", {}, toolbar(t("back"), back, status, slot("toggle"), find.toggle, drop, save), find.bar, slot("bar"), warning), binder(chapter, "/edit"), sheet);
  }

  function warn() {
    const theirs = chapter.current && chapter.current !== base ? chapter.current : 0;
    if (warnedOf === (warnedOf = theirs)) return;
    if (!theirs) return fill(warning);
    const compare = () => live(() => read(`chapters/${id}/diff`, { against: base, version: theirs }, book), differences);
    fill(
      warning,
      element(
        "div.banner.clash",
        {},
        element("p", {}, t("editor.clash", chapter.version)),
        base && fold(`clash:${id}:${theirs}`, t("editor.their_changes"), compare),
        buttons(button(t("editor.save_anyway"), () => send(theirs), "danger"), button(t("editor.download_mine"), saveAsFile)),
      ),
    );
  }

  const saveAsFile = () => download(`${chapter.name} ${title.value}`.trim() + ".txt", text.value);

  async function send(over, stay) {
    if (!isChanged()) return !stay && id && location.assign(address(`manuscript/${id}`));
    if (!text.value.trim()) return text.focus();
    const sent = typed();
    saving = true;
    const outcome = await outcomeOf(`/replace ${id ? `S${id}` : number} @v${over} ${sent.title}`, { file: sent.text, workspace: book });
    const saved = outcome === "done" && (await load().catch(() => null));
    saving = false;
    if (!saved) return refresh();
    chapter = saved;
    // The draft may be another editor's by now.
    if (!node.isConnected) return forgetIfSaved();
    // Somebody else's version may have followed at once.
    if (saved.version.text === sent.text) base = saved.current;
    // Whatever was typed while it was on its way is still unsaved.
    if (text.value !== sent.text || title.value !== sent.title) return keep(), warn();
    kept.set(key, null);
    if (stay) return report();
    location.assign(address(`manuscript/${id}`));
  }

  function discard() {
    if (!confirm(t("editor.discard_sure"))) return;
    take({ base: chapter.current, ...chapter.version });
    keep();
    warn();
    text.focus();
  }

  for (const box of [title, text]) box.addEventListener("input", keep);
  // On arrival, and after a click in the margin, the focus is outside the editor.
  addEventListener("keydown", function press(event) {
    if (!node.isConnected) return removeEventListener("keydown", press);
    if (!chapter || !(event.ctrlKey || event.metaKey) || event.target.closest("#chat")) return;
    const shortcut = { s: () => whileBusy(save, () => send(base)), f: find.open }[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  });
  // Two tabs on one chapter share one draft, so that neither overwrites what the other typed.
  addEventListener("storage", function follow(event) {
    if (!node.isConnected) return removeEventListener("storage", follow);
    if (chapter && event.key === `inkroom:${key}` && event.newValue) take(kept.get(key)), report();
  });
  return { node, refresh, arrived: () => find.reveal(paragraph), close: () => tools.forEach((tool) => tool.close?.()) };
}
