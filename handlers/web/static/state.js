// What the last poll said, and what this browser keeps.

export const state = { language: "zh", book: null, me: null, rehearsal: false };

const ROLES = ["reader", "writer", "editor", "owner"];
export const isAtLeast = (role) => ROLES.indexOf(state.book?.role) >= ROLES.indexOf(role);

// "liven": poll at once. "acted": a command was carried out. "chat": bring the chat into view.
const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, listener);
export const announce = (name) => events.dispatchEvent(new Event(name));

// Storage may be full or switched off. What it refuses lasts at least as long as the page.
const unstored = new Map();

export const kept = {
  get(key) {
    if (unstored.has(key)) return unstored.get(key);
    try {
      return JSON.parse(localStorage.getItem(`inkroom:${key}`));
    } catch {
      return null;
    }
  },
  // What follows the prefix, in each key that has it.
  under(prefix) {
    let stored = [];
    try {
      stored = Object.keys(localStorage).map((key) => key.replace(/^inkroom:/, ""));
    } catch {}
    const keys = [...new Set([...stored, ...unstored.keys()])].filter((key) => key.startsWith(prefix) && kept.get(key));
    return keys.map((key) => key.slice(prefix.length));
  },
  // Null removes it. False if it will not outlast the page.
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(`inkroom:${key}`);
      else localStorage.setItem(`inkroom:${key}`, JSON.stringify(value));
      unstored.delete(key);
      return true;
    } catch {
      unstored.set(key, value);
      return false;
    }
  },
};

addEventListener("beforeunload", (event) => {
  if ([...unstored].some(([key, value]) => value && key.startsWith("typed:"))) event.preventDefault();
});

// The book belongs in the address, so that each tab and device has its own.
export const bookInAddress = () => new URLSearchParams(location.search).get("book")?.match(/^[\w-]{1,64}$/)?.[0] ?? "";

// The box in which an input method has unfinished letters.
let composingIn = null;
addEventListener("compositionstart", ({ target }) => (composingIn = target), true);
for (const name of ["compositionend", "focusout"]) addEventListener(name, () => (composingIn = null), true);
export const isComposing = () => Boolean(composingIn?.closest("#work"));

// Whatever saves or redraws the work waits for this first.
export async function composed() {
  while (isComposing()) await new Promise((resolve) => setTimeout(resolve, 50));
}

// Two people may share a browser.
export const typedKey = (name, book = state.book?.id) => `typed:${state.me.id}:${book}:${name}`;
