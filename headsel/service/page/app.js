// The page's state, and what it asks of the server.
import * as api from "./api.js";
import { announce, byId } from "./dom.js";
import * as editing from "./editing.js";
import { copy, labelCopy } from "./headline.js";
import { work } from "./history.js";
import { chooseLanguage, label, labelPage } from "./labels.js";
import { hideResults, render, warnings } from "./render.js";
import { tab } from "./storage.js";
import { localised } from "./text.js";
import { findingTitle } from "./views.js";
import { offers } from "./words.js";

const PAUSE_MS = { article: 350, headline: 150, limit: 350 };
const RECONNECT_MS = 2000;
const COPY_WAIT_MS = 3000; // browsers allow copying for a few seconds after a click
const [article, limit, token] = ["article", "limit", "token"].map(byId);

const state = {
  settings: null, // the server's: the desk's limit, and its languages
  limit: null, // the editor's own, where that is the tighter
  analysis: null, // the answer for this article, language and limit
  check: null, // the answer for this headline too
  problem: null, // why there is no answer
  refusal: null, // why a file or the example was not opened
  note: null, // what the last change did
  aside: null, // and the work that it put aside
  wrongTokens: 0,
};
let analysed; // what `state.analysis` was asked for
let pasted; // the last article that came whole, and so may be a page's HTML
let asking = new AbortController();
let opening = new AbortController();
let timer;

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
  if (JSON.stringify(asked) !== analysed) state.analysis = null;
  analysed = JSON.stringify(asked);
  return { ...asked, headline: work.headline.trim() || undefined, n: state.analysis ? 0 : undefined };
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
    state.analysis = answer;
    news.push(label("ready", offers(answer).length, answer.drafts.length));
  }
  if (work.headline.trim()) {
    state.check = answer;
    news.push(answer.findings.map(findingTitle).join(". ") || label("checkNone"));
  }
  announce(news.join(" "));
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
  Object.assign(state, { check: null, refusal: null });
  question();
  render(state);
  if (note || said) announce(label(said ?? `note.${note}`));
  timer = setTimeout(ask, PAUSE_MS[field?.id] ?? 0);
}

/** Replace the work with what `fetching` gives. If that fails, the work and its answers stay. */
async function open(fetching) {
  opening.abort();
  const { signal } = (opening = new AbortController());
  try {
    const fetched = await fetching(signal);
    if (signal.aborted) return;
    editing.replaceWork(fetched);
    render(Object.assign(state, { refusal: null }));
  } catch (problem) {
    if (signal.aborted) return;
    if (!(problem instanceof api.Problem)) throw problem;
    state[problem.wantsToken ? "problem" : "refusal"] = problem;
    render(state);
  }
}

function openFile(file) {
  if (file) open((signal) => api.readDocument(file, signal));
}

/** Wait for the check, and hold back if it has a warning that the editor has not seen. */
async function copyOnceChecked() {
  const { headline, body } = work;
  if (!state.check && body.trim()) {
    labelCopy("checking");
    await Promise.race([ask(), new Promise((resolve) => setTimeout(resolve, COPY_WAIT_MS))]);
    labelCopy();
    if (work.headline !== headline) return;
    if (warnings(state).length) return byId("alarm").scrollIntoView({ block: "nearest" });
  }
  copy(state.check ? "copied" : "copiedUnchecked");
}

byId("copy").onclick = copyOnceChecked;
byId("example").onclick = byId("try").onclick = () => {
  if (document.activeElement === byId("try")) byId("example").focus();
  open(api.example);
};
byId("open").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) => {
  openFile(target.files[0]);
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
    if (type === "drop") openFile(event.dataTransfer.files[0]);
  });
}

labelPage();
limit.value = tab.get("limit") ?? "";
editing.onChange(changed);
