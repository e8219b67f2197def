// Tiles, figures and dice as elements.

import { art, el } from "./dom.js";
import { COLOURS } from "./words.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export const turned = (tile) => tile.split("/").reverse().join("/");

export function face(name) {
  const [colour, animal] = name.split("-");
  return el(`span.face.${colour}`, {}, art(animal), art(colour, "shape"));
}

export const monkey = (colour) => el(`span.figure.${colour}`, {}, art("monkey"), art(colour, "shape"));

// A tile is the same thing either way up.
export const kindOf = (piece) => (piece.includes("/") ? piece.split("/").sort().join("/") : piece);

export function pieceElement(piece) {
  if (piece.includes("/")) return el("span.tile", {}, kindOf(piece).split("/").map(face));
  if (COLOURS.includes(piece)) return monkey(piece);
  return piece === "tiger" ? el("span.figure", {}, art("tiger")) : el("span.stranger", {}, "?");
}

export const pips = (count) => Array.from({ length: 9 }, (_, place) => el(PIPS[count]?.includes(place) ? "i.pip" : "i"));

export function foodChain(label) {
  const animals = ["tarzan", "lion", "bird", "mosquito", "tarzan"];
  return el("div.chain", { role: "img", "aria-label": label }, animals.map((animal, at) => [at > 0 && art("hunts", "arrow"), art(animal)]));
}
