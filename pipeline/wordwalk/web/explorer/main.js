// Shows the view that the address names. A view has a `form`, a `welcome` for when nothing is asked, and `results`.

import { address, current } from "./addresses.js";
import { client } from "./api.js";
import { Contents } from "./contents.js";
import { element, fill, problem } from "./dom.js";
import compare from "./views/compare.js";
import map from "./views/map.js";
import text from "./views/text.js";
import word from "./views/word.js";

const VIEWS = new Map(Object.entries({ word, compare, map, text }));
const [form, results, status, theme] = ["form", "#results", "#status", "#theme"].map((it) => document.querySelector(it));
let shownName, shownContents, showing, described;

// It is asked anew for each view, since a rebuild may add a language or a set of terms.
async function contentsOf(api) {
  const held = await api.get("contents");
  if (!described || held.measures.some((name) => !described.some((measure) => measure.name === name))) {
    described = await api.get("measures");
  }
  return new Contents(held, described);
}

function showNavigation(name) {
  fill(document.querySelector("nav"), [...VIEWS].map(([other, view]) =>
    element("a", { href: address(other), "aria-current": other === name && "page" }, view.label),
  ));
}

function showForm(name, contents, values) {
  if (name !== shownName || JSON.stringify(contents) !== shownContents) fill(form, VIEWS.get(name).form(contents));
  [shownName, shownContents] = [name, JSON.stringify(contents)];
  for (const field of [...form.elements].filter((field) => field.name)) {
    field.value = values[field.name] ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
}

async function show() {
  showing?.abort();
  const { signal } = (showing = new AbortController());
  const { view: named, values } = current();
  const name = VIEWS.has(named) ? named : "word";
  const view = VIEWS.get(name), api = client(signal), subject = view.subject(values);
  const isFromLink = results.contains(document.activeElement);
  document.title = `${subject?.slice(0, 60) || view.label} · wordwalk`;
  showNavigation(name);
  results.setAttribute("aria-busy", "true");
  let content;
  try {
    const contents = await contentsOf(api);
    showForm(name, contents, values);
    fill(document.querySelector("#contents"), `Answers from ${contents.wordnet}.`);
    if (!subject) form.querySelector(":invalid")?.focus();
    content = await (subject ? view.results : view.welcome)({ api, contents, values });
  } catch (error) {
    content = problem(error);
  }
  if (signal.aborted) return;
  const focused = document.activeElement.id;
  fill(results, content);
  results.removeAttribute("aria-busy");
  status.textContent = subject ? `${view.label}: ${subject.slice(0, 60)}` : "";
  // The link that was followed is gone, so the keyboard goes on from its like, or else from the top of the answer.
  if (subject && isFromLink) {
    const same = focused && document.getElementById(focused);
    (same || results).focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

function setTheme(isDark) {
  document.documentElement.dataset.theme = isDark ? "dark" : "light";
  theme.setAttribute("aria-pressed", String(isDark));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const next = address(shownName, Object.fromEntries(new FormData(form)));
  if (next === location.hash) show();
  else location.hash = next;
});
addEventListener("hashchange", show);

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => setTheme((sessionStorage.theme ?? String(prefersDark.matches)) === "true");
prefersDark.addEventListener("change", followTheme);
theme.addEventListener("click", () => {
  sessionStorage.theme = theme.getAttribute("aria-pressed") !== "true";
  followTheme();
});
followTheme();
show();
