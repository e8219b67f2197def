// The header's buttons, the menu and the rules.

import { page } from "./api.js";
import { openCare } from "./care.js";
import { openCorrections } from "./correct.js";
import { button, byId, el, iconButton, render } from "./dom.js";
import { openGames } from "./games.js";
import { foodChain } from "./pieces.js";
import { languageChoice, openSettings } from "./settings.js";
import { learnButton, openSetup } from "./setup.js";
import { openSheet } from "./sheet.js";
import { sound } from "./sound.js";
import { t } from "./words.js";

export function drawTools(openDrawer) {
  const toggle = () => {
    sound.mute(!sound.isMuted);
    page.redraw();
  };
  render(byId("tools"), sound.isMuted, () => {
    const mute = iconButton(sound.isMuted ? "mute" : "loud", t("ui.mute"), toggle);
    mute.setAttribute("aria-pressed", sound.isMuted);
    mute.dataset.key = "mute";
    return [mute, iconButton("menu", t("ui.menu"), () => openMenu(openDrawer))];
  });
}

function openMenu(openDrawer) {
  const mayAct = page.me.may_act && page.state.phase !== "off";
  openSheet(
    t("ui.menu"),
    mayAct && button(t("ui.new-game"), () => openSetup(), "main"),
    button(t("ui.rules"), openRules),
    mayAct && [
      page.state.game?.over === false && button(t("ui.correct"), openCorrections),
      button(t("ui.games"), () => openGames()),
      button(t("ui.settings"), openSettings),
      button(t("ui.care"), openCare),
    ],
    openDrawer && button(t("ui.bench"), openDrawer),
    languageChoice(() => openMenu(openDrawer)),
  );
}

function openRules() {
  const rulesOf = (game) => [
    el("h3", {}, t(`game.${game}`)),
    game === "fever" && [foodChain(t("ui.food-chain")), el("p", {}, t("ui.food-chain"))],
    [1, 2, 3, 4, 5].map((part) => el("p", {}, t(`rules.${game}-${part}`))),
    page.me.may_act && learnButton(game),
  ];
  openSheet(t("ui.rules"), (page.state.game?.kind === "race" ? ["race", "fever"] : ["fever", "race"]).map(rulesOf).flat());
}
