// The pieces that views are made of.

import { run } from "./commands.js";
import { element, fill, whileBusy } from "./elements.js";
import { icon } from "./icons.js";
import { inUse, keepingFocus, keptBox } from "./input.js";
import { Failure, queryOf } from "./server.js";
import { failureInWords, t } from "./words.js";

export { keptBox };

export const address = (path, query = {}) => `#/${path}?${queryOf(query)}`.replace(/\?$/, "");

export const link = (label, href, look = "") => element(`a.button.${look}`, { href }, label);

export function button(label, work, look = "") {
  const made = element(`button.${look}`, { type: "button" }, label);
  // The second half of a double click is no second wish.
  made.onclick = (event) => event.detail > 1 || whileBusy(made, work);
  return made;
}

export const command = (label, text, look) => button(label, () => run(text), look);

export const buttons = (...children) => element("div.buttons", {}, ...children);

export const note = (...children) => element("p.note", {}, ...children);

export const dotted = (...texts) => texts.flat().filter(Boolean).join(" · ");

export const heading = (title, about, ...actions) =>
  element("header.heading", {}, element("div", {}, element("h1", {}, title), about && note(about)), buttons(...actions));

export const empty = (glyph, key, ...actions) =>
  element("div.empty", {}, icon(glyph), element("h2", {}, t(`${key}.title`)), note(t(`${key}.text`)), buttons(...actions));

export const labelled = (label, control, hint) =>
  element("div.field", {}, element("label", {}, element("span", {}, label), control), element("span.unsaved", {}, t("unsaved")), hint && note(hint));

export function choice(options, value, properties = {}) {
  const made = element("select", properties, options.map(([id, label]) => element("option", { value: id }, label)));
  return Object.assign(made, { value });
}

// Says what is wrong with a control's value, as the browser says of an empty one.
export function refuse(control, why) {
  control.setCustomValidity(why);
  control.reportValidity();
  control.addEventListener("input", () => control.setCustomValidity(""), { once: true });
}

export function form(submit, work, ...children) {
  const send = element("button.primary", {}, submit);
  const made = element("form.form", {}, ...children, buttons(send));
  made.onsubmit = (event) => {
    event.preventDefault();
    const blank = [...made.elements].find((one) => one.required && !one.value.trim());
    if (blank) return refuse(blank, t("only_spaces"));
    whileBusy(send, work);
  };
  return made;
}

// One line of text that becomes a command.
export function adding(name, toCommand, key = name) {
  const box = keptBox(key, "input", { required: true, placeholder: t(`${name}.example`) });
  const add = async () => {
    const sent = box.value;
    if (await run(toCommand(sent.trim()))) box.forget(sent);
  };
  const made = form(t(`${name}.submit`), add, labelled(t(`${name}.label`), box));
  made.classList.add("inline");
  return made;
}

const unfolded = new Set();

// Its content is made when it opens, and it stays open through a redraw.
export function fold(key, summary, content, { open = false, look = "" } = {}) {
  const body = element("div.unfolded");
  const made = element(`details.${look}`, {}, element("summary", {}, summary), body);
  const show = () => {
    if (body.hasChildNodes()) return;
    const inside = content();
    fill(body, inside?.node ?? inside);
    inside?.refresh?.();
  };
  made.ontoggle = () => {
    unfolded[made.open ? "add" : "delete"](key);
    if (made.open) show();
  };
  made.open = open || unfolded.has(key);
  if (made.open) show();
  return made;
}

export function pager({ total, page }, offset, hrefAt) {
  if (total <= page) return null;
  const position = t("pages", { first: offset + 1, last: Math.min(total, offset + page), count: total });
  const back = offset > 0 && link(t("previous_page"), hrefAt(Math.max(0, offset - page)));
  const on = offset + page < total && link(t("next_page"), hrefAt(offset + page));
  return element("nav.pager", { ariaLabel: position }, back || element("span"), note(position), on || element("span"));
}

// A part of the page that follows the server. It is drawn again only if its data has changed, and not while a control in it is in use.
export function live(load, draw) {
  const node = element("div.live", { ariaBusy: "true" });
  let [shown, latest] = [null, 0];

  async function refresh() {
    const turn = ++latest;
    let data;
    try {
      data = await load();
    } catch (failure) {
      if (!(failure instanceof Failure)) throw failure;
      if (turn !== latest || (shown && !["not_there", "role"].includes(failure.message))) return;
      [shown, node.ariaBusy] = [null, null];
      return fill(node, element("div.empty", {}, note(failureInWords(failure)), buttons(button(t("again"), refresh))));
    }
    const source = JSON.stringify(data);
    if (turn !== latest || source === shown) return;
    const used = inUse(node);
    if (used) return used.addEventListener("blur", refreshSoon, { once: true });
    [shown, node.ariaBusy] = [source, null];
    keepingFocus(node, () => fill(node, draw(data)));
  }

  // The click that took the focus away must land first.
  const refreshSoon = () => setTimeout(refresh, 300);

  return { node, refresh };
}

// A view of several pieces, some of them live.
export const together = (tag, ...pieces) => ({
  node: element(tag, {}, pieces.map((piece) => piece?.node ?? piece)),
  refresh: () => Promise.all(pieces.map((piece) => piece?.refresh?.())),
});

// A section with a row of tabs, of which the address names one.
export function tabbed(section, views, route) {
  const current = Object.hasOwn(views, route.path[1]) ? route.path[1] : Object.keys(views)[0];
  const tab = (name) =>
    element("a", { href: address(`${section}/${name}`), ariaCurrent: name === current ? "page" : null }, t(`${section}.tab.${name}`));
  const tabs = element("nav.tabs", { ariaLabel: t(`section.${section}`) }, Object.keys(views).map(tab));
  return together("div.page", element("h1", {}, t(`section.${section}`)), tabs, views[current](route));
}
