// The bot advises as it would in any chat, by naming settings. Whoever can use the page's model form is sent there.

import { element } from "./elements.js";
import { state } from "./state.js";
import { say } from "./words.js";

const SETTING = "INKROOM_MODEL__(?:PROVIDER|BASE_URL|API_KEY|NAME|WINDOW)\\b";

export function advised(text, language = state.language) {
  if (!state.me?.model_form) return text;
  const words = (key) => say(language, key);
  const label = (found) => {
    const field = found.split("__")[1]?.toLowerCase();
    if (field) return words("advice.field").replace("{field}", words(`model.named.${field}`));
    return /^[A-Z]/.test(found) ? words("advice.open").replace(/^./, (first) => first.toUpperCase()) : words("advice.open");
  };
  const pieces = text.split(new RegExp(`(${words("advice.setup")}|${SETTING})`));
  return pieces.map((piece, at) => (at % 2 ? element("a", { href: "#/settings/model" }, label(piece)) : piece));
}
