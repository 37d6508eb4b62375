// The book's Markdown files.

import { run } from "../../commands.js";
import { element } from "../../elements.js";
import { isUnsent, revisionBox } from "../../input.js";
import { button, fold, form, live, note } from "../../parts.js";
import { read } from "../../server.js";
import { lengthInWords, lengthOf, t } from "../../words.js";

export const files = () => live(() => read("files"), (data) => [note(t("files.about")), ...data.files.map(file)]);

function file(one) {
  const key = `file:${one.name}`;
  const size = one.text ? `${lengthOf(one.text)} / ${lengthInWords(one.budget)}` : t("files.empty");
  const summary = [element("span.grow", {}, element("strong", {}, one.name), element("span.note", {}, one.about)), element("span.note", {}, size)];
  const content = () => editing(one, key);
  return fold(key, summary, content, { open: isUnsent(key), look: "panel" });
}

const revisionOf = ({ text, digest }) => ({ text, version: digest });

function editing(one, key) {
  const { name } = one;
  const latest = async () => revisionOf((await read("files")).files.find((other) => other.name === name));
  const box = revisionBox(key, "textarea.tall", { ariaLabel: name, rows: 8 }, revisionOf(one), latest);
  const made = form(t("save"), () => box.save((text, digest) => run(`/file ${name} @${digest} ${text ? `= ${text}` : "clear"}`)), box);
  made.lastChild.append(button(t("editor.discard"), box.discard, "quiet"));
  return made;
}
