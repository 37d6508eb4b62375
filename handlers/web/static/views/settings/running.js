// The budget and the schedules.

import { drawCard, run } from "../../commands.js";
import { element } from "../../elements.js";
import { keptBox } from "../../input.js";
import { adding, form, labelled, live, together } from "../../parts.js";
import { read } from "../../server.js";
import { t } from "../../words.js";

export const budget = () =>
  live(() => read("budget"), ({ cards, caps, currency }) => {
    function cap(scope) {
      const { money, tokens } = caps[scope] ?? {};
      const box = keptBox(`budget:${scope}`, "input", { type: "number", min: 0, step: "any", inputMode: "decimal", value: money ?? "", placeholder: t("budget.no_cap") });
      const save = async () => {
        const sent = box.value;
        const amounts = [sent, typeof tokens === "number" && `${tokens} tokens`].filter(Boolean).join(", ") || "off";
        if (await run(`/budget ${scope} ${amounts}`)) box.forget(sent);
      };
      const made = form(t("save"), save, labelled(t(`budget.${scope}`, { currency }), box));
      made.classList.add("inline");
      return made;
    }
    return [element("section.panel.pair", {}, cap("day"), cap("book")), ...cards.map(drawCard)];
  });

export const schedules = () =>
  together("div.stack", adding("schedule", (text) => `/schedule ${text}`), live(() => read("schedules"), ({ card }) => drawCard(card)));
