// Past games: the list, export and import, and a replay on the board.

import { act, call, complain, download, page } from "./api.js";
import { button, el, iconButton } from "./dom.js";
import { closeSheet, openSheet } from "./sheet.js";
import { dateInWords, nameOf, t } from "./words.js";

const LISTED = 10; // games that the board gives at a time

export async function openGames(before) {
  const games = await call("GET", before ? `/games?before=${before}` : "/games");
  if (!games) return;
  const file = el("input", { type: "file", hidden: true, onchange: () => takeIn(file) });
  openSheet(
    t("ui.games"),
    games.length ? el("ul.list", {}, games.map(listed)) : el("p", {}, t("ui.no-games")),
    el("div.row", {}, games.length === LISTED && button(t("ui.older"), () => openGames(games.at(-1).number)), button(t("ui.import"), () => file.click()), file),
  );
}

async function takeIn(input) {
  const answer = await call("POST", "/imports", input.files[0]);
  input.value = "";
  if (!answer) return;
  await openGames();
  complain(t("ui.imported", answer));
}

function outcome({ over, winners, players }) {
  if (winners.length === 1) return t("say.won", { player: nameOf(players[winners[0] - 1]) });
  return t(winners.length ? "say.shared-win" : over ? "say.drawn" : "ui.unfinished");
}

function listed(game) {
  const path = `/games/${game.number}`;
  const canGoOn = !game.over && game.number !== page.state.game?.number;
  return el(
    "li",
    {},
    el("b", {}, `${game.number}. ${t(`game.${game.kind}`)}: `, game.players.map(nameOf).join(", ")),
    el("span", {}, `${dateInWords(game.started)} · ${outcome(game)}`),
    el(
      "div.row",
      {},
      button(t("ui.replay"), () => showStep(game.number, 0).then(closeSheet)),
      button(t("ui.export"), () => download(path)),
      canGoOn && button(t("ui.resume"), async () => (await act(`${path}/continue`)) && closeSheet()),
    ),
  );
}

async function showStep(number, step) {
  const view = await call("GET", `/games/${number}/steps/${step}`);
  if (view) page.replay = { ...view, step };
  page.redraw();
}

export function replayControls({ game, step, steps }) {
  const go = (icon, to) => iconButton(icon, t(`ui.${icon}`), () => showStep(game.number, Math.max(0, Math.min(to, steps))));
  const leave = () => {
    page.replay = null;
    page.redraw();
  };
  return [el("div.row", {}, go("first", 0), go("back", step - 1), go("forward", step + 1), go("last", steps)), button(t("ui.leave-replay"), leave, "main")];
}
