// Starts the page, and keeps it in step with the server.

import { labelChat, send, showChat } from "./chat/panel.js";
import { run } from "./commands.js";
import { byId } from "./elements.js";
import { drawFrame, openView, refreshView } from "./frame.js";
import { Failure, queryOf, request } from "./server.js";
import { bookInAddress, composed, on, state } from "./state.js";
import { loadWords, say } from "./words.js";

// The cookie has taken over, and the token should stay out of bookmarks and screenshots.
const addressOf = (book) => location.pathname + (book ? `?book=${book}` : "");
history.replaceState(history.state, "", addressOf(bookInAddress()) + location.hash);

const POLL_MS = { lively: 300, working: 700, quiet: 2000, hidden: 10000 };
const LIVELY_FOR_MS = 5000;
let livelyUntil = 0;
let wake = () => {};

function liven() {
  livelyUntil = Date.now() + LIVELY_FOR_MS;
  wake();
}

function keepBookInAddress(before) {
  const [named, open] = [bookInAddress(), state.book && !state.book.blank ? state.book.id : ""];
  if (named === open) return;
  // The rest of the address may name a chapter of the other book.
  if (before.me) return history[named ? "pushState" : "replaceState"](null, "", addressOf(open));
  history.replaceState(named ? null : history.state, "", addressOf(open) + (named ? "" : location.hash));
  // A link to a book that this chat has never opened.
  if (named) run(`/switch ${named}`);
}

function take(chat) {
  if (state.me?.id && state.me.id !== chat.me.id) {
    return location.reload(); // somebody else has signed in, in another tab
  }
  const before = { ...state };
  Object.assign(state, { language: chat.language, book: chat.workspace, me: chat.me, rehearsal: chat.rehearsal });
  keepBookInAddress(before);
  const identity = ({ language, book }) => [language, book?.id, book?.form, book?.role, book?.blank].join();
  drawFrame();
  labelChat();
  showChat(chat.entries);
  if (!before.me || identity(before) !== identity(state)) openView();
  else if (chat.entries.length || before.book?.mark !== state.book?.mark || byId("connection").textContent) refreshView();
}

async function follow() {
  let cursor = {};
  let greeted = false;
  for (;;) {
    try {
      await loadWords();
      const chat = await request(`api/conversation?${queryOf(cursor)}`);
      await composed();
      cursor = chat.cursor;
      take(chat);
      byId("connection").textContent = "";
      if (chat.entries.length) liven();
      // A chat with no book gets one. The id is the same in every tab, so that there is one welcome.
      greeted = !state.book && (greeted || (await send({ id: `opened-${cursor.sent}`, kind: "opened" })));
    } catch (failure) {
      if (!(failure instanceof Failure)) reportError(failure);
      byId("connection").textContent = say(state.language, failure.message === "locked" ? "error.locked" : "offline");
      livelyUntil = 0;
    }
    const pace = document.hidden ? "hidden" : Date.now() < livelyUntil ? "lively" : state.book?.tasks ? "working" : "quiet";
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, POLL_MS[pace]);
    });
  }
}

on("liven", liven);
// Back has led to another book.
addEventListener("popstate", () => bookInAddress() && bookInAddress() !== state.book?.id && location.reload());
document.addEventListener("visibilitychange", liven);
// What was done in another app meanwhile, such as a comment or a new cap, need not have moved the book's mark.
document.addEventListener("visibilitychange", () => document.hidden || refreshView());
follow();
