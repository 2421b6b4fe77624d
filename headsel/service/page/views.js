// An answer's parts as list items.
import { preview, show } from "./article.js";
import { element, inOwnLanguage, marked, message } from "./dom.js";
import { insert, lengthLabel, mend, take } from "./headline.js";
import { work } from "./history.js";
import { label, language, languageName } from "./labels.js";
import { inTelugu } from "./messages.js";
import { languageOf, lengthIn, respelt, sentenceAround } from "./text.js";
import { reasons } from "./words.js";

/** Light the spans while the pointer or the focus is on the node. */
function pointing(spans, node) {
  if (!spans.length) return node;
  for (const type of ["mouseenter", "focusin"]) node.addEventListener(type, () => preview(spans));
  for (const type of ["mouseleave", "focusout"]) node.addEventListener(type, () => preview());
  return node;
}

function showButton(spans) {
  return spans.length > 0 && element("button", { className: "link show", onclick: () => show(spans) }, label("show"));
}

export function chip(offer) {
  const button = element(
    "button",
    { className: offer.strong ? "chip strong" : "chip", title: reasons(offer), value: offer.text },
    inOwnLanguage(offer.text),
  );
  button.onclick = (event) => {
    insert(offer.text);
    const byKeyboard = event.detail === 0;
    if (byKeyboard) button.focus();
  };
  const why = element("span", { className: "reasons small" }, `${reasons(offer)} · `, showButton(offer.spans));
  return pointing(offer.spans, element("li", {}, button, why));
}

export const findingName = ({ kind, template }) => label(`finding.${template?.key}`) ?? label(`finding.${kind}`) ?? kind;

export const findingTitle = (item) => `${label(item.level)}: ${findingName(item)}`;

/** The server writes English. A finding from a user's own check has nothing else to go by. */
export function findingDetail({ template, message: english }) {
  const translated = language === "te" && template && inTelugu(template);
  return translated ? message(translated, "te") : message(english, "en");
}

function finding(item) {
  const title = element("div", { className: "bar" }, element("strong", {}, findingTitle(item)), showButton(item.spans));
  const detail = element("p", {}, findingDetail(item));
  return pointing(item.spans, element("li", { className: `finding ${item.level}` }, title, detail));
}

/** A finding in the editor's own headline, where a click can mend a spelling. */
export function ownFinding(item) {
  const [node, right] = [finding(item), item.template?.details.right];
  const mended = () => respelt(work.headline, item.words[0], right);
  if (right && mended() !== work.headline) {
    node.append(element("button", { className: "mend", onclick: () => mend(mended()) }, message(label("mend", right), language)));
  }
  return node;
}

function source(spans, text) {
  const sentence = marked(text, { kept: spans }, sentenceAround(text, spans));
  const quoted = element("span", { lang: languageOf(sentence.textContent) }, sentence);
  return element("p", { className: "source small" }, label("source"), quoted);
}

export function draft(item, text, count) {
  const button = element(
    "button",
    { className: "draft", onclick: () => take(item.text) },
    inOwnLanguage(item.text, "text"),
    element("span", { className: "take" }, label("take")),
  );
  const length = element("span", { className: "small" }, lengthLabel(lengthIn(count, item.text)));
  const about = element(
    "div",
    { className: "about" },
    item.spans.length > 0 && source(item.spans, text),
    item.findings.length > 0 && element("ul", { className: "results" }, ...item.findings.map(finding)),
    element("div", { className: "bar" }, length, showButton(item.spans)),
  );
  return pointing(item.spans, element("li", { className: "card" }, button, about));
}

/** Only a notice from a user's own generator or check has no label. */
export function notice({ kind, message: english }, code) {
  return element("li", {}, label(`notice.${kind}`, languageName(code)) ?? message(english, "en"));
}
