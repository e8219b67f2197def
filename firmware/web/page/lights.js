// The LEDs' frames, shown on every element that names a light.

import { page } from "./api.js";
import { el } from "./dom.js";

const FULL = 200; // a channel at the top of a rhythm
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let frame = new Uint8Array();

export function lamp(name, look = "lamp") {
  const element = el(`i.${look}`, { "data-light": name });
  paint(element);
  return element;
}

export function showLights(latest) {
  frame = latest;
  document.querySelectorAll("[data-light]").forEach(paint);
}

function paint(element) {
  const first = 3 * page.board.leds[element.dataset.light];
  const rgb = [...frame.slice(first, first + 3)];
  if (element.rgb === String(rgb)) return;
  element.rgb = String(rgb);
  const top = Math.max(0, ...rgb);
  const level = top / FULL / ((page.state?.settings?.brightness ?? 100) / 100);
  if (top) element.style.color = `rgb(${rgb.map((channel) => Math.round((channel * 255) / top))})`;
  // An eye sees a dim LED as brighter than its number.
  element.style.opacity = calm.matches && top ? (level > 0.27 ? 0.9 : 0.3) : Math.min(level, 1) ** 0.7;
}
