// The one dialog.

import { byId, el, iconButton } from "./dom.js";
import { t } from "./words.js";

export const closeSheet = () => byId("sheet").close();

byId("sheet").addEventListener("click", (event) => event.target === byId("sheet") && closeSheet());

export function openSheet(title, ...content) {
  const sheet = byId("sheet");
  const heading = el("h2", { id: "sheet-title", tabIndex: -1 }, title);
  sheet.replaceChildren(
    el("div.top", {}, heading, iconButton("close", t("ui.close"), closeSheet)),
    el("p.trouble", { role: "alert" }),
    el("div.content", {}, content),
  );
  if (!sheet.open) sheet.showModal();
  heading.focus();
}
