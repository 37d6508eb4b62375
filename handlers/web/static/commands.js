// A view changes nothing by itself. It sends the command that a person could have typed.

import { CardView } from "./chat/cards.js";
import { byId, element, fill } from "./elements.js";
import { icon } from "./icons.js";
import { post } from "./server.js";
import { announce, on, state } from "./state.js";
import { failureInWords, t } from "./words.js";

const TOAST_MS = 7000;
let fading;

// What is to be read or filled in must not fade away.
const needsRoom = (card) => card.blocks.some(({ type }) => type === "document" || type === "form");

// True once the bot has carried it out, or has passed it to the editors.
export const run = async (text, options) => ["done", "proposed"].includes(await outcomeOf(text, options));

export const outcomeOf = async (text, options) => (await answerTo(text, options)).outcome;

// Sent again under the same `id`, a command is not carried out twice. A `quiet` one is not told of if it succeeds.
export async function answerTo(text, { file, workspace = state.book?.id ?? "", id, quiet } = {}) {
  let answer;
  try {
    answer = await post({ text, workspace, file, id }, "api/commands");
  } catch (failure) {
    toast([line(failureInWords(failure))], true);
    return { outcome: "unsent" };
  }
  const done = answer.outcome === "done";
  if (done && answer.cards.slice(0, 1).some(needsRoom)) announce("chat");
  // A success shows in the chat too, so it needs no second telling where that is in view.
  const told = done && (quiet || byId("chat").checkVisibility?.()) ? [] : answer.cards.slice(0, 1).map(drawCard);
  toast(done || told.length ? told : [line(t(answer.outcome === "open" ? "error.slow" : "error.not_done"))], !done);
  announce("liven");
  announce("acted");
  return answer;
}

// For what is answered in the chat, such as an export.
export async function runInChat(text) {
  announce("chat");
  return run(text);
}

export function drawCard(card) {
  const view = new CardView((command, workspace) => run(command, { workspace }));
  view.show(card);
  return view.node;
}

const line = (text) => element("article.card.error", {}, element("p", {}, text));

function toast(cards, stays) {
  const box = byId("toast");
  const close = element("button.icon.quiet", { ariaLabel: t("close"), onclick: () => fill(box) }, icon("close"));
  const fade = () => (box.matches(":hover, :focus-within") ? (fading = setTimeout(fade, 1000)) : fill(box));
  clearTimeout(fading);
  fill(box, cards, cards.length && close);
  box.onpointerdown = () => clearTimeout(fading);
  if (!stays) fading = setTimeout(fade, TOAST_MS);
}

const dismiss = () => fill(byId("toast"));

addEventListener("keydown", (event) => event.key === "Escape" && dismiss());
// Whoever moves on has done with it, and on a phone it would cover what they came for.
addEventListener("click", ({ target }) => target.closest?.("a[href^='#'], #to-chat") && dismiss());
on("chat", dismiss);
