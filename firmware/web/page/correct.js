// Telling the board what its sensors cannot.

import { call, complain, order, page } from "./api.js";
import { board } from "./board.js";
import { button, el, field, select } from "./dom.js";
import { face, turned } from "./pieces.js";
import { closeSheet, openSheet } from "./sheet.js";
import { faceInWords, nameOf, t } from "./words.js";

export async function chooseTile(use) {
  const tiles = (await call("GET", "/health"))?.tiles.flatMap((tile) => [tile, turned(tile)].map((each) => each.split("/")));
  const ask = (title, faces, chosen) =>
    openSheet(
      title,
      el("div.faces", {}, [...new Set(faces)].sort().map((name) => el("button.bare", { "aria-label": faceInWords(name), onclick: () => chosen(name) }, face(name)))),
    );
  if (!tiles) return;
  ask(t("ui.upper-face"), tiles.map(([upper]) => upper), (upper) =>
    ask(t("ui.lower-face"), tiles.filter((tile) => tile[0] === upper).map(([, lower]) => lower), async (lower) => (await use(`${upper}/${lower}`)) && closeSheet()),
  );
}

function correctTile() {
  const usual = board.onSite;
  closeSheet();
  complain(t("ui.which-cell"));
  board.onSite = (site) => {
    board.onSite = usual;
    if (page.state.pieces[site]?.includes("/")) chooseTile((tile) => order(`correct ${site} ${tile}`));
  };
}

export function openCorrections() {
  const { game } = page.state;
  const asks = (label, words) => button(label, async () => (await order(words)) && closeSheet());
  const press = (name, player) => asks(t("ui.press-for", { button: t(`button.${name}`), player: nameOf(player) }), `${name} ${player.seat}`);
  const coconuts = (player, index) => {
    const counts = Array.from({ length: game.goal }, (_, count) => [count, count]);
    return field(t("ui.coconuts-of", { player: nameOf(player) }), select(counts, player.coconuts, (count) => order(`coconuts ${index + 1} ${count}`)));
  };
  const byName = (label, word) => button(label, () => chooseTile((tile) => order(`${word} ${tile}`)));
  openSheet(
    t("ui.correct"),
    asks(t("ui.as-shown"), "as-shown"),
    game.kind === "fever"
      ? [byName(t("ui.name-tile"), "tile"), byName(t("ui.swap-tile"), "swap"), button(t("ui.correct-tile"), correctTile)]
      : [game.players.map(coconuts), game.may_snap.map((seat) => press("snap", game.players[seat - 1]))],
    game.to_move && press("go", game.players[(game.may_roll ?? game.to_move) - 1]),
    asks(t("ui.put-away"), "put-away"),
  );
}
