import { request } from "./server.js";
import { state } from "./state.js";

let phrases = null;

export async function loadWords() {
  phrases ??= await request("api/words");
}

// In the terms of the open book's form.
export const say = (language, key) => phrases?.[`${language}@${state.book?.form}`]?.[key] ?? phrases?.[language]?.[key] ?? "";

// In the chat's language. A phrase with "|" in it has a form for a count of one before it.
export function t(key, values = {}) {
  const forms = say(state.language, key).split("|");
  if (!forms[0]) reportError(new Error(`no wording for ${key}`));
  const filled = (_, name) => (name === "count" ? values.count.toLocaleString("en") : values[name]);
  return forms.at(values.count === 1 ? 0 : -1).replace(/\{(\w+)\}/g, filled);
}

export const failureInWords = (failure) => say(state.language, `error.${failure.message}`) || t("error.unreachable");

// The script subtag picks mainland glyphs on a system set to another language.
export const languageTag = (language) => (language === "zh" ? "zh-Hans" : language);

export const bookTitle = (book) => book?.title || t("untitled");

export const chapterName = (number) => t("chapter", { number });

// As the server counts: characters for Chinese, words for English.
export const lengthOf = (text) => (state.book.language === "zh" ? text.match(/\S/gu) : text.match(/\S+/g))?.length ?? 0;

export const lengthInWords = (count) => t(`length.${state.book.language}`, { count });
