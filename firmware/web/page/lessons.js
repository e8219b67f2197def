// A guided first game. Each lesson comes when the game first calls for it.

import { page } from "./api.js";
import { art, button, byId, el, remembered, render } from "./dom.js";
import { t } from "./words.js";

const isMine = (game) => game.to_move === 1;
const LESSONS = {
  "fever-goal": ({ game }) => game.turns === 0,
  "fever-prey": ({ advice }) => advice.key === "put-beside",
  "fever-flip": ({ advice }) => advice.key === "flip",
  "fever-group": ({ game }) => game.turns >= 4 && isMine(game),
  "fever-slide": ({ game }) => game.stock === 0 && isMine(game),
  "race-goal": ({ game }) => game.turns === 0,
  "race-dice": ({ game }) => isMine(game) && game.moves_left,
  "race-snap": ({ game }) => !isMine(game) && game.may_snap.includes(1),
  "race-tiger": ({ game }) => game.turns >= 2 && isMine(game) && game.moves_left,
  "race-home": ({ game }) => game.turns >= 4 && isMine(game),
  done: ({ game }) => game.over,
};

let course = remembered("course"); // the lessons that have been given, and the one on show

export function beginLessons(isGuided) {
  course = remembered("course", isGuided ? { given: [], shown: null, number: null } : null);
  page.redraw();
}

export function drawLesson(state) {
  const game = state?.game;
  if (course && game?.turns === 0) course.number ??= game.number;
  const isOn = course && game && course.number === game.number;
  const isDue = (name) => (name.startsWith(game.kind) || name === "done") && !course.given.includes(name) && LESSONS[name](state);
  const due = isOn && Object.keys(LESSONS).find(isDue);
  if (due) remembered("course", Object.assign(course, { given: [...course.given, due], shown: due }));
  const lesson = isOn && course.shown;
  const dismiss = () => {
    remembered("course", Object.assign(course, { shown: null }));
    page.redraw();
  };
  render(byId("lesson"), lesson, () => lesson && [art("bird"), el("p", {}, t(`lesson.${lesson}`)), button(t("ui.got-it"), dismiss)]);
}
