// The page's state, and what it asks of the server.
import * as api from "./api.js";
import { announce, byId } from "./dom.js";
import * as editing from "./editing.js";
import { copy, labelCopy } from "./headline.js";
import { work } from "./history.js";
import { chooseLanguage, label, labelPage } from "./labels.js";
import { chatNews, hideResults, render, warnings } from "./render.js";
import { tab } from "./storage.js";
import { localised } from "./text.js";
import { findingTitle } from "./views.js";
import { offers } from "./words.js";

const PAUSE_MS = { article: 350, headline: 150, limit: 350, meaning: 300, drafts: 600 };
const RECONNECT_MS = 1500;
const COPY_WAIT_MS = 3000; // browsers allow copying for a few seconds after a click
const [article, limit, token] = ["article", "limit", "token"].map(byId);

const state = {
  settings: null, // the server's: the desk's limit and its unit, its languages, its checks and any chat model
  limit: null, // the editor's own, where that is the tighter
  subject: null, // this article, language and limit, as JSON
  analysis: null, // the answer for that, with its drafts' own `meaning`
  chat: null, // the last thing asked of the model: its `subject`, and then its `answer` or `problem`
  check: null, // the answer for this headline too
  meaning: null, // of that answer: off, running, done, loading (the model) or failed
  held: false, // Copy gave up waiting for the meaning check, and did not copy
  problem: null, // why there is no answer
  refusal: null, // why a file or the example was not opened
  note: null, // what the last change did
  aside: null, // and the work that it put aside
  wrongTokens: 0,
};
let pasted; // the last article that came whole, and so may be a page's HTML
let asking = new AbortController();
let opening = new AbortController();
let chatting = new AbortController();
let timer;
let reading = Promise.resolve(); // the last meaning check asked for

/** Whatever happens next makes a reply that is still awaited out of date. */
function cancel() {
  clearTimeout(timer);
  asking.abort();
  asking = new AbortController();
}

function question() {
  const own = limit.validity.valid && limit.valueAsNumber;
  state.limit = own && own < (state.settings?.max_chars ?? Infinity) ? own : null;
  const asked = { body: work.body, language: work.language ?? undefined, max_chars: state.limit ?? undefined };
  if (JSON.stringify(asked) !== state.subject) state.analysis = null;
  state.subject = JSON.stringify(asked);
  const n = state.analysis ? 0 : undefined;
  return { ...asked, headline: work.headline.trim() || undefined, n, meaning: false, chat: false };
}

/** How the meaning check went, by its reply. */
function outcome(reply) {
  if (reply?.checks.includes("meaning")) return "done";
  return reply?.notices.some(({ kind }) => kind === "meaning-loading") ? "loading" : "failed";
}

function accept(reply) {
  const answer = localised(reply, work.body);
  if (work.body === pasted && answer.plain.trim() && answer.plain !== work.body) {
    pasted = undefined;
    const { note, aside } = state;
    return editing.change({ body: answer.plain, basis: answer.plain }, { note: note ?? "converted", aside });
  }
  const news = [];
  if (!state.analysis) {
    state.analysis = { ...answer, meaning: state.settings.meaning ? "running" : "off" };
    if (state.settings.meaning && answer.drafts.length) setTimeout(readDrafts, PAUSE_MS.drafts, state.analysis);
    news.push(label("ready", offers(answer).length, answer.drafts.length));
  }
  if (work.headline.trim()) {
    Object.assign(state, { check: answer, meaning: state.settings.meaning ? "running" : "off" });
    news.push(checkNews());
    if (state.settings.meaning) timer = setTimeout(askMeaning, PAUSE_MS.meaning);
  }
  announce(news.join(" "));
}

const checkNews = () => [...state.check.findings.map(findingTitle), label(`meaning.${state.meaning}`)].join(". ");

/** Follow the word checks with the meaning check, whose answer has the findings of both.
 *  Hanging up would not stop the model, so a tab's questions go singly, and old ones not at all. */
function askMeaning() {
  clearTimeout(timer);
  const [{ signal }, asked] = [asking, { ...question(), meaning: true }];
  return (reading = reading.then(async () => {
    if (signal.aborted || state.meaning === "done") return;
    const reply = await api.headlines(asked, new AbortController().signal).catch(() => null);
    if (signal.aborted) return;
    const [before, seen] = [state.meaning, warnings(state).length];
    state.meaning = outcome(reply);
    if (state.meaning === "done") state.check = localised(reply, work.body);
    if (state.meaning === "loading") timer = setTimeout(askMeaning, RECONNECT_MS);
    render(state);
    if (state.meaning !== before) announce(checkNews());
    if (warnings(state).length > seen && document.activeElement !== article) showAlarm();
  }));
}

/** The listed drafts take their turn at the meaning check too, which may warn of one or drop it. */
function readDrafts(analysis) {
  reading = reading.then(async () => {
    if (state.analysis !== analysis) return;
    const asked = { ...JSON.parse(state.subject), chat: false };
    const reply = await api.headlines(asked, new AbortController().signal).catch(() => null);
    if (state.analysis !== analysis) return;
    analysis.meaning = reply?.drafts.length === 0 ? "done" : outcome(reply);
    if (analysis.meaning === "done") Object.assign(analysis, localised(reply, asked.body));
    if (analysis.meaning === "loading") setTimeout(readDrafts, RECONNECT_MS, analysis);
    render(state);
  });
}

/** The model's headlines that came before the meaning check was ready get it afterwards. */
function readWritten(chat) {
  reading = reading.then(async () => {
    const { answer, subject, body } = chat;
    let meaning = "done";
    for (const draft of answer.drafts.filter(({ checks }) => !checks.includes("meaning"))) {
      if (state.chat !== chat) return;
      const asked = { ...JSON.parse(subject), headline: draft.text, n: 0, chat: false };
      const reply = await api.headlines(asked, new AbortController().signal).catch(() => null);
      meaning = outcome(reply);
      if (meaning !== "done") break;
      draft.findings = [...localised(reply, body).findings.filter(({ kind }) => kind === "meaning"), ...draft.findings];
      draft.checks = reply.checks;
    }
    answer.meaning = meaning;
    if (meaning === "loading") setTimeout(readWritten, RECONNECT_MS, chat);
    render(state);
  });
}

/** Only this sends an article to the chat model. Its answer is shown with that article alone. */
async function askModel() {
  if (byId("ask").ariaDisabled === "true") return;
  chatting.abort();
  chatting = new AbortController();
  const asked = { ...JSON.parse(state.subject), chat: true };
  const chat = (state.chat = { subject: state.subject, body: asked.body });
  render(state);
  announce(chatNews(state));
  try {
    const reply = await api.headlines(asked, chatting.signal);
    chat.answer = { ...localised(reply, asked.body), meaning: state.settings?.meaning === false ? "off" : outcome(reply) };
    if (chat.answer.meaning === "loading") readWritten(chat);
  } catch (problem) {
    if (!(problem instanceof api.Problem)) throw problem;
    chat.problem = problem;
    if (problem.wantsToken) state.problem = problem;
  }
  if (state.chat !== chat || chat.subject !== state.subject) return;
  render(state);
  announce(chatNews(state));
}

/** Get whatever is not yet known. On load that is the settings, which shows if a token is needed. */
async function ask() {
  cancel();
  const { signal } = asking;
  try {
    state.settings ??= await api.settings(signal);
    const asked = question();
    const reply = work.body.trim() && (asked.headline || !state.analysis) && (await api.headlines(asked, signal));
    if (signal.aborted) return;
    state.problem = null;
    if (reply) accept(reply);
  } catch (problem) {
    if (signal.aborted) return;
    if (!(problem instanceof api.Problem)) throw problem;
    state.problem = problem;
    if (problem.kind === "offline") {
      state.settings = null; // it may come back with other rules
      timer = setTimeout(ask, RECONNECT_MS);
    }
  }
  render(state);
}

function changed({ field, composing, isWhole, note, aside, said }) {
  cancel();
  if (composing) return hideResults(field);
  if (field === article) pasted = isWhole ? work.body : undefined;
  if (said) pasted = undefined;
  // A headline that vanished stays explained while the new article is worked on.
  if (note || field !== article || state.note !== "aside") Object.assign(state, { note, aside });
  Object.assign(state, { check: null, meaning: null, held: false, refusal: null });
  question();
  render(state);
  if (note || said) announce(label(said ?? `note.${note}`));
  timer = setTimeout(ask, PAUSE_MS[field?.id] ?? 0);
}

/** Replace the work with what `fetching` gives. If that fails, the work and its answers stay. */
async function open(fetching, leftOut = null) {
  opening.abort();
  const { signal } = (opening = new AbortController());
  try {
    const fetched = await fetching(signal);
    if (signal.aborted) return;
    editing.replaceWork(fetched);
    render(Object.assign(state, { refusal: leftOut }));
  } catch (problem) {
    if (signal.aborted) return;
    if (!(problem instanceof api.Problem)) throw problem;
    state[problem.wantsToken ? "problem" : "refusal"] = problem;
    render(state);
  }
}

function openFiles([file, ...others]) {
  if (file) open((signal) => api.readDocument(file, signal), others.length ? new api.Problem("filesSeveral", file.name) : null);
}

const isChecked = () => ["off", "done"].includes(state.meaning);
const showAlarm = () => byId("alarm").scrollIntoView({ block: "nearest" });

async function finishChecks() {
  if (!state.check) await ask();
  if (state.check && !isChecked()) await askMeaning();
}

/** Wait for the checks. Hold back at a warning that the editor has not seen, or that may yet come. */
async function copyOnceChecked() {
  const { headline, body } = work;
  if (body.trim() && !state.held && !isChecked()) {
    const seen = warnings(state).length;
    labelCopy("checking");
    await Promise.race([finishChecks(), new Promise((resolve) => setTimeout(resolve, COPY_WAIT_MS))]);
    labelCopy();
    if (work.headline !== headline || work.body !== body) return;
    if (warnings(state).length > seen) return showAlarm();
    if (state.meaning === "running" || (!state.check && !state.problem && state.settings?.meaning)) {
      announce(label("held"));
      return render(Object.assign(state, { held: true }));
    }
  }
  render(Object.assign(state, { held: false }));
  copy(!state.check ? "copiedUnchecked" : isChecked() ? "copied" : "copiedWords");
}

byId("copy").onclick = copyOnceChecked;
byId("ask").onclick = askModel;
byId("example").onclick = byId("try").onclick = () => {
  if (document.activeElement === byId("try")) byId("example").focus();
  open(api.example);
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  openFiles(target.files);
  target.value = "";
};
byId("clear").onclick = () => {
  opening.abort();
  editing.clear();
  article.focus();
};
for (const button of document.querySelectorAll(".bring-back")) button.onclick = () => editing.change(state.aside);
byId("keep").onclick = () => editing.setHeadline(state.aside.headline);
byId("written-in").onchange = ({ target }) => editing.change({ language: target.value || null });
limit.oninput = () => {
  tab.set("limit", limit.value);
  changed({ field: limit });
};
byId("why").onclick = () => byId("why").setAttribute("aria-expanded", byId("chips").classList.toggle("explained"));
byId("retry").onclick = ask;
byId("again").onclick = () => {
  render(Object.assign(state, { meaning: "running" }));
  askMeaning();
  if (state.analysis?.meaning === "failed") readDrafts(state.analysis);
  if (state.chat?.answer?.meaning === "failed") readWritten(state.chat);
};
byId("dismiss").onclick = () => render(Object.assign(state, { refusal: null }));
byId("sign-in").onsubmit = async (event) => {
  event.preventDefault();
  tab.set("token", token.value.trim());
  state.settings = null;
  await ask();
  state.wrongTokens = state.problem?.wantsToken ? state.wrongTokens + 1 : 0;
  token.value = "";
  render(state);
  if (!state.problem) article.focus();
};

for (const button of byId("languages").children) {
  button.onclick = () => {
    chooseLanguage(button.lang);
    labelPage();
    render(state);
  };
}

for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    byId("story").classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles(event.dataTransfer.files);
  });
}

labelPage();
limit.value = tab.get("limit") ?? "";
editing.onChange(changed);
