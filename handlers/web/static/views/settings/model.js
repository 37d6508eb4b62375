// The operator connects a model. The key goes to the server, and is never kept here or sent back.

import { element } from "../../elements.js";
import { keep } from "../../input.js";
import { button, choice, form, labelled, live, note, together } from "../../parts.js";
import { postJson, request } from "../../server.js";
import { announce } from "../../state.js";
import { failureInWords, t } from "../../words.js";

const TEST_TIMEOUT_MS = 180000;

export function model() {
  const verdict = element("p.verdict", { role: "status" });
  const shown = live(() => request("api/model"), (data) => draw(data, verdict, () => shown.refresh()));
  return together("div.stack", shown, verdict);
}

function draw({ providers, connected, fixed, other_workers: otherWorkers }, verdict, saved) {
  const standing = note(connected ? t("model.connected", connected) : t("rehearsal.about"));
  if (fixed) return [standing, element("div.banner", {}, element("p", {}, fixed))];
  const fields = {
    provider: choice(providers.map(({ id, label }) => [id, label]), connected.provider ?? providers[0].id, { onchange: () => offerUsual((field, value) => field.set(value)) }),
    base_url: element("input", { required: true, inputMode: "url", placeholder: "https://…/v1", autocapitalize: "off" }),
    api_key: element("input", { type: "password", autocomplete: "new-password" }),
    name: element("input", { required: true, autocapitalize: "off", spellcheck: false }),
    window: element("input", { type: "number", min: 2048 }),
  };

  const tell = (outcome, message) => Object.assign(verdict, { className: `verdict ${outcome}`, textContent: message }).scrollIntoView({ block: "nearest" });
  const ask = (path, body) => postJson(path, body, TEST_TIMEOUT_MS).catch((failure) => ({ outcome: "failed", message: failureInWords(failure) }));

  const chosen = () => (connected.provider === fields.provider.value ? connected : providers.find(({ id }) => id === fields.provider.value));
  const hintAtKey = () => (fields.api_key.placeholder = chosen().has_key ? t("model.key_kept") : "");

  function offerUsual(put) {
    for (const name of ["base_url", "name", "window", "api_key"]) put(fields[name], String(chosen()[name] ?? ""));
    hintAtKey();
  }

  async function disconnect() {
    if (!confirm(t("model.disconnect_sure"))) return;
    const answer = await ask("api/model/disconnect", {});
    tell(answer.outcome, answer.message);
    announce("liven");
    saved();
  }

  async function connect() {
    const typed = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.value]));
    tell("", t("model.testing"));
    const answer = await ask("api/model", typed);
    const mended = Object.entries(answer.better ?? {}).map(([name, value]) => fields[name].set(value)).length;
    if (answer.outcome === "failed") return tell("failed", `${answer.message}\n${t(mended ? "model.mended" : "model.not_saved")}`);
    tell(answer.outcome, `${answer.message}\n${t("model.saved")}`);
    for (const [name, sent] of Object.entries(typed)) fields[name].forget(sent);
    announce("liven");
    saved();
  }

  offerUsual((field, value) => (field.value = value));
  // An address may hold a password too.
  for (const [name, field] of Object.entries(fields)) keep(`model:${name}`, field, { secret: true, edits: name !== "api_key" });
  hintAtKey();
  const hints = { api_key: t("model.key_hint"), window: t("model.window_hint") };
  const rows = Object.entries(fields).map(([name, field]) => labelled(t(`model.field.${name}`), field, hints[name]));
  const made = form(t("model.connect"), connect, rows);
  if (connected) made.lastChild.append(button(t("model.disconnect"), disconnect, "danger"));
  return [standing, element("section.panel", {}, made), otherWorkers && note(t("model.other_workers"))];
}
