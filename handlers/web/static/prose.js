// The book's own text, set as a book would set it.

import { element } from "./elements.js";
import { state } from "./state.js";
import { languageTag } from "./words.js";

// As the server counts them.
export const paragraphsOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

// The indexes of the paragraphs that follow a scene break of blank lines, by the rule of `paragraphs_and_breaks`.
export function sceneStarts(text) {
  const gaps = (text.trim().match(/\n\s*/g) ?? []).map((gap) => gap.split("\n").length - 1);
  const usual = gaps.filter((gap) => gap === 1).length * 2 >= gaps.length ? 1 : 2;
  return new Set(gaps.flatMap((gap, index) => (gap > usual ? [index + 1] : [])));
}

export const prose = (...children) => element(state.book.script ? "div.prose.script" : "div.prose", { lang: languageTag(state.book.language) }, ...children);

// Justified Chinese tears open around a long unbreakable run of Latin letters.
export const paragraph = (text, ...pieces) =>
  element(/[!-~]{12}/.test(text) ? "p.ragged" : "p", {}, ...(pieces.length ? pieces : [text]));
