// The takes of one passage, under it in the editor: asked for, watched as they arrive, compared, and one accepted.

import { element, fill, isPlainKey } from "../../elements.js";
import { icon } from "../../icons.js";
import { button, buttons, live, note } from "../../parts.js";
import { paragraph, paragraphsOf, prose } from "../../prose.js";
import { Failure, read } from "../../server.js";
import { kept, typedKey } from "../../state.js";
import { failureInWords, lengthInWords, lengthOf, t } from "../../words.js";
import { answerInPlace, cardNode, notice } from "./answers.js";
import { bringIntoView, carried, marker, offsetsOf } from "./spans.js";
import { differences } from "./versions.js";

const AT_ONCE = 2;
const POLL_MS = { pending: 500, running: 350, waiting: 2000 };

export function takes(desk) {
  const { text, book } = desk;
  const shade = marker(text, "asked");
  const [head, body, told, foot] = [element("header"), element("div.take", { tabIndex: 0 }), element("div.told", { role: "status" }), element("footer")];
  const panel = element("section.takes", { ariaLabel: t("takes.title"), hidden: true }, head, body, told, foot);
  const keyStart = typedKey("takes");
  const key = () => `${keyStart}:${desk.id}`;
  // What was asked: {label, instruction, source, span, task, earlier}. `source` is the text that `span` is of.
  let asked = null;
  // The server's last word on the task, the passage's place in the box, and the text in which it has that place.
  let [drawing, place, seen] = [null, null, ""];
  let [chosen, comparing, folded, busy, composing, timer] = [0, false, false, false, false, 0];
  const drawn = new Map();

  const all = () => [...asked.earlier, ...(drawing?.takes ?? [])];
  const isUnderWay = () => Object.hasOwn(POLL_MS, drawing?.status ?? "");
  const tell = (answer) => fill(told, answer.problem || (answer.card && cardNode(answer.card, press)));

  // A part is made again only if it would differ, or a button would be replaced between press and release.
  function redraw(node, source, make) {
    if (drawn.get(node) === JSON.stringify(source)) return;
    drawn.set(node, JSON.stringify(source));
    const focused = [...node.querySelectorAll("button")].indexOf(document.activeElement);
    fill(node, make());
    node.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
  }

  function draw() {
    panel.hidden = !asked;
    if (!asked) return settle();
    const [list, coming] = [all(), busy === "asking" || isUnderWay()];
    chosen = Math.max(0, Math.min(chosen, list.length - !coming));
    const take = list[chosen];
    const waiting = t(drawing?.status === "running" ? "takes.writing" : drawing ? "takes.queued" : "takes.sending");
    body.hidden = told.hidden = foot.hidden = folded;
    redraw(head, [asked.label, list.length, coming, chosen, folded], () => heading(list.length + coming));
    redraw(body, take ? [take, comparing] : [coming && !drawing?.card, waiting, drawing?.arriving], () => {
      if (take) return comparing ? comparison(take) : set(take.text);
      return drawing?.arriving ? set(drawing.arriving, "arriving-take") : coming && !drawing?.card && note(waiting);
    });
    redraw(foot, [take, coming, isUnderWay(), comparing, !place], () => actions(take, coming));
    settle();
  }

  function set(words, look = "") {
    return element(`div.${look}`, {}, prose(paragraphsOf(words).map((line) => paragraph(line))));
  }

  function comparison({ base, version }) {
    const changed = (diff) => differences({ ...diff, rows: diff.rows.filter((row) => row.pieces) });
    const view = live(() => read(`chapters/${desk.id}/diff`, { against: base, version }, book), changed);
    view.refresh();
    return view.node;
  }

  function heading(count) {
    const tab = (_, at) => element("button", { type: "button", ariaPressed: String(at === chosen), onclick: () => ((chosen = at), (folded = false), draw()) }, t("takes.nth", { number: at + 1 }));
    const glyph = (name, label, onclick) => element("button.icon.quiet", { type: "button", ariaLabel: t(label), title: t(label), onclick }, icon(name));
    return [
      element("strong", { title: asked.label }, asked.label),
      element("div.chips", {}, Array.from({ length: count }, tab)),
      glyph(folded ? "down" : "up", folded ? "takes.unfold" : "takes.fold", () => ((folded = !folded), draw())),
      glyph("close", "takes.dismiss", dismiss),
    ];
  }

  function actions(take, coming) {
    const was = lengthOf(asked.source.slice(...asked.span));
    const length = take && `${was ? `${was} → ` : "+"}${lengthInWords(lengthOf(take.text))}`;
    const compare = Object.assign(button(t("takes.compare"), () => ((comparing = !comparing), draw()), "quiet"), { ariaPressed: String(comparing) });
    return [
      !place && element("p.note.changed", {}, t("takes.changed")),
      buttons(
        take && place && button(t("takes.accept"), () => accept(take), "primary"),
        isUnderWay() && button(t("takes.stop"), stop),
        !coming && place && button(t("takes.again"), () => ask(asked.label, asked.instruction, place, all())),
        take && was > 0 && compare,
        take?.rehearsal && element("span.tag.warning", {}, t("rehearsal.tag")),
        take && element("span.note", {}, length),
      ),
    ];
  }

  // Under the passage, or where that last was. The sheet grows to hold it.
  function settle() {
    const mark = shade.show(asked && place);
    if (mark) panel.style.top = `${mark.getBoundingClientRect().bottom - shade.node.getBoundingClientRect().top + 10}px`;
    if (text.parentElement) text.parentElement.style.minHeight = asked ? `${panel.offsetTop + panel.offsetHeight + 24}px` : "";
    return mark;
  }

  function reveal() {
    const [mark, box] = [settle(), panel.getBoundingClientRect()];
    if (!panel.isConnected) return;
    // With room for the take that is to come.
    const bottom = box.top + Math.max(box.height, innerHeight * 0.42);
    bringIntoView(panel, Math.max(mark?.getBoundingClientRect().top ?? box.top, box.top - innerHeight * 0.25), bottom);
  }

  function follow() {
    if (!asked) return;
    // An undo may bring back a passage that had changed.
    place = (place && carried(seen, place, text.value)) || carried(asked.source, asked.span, text.value);
    seen = text.value;
    draw();
  }

  // Typing that goes on during a save leaves the box ahead of it, which is no failure.
  async function saved() {
    const before = desk.version;
    return (await desk.save()) || (desk.version !== before && desk.version);
  }

  async function ask(label, instruction, span, earlier = []) {
    if (busy || composing) return;
    const [mine, overtaken] = [{ label, instruction, source: text.value, span, earlier }, isUnderWay() && drawing.task];
    [asked, drawing, place, seen, chosen, folded, busy] = [mine, null, span, text.value, earlier.length, false, "asking"];
    fill(told);
    draw();
    reveal();
    try {
      if (overtaken) await answerInPlace(`/cancel ${overtaken}`, book);
      await start(mine);
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      fill(told, notice(failureInWords(failure)));
    } finally {
      busy = false;
      draw();
    }
  }

  async function start(mine) {
    const version = await saved();
    if (!version) return fill(told, notice(t("takes.unsaved")));
    const stored = (await read(`chapters/${desk.id}`, { version }, book)).version.text;
    const span = carried(mine.source, mine.span, stored);
    if (asked !== mine) return;
    if (!span) return fill(told, notice(t("takes.changed")));
    const answer = await answerInPlace(`/draw S${desk.id}v${version} @${offsetsOf(stored, span)} ${AT_ONCE}版 ${mine.instruction}`, book);
    if (!answer.done) return tell(answer);
    const found = await read(`chapters/${desk.id}/takes`, {}, book);
    if (asked !== mine) return answerInPlace(`/cancel ${found.task}`, book);
    mine.task = found.task;
    kept.set(key(), mine);
    hear(found);
  }

  function hear(found) {
    if (JSON.stringify(found.card) !== JSON.stringify(drawing?.card ?? null)) tell(found);
    drawing = found;
    draw();
    clearTimeout(timer);
    if (isUnderWay()) timer = setTimeout(poll, POLL_MS[found.status]);
  }

  async function poll() {
    const mine = asked;
    if (!mine?.task) return;
    try {
      const found = await read(`chapters/${desk.id}/takes`, { task: mine.task }, book);
      if (asked === mine) hear(found);
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      if (asked !== mine) return;
      if (["not_there", "role"].includes(failure.message)) return (drawing = null), fill(told, notice(failureInWords(failure))), draw();
      timer = setTimeout(poll, POLL_MS.waiting);
    }
  }

  // A button on a refusal, such as a retry or a higher cap.
  async function press(command) {
    tell(await answerInPlace(command, book));
    await poll();
  }

  async function stop() {
    const answer = await answerInPlace(`/cancel ${drawing.task}`, book);
    await poll();
    if (isUnderWay()) tell(answer);
    else if (drawing?.status === "cancelled") fill(told, note(t("takes.stopped")));
  }

  const composed = () => composing && new Promise((resolve) => text.addEventListener("compositionend", () => setTimeout(resolve), { once: true }));

  async function accept({ version }) {
    if (busy || composing) return;
    busy = "accepting";
    try {
      if (isUnderWay()) await stop();
      if (!(await saved())) return fill(told, notice(t("takes.unsaved")));
      // The author has the two side by side and an undo, so a large cut needs no second question.
      const answer = await answerInPlace(`/use S${desk.id}v${version} passage confirm`, book);
      if (!answer.done) return tell(answer);
      await dismiss();
      await composed();
      // What was typed meanwhile is merged with it by a save.
      if (!(await desk.load())) await desk.save();
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      fill(told, notice(failureInWords(failure)));
    } finally {
      busy = false;
    }
  }

  async function dismiss() {
    const task = isUnderWay() && drawing.task;
    // So that Ctrl + Z has the box. A phone would raise its keyboard.
    if (panel.contains(document.activeElement) && matchMedia("(pointer: fine)").matches) text.focus({ preventScroll: true });
    asked = drawing = null;
    kept.set(key(), null);
    draw();
    if (task) await answerInPlace(`/cancel ${task}`, book);
  }

  // Takes have been paid for, so they outlast a reload.
  let restored = false;
  function refresh() {
    if (!restored && desk.id && !asked && (asked = kept.get(key()))) poll();
    else if (drawing && !isUnderWay()) poll();
    restored = true;
    follow();
  }

  function close() {
    asked = null;
    resized.disconnect();
  }

  const resized = new ResizeObserver(() => requestAnimationFrame(() => asked && settle()));
  for (const node of [text, body]) resized.observe(node);
  text.addEventListener("input", follow);
  text.addEventListener("compositionstart", () => (composing = true));
  text.addEventListener("compositionend", () => (composing = false));
  panel.addEventListener("keydown", (event) => isPlainKey(event, "Escape") && dismiss());
  // Or the press would end a composition, and be taken for a wish.
  panel.addEventListener("mousedown", (event) => composing && event.preventDefault());
  return { over: [shade.node, panel], ask, isComposing: () => composing, refresh, close };
}
