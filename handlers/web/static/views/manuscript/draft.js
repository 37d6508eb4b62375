// What is typed for a chapter and not yet saved, and the command that saves it.
//
// A draft is { base, title, text }, where `base` is the version that the typing began from. It is kept under its
// chapter's id. One that has no chapter yet is kept under a name, with the `number` that it was begun as. `sent` is a
// save whose answer has not come: it is asked after, under the same id, before any other.

import { answerTo } from "../../commands.js";
import { typedKey } from "../../state.js";

export const draftKey = (name) => typedKey(`chapter:${name}`);

// The options are those that bot/commands/revising/editor_save.py reads.
export function saveCommand({ id, number, base, title }, mode, choice) {
  return `/replace ${id ? `S${id}` : number} ${[`@v${base}`, mode, !id && "new", choice].filter(Boolean).join()} ${title}`;
}

// Has the model read a saved chapter into memory. Saving a version over itself changes no text, whatever came since.
export const remember = (book, id, { number, title, text }) =>
  answerTo(saveCommand({ id, base: number, title }, "done"), { file: text, workspace: book, quiet: true });
