// The board's API, and what the page knows from it.

import { byId } from "./dom.js";
import { t } from "./words.js";

const API = "/api/v1";
const SILENCE = 8000; // ms; the board says something every three seconds

export const page = { board: null, me: null, state: null, replay: null, online: true, redraw: () => {} };
let step = 0;
let acts = Promise.resolve();
let troubleEnds;

export function complain(text) {
  const place = byId("sheet").open ? byId("sheet").querySelector("[role=alert]") : byId("trouble");
  place.textContent = text;
  clearTimeout(troubleEnds);
  troubleEnds = setTimeout(() => (place.textContent = ""), 6000);
}

// Gives the response, or null once it has said why there is none.
async function send(method, path, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  try {
    const response = await fetch(API + path, { method, headers, body: isFile ? body : JSON.stringify(body) });
    if (response.ok) return response;
    const { error, line } = await response.json();
    complain(t(`say.${error}`, { line }));
    if (error === "not-paired") await askWhoIAm();
  } catch {
    complain(t("say.offline"));
  }
  return null;
}

export const call = async (method, path, body) => (await send(method, path, body))?.json() ?? null;

export async function download(path) {
  const response = await send("GET", path);
  if (!response) return;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").split('"')[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// This page's acts go one after another, each naming the step that it follows.
export function act(path, body = {}) {
  const seen = Math.max(step, page.state.step); // the first state comes before the stream does
  const follows = act.waiting++ > 0;
  acts = acts.then(async () => {
    const answer = await call("POST", path, { ...body, step: follows ? step : seen });
    step = Math.max(step, answer?.step ?? 0);
    act.waiting--;
    if (answer) byId("trouble").textContent = "";
    return answer;
  });
  return acts;
}
act.waiting = 0;

export const order = (words) => act("/orders", { order: words });

export async function askWhoIAm() {
  page.me = (await call("GET", "/me")) ?? page.me;
  page.redraw();
}

export function follow(onLights) {
  const stream = new EventSource(`${API}/stream`);
  let silence;
  const again = () => {
    stream.close();
    clearTimeout(silence);
    page.online = false;
    page.redraw();
    setTimeout(() => follow(onLights), 1000);
  };
  const listen = (kind, use) =>
    stream.addEventListener(kind, (event) => {
      clearTimeout(silence);
      silence = setTimeout(again, SILENCE);
      use(JSON.parse(event.data));
    });
  silence = setTimeout(again, SILENCE);
  stream.onerror = again;
  stream.onopen = () => (step = 0); // the board may have restarted
  listen("alive", () => {});
  listen("lights", (text) => onLights(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))));
  listen("state", (state) => {
    step = Math.max(step, state.step);
    Object.assign(page, { state, online: true });
    page.redraw();
  });
}
