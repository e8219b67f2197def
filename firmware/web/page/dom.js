// Builds elements. Text only ever becomes a text node, so a name cannot become markup.

export const byId = (id) => document.getElementById(id);

export function el(tag, properties = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name);
  element.classList.add(...classes);
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  for (const [key, value] of Object.entries(properties)) {
    if (value === null || value === undefined) continue;
    if (key.includes("-") || key === "role") element.setAttribute(key, value);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element[key] = value;
  }
  return element;
}

export function art(name, ...classes) {
  const [picture, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use.setAttribute("href", `/art.svg#${name}`);
  picture.setAttribute("aria-hidden", "true");
  picture.classList.add("art", ...classes);
  picture.append(use);
  return picture;
}

export const button = (text, onclick, look = "", icon = null) =>
  el(look ? `button.${look}` : "button", { type: "button", onclick }, icon && art(icon), text);

export const iconButton = (icon, label, onclick) =>
  el("button.round", { type: "button", onclick, title: label, "aria-label": label, "data-key": icon }, art(icon));

export const field = (label, control) => el("label.field", {}, el("span", {}, label), control);

export const select = (options, value, onchange) =>
  el(
    "select",
    { value, onchange: (event) => onchange(event.target.value) },
    options.map(([each, text]) => el("option", { value: each }, text)),
  );

// Rebuilds the children only when what they show has changed, and keeps the keyboard's place.
export function render(parent, shows, build) {
  const signature = JSON.stringify([document.documentElement.lang, shows]);
  if (parent.signature === signature) return;
  parent.signature = signature;
  const keyOf = (element) => element.dataset.key ?? element.textContent;
  const focused = parent.contains(document.activeElement) ? keyOf(document.activeElement) : null;
  parent.replaceChildren(...[build()].flat(Infinity).filter(Boolean));
  if (focused !== null) [...parent.querySelectorAll("button, select, input")].find((each) => keyOf(each) === focused)?.focus();
}

// A browser may refuse to store anything.
export function remembered(key, value) {
  try {
    if (value !== undefined) localStorage.setItem(key, JSON.stringify(value));
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return value ?? null;
  }
}
