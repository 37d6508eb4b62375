// One entry: its statement, its evidence, and what can be done to it.

import { drawCard, run } from "../../commands.js";
import { element } from "../../elements.js";
import { icon } from "../../icons.js";
import { isUnsent, keptBox, revisionBox } from "../../input.js";
import { panels } from "../../panels.js";
import { address, button, buttons, command, dotted, form, labelled, live, note } from "../../parts.js";
import { read } from "../../server.js";
import { chapterName, t } from "../../words.js";

export function evidence({ chapter, version, number, paragraph, quotation }) {
  const href = address(`manuscript/${chapter}`, { version, paragraph, quote: quotation.slice(0, 300) });
  return element("a.evidence", { href }, element("q", {}, quotation), number && element("span", {}, chapterName(number)));
}

export const entryText = (entry) => [
  element("p.lines", {}, entry.statement),
  entry.evidence && evidence(entry.evidence),
  note(entry.pinned && icon("pin"), dotted(`M${entry.number}`, entry.marks), entry.upcoming && " ", entry.upcoming && element("span.tag.warning", {}, t("entry.upcoming"))),
];

// The panel in which an entry is reworded. If it is `dated`, the change may begin at a chapter.
export function correcting(entry, { dated = false, label = t("entry.text") } = {}) {
  const name = `entry:${entry.number}`;
  const revisionOf = ({ text, exact }) => ({ text, version: exact });

  function content(close) {
    const latest = async () => revisionOf(await read(`memory/${entry.number}`));
    const box = revisionBox(name, "textarea", { rows: 3, required: true }, revisionOf(entry), latest);
    const since = keptBox(`${name}:since`, "input", { type: "number", min: 1, max: 10000, inputMode: "numeric" });
    const save = async () => {
      const from = since.value;
      const send = (text, exact) => run(`/memory edit ${exact} ${from && `from chapter ${from} `}${text}`);
      // The chapter stays with any text that was typed meanwhile, which would otherwise rewrite the past.
      if (!(await box.save(send)) || isUnsent(name)) return;
      since.forget(from);
      close();
    };
    const cancel = () => {
      box.discard();
      since.discard();
      close();
    };
    const made = form(t("entry.save"), save, labelled(label, box), dated && labelled(t("entry.since"), since, t("entry.since_hint")));
    made.lastChild.append(button(t("cancel"), cancel));
    return made;
  }

  return { label: t("entry.edit"), content, unsent: isUnsent(name) || isUnsent(`${name}:since`) };
}

export function entryRow(entry) {
  const active = entry.status === "active";
  const traced = { label: t("entry.history"), content: () => history(entry) };
  const { toggles, opened } = panels(`entry:${entry.number}`, active && correcting(entry, { dated: true }), traced);
  const [past, edit] = [...toggles].reverse();
  const actions = buttons(
    edit,
    active && command(t(entry.pinned ? "entry.unpin" : "entry.pin"), `/${entry.pinned ? "unpin" : "pin"} ${entry.exact}`, "quiet"),
    active && command(t("entry.forget"), `/forget ${entry.exact}`, "quiet"),
    !active && entry.status !== "held" && command(t("entry.restore"), `/restore ${entry.exact}`, "quiet"),
    past,
  );
  const [statement, quotation, marks] = entryText(entry);
  return element(entry.pinned ? "li.entry.is-pinned" : "li.entry", {}, statement, quotation, element("div.foot", {}, marks, actions), opened);
}

function history({ number }) {
  const draw = ({ card, undo }) => [drawCard(card), undo && buttons(command(t("entry.undo", undo), `/undo C${undo.number}`))];
  const shown = live(() => read(`memory/${number}`), draw);
  shown.refresh();
  return shown.node;
}
