import { contents } from "./contents.js";
import { editor } from "./editor.js";
import { places } from "./places.js";
import { reader } from "./reader.js";
import { versions } from "./versions.js";

export function manuscript({ path: [, id, page], query }) {
  if (id === "new") return editor({ loose: query.draft ?? "new" });
  if (id === "find") return places(query);
  if (!Number(id)) return contents();
  return page === "edit" ? editor({ id, paragraph: query.paragraph }) : page === "versions" ? versions(id, query) : reader(id, query);
}
