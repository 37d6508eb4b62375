// The operator connects a chat platform by scanning a code. The credentials never come to the page.

import { element } from "../../elements.js";
import { button, buttons, live, note } from "../../parts.js";
import { postJson, request } from "../../server.js";
import { t } from "../../words.js";

const POLL_MS = 1500;
const BEGIN_TIMEOUT_MS = 45000;

export function platforms() {
  const shown = live(() => request("api/platforms"), draw);
  const timer = setInterval(() => (shown.node.isConnected ? shown.refresh() : clearInterval(timer)), POLL_MS);

  async function begin(platform) {
    await postJson("api/platforms/scan", { platform }, BEGIN_TIMEOUT_MS);
    await shown.refresh();
  }

  function offer({ id, connected }) {
    return connected ? note(t(`platforms.connected.${id}`)) : buttons(button(t(`platforms.scan.${id}`), () => begin(id)));
  }

  function draw({ platforms: all, scan }) {
    return element(
      "div.stack",
      {},
      note(t("platforms.about")),
      all.map(offer),
      scan.message && element(`p.verdict.${scan.outcome}`, { role: "status" }, scan.message),
      scan.image && element("p", {}, element("img.qr", { src: scan.image, alt: t("platforms.code"), onload: ({ target }) => target.scrollIntoView({ block: "nearest" }) })),
      scan.link && note(element("a", { href: scan.link, target: "_blank", rel: "noreferrer" }, t("platforms.link"))),
    );
  }

  return shown;
}
