// Draws the state. A list is rebuilt only when its content changes, so focus and scroll stay put.
import { light } from "./article.js";
import { byId, element } from "./dom.js";
import { labelCopy, measure } from "./headline.js";
import { canRedo, canUndo, work } from "./history.js";
import { label, language, languageName } from "./labels.js";
import { isSameStory, languageOf } from "./text.js";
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
  list.previousElementSibling.textContent = items?.length ? "" : status;
  if (items) ifChanged(id, [items, work.body], () => list.replaceChildren(...items.map(view)));
}

/** A list of headlines, and under it the checks that they have had. */
function fillHeadlines(id, drafts, meaning, settings, status) {
  const shown = drafts?.map(({ text, spans, findings }) => ({ text, spans, findings }));
  fill(id, shown, (item) => views.draft(item, work.body, settings?.count), status);
  byId(id).nextElementSibling.className = `ran small ${meaning ?? ""}`;
  byId(id).nextElementSibling.textContent = drafts?.length ? label(`meaning.${meaning}`) : "";
}

const isCause = ({ kind }) => /^(no-draft|chat)/.test(kind);

/** Why an answer has no headline, or what its headlines lack, if it says. */
const cause = ({ notices }, limit) => notices.filter(isCause).map(({ kind }) => label(`notice.${kind}`, limit)).join(" ");

function renderAnalysis({ analysis, problem, settings, limit }) {
  const chips = analysis && offers(analysis);
  const idle = work.body.trim() ? undefined : [];
  const status = (name) => label(idle ? `${name}Idle` : analysis ? `${name}None` : problem ? "unanswered" : "reading");
  fill("chips", idle ?? chips, views.chip, status("words"));
  const why = analysis && cause(analysis, limit ?? settings?.max_chars);
  fillHeadlines("drafts", idle ?? analysis?.drafts, analysis?.meaning, settings, why || status("drafts"));
  byId("why").hidden = !chips?.length;
  for (const chip of byId("chips").querySelectorAll(".chip")) {
    chip.classList.toggle("used", work.headline.includes(chip.value));
  }
}

/** Where the last question to the model stands. */
export function chatNews({ chat, subject }) {
  if (!chat || !work.body.trim()) return "";
  if (chat.subject !== subject) return isSameStory(chat.body, work.body) ? label("chatOutdated") : "";
  if (chat.problem) return label(`problem.${chat.problem.kind}`, ...chat.problem.values);
  if (!chat.answer) return label("chatWaiting");
  const { length } = chat.answer.drafts;
  return length ? `${label("chatReady", length)} ${cause(chat.answer)}` : cause(chat.answer) || label("notice.chat-empty");
}

const isWarned = ({ findings }) => findings.some(({ level }) => level === "warning");

function renderChat(state) {
  const chat = state.chat?.subject === state.subject ? state.chat : null;
  const isWaiting = chat && !chat.answer && !chat.problem;
  const written = [...(chat?.answer?.drafts ?? [])].sort((a, b) => isWarned(a) - isWarned(b));
  byId("chat").hidden = !state.settings?.chat && !chat;
  byId("chat").className = isWaiting ? "waiting" : chat && !written.length ? "failed" : "";
  byId("ask").textContent = label(chat && !isWaiting ? "askAgain" : "ask");
  byId("ask").ariaDisabled = Boolean(isWaiting) || !work.body.trim(); // `disabled` would lose the focus
  fillHeadlines("written", written, chat?.answer?.meaning, state.settings, chatNews(state));
  if (written.length) byId("written").previousElementSibling.textContent = cause(chat.answer);
}

export const warnings = ({ check }) => check?.findings.filter((item) => item.level === "warning") ?? [];

function renderCheck(state) {
  const { check, meaning, held, problem } = state;
  const isIdle = !work.body.trim() || !work.headline.trim();
  const none = ["off", "done"].includes(meaning) ? "checkNone" : "wordsClear";
  const status = isIdle ? "checkIdle" : check ? none : problem ? "unchecked" : "checking";
  fill("findings", isIdle ? [] : check?.findings, views.ownFinding, label(status));
  byId("ran").className = `small ${meaning ?? ""}`;
  byId("ran").firstChild.textContent = meaning ? label(`meaning.${meaning}`) : "";
  byId("again").hidden = meaning !== "failed";
  const isAwaited = held && ["running", null].includes(meaning);
  byId("held").textContent = held ? label(isAwaited ? "held" : "notCopied") : "";
  byId("held").classList.toggle("awaited", isAwaited);

  // Warnings are repeated between the headline and Copy. The old ones keep their room meanwhile.
  const [alarm, found] = [byId("alarm"), warnings(state)];
  alarm.classList.toggle("waiting", !check);
  if (check || isIdle || problem) alarm.hidden = !found.length;
  ifChanged("alarm", [found, work.headline, isAwaited], () => {
    labelCopy();
    if (!found.length) return;
    const titles = `${label("warning")}: ${[...new Set(found.map(views.findingName))].join(" · ")}`;
    alarm.replaceChildren(element("strong", {}, titles), views.findingDetail(found[0]));
    if (byId("writer").matches(":focus-within")) alarm.scrollIntoView({ block: "nearest" });
  });
}

function renderArticle({ analysis, check }, text) {
  const spans = (items = []) => items.flatMap((item) => item.spans);
  const lit = [...spans(analysis?.words), ...spans(analysis?.phrases)];
  const warned = spans(warnings({ check }));
  ifChanged("lights", [text, lit, warned], () => light(text, lit, warned));
  byId("story").classList.remove("composing");
  byId("article").lang = byId("lights").lang = text ? languageOf(text) : language;

  const given = [
    ...(work.example ? [{ kind: "example" }] : []),
    ...(analysis && analysis.plain !== text ? [{ kind: "markup" }] : []),
    ...(analysis?.notices ?? []),
    ...(check?.notices ?? []),
  ];
  const notices = [...new Map(given.map((item) => [item.kind, item])).values()].filter((item) => item.kind !== "caveat" && !isCause(item));
  const items = () => notices.map((item) => views.notice(item, analysis?.language));
  ifChanged("notices", [notices, analysis?.language], () => byId("notices").replaceChildren(...items()));
}

function renderLanguage({ settings, analysis }) {
  const select = byId("written-in");
  select.parentElement.hidden = !work.body.trim();
  const found = work.language || !analysis ? label("detect") : label("detected", languageName(analysis.language));
  const codes = settings?.languages ?? [work.language].filter(Boolean);
  ifChanged("languages", [found, codes], () => {
    select.replaceChildren(new Option(found, ""), ...codes.map((code) => new Option(languageName(code), code)));
  });
  select.value = work.language ?? "";
}

/** What the last change put aside is said beside the box where the editor will look for it. */
function renderNote({ note, aside }) {
  const shown = note && byId(note === "taken" ? "headline-note" : "article-note");
  for (const each of document.querySelectorAll(".note")) each.hidden = each !== shown;
  if (!shown) return;
  shown.querySelector("span").textContent = label(`note.${note}`);
  shown.querySelector(".bring-back").hidden = !aside;
  byId("keep").hidden = note !== "aside";
}

function renderProblem({ problem, refusal, wrongTokens }) {
  const shown = refusal ?? problem;
  const again = shown?.wantsToken && wrongTokens > 1;
  const text = again ? label("problem.wrongAgain", wrongTokens) : shown && label(`problem.${shown.kind}`, ...shown.values);
  const wasAsking = !byId("sign-in").hidden;
  byId("trouble").hidden = !shown;
  byId("sign-in").hidden = !shown?.wantsToken;
  byId("dismiss").hidden = !refusal;
  byId("retry").hidden = Boolean(refusal) || !["offline", "busy", "failed"].includes(problem?.kind);
  ifChanged("problem", text, () => (byId("problem").textContent = text ?? ""));
  // Never from under an editor's hands.
  if (shown?.wantsToken && !wasAsking && !document.activeElement.matches("textarea, input")) byId("token").focus();
}

export function render(state) {
  renderArticle(state, work.body);
  renderLanguage(state);
  renderAnalysis(state);
  renderChat(state);
  renderCheck(state);
  renderNote(state);
  renderProblem(state);
  measure(state.limit, state.settings ?? {}, state.check?.length ?? undefined);
  byId("headline").lang = work.headline ? languageOf(work.headline) : language;
  byId("clear").disabled = !work.body && !work.headline && !canUndo() && !canRedo();
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
}

/** While an input method composes, only hide what the unfinished text has put out of date. */
export function hideResults(field) {
  const ids = field === byId("headline") ? ["check"] : ["story", "words", "check", "chat", "suggestions"];
  for (const id of ids) byId(id).classList.add("composing");
}
