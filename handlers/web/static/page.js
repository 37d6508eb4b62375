import { submitOnEnter, whileBusy } from "./elements.js";
import { Log } from "./log.js";
import { Failure, fetchConversation, post, upload } from "./server.js";
import { languageTag, loadWords, say } from "./words.js";

// The cookie has taken over, and the token should stay out of bookmarks and screenshots.
history.replaceState(null, "", location.pathname);

const POLL_MS = { lively: 300, quiet: 1500, hidden: 10000 };
const LIVELY_FOR_MS = 10000;
const DRAFT = "inkroom-draft";

const byId = (id) => document.getElementById(id);
const box = byId("text");
const log = new Log({
  scroller: byId("scroller"),
  list: byId("log"),
  latest: byId("latest"),
  click: (text, workspace, card) => send({ kind: "click", text, workspace, message_id: card }),
});
let language = "";
let livelyUntil = 0;
let wake = () => {};

function liven() {
  livelyUntil = Date.now() + LIVELY_FOR_MS;
  wake();
}

function label(chat) {
  byId("book").textContent = chat.book;
  document.title = chat.book ? `${chat.book} · Inkroom` : "Inkroom";
  if (language === chat.language) return;
  language = chat.language;
  document.documentElement.lang = languageTag(language);
  for (const id of ["send", "attach", "keys", "latest"]) byId(id).textContent = say(language, id);
  byId("attach").title = say(language, "attach_hint");
  box.placeholder = say(language, "placeholder");
  box.ariaLabel = say(language, "message");
  byId("log").ariaLabel = say(language, "conversation");
}

async function send(message, deliver = post) {
  byId("failure").textContent = "";
  try {
    log.expectAnswer();
    await deliver(message);
  } catch (failure) {
    byId("failure").textContent = say(language, `error.${failure.message}`) || say(language, "error.unreachable");
    return false;
  }
  liven();
  return true;
}

function write(text) {
  box.value = text;
  sessionStorage.setItem(DRAFT, text);
}

async function sendTyped() {
  const text = box.value;
  // The box is emptied only once the server has the text, and only of that text.
  if (text.trim() && (await send({ text })) && box.value.startsWith(text)) write(box.value.slice(text.length));
}

function sendFiles(files) {
  if (files.length) whileBusy(byId("attach"), () => send(files, upload));
}

async function follow() {
  let cursor = {};
  let greeted = false;
  for (;;) {
    try {
      await loadWords();
      const chat = await fetchConversation(cursor);
      cursor = chat.cursor;
      label(chat);
      byId("connection").textContent = "";
      log.show(chat.entries);
      if (chat.entries.length) liven();
      // One id for every tab, so that there is one welcome.
      if (log.empty && !greeted) greeted = await send({ id: "opened", kind: "opened" });
    } catch (failure) {
      if (!(failure instanceof Failure)) reportError(failure);
      byId("connection").textContent = say(language, failure.message === "locked" ? "error.locked" : "offline");
      livelyUntil = 0;
    }
    const pace = document.hidden ? "hidden" : Date.now() < livelyUntil ? "lively" : "quiet";
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, POLL_MS[pace]);
    });
  }
}

box.value ||= sessionStorage.getItem(DRAFT) ?? "";
box.addEventListener("input", () => sessionStorage.setItem(DRAFT, box.value));
submitOnEnter(box);
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  box.focus();
  whileBusy(byId("send"), sendTyped);
});
byId("attach").onclick = () => byId("files").click();
byId("files").onchange = ({ target }) => {
  sendFiles([...target.files]);
  target.value = "";
};
for (const name of ["dragover", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    if (name === "drop") sendFiles([...event.dataTransfer.files]);
  });
}
document.addEventListener("visibilitychange", liven);
follow();
