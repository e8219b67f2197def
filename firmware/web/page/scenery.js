// What is printed on the board, and the race's dice and prizes.

import { page } from "./api.js";
import { art, el } from "./dom.js";
import { pips } from "./pieces.js";
import { COLOURS, t } from "./words.js";

// The board spans twice this many grid steps.
export const reach = () => Math.max(...Object.values(page.board.sites).flat().map(Math.abs)) + 0.95;

export function place(element, [x, y], size = 1) {
  const percent = (steps) => `${(50 * steps) / reach()}%`;
  Object.assign(element.style, { left: percent(x + reach() - size / 2), top: percent(y + reach() - size / 2) });
  element.style.width = element.style.height = percent(size);
  return element;
}

const at = (name) => page.board.sites[page.board.race[name] ?? name];
const middle = (places) => [0, 1].map((axis) => places.reduce((sum, each) => sum + each[axis], 0) / places.length);

export function ground(kind) {
  const cells = Object.keys(page.board.sites).filter((site) => site.includes(","));
  if (kind === "fever") return cells.map((site) => place(el("i.cell"), at(site), 0.94));
  const ring = Math.abs(at("track-0")[0]);
  const spaces = Array.from({ length: 20 }, (_, space) => {
    const hut = space % 5 === 0 && COLOURS[space / 5];
    return place(hut ? el(`i.hut.${hut}`, {}, art("hut")) : el("i.space"), at(`track-${space}`), hut ? 1.75 : 1.35);
  });
  const nests = COLOURS.flatMap((colour) => [1, 2, 3].map((nest) => place(el(`i.nest.${colour}`), at(`nest-${colour}-${nest}`), 0.98)));
  const arrows = [0, 1, 2, 3].map((side) => {
    const arrow = place(el("i.way", {}, art("forward")), middle([2, 3].map((space) => at(`track-${5 * side + space}`))), 0.45);
    arrow.style.rotate = `${90 * side}deg`;
    return arrow;
  });
  return [
    place(el("i.path"), [0, 0], 2 * ring + 0.7),
    place(el("i.pond"), middle(page.board.pond.map(at)), 3.4),
    place(el("i", {}, art("den")), at("den"), 1.45),
    spaces,
    arrows,
    nests,
  ];
}

export function prizes(game) {
  const { coconuts, crocodiles, pond, dice } = page.board;
  const row = (sites, count, name, empty = 0) =>
    sites.slice(0, Math.max(count, empty)).map((site, each) => place(el(each < count ? "i" : "i.missing", {}, art(name)), at(site), 0.85));
  if (game?.kind !== "race") return dice.map((site) => place(el("i", {}, art("palm")), at(site), 2.4));
  const unused = [...game.unused];
  const die = (site, which) => {
    const count = game.roll?.[which];
    const isLeft = which ? unused.includes(count) && unused.splice(unused.indexOf(count), 1) : game.moves_left;
    const look = `i.die${which ? "" : ".count"}${game.tumbling ? ".tumbling" : isLeft ? "" : ".used"}`;
    // The red die loses a pip for each move, and what tumbles says nothing of the result.
    const shown = game.tumbling ? [2, 5, 3, 6][which] : which ? count : game.moves_left || count;
    return place(count ? el(look, {}, pips(shown)) : el("i", {}, art("palm")), at(site), count ? 1.6 : 2.4);
  };
  return [
    dice.map(die),
    row(pond, game.pond, "crocodile"),
    game.players.map((each) => [
      row(coconuts[each.seat], each.coconuts, "coconut", game.goal),
      row(crocodiles[each.seat], each.crocodiles, "crocodile"),
    ]),
    game.roll && !game.tumbling && el("span.unseen", {}, t("ui.dice", { dice: game.unused.join(", "), count: game.moves_left })),
  ];
}
