// Looking after a board: its health, its tiles, and the phones that may act on it.

import { askWhoIAm, call, download, page } from "./api.js";
import { chooseTile } from "./correct.js";
import { button, el } from "./dom.js";
import { face, monkey } from "./pieces.js";
import { closeSheet, openSheet } from "./sheet.js";
import { dateInWords, pieceInWords, t } from "./words.js";

export async function openCare() {
  const health = await call("GET", "/health");
  const phones = health && !page.board.simulated && (await call("GET", "/phones"));
  if (!health) return;
  const yes = (is) => t(is ? "value.on" : "value.off");
  const facts = [
    [t("ui.version"), health.version],
    [t("ui.board-file"), health.board],
    [t("ui.up-minutes"), health.up_minutes],
    [t("ui.saving"), yes(health.saving)],
    [t("ui.free-mb"), health.free_mb],
    [t("ui.reader"), yes(health.reader)],
    [t("ui.enrolled"), `${health.enrolled}/${health.tiles.length}`],
    [t("ui.doubted"), health.doubted.join(" ") || t("ui.none")],
    [t("ui.self-test"), health.self_test.length ? el("span", { lang: "en" }, health.self_test.join("; ")) : t("ui.none")],
    [t("ui.leds"), health.leds],
    [t("ui.can-speak"), yes(health.speech)],
  ];
  const enrol = async (wish) => (await call("POST", "/enrolment", wish)) && !closeSheet();
  openSheet(
    t("ui.care"),
    el("dl", {}, facts.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)])),
    el("div.row", {}, button(t("ui.backup"), () => download("/backup")), button(t("ui.report"), () => download("/report"))),
    phones && [
      el(
        "div.row",
        {},
        health.enrolled < health.tiles.length && button(t("ui.enrol"), () => enrol({}), "main"),
        health.enrolled > 0 && [button(t("ui.enrol-one"), () => chooseTile((replace) => enrol({ replace }))), button(t("ui.enrol-again"), () => enrol({ again: true }))],
      ),
      el("h3", {}, t("ui.phones")),
      el("ul.list", {}, phones.map(listed)),
    ],
    el("details", {}, el("summary", {}, t("ui.log")), el("pre", { tabIndex: 0, lang: "en" }, health.log.join("\n"))),
  );
}

function listed({ number, paired }) {
  const isThisOne = number === page.me.phone;
  const unpair = async () => {
    await call("DELETE", `/phones/${number}`);
    await (isThisOne ? askWhoIAm().then(closeSheet) : openCare());
  };
  return el("li", {}, t(isThisOne ? "ui.this-phone" : "ui.phone", { number, date: dateInWords(paired) }), button(t("ui.unpair"), unpair));
}

export function enrolmentControls({ tile, ...count }) {
  return [
    el("p.note", {}, t("ui.enrolling", count)),
    el("div.wanted", { role: "img", "aria-label": pieceInWords(tile) }, tile.split("/").map(face)),
    button(t("ui.stop"), () => call("DELETE", "/enrolment")),
  ];
}

export function pairingControls({ press_help_at: seats }) {
  if (!seats) return [el("p.note", {}, t("ui.watching")), button(t("ui.pair"), pair, "main")];
  return [el("p.note", {}, t("ui.press-help")), el("ol.code", {}, seats.map((seat) => el("li", { "data-seat": seat }, monkey(seat), t(`seat.${seat}`))))];
}

async function pair() {
  await call("POST", "/pairing", {});
  await waitForPairing();
}

export async function waitForPairing() {
  await askWhoIAm();
  if (page.me.press_help_at) setTimeout(waitForPairing, 700);
}
