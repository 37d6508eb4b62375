import { fetchWords } from "./server.js";

let phrases = null;

export async function loadWords() {
  phrases ??= await fetchWords();
}

export const say = (language, key) => phrases?.[language]?.[key] ?? "";

// The script subtag picks mainland glyphs on a system set to another language.
export const languageTag = (language) => (language === "zh" ? "zh-Hans" : language);
