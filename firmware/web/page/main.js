// Starts the page, and draws it whenever the board has news.

import { call, follow, order, page } from "./api.js";
import { drawBoard } from "./board.js";
import { enrolmentControls, pairingControls, waitForPairing } from "./care.js";
import { openCorrections } from "./correct.js";
import { button, byId, el, remembered, render } from "./dom.js";
import { replayControls } from "./games.js";
import { drawLesson } from "./lessons.js";
import { showLights } from "./lights.js";
import { drawTools } from "./menu.js";
import { foodChain } from "./pieces.js";
import { drawPlayers } from "./players.js";
import { gameCards, openSetup } from "./setup.js";
import { sound } from "./sound.js";
import { adviceInWords, speak, t } from "./words.js";

[page.board, page.state] = await Promise.all([call("GET", "/board"), call("GET", "/state")]);
const prefersDanish = page.state.settings?.language === "da" || navigator.language.startsWith("da");
await Promise.all([speak(remembered("language") ?? (prefersDanish ? "da" : "en")), waitForPairing()]);
// Only a simulated board has pieces that the page can move.
const table = page.board.simulated ? await import("/sim/table.js") : null;

function advice({ state, replay, online }) {
  if (replay) return t("ui.step", { ...replay, number: replay.game.number });
  return online ? adviceInWords(table?.explained(state) ?? state.advice, state.game, state.bench?.chores) : t("say.offline");
}

function drawControls({ state, replay, me }) {
  const show = (shows, build) => render(byId("controls"), shows, build);
  const { phase, game } = state;
  if (replay) show(replay, () => replayControls(replay));
  else if (!me.may_act) show(me, () => pairingControls(me));
  else if (phase === "enrolling") show(state.enrolling, () => enrolmentControls(state.enrolling));
  else if (phase === "lobby") show(phase, gameCards);
  else if (phase === "over") show(phase, () => button(t("ui.again"), () => openSetup(), "main.big"));
  else if (table) table.drawControls(state, show);
  else show([phase, game?.kind, game?.turns], () => game?.kind === "fever" && !game.turns && el("p.note", {}, t("ui.markers")));
}

function actions({ phase, game, saving }, mayAct) {
  const isOn = game && !game.over && phase !== "enrolling";
  return [
    saving === false && el("p.trouble", {}, t("ui.not-saving")),
    mayAct &&
      game &&
      el(
        "div.row.small",
        {},
        button(t("ui.undo"), () => order("undo"), "", "undo"),
        isOn && [
          button(t("ui.hint"), table?.hint ?? (() => order("hint")), "", "hint"),
          phase === "paused" ? button(t("ui.resume"), () => order("resume"), "main", "resume") : button(t("ui.pause"), table?.pause ?? (() => order("pause")), "", "pause"),
          !table && button(t("ui.correct"), openCorrections, "", "correct"),
        ],
      ),
    game?.kind === "fever" && el("div.aid", {}, foodChain(t("ui.food-chain")), el("span", {}, t("ui.stock", { count: game.stock }))),
  ];
}

page.redraw = () => {
  const { state, replay, me } = page;
  const shown = replay ?? state;
  const words = advice(page);
  if (byId("advice").textContent !== words) byId("advice").textContent = words;
  document.body.dataset.palette = state.settings?.palette;
  document.body.dataset.phase = replay ? "replay" : state.phase;
  document.body.dataset.advice = state.advice.key;
  drawTools(table?.openDrawer);
  drawBoard(shown, !replay);
  drawPlayers(shown.game, !replay);
  drawControls(page);
  drawLesson(replay ? null : state);
  const { phase, saving, game } = state;
  const shows = [!replay, me.may_act, phase, saving, game?.kind, game?.over, game?.stock];
  render(byId("actions"), shows, () => !replay && actions(state, me.may_act));
  table?.drawDrawer(state);
  sound.follow(state);
};
page.redraw();
follow(showLights);
