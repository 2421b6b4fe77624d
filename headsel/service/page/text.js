// Places in a text. The server counts code points; JavaScript counts UTF-16 units.
const syllables = new Intl.Segmenter("te", { granularity: "grapheme" });
const SCRIPTS = { te: /\p{sc=Telugu}/gu, ta: /\p{sc=Tamil}/gu, en: /\p{sc=Latin}/gu, "": /\p{L}/gu };
// A full stop after a very short word is taken for an initial's or an abbreviation's.
const SENTENCE_END = /(?:[^\s.]{4}\.+|[!?।])["'”’)]*(?=\s)|\n/g;

export const writtenLength = (text) => [...syllables.segment(text)].length;

/** The language to declare for a text, going by its script; "" if unknown. */
export function languageOf(text) {
  const count = (code) => text.slice(0, 2000).match(SCRIPTS[code])?.length ?? 0;
  return ["te", "ta", "en"].find((code) => count(code) > count("") / 2) ?? "";
}

/** The answer with its text as a textarea holds it, and its spans as whole syllables of that. */
export function localised(answer) {
  const text = answer.text.replace(/\r\n?/g, "\n");
  const offsets = [0];
  let previous;
  for (const character of answer.text) {
    offsets.push(offsets.at(-1) + (previous === "\r" && character === "\n" ? 0 : character.length));
    previous = character;
  }
  const segments = syllables.segment(text);
  const widen = ([start, end]) => {
    const last = segments.containing(offsets[end] - 1);
    return [segments.containing(offsets[start]).index, last.index + last.segment.length];
  };
  const place = (item) => ({
    ...item,
    spans: item.spans.filter(([start, end]) => offsets[start] < offsets[end]).map(widen),
    findings: item.findings?.map(place),
  });
  const lists = ["words", "phrases", "drafts", "findings"].map((key) => [key, answer[key].map(place)]);
  return { ...answer, ...Object.fromEntries(lists), text };
}

/** The span of the whole sentences that these spans touch. */
export function sentenceAround(text, spans) {
  const [first, last] = [Math.min(...spans.flat()), Math.max(...spans.flat())];
  let start = 0;
  for (const match of text.matchAll(SENTENCE_END)) {
    const end = match.index + match[0].length;
    if (end >= last) return [start, end];
    if (end <= first) start = end;
  }
  return [start, text.length];
}

/** Cut a text into runs, each with the names of the layers of spans that cover it. */
export function pieces(text, layers, [from, to] = [0, text.length]) {
  const cuts = [...new Set([from, to, ...Object.values(layers).flat(2)])].sort((a, b) => a - b);
  const runs = [];
  cuts.slice(1).forEach((end, index) => {
    const covers = (span) => span[0] <= cuts[index] && end <= span[1];
    const names = Object.keys(layers).filter((name) => layers[name].some(covers)).join(" ");
    if (runs.at(-1)?.names !== names) runs.push({ text: "", names });
    runs.at(-1).text += text.slice(cuts[index], end);
  });
  return runs;
}
