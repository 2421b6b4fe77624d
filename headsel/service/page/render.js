// Draws the state. A list is rebuilt only when its content changes, so focus and scroll stay put.
import { light } from "./article.js";
import { byId } from "./dom.js";
import { measure } from "./headline.js";
import { label, language } from "./labels.js";
import { languageOf } from "./text.js";
import * as views from "./views.js";
import { offers } from "./words.js";

const drawn = new Map();

function ifChanged(key, content, draw) {
  const now = JSON.stringify([language, content]);
  if (drawn.get(key) !== now) draw();
  drawn.set(key, now);
}

/** Fill a list, or hide it while `items` is undefined; `status` is said in its place. */
function fill(id, items, view, status) {
  const list = byId(id);
  list.parentElement.classList.toggle("stale", !items);
  list.parentElement.classList.remove("composing");
  list.previousElementSibling.textContent = items?.length ? "" : label(status);
  if (items) ifChanged(id, [items, byId("article").value], () => list.replaceChildren(...items.map(view)));
}

function renderAnalysis({ work, analysis, problem }, text) {
  const chips = analysis && offers(analysis);
  const section = (id, items, view, name) => {
    if (!work.body.trim()) return fill(id, [], view, `${name}Idle`);
    fill(id, items, view, items ? `${name}None` : problem ? "unanswered" : "reading");
  };
  section("chips", chips, views.chip, "words");
  section("drafts", analysis?.drafts, (item) => views.draft(item, text), "drafts");
  byId("why").hidden = !chips?.length;
  for (const chip of byId("chips").querySelectorAll(".chip")) {
    chip.classList.toggle("used", work.headline.includes(chip.value));
  }
}

function renderCheck({ work, check, problem }, text) {
  if (!work.body.trim() || !work.headline.trim()) return fill("findings", [], views.finding, "checkIdle");
  const status = check ? "checkNone" : problem ? "unchecked" : "checking";
  fill("findings", check?.findings, (item) => views.finding(item, text), status);
}

function renderArticle({ work, analysis, check }, text) {
  const spans = (items = []) => items.flatMap((item) => item.spans);
  const lit = [...spans(analysis?.words), ...spans(analysis?.phrases)];
  const warned = spans(check?.findings.filter((item) => item.level === "warning"));
  ifChanged("lights", [text, lit, warned], () => light(text, lit, warned));
  byId("story").classList.remove("composing");
  byId("article").lang = byId("lights").lang = text ? languageOf(text) : language;

  const given = [
    ...(work.example ? [{ kind: "example" }] : []),
    ...(analysis && analysis.text !== work.body.replace(/\r\n?/g, "\n") ? [{ kind: "markup" }] : []),
    ...(analysis?.notices ?? []),
    ...(check?.notices ?? []),
  ];
  const notices = [...new Map(given.map((item) => [item.kind, item])).values()].filter((item) => item.kind !== "caveat");
  ifChanged("notices", notices, () => byId("notices").replaceChildren(...notices.map(views.notice)));
}

function renderProblem(problem) {
  const text = problem ? label(`problem.${problem.kind}`, problem.message) : "";
  const wantsToken = ["token", "wrongToken"].includes(problem?.kind);
  byId("trouble").hidden = !problem;
  byId("sign-in").hidden = !wantsToken;
  byId("retry").hidden = !["offline", "busy"].includes(problem?.kind);
  ifChanged("problem", text, () => {
    byId("problem").textContent = text;
    if (wantsToken) byId("token").select();
  });
}

export function render(state) {
  const { work, check } = state;
  const text = byId("article").value;
  renderArticle(state, text);
  renderAnalysis(state, text);
  renderCheck(state, text);
  renderProblem(state.problem);
  measure(work.limit, check?.length ?? undefined);
  byId("headline").lang = work.headline ? languageOf(work.headline) : language;
  byId("clear").disabled = !work.body && !work.headline;
  byId("undo").hidden = !state.previous;
}

/** While an input method composes, only hide what the unfinished text has put out of date. */
export function hideResults(field) {
  const ids = field === byId("headline") ? ["check"] : ["story", "words", "check", "suggestions"];
  for (const id of ids) byId(id).classList.add("composing");
}
