// The highlights behind the article's textarea.
import { byId, marked } from "./dom.js";

const lights = byId("lights");
let text = "";
let layers = {};
let turn = 0;

function paint(pointed = layers.pointed ?? []) {
  lights.replaceChildren(marked(text, { ...layers, pointed }));
}

export function light(newText, lit, warned) {
  text = newText;
  layers = { lit, warned };
  paint();
}

/** Light these spans for now; with none, go back to the place last shown. */
export const preview = (spans) => paint(spans);

/** Light these spans and scroll to one: the first, then the next each time. */
export function show(spans) {
  turn = layers.pointed === spans ? turn + 1 : 0;
  layers.pointed = spans;
  paint();
  const [start] = spans[turn % spans.length];
  let offset = 0;
  const place = [...lights.childNodes].find((node) => (offset += node.textContent.length) > start);
  place.scrollIntoView({ block: "center" });
}
