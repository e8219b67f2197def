// The page's words, from the same files as the board's speech.

export const COLOURS = ["red", "blue", "yellow", "white"];
let words = {};

export async function speak(language) {
  words = await (await fetch(`/languages/${language}.json`)).json();
  document.documentElement.lang = language;
}

// In one pass, so that a name with braces in it stays as it is.
export const t = (key, blanks = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => blanks[name]);

// A seat's colour would mislead beside a marker of another colour.
export function nameOf({ name, seat, marker = seat }) {
  const usual = marker.startsWith(seat) ? t(`seat.${seat}`) : faceInWords(marker);
  return name || usual[0].toUpperCase() + usual.slice(1);
}

export function faceInWords(face) {
  const [colour, animal] = face.split("-").map((word) => t(`word.${word}`));
  return t("word.face", { colour, animal });
}

export function pieceInWords(piece) {
  if (COLOURS.includes(piece)) return t("word.monkey", { colour: t(`word.${piece}`) });
  if (!piece.includes("/")) return t(`word.${piece}`);
  const [upper, lower] = piece.split("/").map(faceInWords);
  return t("word.tile", { upper, lower });
}

export function adviceInWords({ key, player, ...others }, game, withChores) {
  const blanks = Object.fromEntries(Object.entries(others).map(([name, word]) => [name, t(`word.${word}`)]));
  const own = withChores && `play.${key}` in words;
  return t(`${own ? "play" : "say"}.${key}`, { ...blanks, player: player && nameOf(game.players[player - 1]) });
}

export const dateInWords = (utc) =>
  new Date(`${utc.replace(" ", "T")}Z`).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
