// The editor. Each keystroke is kept in this browser, until the server is known to have the text.

import { answerTo } from "../../commands.js";
import { download, element, fill } from "../../elements.js";
import { address, button, buttons, link, note } from "../../parts.js";
import { Failure, newId, read } from "../../server.js";
import { composed, isAtLeast, isComposing, kept, state } from "../../state.js";
import { chapterName, failureInWords, languageTag, lengthInWords, lengthOf, t } from "../../words.js";
import { draftKey, remember, saveCommand } from "./draft.js";
import { finder } from "./find.js";
import { movedOn, notice, overlapping } from "./notices.js";
import { binder, toolbar } from "./reader.js";
import { TOOLS } from "./tools.js";
import { retype } from "./typing.js";

const BLANK = { current: 0, marks: [], version: { number: 0, title: "", text: "" } };

// Of a chapter by its id, or of a `loose` draft by its name, which saving makes the book's next chapter.
// It opens at the paragraph that was being read.
export function editor({ id, loose, paragraph }) {
  // This tab may turn to another book while a save is on its way.
  const [book, drafts, writes] = [state.book.id, draftKey(""), isAtLeast("writer")];
  const key = () => drafts + (id ?? loose);
  const title = element("input.title", { ariaLabel: t("editor.title"), placeholder: t("editor.title"), maxLength: 100 });
  const text = element("textarea.prose", { ariaLabel: t("editor.text"), placeholder: t("editor.begin"), lang: languageTag(state.book.language) });
  const find = finder(text);
  const [name, status, warning, beside] = [element("h1.number"), element("span.note.status"), element("div", { role: "alert" }), element("div.beside")];
  // Each press counts, since more may have been typed while the last was on its way.
  const saveButton = element("button.primary", { type: "button", title: "Ctrl / ⌘ + S", onclick: () => save() }, t(writes ? "editor.save" : "editor.propose"));
  const [finish, half] = [button("", () => save("done"), "primary"), button(t("editor.half"), () => save("half"))];
  const drop = button(t("editor.discard"), discard, "quiet");
  const bar = toolbar(t("back"), "", find.toggle, saveButton);
  const node = element("div.reading.editing");
  // The chapter as the server last had it, and the version that the typing began from, with its text once known.
  let [chapter, base] = [null, BLANK.version];
  // As in a draft.
  let [sent, begunAs, hasDraft] = [null, 0, false];
  // The last save's overlaps, what the status says of it, and whether any save has left memory behind.
  let [asking, standing, hasSaved] = [null, "", false];
  let [tools, warned, queue] = [[], "", Promise.resolve()];

  const typed = () => ({ title: title.value, text: text.value });
  const isSame = (one, other) => one.text === other.text && one.title.trim() === other.title.trim();
  const isChanged = () => !isSame(typed(), base);

  // One exchange with the server at a time, so that none acts on what another has outdated.
  function inTurn(work) {
    const turn = queue.then(composed).then(work);
    queue = turn.catch(() => {});
    return turn;
  }

  function take(draft) {
    [title.value, text.value, sent, begunAs] = [draft.title, draft.text, draft.sent, draft.number];
    hasDraft = Boolean(kept.get(key()));
    const number = id ? draft.base : 0;
    base = number === base.number ? base : number === chapter.current ? { ...chapter.version, number } : { number, title: "" };
    find.changed();
  }

  // The chapter's text in place of the box's, as one step that can be undone.
  function takeIn({ version, current }) {
    base = { ...version, number: current };
    if (title.value.trim() !== version.title) title.value = version.title;
    retype(text, version.text);
  }

  function keep() {
    if (isComposing()) return;
    begunAs = isChanged() ? begunAs || chapter.number : 0;
    asking = isChanged() ? asking : null;
    const draft = isChanged() || sent ? { base: base.number, ...typed(), sent, number: begunAs } : null;
    // Once this editor is left, or while it has no draft, the one that is kept may be another's.
    const safe = !node.isConnected || !(draft || hasDraft) || kept.set(key(), draft);
    hasDraft = Boolean(draft);
    report(safe);
  }

  function report(safe = true) {
    // Where the browser cannot size the box by itself.
    if (!CSS.supports("field-sizing", "content") && text.scrollHeight > text.clientHeight) text.style.height = `${text.scrollHeight + 200}px`;
    const said = standing === "saving" ? standing : isChanged() ? (safe ? "kept" : "not_kept") : standing;
    const pieces = [lengthInWords(lengthOf(text.value)), chapter.unfinished && t("contents.unfinished"), said && t(`editor.${said}`)];
    fill(status, pieces.map((piece) => piece && element("span", {}, piece)));
    const isWhole = chapter.current && !chapter.unfinished;
    [name.textContent, finish.textContent] = [chapter.name, t(isWhole ? "editor.done" : "editor.finish")];
    [drop.hidden, finish.hidden, half.hidden] = [!isChanged(), !writes, !writes || !isWhole];
    bar.querySelector(".back").href = address(id && chapter.version.number && !chapter.gone ? `manuscript/${id}` : "manuscript");
    warn();
  }

  async function fetchChapter() {
    if (id) return read(`chapters/${id}`, {}, book);
    const { volumes, next } = await read("chapters", {}, book);
    const number = begunAs || kept.get(key())?.number;
    const rival = volumes.flatMap((volume) => volume.chapters).find((one) => number && one.number === number);
    return { ...BLANK, number: next, name: chapterName(next), rival: rival?.id };
  }

  async function catchUp() {
    let loaded;
    try {
      loaded = await fetchChapter();
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      const [gone, draft] = [failure.message === "not_there", kept.get(key())];
      if (!chapter && !draft) return fill(node, element("div.empty", {}, note(failureInWords(failure))));
      // What was typed can be read and saved as a file even if its chapter cannot be had.
      loaded = { ...(chapter ?? { ...BLANK, name: gone ? "" : failureInWords(failure) }), gone, stale: true };
    }
    await composed();
    const former = chapter;
    chapter = loaded;
    if (!former) open();
    if (JSON.stringify(former?.nearby) !== JSON.stringify(chapter.nearby)) fill(beside, binder(chapter, "/edit"));
    if (!chapter.stale && !asking && !sent && (!isChanged() || isSame(typed(), chapter.version))) takeIn(chapter), keep();
    report();
    for (const tool of tools) tool.refresh?.();
  }

  const refresh = () =>
    inTurn(async () => {
      await catchUp();
      // The book has moved on, perhaps by the save that was never answered.
      const hasMoved = chapter && (id ? chapter.current !== base.number : chapter.number !== begunAs);
      if (sent && hasMoved && !chapter.stale && node.isConnected) await deliver();
    });

  const desk = {
    text,
    book,
    get id() { return id ?? null; },
    get number() { return chapter.number; },
    get version() { return base.number; },
    get chapter() { return chapter; },
    isChanged,
    save: () => save(),
    load: (version) =>
      inTurn(async () => {
        await catchUp();
        const asked = version && version !== chapter.current && (await read(`chapters/${id}`, { version }, book));
        await composed();
        if (isChanged()) return false;
        // One that is not in the book comes in as typing, which a save then puts there.
        if (asked && asked.version.status !== "superseded") retype(text, asked.version.text);
        return true;
      }),
  };

  function open() {
    base = { ...chapter.version, number: chapter.current };
    take(kept.get(key()) ?? { ...chapter.version, base: chapter.current });
    tools = TOOLS.map((mount) => mount(desk) ?? {});
    const slot = (place) => tools.map((tool) => tool[place]).filter(Boolean);
    find.toggle.before(...slot("toggle"));
    bar.lastChild.before(status);
    const ending = element("footer.ending", {}, buttons(finish, half, drop), note(t(writes ? "editor.about" : "editor.about_proposal")));
    const writing = element("div.writing", {}, find.copy, text, slot("over"));
    const sheet = element("div.sheet", {}, element("header", {}, name, title), writing, slot("below"), ending);
    fill(node, element("div.pinned", {}, bar, find.bar, slot("bar"), warning), beside, sheet);
  }

  function warn() {
    const moved = isChanged() && !sent && chapter.current && chapter.current !== base.number && chapter.current;
    const renumbered = !id && isChanged() && !sent && begunAs && begunAs !== chapter.number && chapter.number;
    if (warned === (warned = JSON.stringify([chapter.gone, asking, moved, renumbered]))) return;
    const asFile = button(t("editor.download_mine"), () => download(`${chapter.name} ${title.value}`.trim() + ".txt", text.value));
    if (chapter.gone) {
      const asNew = link(t("editor.as_new"), address("manuscript/new", { draft: id }));
      asNew.onclick = () => kept.set(key(), { base: 0, ...typed() });
      return fill(warning, notice(t("editor.gone"), buttons(asNew, asFile)));
    }
    if (asking) return fill(warning, overlapping(asking, (side) => save(asking.mode, `${side}=${asking.against}`)));
    if (!renumbered) return fill(warning, moved && movedOn(book, chapter, base.number));
    const [was, { rival }] = [chapterName(begunAs), chapter];
    const join = rival && !kept.get(drafts + rival) && button(t("editor.as_version", { name: was }), () => (belongTo(rival), save()));
    fill(warning, notice(t("editor.renumbered", { was, now: chapter.name }), buttons(join, asFile)));
  }

  function belongTo(chapterId) {
    const [draft, former] = [kept.get(key()), key()];
    id = chapterId;
    kept.set(key(), draft);
    kept.set(former, null);
    if (node.isConnected) history.replaceState(history.state, "", address(`manuscript/${id}/edit`));
  }

  // The mode is "save", "half" or "done". Gives the number of the version that holds the text, or null.
  const save = (mode = "save", choice = "") =>
    inTurn(async () => {
      if (sent && (await deliver(), sent)) return null;
      if (mode === "save" && !isChanged() && base.number) return base.number;
      if (!text.value.trim()) {
        warned = "";
        fill(warning, notice(t("editor.blank")));
        return null;
      }
      const command = saveCommand({ id, number: chapter.number, base: base.number, title: title.value }, mode, choice);
      sent = { id: newId(), command, mode, ...typed() };
      const version = await deliver();
      if (version && mode === "done" && !isChanged() && node.isConnected) location.assign(address(`manuscript/${id}`));
      return version;
    });

  async function deliver() {
    const saving = sent;
    standing = "saving";
    keep();
    const { outcome, result } = await answerTo(saving.command, { id: saving.id, file: saving.text, workspace: book, quiet: true });
    await composed();
    standing = "";
    if (["unsent", "open"].includes(outcome)) return report(), null;
    sent = null;
    asking = result?.overlaps.length ? { ...result, mode: saving.mode } : null;
    const isSaved = Boolean(result) && !asking;
    if (isSaved) {
      if (!id && (node.isConnected || kept.get(key())?.sent?.id === saving.id)) belongTo(result.chapter);
      [standing, hasSaved] = [result.against !== base.number && result.against !== result.version ? "merged" : "saved", saving.mode !== "done"];
      // Whatever was typed since goes on from the text that was sent, which is a version even if it was then merged.
      base = { number: result.version, title: saving.title, text: saving.text };
      const left = !node.isConnected && kept.get(key());
      if (left && left.sent?.id === saving.id && isSame(left, saving)) kept.set(key(), null);
    }
    keep();
    await catchUp();
    return isSaved ? base.number : null;
  }

  function discard() {
    if (!confirm(t("editor.discard_sure"))) return;
    [sent, asking, begunAs] = [null, null, 0];
    takeIn(chapter);
    keep();
    text.focus();
  }

  function press(event) {
    if (!chapter || !(event.ctrlKey || event.metaKey)) return;
    const shortcut = { s: save, f: !event.target.closest("#chat") && find.open }[event.key.toLowerCase()];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  }

  // Two tabs on one chapter share one draft, so that neither overwrites what the other typed.
  function follow(event) {
    if (!chapter || event.key !== `inkroom:${key()}` || isComposing()) return;
    if (event.newValue) return take(kept.get(key())), report();
    // Saved or discarded there.
    [sent, asking, hasDraft, base] = [null, null, false, { ...typed(), number: base.number }];
    refresh();
  }

  const listening = new AbortController();
  for (const box of [title, text]) for (const event of ["input", "compositionend", "blur"]) box.addEventListener(event, keep);
  // On arrival, and after a click in the margin, the focus is outside the editor.
  addEventListener("keydown", press, { signal: listening.signal });
  addEventListener("storage", follow, { signal: listening.signal });

  function close() {
    listening.abort();
    for (const tool of tools) tool.close?.();
    inTurn(() => hasSaved && chapter.unread && remember(book, id, chapter.version));
  }

  return {
    node,
    refresh,
    close,
    arrived: () => find.reveal(paragraph),
    place: () => ({ caret: [text.selectionStart, text.selectionEnd] }),
    returned: ({ caret }) => caret && (text.setSelectionRange(...caret), text.focus({ preventScroll: true })),
  };
}
