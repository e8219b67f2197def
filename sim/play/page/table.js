// Playing on the simulated table: a hand of tiles, the seats' buttons, and what a click on a site means.

import { act, order, page } from "/api.js";
import { board, siteButton } from "/board.js";
import { button, byId, el } from "/dom.js";
import { face, pieceElement } from "/pieces.js";
import { nameOf, pieceInWords, t } from "/words.js";
import { draggable } from "./drag.js";

export { drawDrawer, openDrawer } from "./drawer.js";

let hand = null; // the tiles that this screen may show, and whose they are
let askedFor;
let uncovered; // the turn in which the player at a shared screen has asked to see them
let usesKeys = false;
let focusedFor;

const wish = (what, details) => act("/sim/acts", { do: what, ...details });
const press = (player, name) => wish("press", { button: `${player.seat}-${name}` });
const moverOf = (game) => game.players[game.to_move - 1];

addEventListener("keydown", (event) => {
  usesKeys = true;
  if (event.key === "Escape" && page.state.held?.from && !byId("sheet").open) wish("drop");
});
addEventListener("pointerdown", () => (usesKeys = false));

function mayHandle() {
  const { game, bench, phase } = page.state;
  return !page.replay && (!bench.chores || (phase === "playing" && game.to_move && !moverOf(game).bot));
}

board.onSite = (site) => {
  const { held, pieces, prompts, lifted, bench, game } = page.state;
  if (!mayHandle()) return;
  const isTaken = site in pieces && !lifted.includes(site);
  const isALanding = ["legal", "to"].includes(prompts[site]) || (pieces[site] === "tiger" && /^track/.test(raceName(site)) && !Object.values(prompts).includes("from") && isHeadedHome());
  if (held && (!isTaken || (isALanding && game?.kind === "race"))) wish("put", { site });
  else if (isTaken && (!held || held.from || !bench.chores || !game.stock)) wish("lift", { site });
};

const raceName = (site) => Object.keys(page.board.race).find((name) => page.board.race[name] === site);
const isHeadedHome = () => Object.keys(page.state.prompts).some((site) => /^nest/.test(raceName(site)));

draggable(
  (target) => {
    const { site, piece, tile, face: number } = target.closest("[data-site], [data-face]:enabled")?.dataset ?? {};
    if (!mayHandle() || !(piece || tile)) return null;
    const pickUp = () => (tile ? wish("pick", { face: Number(number) }) : page.state.held?.from === site || wish("lift", { site }));
    return { pickUp, picture: (tile ?? piece).includes("/") ? face((tile ?? piece).split("/")[0]) : pieceElement(piece) };
  },
  (target) => {
    const site = target?.closest("[data-site]")?.dataset.site;
    if (site) wish("put", { site });
    else if (page.state.held?.from) wish("drop"); // a tile from the hand stays chosen
  },
);

export async function hint() {
  const { game, held } = page.state;
  const holdsOneThatFits = hand?.faces[hand.held]?.fits;
  uncovered = [game.number, game.turns].join();
  if (game.kind === "fever" && !holdsOneThatFits && mayHandle()) await wish("pick-well");
  else if (held?.from && mayHandle()) await wish("drop");
  await order("hint");
}

// A piece that goes back during a pause would end it.
export async function pause() {
  if (page.state.held?.from && mayHandle()) await wish("drop");
  await order("pause");
}

// The board cannot tell a piece that was lifted from one that fell, but the page can.
export function explained({ advice, game, held, pieces }) {
  if (advice.key !== "put-back" || !held?.from || !game?.to_move) return advice;
  if (game.kind === "fever") return game.stock ? { key: "no-slide-yet" } : advice;
  if (!game.moves_left) return { key: "roll-first", player: game.to_move };
  return ["tiger", moverOf(game).seat].includes(pieces[held.from]) ? advice : { key: "not-yours", player: game.to_move };
}

export function drawControls(state, show) {
  const { game, phase, held, bench } = state;
  const tiles = game?.kind === "fever" ? tilesFor(state) : null;
  const isOn = phase === "playing" && Boolean(game.to_move);
  const turn = isOn && [game.kind, game.turns, game.to_move, game.waits_for, game.may_roll, game.may_snap, game.may_pass, game.tumbling];
  show([turn, game?.players.map(nameOf), tiles, uncovered, bench.chores, !bench.chores && [held, state.advice.key]], () => [
    isOn && (game.kind === "race" ? raceControls(game) : feverControls(game, tiles)),
    !bench.chores && byHand(state),
  ]);
  followWithTheKeyboard(state);
}

// Asks anew whenever the hand may have changed. Until then, the last answer stands if it is that player's.
function tilesFor({ game, step, held, pieces, advice, phase }) {
  const people = game.players.flatMap((player, index) => (player.bot ? [] : [index + 1]));
  const isSettled = game.waits_for === game.to_move;
  const owner = people.length === 1 ? people[0] : isSettled && people.find((player) => player === game.to_move);
  const asking = JSON.stringify([owner, game.number, game.turns, step, held, pieces, advice.key]);
  if (owner && phase === "playing" && asking !== askedFor) {
    askedFor = asking;
    fetch(`/api/v1/sim/hands/${owner}`)
      .then((response) => response.json())
      .then((answer) => {
        if (askedFor !== asking || !answer.faces) return;
        hand = { ...answer, owner, number: game.number, turns: game.turns, isShared: people.length > 1 };
        page.redraw();
      })
      .catch(() => (askedFor = null));
  }
  return hand?.owner === owner && hand.number === game.number ? hand : null;
}

function feverControls(game, tiles) {
  if (!tiles) return el("div.hand");
  const owner = game.players[tiles.owner - 1];
  const isTheirTurn = tiles.owner === game.to_move && game.waits_for === game.to_move && tiles.turns === game.turns;
  const uncover = () => {
    uncovered = [game.number, game.turns].join();
    page.redraw();
  };
  if (tiles.isShared && uncovered !== [game.number, game.turns].join()) {
    return button(t("ui.show-tiles", { player: nameOf(owner) }), uncover, "main.big");
  }
  const faces = tiles.faces.map(({ tile, fits }, number) =>
    el(
      fits ? "button.bare" : "button.bare.misfit",
      {
        disabled: !isTheirTurn,
        "data-face": number,
        "data-key": number,
        "data-tile": tile,
        "aria-pressed": number === tiles.held,
        "aria-label": fits ? pieceInWords(tile) : `${pieceInWords(tile)}: ${t("ui.does-not-fit")}`,
        onclick: () => number === tiles.held || wish("pick", { face: number }),
      },
      face(tile.split("/")[0]),
    ),
  );
  const pairs = [0, 2, 4].filter((first) => faces[first]).map((first) => el("div.pair", {}, faces.slice(first, first + 2)));
  const pass = async () => (await wish("drop")) && press(owner, "go");
  return [
    el("div.hand", { role: "group", "aria-label": t("ui.your-tiles", { player: nameOf(owner) }) }, pairs),
    isTheirTurn && tiles.may_pass && el("div.row", {}, tiles.may_swap && tiles.held !== null && button(t("ui.swap"), () => press(owner, "go"), "main"), button(t("ui.pass"), pass)),
  ];
}

function raceControls(game) {
  const [mover, roller] = [moverOf(game), game.players[game.may_roll - 1]];
  const snappers = game.may_snap.filter((seat) => seat !== game.to_move).map((seat) => game.players[seat - 1]).filter((player) => !player.bot);
  const label = (player) => (game.players.filter((each) => !each.bot).length > 1 ? t("ui.snap-for", { player: nameOf(player) }) : t("ui.snap"));
  return el(
    "div.row.hand",
    {},
    roller && !roller.bot && !game.moves_left && button(t("ui.roll"), () => press(roller, "go"), "main.big", "die"),
    game.may_pass && !mover.bot && button(t("ui.pass"), () => press(mover, "go"), "big"),
    !game.tumbling && snappers.map((player) => button(label(player), () => press(player, "snap"), snappers.length > 1 ? "" : "big", "crocodile")),
  );
}

function byHand({ held, advice, game }) {
  const holdsATile = held && game?.kind === "fever";
  return el(
    "div.row.small",
    {},
    holdsATile && [button(t("ui.on-pad"), () => wish("pad")), button(t("ui.turn-over"), () => wish("turn"))],
    held && button(t("ui.drop"), () => wish("drop")),
    !held && advice.key === "bot-place" && button(t("ui.bots-tile"), () => wish("pick")),
  );
}

// Whoever plays by keyboard is taken to the next thing that there is to choose from.
function followWithTheKeyboard({ prompts, held, game, advice }) {
  const sites = (...wanted) => Object.keys(prompts).filter((site) => wanted.includes(prompts[site]));
  const [site] = mayHandle() ? (held ? [...sites("to"), ...sites("legal")] : sites("from")) : [];
  const next = siteButton(site) ?? (mayHandle() && !held && byId("controls").querySelector(".main, [data-face]:enabled:not(.misfit)"));
  const moment = next && JSON.stringify([game?.turns, game?.moves_left, advice.key, Boolean(held), next.dataset.key ?? next.textContent]);
  const isElsewhere = document.activeElement.closest("dialog, aside, header");
  if (next && moment !== focusedFor && usesKeys && !isElsewhere) next.focus({ preventScroll: true });
  focusedFor = moment || focusedFor;
}
