// Building elements. Strings always become text nodes: nothing on this page parses HTML.

const SVG = "http://www.w3.org/2000/svg";
const TOAST_MS = 5000;

export const byId = (id) => document.getElementById(id);

/** `element("p.hint", { title }, "text", child)`. Children that are empty or false are left out. */
export function element(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = Object.assign(document.createElement(tag), properties);
  if (classes.length) made.classList.add(...classes);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `#i-${name}`);
  return svg;
}

export function toast(text) {
  const message = element("span", {}, text);
  byId("toast").replaceChildren(message);
  setTimeout(() => message.remove(), TOAST_MS);
}

/** Whether the viewer has room beside the chat. frame.css has the same width. */
export const isWide = () => matchMedia("(min-width: 60rem)").matches;
