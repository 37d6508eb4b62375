// Commands whose answer is shown where they were given, and not in a toast.

import { CardView } from "../../chat/cards.js";
import { element } from "../../elements.js";
import { post } from "../../server.js";
import { announce } from "../../state.js";
import { failureInWords, t } from "../../words.js";

export const notice = (text) => element("article.card.plain.warning", {}, element("p", {}, text));

// `press` is given the command of a button that is pressed.
export function cardNode(card, press) {
  const view = new CardView(press);
  view.show(card);
  return view.node;
}

// Gives whether it was carried out, and either the bot's card or a notice of why there is none.
export async function answerInPlace(text, workspace) {
  try {
    const { outcome, cards: [card] } = await post({ text, workspace }, "api/commands");
    announce("liven");
    announce("acted");
    const done = outcome === "done";
    return { done, card, problem: !done && !card && notice(t(outcome === "open" ? "error.slow" : "error.not_done")) };
  } catch (failure) {
    return { done: false, problem: notice(failureInWords(failure)) };
  }
}
