// The first run, and the shelf.

import { chooseFiles } from "../chat/panel.js";
import { run } from "../commands.js";
import { element } from "../elements.js";
import { keep } from "../input.js";
import { address, button, buttons, command, dotted, form, labelled, link, live, note, refuse, together } from "../parts.js";
import { postJson, request } from "../server.js";
import { announce, state } from "../state.js";
import { bookTitle, t } from "../words.js";

export function home() {
  const intro = element("header.intro", {}, element("h1", {}, t("home.title")), element("p", {}, t("home.about")));
  const sample = way("sample", buttons(command(t("home.sample.open"), "/sample", "primary")));
  const own = way("import", buttons(button(t("home.import.choose"), chooseFiles)));
  const connect = state.me.operator && buttons(link(t("home.model.connect"), address("settings/model")));
  const model = state.rehearsal && way("model", connect || note(t("home.model.ask")));
  const ways = element("div.ways", {}, element("div.stack", {}, sample, own), newBook());
  const leave = buttons(button(t("home.sign_out"), signOut, "quiet"));
  return together("div.page.home", intro, live(() => request("api/books"), shelf), ways, model, leave);
}

const way = (name, ...children) =>
  element("section.panel", {}, element("h2", {}, t(`home.${name}.title`)), note(t(`home.${name}.text`)), ...children);

// A new book's title and idea belong to no book, and stay when another is opened.
const shelfBox = (name, tag, properties) => keep(name, element(tag, { autocomplete: "off", ...properties }), { edits: false, book: "shelf" });

function newBook() {
  const title = shelfBox("new-title", "input", { required: true, maxLength: 60 });
  const idea = shelfBox("new-idea", "textarea", { rows: 3, maxLength: 3000, placeholder: t("home.new.example") });
  const begin = async () => {
    const [named, told] = [title.value, idea.value];
    // The command puts its own marks round the title.
    const bare = named.trim().replace(/^[《“「"](.*)[》”」"]$/, "$1").trim();
    if (!bare || /[《》“”「」"]/.test(bare)) return refuse(title, t(bare ? "home.new.marks" : "only_spaces"));
    if (!(await run(`/new 《${bare}》 ${told}`))) return;
    title.forget(named);
    idea.forget(told);
    announce("chat");
  };
  const submit = t(state.rehearsal ? "home.new.rehearse" : "home.new.begin");
  return way("new", form(submit, begin, labelled(t("home.new.name"), title), labelled(t("home.new.idea"), idea)));
}

function shelf({ books }) {
  const spine = (book) => {
    const current = book.id === state.book?.id;
    const about = dotted(t("chapters", { count: book.chapters }), book.archived && t("archived"), current && t("home.current"));
    const label = [element("strong", {}, bookTitle(book)), element("span.note", {}, about)];
    return current ? link(label, address("manuscript"), "spine") : button(label, () => run(`/switch ${book.id}`), "spine");
  };
  return books.length && element("section.shelf", {}, element("h2", {}, t("home.shelf")), element("div", {}, books.map(spine)));
}

async function signOut() {
  await postJson("api/sign-out", {}).catch(() => null);
  location.replace(location.pathname);
}
