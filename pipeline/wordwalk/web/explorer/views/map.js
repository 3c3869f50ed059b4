// Shows a list of words as a heat map, in which close words stand together.

import { address, link } from "../addresses.js";
import { card, chips, element, faint, figure, fill } from "../dom.js";
import { choice, passage, submit } from "../fields.js";

const EXAMPLES = {
  "Animals, tools and fruit": "dog, hammer, apple, cat, wrench, pear, wolf, chisel, banana, horse, drill, lemon",
  "Feelings": "happy, angry, afraid, glad, furious, scared, cheerful, sad, gloomy, anxious, irritated, miserable",
  "Around the house": "sofa, oven, pillow, armchair, kettle, blanket, stove, shower, mattress, bathtub, soap, stool",
};
// With more words than this, a cell has no room for its figure.
const FIGURED_WORDS = 20;
// jcn gives a million to words that share a sense, which would leave every other cell blank.
const OFF_THE_SCALE = 1e5;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function form(contents) {
  return [
    passage("words", "Words or phrases, parted by commas or lines", EXAMPLES["Animals, tools and fruit"]),
    choice("lang", "Language", contents.languageOptions),
    choice("measure", "Measure", contents.measureOptions),
    submit("Draw"),
  ];
}

function welcome() {
  return [
    element("h1", {}, "Which words belong together?"),
    element("p", { class: "lead" }, "Give up to 200 words. They are sorted into groups, and every pair is scored."),
    chips(Object.entries(EXAMPLES).map(([title, words]) => link("map", { words }, title))),
  ];
}

// A list that has no other separator is parted by its spaces.
function listed(text) {
  const words = text.split(/[,;\t\r\n、，]/).map((word) => word.trim()).filter(Boolean);
  return words.length === 1 ? words[0].split(/\s+/) : words;
}

async function results({ api, contents, values }) {
  const measure = contents.measure(values.measure), { lang } = values;
  const found = await api.post("clusters", { words: listed(values.words), lang, ...measure });
  const groups = [...new Set(found.groups)].map((group) => found.words.filter((_, at) => found.groups[at] === group));
  const why = (a, b) => address("compare", { a, b, lang1: lang, lang2: lang, measure: values.measure });
  const unscored = Object.entries(found.unscored).map(([word, reason]) => element("li", {}, word, faint(` (${reason})`)));
  return [
    element("h1", {}, `${counted(found.words.length, "word")} in ${counted(groups.length, "group")}`),
    element("div", { class: "columns narrow-last" },
      card(null, found.words.length > 1 ? heatMap(found, measure.measure, why) : "Give at least two words that have a score."),
      card("Groups",
        element("div", { class: "groups" }, groups.map((words) => chips(words.map((word) => link("word", { word, lang }, word))))),
        unscored.length > 0 && [element("h3", {}, "Left out"), element("ul", { class: "unscored" }, unscored)],
      ),
    ),
  ];
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

function heatMap({ words, groups, scores }, measure, why) {
  const others = scores.flatMap((row, at) => row.filter((score, other) => other !== at && score !== null && score < OFF_THE_SCALE));
  const [low, high] = [Math.min(...others), Math.max(...others)];
  // Most of these two measures' scores are small, and their roots tell them apart.
  const power = ["relatedness", "similarity"].includes(measure) ? 0.5 : 1;
  const told = (row, column) => `${words[row]} and ${words[column]}: ${scores[row][column] === null ? "no score" : figure(scores[row][column])}`;

  function cell(score, row, column) {
    const heat = row === column || score === null ? 0 : Math.min(((score - low) / (high - low || 1)) ** power, 1) || 0;
    const edges = [groups[row] !== groups[row - 1] && "below", groups[column] !== groups[column - 1] && "beside"];
    const kinds = [row === column && "same", score === null && "none", heat > 0.62 && "hot", ...edges];
    const short = score === null ? "–" : Math.abs(score) >= 10 ? score.toLocaleString("en", { notation: "compact" }) : score.toFixed(2).replace("0.", ".");
    const attributes = { class: kinds.filter(Boolean).join(" "), tabindex: row === 0 && column === 1 ? 0 : -1, "aria-label": told(row, column) };
    const made = element("td", attributes, words.length <= FIGURED_WORDS && row !== column && short);
    made.style.setProperty("--heat", `${Math.round(heat * 100)}%`);
    return made;
  }

  const readout = element("p", { class: "readout" }, faint("Choose a cell to see why. The arrow keys move among them."));
  const placeOf = ({ target }) => target.matches("tbody td") && [target.parentElement.sectionRowIndex, target.cellIndex - 1];
  const read = (event) => placeOf(event) && fill(readout, told(...placeOf(event)));
  const click = (event) => placeOf(event) && (location.hash = why(...placeOf(event).map((at) => words[at])));
  function keydown(event) {
    const place = placeOf(event), step = STEPS[event.key];
    if (event.key === "Enter") click(event);
    if (!place || !step) return;
    event.preventDefault();
    const next = grid.tBodies[0].rows[place[0] + step[0]]?.cells[place[1] + step[1] + 1];
    if (!next?.matches("td")) return;
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }

  const heading = (word, scope) => element("th", { scope, title: word }, element("span", {}, word));
  const attributes = { role: "grid", "aria-label": `Scores by ${measure}`, pointerover: read, focusin: read, click, keydown };
  const grid = element("table", { class: words.length <= FIGURED_WORDS ? "heat figured" : "heat", ...attributes },
    element("thead", {}, element("tr", {}, element("td"), words.map((word) => heading(word, "col")))),
    element("tbody", {}, scores.map((its, row) => element("tr", {}, heading(words[row], "row"), its.map((score, column) => cell(score, row, column))))),
  );
  grid.style.setProperty("--words", words.length);
  const legend = others.length > 0 && element("p", { class: "legend faint" }, figure(low), element("span"), `${figure(high)} by ${measure}`);
  return [element("div", { class: "scroll" }, grid), readout, legend];
}

export default { label: "Heat map", subject: (values) => values.words?.trim(), form, welcome, results };
