// The board's settings, and the players' names.

import { call, order, page } from "./api.js";
import { el, field, remembered, select } from "./dom.js";
import { openSheet } from "./sheet.js";
import { COLOURS, speak, t } from "./words.js";

export const MAX_NAME = 40;
export const HOUSE_RULES = {
  fever: ["table", "own-turn-win", "max-slides", "stalemate"],
  race: ["coconuts", "all-dice", "touch-move"],
};
const ON_OFF = ["on", "off"];
const CHOICES = {
  palette: ["usual", "colour-blind"],
  table: ["endless", "9", "7", "5"],
  "max-slides": ["10", "20", "40", "100"],
  stalemate: ["draw", "largest-group"],
  coconuts: ["1", "2", "3", "4", "5"],
};

const options = (values) => [...new Set(values)].map((value) => [value, /^\d/.test(value) ? value : t(`value.${value}`)]);
const change = (name, value) => call("PATCH", "/settings", { [name]: value });

export const choice = (name, value, onchange) =>
  field(t(`setting.${name}`), select(options([...(CHOICES[name] ?? ON_OFF), value]), value, onchange));

export function languageChoice(then) {
  const chosen = async (language) => {
    await speak(remembered("language", language));
    if (page.me.may_act) await change("language", language);
    page.redraw();
    then();
  };
  return field(t("setting.language"), select(options(["en", "da"]), document.documentElement.lang, chosen));
}

export function openSettings() {
  const { settings, game } = page.state;
  const setting = (name) => choice(name, settings[name], (value) => change(name, value));
  const slider = (name) =>
    field(t(`setting.${name}`), el("input", { type: "range", min: 10, max: 100, value: settings[name], onchange: (event) => change(name, event.target.value) }));
  const help = (seat) =>
    field(t("setting.help", { player: t(`seat.${seat}`) }), select(options(["on", "on-help", "off"]), settings[`help-${seat}`], (value) => change(`help-${seat}`, value)));
  const name = (player, index) =>
    field(
      t("ui.name-of", { player: t(`seat.${player.seat}`) }),
      el("input", { value: player.name, maxLength: MAX_NAME, onchange: (event) => order(`name ${index + 1} ${JSON.stringify(event.target.value.trim())}`) }),
    );
  openSheet(
    t("ui.settings"),
    languageChoice(openSettings),
    [setting("palette"), slider("brightness"), setting("sound"), slider("volume"), setting("speech")],
    game && !game.over && [el("h3", {}, t("ui.names")), game.players.map(name)],
    Object.entries(HOUSE_RULES).map(([kind, rules]) => [el("h3", {}, t(`game.${kind}`)), rules.map(setting), kind === "fever" && COLOURS.map(help)]),
  );
}
