// Dragging, by mouse or finger. A press that does not move is left to be a click.

import { el } from "/dom.js";

const SLACK = 10; // pixels

// `find` gives how to pick up what is under the pointer and its picture, or null.
export function draggable(find, putDown) {
  let drag = null;
  addEventListener("pointerdown", (event) => {
    const found = event.isPrimary && event.button === 0 && find(event.target);
    drag = found ? { ...found, x: event.clientX, y: event.clientY } : null;
  });
  addEventListener("pointermove", (event) => {
    if (!drag || (!drag.ghost && Math.hypot(event.clientX - drag.x, event.clientY - drag.y) < SLACK)) return;
    if (!drag.ghost) {
      drag.ghost = document.body.appendChild(el("div.ghost", {}, drag.picture));
      drag.pickUp();
    }
    Object.assign(drag.ghost.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
  });
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, (event) => {
      if (drag?.ghost) {
        drag.ghost.remove();
        putDown(kind === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null);
        const swallow = (click) => click.stopPropagation();
        addEventListener("click", swallow, true);
        setTimeout(() => removeEventListener("click", swallow, true));
      }
      drag = null;
    });
  }
}
