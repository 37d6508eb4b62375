// The chat beside the work: what is typed, what is dropped on the page, and the draft as it arrives.

import { byId, fill, submitOnEnter, whileBusy } from "../elements.js";
import { icon } from "../icons.js";
import { afterComposing } from "../input.js";
import { post, upload } from "../server.js";
import { announce, kept, state } from "../state.js";
import { failureInWords, t } from "../words.js";
import { showDraft } from "./draft.js";
import { Log } from "./log.js";

const box = byId("text");
const log = new Log({
  scroller: byId("scroller"),
  list: byId("log"),
  latest: byId("latest"),
  click: (text, workspace, card) => send({ kind: "click", text, workspace, message_id: card }),
});
const typed = () => `typed:${state.me.operator ? "operator" : state.me.id}:message`;
let language = "";

export function labelChat() {
  if (language === state.language) return;
  language = state.language;
  box.value ||= kept.get(typed()) ?? "";
  for (const id of ["send", "keys", "latest"]) byId(id).textContent = t(id);
  fill(Object.assign(byId("attach"), { title: t("attach_hint"), ariaLabel: t("attach") }), icon("attach"));
  Object.assign(box, { placeholder: t("placeholder"), ariaLabel: t("message") });
  byId("chat").ariaLabel = t("conversation");
  byId("log").dataset.empty = t("no_messages");
}

export function showChat(entries) {
  const thinking = state.book?.thinking ? t("thinking") : "";
  log.keepingPlace(() => {
    showDraft(byId("drafting"), state.book?.draft);
    if (byId("thinking").textContent !== thinking) byId("thinking").textContent = thinking;
  });
  if (thinking) announce("liven");
  log.show(entries);
}

export async function send(message, deliver = post) {
  byId("failure").textContent = "";
  try {
    log.expectAnswer();
    await deliver(message);
  } catch (failure) {
    byId("failure").textContent = failureInWords(failure);
    return false;
  }
  announce("liven");
  return true;
}

export const chooseFiles = () => byId("files").click();

async function sendTyped() {
  const text = box.value;
  // The box is emptied only once the server has the text, and only of that text.
  if (!(text.trim() && (await send({ text })))) return;
  afterComposing(box, () => {
    if (box.value.startsWith(text)) box.setRangeText("", 0, text.length, "preserve");
    kept.set(typed(), box.value || null);
  });
}

function sendFiles(files) {
  if (!files.length) return;
  announce("chat");
  whileBusy(byId("attach"), () => send(files, upload));
}

box.addEventListener("input", () => kept.set(typed(), box.value || null));
submitOnEnter(box);
byId("composer").addEventListener("submit", (event) => {
  event.preventDefault();
  box.focus();
  whileBusy(byId("send"), sendTyped);
});
byId("attach").onclick = chooseFiles;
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
