// A card for each player, with that seat's own lights.

import { art, byId, el, render } from "./dom.js";
import { lamp } from "./lights.js";
import { face, monkey } from "./pieces.js";
import { faceInWords, nameOf, t } from "./words.js";

const WINNING_GROUP = 7;

export function drawPlayers(game, isLive) {
  const [players, mover] = [game?.players ?? [], game?.waits_for ?? game?.to_move];
  byId("players").setAttribute("aria-label", t("ui.players"));
  byId("players").dataset.count = players.length;
  render(byId("players"), [players, mover, game?.winners, game?.goal, isLive], () =>
    players.map((player, index) =>
      el(
        `li.player${game.winners.includes(index + 1) ? ".winner" : ""}`,
        { "aria-current": index + 1 === mover ? "true" : null },
        player.marker ? labelled(faceInWords(player.marker), face(player.marker)) : monkey(player.seat),
        el("div", {}, el("b", {}, player.bot && labelled(t(`level.${player.bot}`), art("robot")), el("bdi", {}, nameOf(player))), score(player, game)),
        isLive && el("span.lamps", {}, lamp(`seat-${player.seat}`), [1, 2, 3].map((slot) => lamp(`rack-${player.seat}-${slot}`))),
      ),
    ),
  );
}

const labelled = (label, ...pictures) => el("span.labelled", { role: "img", "aria-label": label, title: label }, pictures);

function score(player, { goal }) {
  if (player.group) {
    const dots = Array.from({ length: WINNING_GROUP }, (_, dot) => el(dot < player.group.length ? "i.dot.full" : "i.dot"));
    return el("span.score", {}, labelled(t("ui.group", { count: player.group.length }), dots));
  }
  return el(
    "span.score",
    {},
    labelled(t("ui.coconuts", { count: player.coconuts, goal }), art("coconut"), `${player.coconuts}/${goal}`),
    labelled(t("ui.crocodiles", { count: player.crocodiles }), art("crocodile"), player.crocodiles),
  );
}
