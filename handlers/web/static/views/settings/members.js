import { run, runInChat } from "../../commands.js";
import { element } from "../../elements.js";
import { keep } from "../../input.js";
import { button, buttons, choice, command, live, note } from "../../parts.js";
import { read } from "../../server.js";
import { isAtLeast, state } from "../../state.js";
import { t } from "../../words.js";

export const members = () => live(() => read("members"), draw);

// Arrow keys change a list's value, so a choice counts only once it is confirmed.
function choosing(name, label, options, value, toCommand, fixed) {
  if (fixed || !isAtLeast("owner")) return element("span.tag", {}, options.find(([id]) => id === value)[1]);
  const list = keep(name, choice(options, value, { ariaLabel: label, onchange: () => (apply.hidden = list.value === value) }));
  const save = async () => {
    const sent = list.value;
    if (await run(toCommand(sent))) list.forget(sent);
  };
  const apply = Object.assign(button(t("save"), save, "primary"), { hidden: list.value === value });
  return buttons(list, apply);
}

const row = (name, about, control) => element("li", {}, element("div.grow", {}, element("strong", {}, name), about && note(about)), control);

function draw({ members: people, roles, newcomers, approval }) {
  const options = [...roles, ["remove", t("members.remove")]];
  const member = ({ id, name, role, operator }) =>
    row(name, id === state.me.id && t("members.you"), choosing(`role:${id}`, name, options, role, (to) => `/role U${id} ${to}`, operator));
  const joining = choosing("newcomers", t("members.newcomers"), roles.slice(1), newcomers, (to) => `/role newcomers ${to}`);
  const approving = isAtLeast("owner") && command(t(approval ? "members.approval_stop" : "members.approval_start"), `/approval ${approval ? "off" : "on"}`);
  return [
    note(t("members.about")),
    element("ol.rows", {}, people.map(member)),
    element("ol.rows", {}, row(t("members.newcomers"), t("members.newcomers_about"), joining), row(t("members.approval"), t(approval ? "members.approval_on" : "members.approval_off"), approving)),
    buttons(button(t("members.proposals"), () => runInChat("/proposals")), isAtLeast("owner") && button(t("members.invite"), () => runInChat("/link book"))),
  ];
}
