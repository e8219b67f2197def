// A new game: which one, who sits where, and its house rules.

import { act, complain, page } from "./api.js";
import { art, button, el, remembered, select } from "./dom.js";
import { beginLessons } from "./lessons.js";
import { face, monkey } from "./pieces.js";
import { HOUSE_RULES, MAX_NAME, choice } from "./settings.js";
import { closeSheet, openSheet } from "./sheet.js";
import { COLOURS, t } from "./words.js";

const GAMES = Object.keys(HOUSE_RULES);
const SITTERS = ["person", "easy", "medium", "hard", "nobody"];
const ALONE = { red: { who: "person" }, blue: { who: "nobody" }, yellow: { who: "easy" }, white: { who: "nobody" } };

// On a screen, choosing a figure is how one sees its moves.
const onScreen = (game) => (page.board.simulated && game === "race" ? { "touch-move": "off" } : {});
const emblem = (game) => el("span.emblem", {}, game === "fever" ? [face("red-lion"), face("blue-bird")] : [monkey("red"), art("tiger")]);

async function start(game, seats, rules, isGuided = false) {
  const players = COLOURS.filter((seat) => seats[seat].who !== "nobody").map((seat) => {
    const { who, name = "" } = seats[seat];
    return { seat, name: name.trim(), bot: who === "person" ? null : who };
  });
  if (players.length < 2) return complain(t("ui.too-few"));
  if (!(await act("/games", { game, players, rules }))) return;
  beginLessons(isGuided);
  closeSheet();
}

const learn = (game) => start(game, ALONE, { ...onScreen(game), ...(game === "race" && { coconuts: "1" }) }, true);

export const learnButton = (game) => button(t("ui.learn"), () => learn(game));

export const gameCards = () =>
  GAMES.map((game) =>
    el(
      "section.card",
      { "aria-label": t(`game.${game}`) },
      emblem(game),
      el("div", {}, el("h2", {}, t(`game.${game}`)), el("p", {}, t(`about.${game}`))),
      el("div.row", {}, learnButton(game), button(t("ui.play"), () => openSetup(game), "main")),
    ),
  );

export function openSetup(first = page.state.game?.kind ?? GAMES[0]) {
  const seats = { ...structuredClone(ALONE), ...remembered("seats") };
  const houseRules = el("div");
  let game, rules;
  const choose = (chosen) => {
    [game, rules] = [chosen, onScreen(chosen)];
    const rule = (name) => choice(name, rules[name] ?? page.state.settings[name], (value) => (rules[name] = value));
    houseRules.replaceChildren(...HOUSE_RULES[game].map(rule));
  };
  const gameChoice = (each) =>
    el("label.pick", {}, el("input", { type: "radio", name: "game", checked: each === first, onchange: () => choose(each) }), emblem(each), t(`game.${each}`));
  const seatRow = (seat) => {
    const who = select(SITTERS.map((each) => [each, t(`level.${each}`)]), seats[seat].who, (value) => (seats[seat].who = value));
    who.setAttribute("aria-label", t("ui.who-sits", { colour: t(`word.${seat}`) }));
    const name = el("input", {
      value: seats[seat].name ?? "",
      maxLength: MAX_NAME,
      placeholder: t(`seat.${seat}`),
      "aria-label": t("ui.name-of", { player: t(`seat.${seat}`) }),
      oninput: (event) => (seats[seat].name = event.target.value),
    });
    return el("div.seat", {}, monkey(seat), who, name);
  };
  choose(first);
  openSheet(
    t("ui.new-game"),
    el("div.row", { role: "radiogroup", "aria-label": t("ui.game") }, GAMES.map(gameChoice)),
    COLOURS.map(seatRow),
    el("details", {}, el("summary", {}, t("ui.house-rules")), houseRules),
    button(t("ui.start"), () => start(game, remembered("seats", seats), rules), "main"),
  );
}
