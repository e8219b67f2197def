// The board: scenery, lights, pieces, and a button for each site.

import { page } from "./api.js";
import { art, byId, el, render } from "./dom.js";
import { lamp } from "./lights.js";
import { kindOf, pieceElement } from "./pieces.js";
import { ground, place, prizes, reach } from "./scenery.js";
import { pieceInWords, t } from "./words.js";

const MARKS = { flip: "flip", wrong: "close" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LEAST_CELLS = 5; // across, when the view closes in on the tiles

const layers = Object.fromEntries(["ground", "prizes", "glows", "pieces", "sites"].map((name) => [name, el(`div.${name}`)]));
const world = el("div.world", { onkeydown: walk }, Object.values(layers));
let shown = []; // each piece's site, kind and element
let current = null; // the one site that Tab stops at

export const board = { showsAll: false, onSite: () => {} };
export const siteButton = (site) => [...layers.sites.children].find((each) => each.dataset.site === site);

export function drawBoard({ game, pieces, lifted = [], prompts = {} }, isLive) {
  const kind = game?.kind ?? "race";
  const raceName = Object.fromEntries(Object.entries(page.board.race).map(([name, site]) => [site, name]));
  const inPlay = (site) => board.showsAll || site in pieces || site in prompts || (kind === "race" ? site in raceName : site.includes(","));
  const sites = Object.keys(page.board.sites).filter(inPlay);
  const sizeAt = (site) => (kind === "race" && /^(track|den)/.test(raceName[site]) ? 1.45 : 1);
  if (!world.isConnected) byId("board").append(world);
  byId("board").setAttribute("aria-label", `${t("ui.board")}. ${t("ui.board-keys")}`);
  byId("board").dataset.game = kind;
  render(layers.ground, kind, () => ground(kind));
  // On the test bench the dice and the prizes are just their LEDs, as on a real board.
  const hasPrizes = kind === "race" && !(board.showsAll && isLive);
  render(layers.prizes, [hasPrizes, game], () => hasPrizes && prizes(game));
  const lit = isLive ? sites : [];
  render(layers.glows, [kind, lit], () => lit.map((site) => place(lamp(site, "glow"), page.board.sites[site], 1.3 * sizeAt(site))));
  movePieces(pieces, lifted, sizeAt, game);
  render(layers.sites, [kind, sites], () =>
    sites.map((site) => {
      const properties = { type: "button", "data-site": site, "data-key": site, onclick: () => board.onSite(site), onfocus: () => stopAt(site) };
      return place(el("button.site", properties), page.board.sites[site], sizeAt(site));
    }),
  );
  const isInView = aim(kind === "fever" && !board.showsAll ? Object.keys(pieces) : []);
  for (const button of layers.sites.children) {
    const site = button.dataset.site;
    const piece = pieces[site] ? pieceInWords(pieces[site]) : t("word.empty");
    const words = [siteInWords(site, kind === "race" && raceName[site]), piece, prompts[site] && t(`prompt.${prompts[site]}`)];
    button.setAttribute("aria-label", words.filter(Boolean).join(": "));
    button.hidden = !isInView(site);
    button.dataset.piece = pieces[site] ?? "";
    button.dataset.prompt = prompts[site] ?? "";
    render(button, prompts[site], () => MARKS[prompts[site]] && art(MARKS[prompts[site]]));
  }
  stopAt(siteButton(current)?.hidden === false ? current : page.board.race.den in pieces ? page.board.race.den : sites.find(isInView));
}

function siteInWords(site, raceName) {
  const [kind, first, second] = (raceName || site).split("-");
  if (kind === "track") return t("site.track", { number: first });
  if (kind === "nest") return t("site.nest", { colour: t(`word.${first}`), number: second });
  if (kind === "den") return t("site.den");
  const [x, y] = page.board.sites[site].map((each) => each + (page.board.size + 1) / 2);
  return t("site.cell", { x, y });
}

// A piece keeps its element, so that it glides and flips.
function movePieces(pieces, lifted, sizeAt, game) {
  const stayed = shown.filter((each) => each.site in pieces && kindOf(pieces[each.site]) === each.kind);
  const gone = shown.filter((each) => !stayed.includes(each));
  const winning = game?.over ? game.winners.flatMap((winner) => game.players[winner - 1].group ?? []) : [];
  shown = Object.entries(pieces).map(([site, piece]) => {
    const kind = kindOf(piece);
    const moved = () => gone.some((each) => each.kind === kind) && gone.splice(gone.findIndex((each) => each.kind === kind), 1)[0];
    const element = (stayed.find((each) => each.site === site) || moved())?.element ?? layers.pieces.appendChild(el("div.piece", {}, pieceElement(piece)));
    element.classList.toggle("turned", piece !== kind);
    element.classList.toggle("lifted", lifted.includes(site));
    element.classList.toggle("winning", winning.includes(site));
    place(element, page.board.sites[site], sizeAt(site) * (piece.includes("/") ? 0.86 : 0.95));
    return { site, kind, element };
  });
  gone.forEach((each) => each.element.remove());
}

// Closes in on those sites and the cells beside them, and gives whether a site is in view.
function aim(sites) {
  const places = sites.map((site) => page.board.sites[site]);
  const ends = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...places.map((each) => each[axis]))));
  const across = Math.max(LEAST_CELLS, ...ends.map(([low, high]) => high - low + 3)) + 0.3;
  const half = sites.length ? Math.min(across / 2, reach()) : reach();
  const centre = ends.map(([low, high]) => (sites.length ? Math.max(half - reach(), Math.min((low + high) / 2, reach() - half)) : 0));
  // By layout and not by a transform, which would blur the tiles.
  const [left, top] = centre.map((each) => `${(50 * (half - reach() - each)) / half}%`);
  Object.assign(world.style, { left, top, width: `${(100 * reach()) / half}%`, height: `${(100 * reach()) / half}%` });
  return (site) => page.board.sites[site].every((each, axis) => Math.abs(each - centre[axis]) < half - 0.3);
}

function stopAt(site) {
  current = site;
  for (const button of layers.sites.children) button.tabIndex = button.dataset.site === site ? 0 : -1;
}

function walk(event) {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  const here = page.board.sites[current];
  const cost = (button) => {
    const [dx, dy] = page.board.sites[button.dataset.site].map((each, axis) => each - here[axis]);
    const ahead = dx * way[0] + dy * way[1];
    return ahead > 0 && !button.hidden ? ahead + 2.5 * Math.abs(dx * way[1] + dy * way[0]) : Infinity;
  };
  const next = [...layers.sites.children].reduce((best, each) => (cost(each) < cost(best) ? each : best));
  if (cost(next) < Infinity) next.focus();
}
