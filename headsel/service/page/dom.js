// Building elements. Strings only ever become text nodes.
import { languageOf, pieces } from "./text.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function inOwnLanguage(text, className = "") {
  return element("span", { className, lang: languageOf(text), dir: "auto" }, text);
}

/** A message in a language, with each quotation in its own. */
export function message(text, lang) {
  const parts = text.split(/(“[^”]*”)/).map((part, index) => (index % 2 ? inOwnLanguage(part) : part));
  return element("span", { lang }, ...parts);
}

/** A text as nodes, with a mark wherever a layer of spans covers it. */
export function marked(text, layers, range) {
  const nodes = document.createDocumentFragment();
  for (const piece of pieces(text, layers, range)) {
    nodes.append(piece.names ? element("mark", { className: piece.names }, piece.text) : piece.text);
  }
  return nodes;
}

export function announce(text) {
  byId("spoken").textContent = text;
}
