// The task centre.

import { advised } from "../advice.js";
import { element } from "../elements.js";
import { address, buttons, command, dotted, empty, fold, heading, link, live, note, pager, together } from "../parts.js";
import { read } from "../server.js";
import { isAtLeast } from "../state.js";
import { t } from "../words.js";

export function tasks({ query }) {
  const offset = Number(query.offset) || 0;
  const draw = (data) =>
    data.total
      ? [element("div.stack", {}, data.tasks.map(task)), pager(data, offset, (to) => address("tasks", { offset: to }))]
      : empty("tasks", "tasks.none", link(t("section.manuscript"), address("manuscript")));
  return together("div.page", heading(t("section.tasks"), t("tasks.about")), live(() => read("tasks", { offset }), draw));
}

const mark = (status) => element(`span.state.${status}`, {}, element("span.mark", { role: "img", ariaLabel: t(`stage.${status}`) }));
const LIKE_A_STEP = { waiting: "pending", cancelled: "skipped", interrupted: "skipped" };

function task(one) {
  const summary = [
    mark(LIKE_A_STEP[one.status] ?? one.status),
    element("span.grow", {}, element("strong", {}, one.name), element("span.note", {}, dotted(`#${one.id}`, one.who, one.when, one.cost))),
    element(`span.tag.${one.status}`, {}, one.standing),
  ];
  const body = () => [
    one.problem && !one.steps.some(({ problem }) => problem === one.problem) && element("p.problem", {}, advised(one.problem)),
    element("ol.steps", {}, one.steps.map(step)),
    buttons(
      isAtLeast("writer") && one.can_retry && command(t(one.can_cancel ? "tasks.resume" : "tasks.retry"), `/retry ${one.id}`, "primary"),
      isAtLeast("writer") && one.can_cancel && command(t("tasks.cancel"), `/cancel ${one.id}`, "danger"),
      one.chapter && one.status === "completed" && link(t("tasks.read"), address(`manuscript/${one.chapter}`)),
    ),
  ];
  return fold(`task:${one.id}`, summary, body, { open: ["running", "waiting", "failed"].includes(one.status), look: "panel.task" });
}

function step(one) {
  const attempts = one.attempts > 1 && t("tasks.attempts", { count: one.attempts });
  const facts = dotted(one.seconds > 0 && t("tasks.seconds", { seconds: one.seconds }), attempts, one.cost);
  const line = [mark(one.status), element("span.grow", {}, one.name), element("span.note", {}, facts)];
  const opens = isAtLeast("writer") && one.attempts > 0;
  const shown = opens ? fold(`step:${one.id}`, line, () => live(() => read(`steps/${one.id}`), record)) : element("div.line", {}, line);
  return element("li", {}, shown, one.problem && element("p.problem", {}, advised(one.problem)));
}

const passage = (title, text) => [element("h3", {}, title), element("pre", { tabIndex: 0 }, text)];
const json = (value) => JSON.stringify(value, null, 2);

function record({ arguments: given, output, calls }) {
  const call = (one) => [
    note(t("tasks.call", { ...one, seconds: one.seconds.toFixed(1) })),
    ...passage(t("tasks.prompt"), one.prompt?.map(({ role, content }) => `[${role}]\n${content}`).join("\n\n") ?? t("tasks.pruned")),
    ...passage(t("tasks.answer"), one.answer || t("tasks.nothing")),
  ];
  const result = Object.keys(output).length ? json(output) : t("tasks.nothing");
  return [...(calls.length ? calls.flatMap(call) : passage(t("tasks.input"), json(given))), ...passage(t("tasks.output"), result)];
}
