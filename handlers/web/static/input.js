// What a person has typed or chosen and not yet sent. No redraw may discard it, so every form's controls come from here.

import { element } from "./elements.js";
import { kept, typedKey } from "./state.js";

let composing = null;
addEventListener("compositionstart", ({ target }) => (composing = target), true);
addEventListener("compositionend", () => (composing = null), true);

// Setting a box's value would cut an input method short.
export const afterComposing = (box, work) =>
  composing === box ? box.addEventListener("compositionend", () => setTimeout(work), { once: true }) : work();

// For what must not reach the browser's storage.
const secrets = new Map();

export const isUnsent = (name) => kept.get(typedKey(name)) !== null;

// Makes a control's value outlive a redraw and, unless it is secret, a reload. The value that it comes with is the server's.
// `forget(sent)` is for when the server has it. A control that `edits` goes on showing it, and any other is emptied of it.
export function keep(name, control, { edits = true, secret = false, book } = {}) {
  const [key, store] = [typedKey(name, book), secret ? secrets : kept];
  let saved = control.value;
  const remember = () => {
    store.set(key, control.value === saved ? null : control.value);
    control.classList.toggle("unsent", control.value !== saved);
    control.classList.toggle("altered", edits && control.value !== saved);
  };
  const set = (value) => {
    if (control.value !== value) control.value = value;
    control.setCustomValidity("");
    remember();
  };
  // What was typed while it was on its way stays.
  const settle = (sent) => {
    if (edits) saved = sent;
    set(!edits && control.value.startsWith(sent) ? control.value.slice(sent.length) : control.value);
  };
  // A redraw may have put another control in this one's place meanwhile.
  const forget = (sent) => {
    const shown = control.isConnected ? control : (document.getElementsByName(name)[0] ?? control);
    afterComposing(shown, () => shown.settle(sent));
  };
  control.addEventListener("input", remember);
  set(store.get(key) ?? saved);
  return Object.assign(control, { name, set, settle, forget, discard: () => set(saved) });
}

// With a `value`, it edits that. Without, it takes something new.
export const keptBox = (name, tag, properties = {}) =>
  keep(name, element(tag, { autocomplete: "off", ...properties }), { edits: "value" in properties });

// A box for a text that others may change too. Its `save` names the version that the typing began from, so that the bot
// notices. A later version with the same text, as after a pin or one's own save, is no change.
export function revisionBox(name, tag, properties, shown, readLatest) {
  const [box, key] = [keptBox(name, tag, { ...properties, value: shown.text }), typedKey(`${name}:base`)];
  let base = (isUnsent(name) && kept.get(key)) || shown;
  const rebase = (to) => {
    base = to;
    kept.set(key, isUnsent(name) ? base : null);
  };
  const { discard } = box;
  rebase(base);
  box.addEventListener("input", () => rebase(base));
  box.discard = () => {
    discard();
    rebase(shown);
  };
  box.save = async (send) => {
    const sent = box.value;
    const latest = await readLatest().catch(() => null);
    if (!(await send(sent.trim(), latest?.text === base.text ? latest.version : base.version))) return false;
    box.forget(sent);
    rebase({ ...base, text: sent.trim() });
    return true;
  };
  return box;
}

const FOCUSABLE = "a, button, input, select, summary, textarea";

// The control under `node` that a redraw would disturb: no script can carry over a composition, or a box's own undo.
export function inUse(node) {
  const focused = document.activeElement;
  if (!node.contains(focused) || !focused.matches("textarea, select, input:not([type=checkbox])")) return null;
  return composing === focused || focused.matches(".unsent") || (!focused.settle && !focused.matches("select")) ? focused : null;
}

// Redraws `node`, and puts the focus and each box's selection back.
export function keepingFocus(node, redraw) {
  const controls = () => [...node.querySelectorAll(FOCUSABLE)];
  const [before, focused] = [controls(), document.activeElement];
  const places = before.map(({ name, selectionStart, selectionEnd, selectionDirection }) => [name, selectionStart, selectionEnd, selectionDirection]);
  redraw();
  const after = controls();
  const named = (name) => (name ? after.find((one) => one.name === name) : undefined);
  for (const [name, ...range] of places) if (typeof range[0] === "number") named(name)?.setSelectionRange(...range);
  if (before.includes(focused)) (named(focused.name) ?? after[before.indexOf(focused)])?.focus({ preventScroll: true });
}
