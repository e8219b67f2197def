// The maker's test bench: faults, the power, and the board's own buttons and lights.

import { act, call, page } from "/api.js";
import { board } from "/board.js";
import { button, byId, el, field, iconButton, render, select } from "/dom.js";
import { lamp } from "/lights.js";
import { closeSheet } from "/sheet.js";
import { COLOURS, t } from "/words.js";

let chosenSwitch = "0,0";
let holds = false;

const change = (bench) => call("PATCH", "/sim/bench", bench);
const options = (...values) => values.map((value) => [value, t(`value.${value}`)]);
const keyed = (key, control) => Object.assign(control.dataset, { key }) && control;
const tick = (key, checked, use) => keyed(key, el("input", { type: "checkbox", checked, onchange: (event) => use(event.target.checked) }));

function show(isOpen) {
  board.showsAll = isOpen;
  byId("drawer").hidden = !isOpen;
  page.redraw();
}

export function openDrawer() {
  closeSheet();
  show(true);
  byId("drawer").querySelector("input").focus();
}

export function drawDrawer({ bench }) {
  const push = (name, label, said = label) => {
    const pushed = button(label, () => act("/sim/acts", { do: holds ? "hold" : "press", button: name }));
    pushed.setAttribute("aria-label", said);
    return pushed;
  };
  const seatRow = (seat) =>
    el(
      "div.row.small",
      {},
      el("span.lamps", {}, lamp(`seat-${seat}`), [1, 2, 3].map((slot) => lamp(`rack-${seat}-${slot}`))),
      ["go", "snap", "help"].map((name) => {
        const pushed = push(`${seat}-${name}`, t(`button.${name}`), `${t(`seat.${seat}`)}: ${t(`button.${name}`)}`);
        pushed.classList.add(seat, "seated");
        return pushed;
      }),
    );
  const chooseSwitch = (name) => {
    chosenSwitch = name;
    page.redraw();
  };
  const switches = page.board.switches.map((name) => [name, bench.switches[name] ? `${name} ⚠` : name]);
  byId("drawer").setAttribute("aria-label", t("ui.bench"));
  render(byId("drawer"), [bench, chosenSwitch], () => [
    el("div.top", {}, el("h2", {}, t("ui.bench")), iconButton("close", t("ui.close"), () => show(false))),
    el(
      "div.content",
      {},
      field(t("ui.power"), tick("power", bench.power, (power) => change({ power }))),
      field(t("ui.chores"), tick("chores", bench.chores, (chores) => change({ chores }))),
      field(t("ui.pad"), keyed("reader", select(options("sound", "flaky", "unplugged"), bench.reader, (reader) => change({ reader })))),
      field(t("ui.switch"), keyed("switch", select(switches, chosenSwitch, chooseSwitch))),
      field(
        t("ui.fault"),
        keyed("fault", select(options("sound", "stuck-on", "stuck-off"), bench.switches[chosenSwitch] ?? "sound", (fault) => change({ switches: { [chosenSwitch]: fault } }))),
      ),
      el("h3", {}, t("ui.buttons")),
      COLOURS.map(seatRow),
      el("div.row.small", {}, el("span.lamps", { title: t("ui.pad") }, lamp("pad")), push("menu", t("button.menu"))),
      field(t("ui.hold"), tick("hold", holds, (is) => (holds = is))),
    ),
  ]);
}
