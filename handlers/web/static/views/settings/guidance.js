// Rules, the style lock and skills.

import { drawCard, run } from "../../commands.js";
import { element } from "../../elements.js";
import { keptBox } from "../../input.js";
import { adding, buttons, command, empty, fold, form, labelled, live, note, together } from "../../parts.js";
import { read } from "../../server.js";
import { t } from "../../words.js";
import { entryRow } from "../memory/entry.js";

export function rules() {
  const draw = ({ entries }) => (entries.length ? element("ol.entries", {}, entries.map(entryRow)) : empty("settings", "rules.none"));
  return together("div.stack", adding("rule", (text) => `/rule ${text}`), live(() => read("rules"), draw));
}

function pasted(name, toCommand) {
  const box = keptBox(name, "textarea.tall", { rows: 6, required: true });
  const send = async () => {
    const sent = box.value;
    if (await run(toCommand(sent.trim()))) box.forget(sent);
  };
  return element("section.panel", {}, form(t(`${name}.submit`), send, labelled(t(`${name}.label`), box, t(`${name}.hint`))));
}

export const style = () =>
  together("div.stack", live(() => read("style"), ({ card }) => drawCard(card)), pasted("sample", (text) => `/style ${text}`));

export function skills() {
  const skill = ({ name, description, body, state }) => {
    const verb = { enabled: "disable", disabled: "enable", offered: "install" }[state];
    const title = element("h2", {}, name, " ", state === "enabled" && element("span.tag.completed", {}, t("skills.enabled")));
    const actions = buttons(command(t(`skills.${verb}`), `/skill ${verb} ${name}`), state === "disabled" && command(t("skills.remove"), `/skill remove ${name}`, "danger"));
    const text = fold(`skill:${name}`, t("skills.read"), () => element("p.lines", {}, body));
    return element("li", {}, element("div.grow", {}, title, note(description), text), actions);
  };
  const list = live(() => read("skills"), (data) => element("ol.rows", {}, data.skills.map(skill)));
  return together("div.stack", note(t("skills.about")), list, pasted("skill", (text) => `/skill install ${text}`));
}
