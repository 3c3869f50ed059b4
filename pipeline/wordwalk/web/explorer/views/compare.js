// Compares two terms: the story and the graph of one measure, beside the scores of all.

import { address, link } from "../addresses.js";
import { queryString } from "../api.js";
import { bar, card, chips, element, faint, figure, fill, pending, percent, problem } from "../dom.js";
import { choice, submit, termBox } from "../fields.js";

const SVG = "http://www.w3.org/2000/svg";
const EXAMPLES = [["furnace", "stove"], ["moon", "satellite"], ["coffee", "cup"], ["policeman", "chef", "wup"]];
// The graph is laid out again only if its room changes by this many pixels.
const WIDTH_STEP = 40;

function form(contents) {
  return [
    termBox("a", "First term", "furnace", contents, "lang1"),
    choice("lang1", "Its language", contents.languageOptions),
    termBox("b", "Second term", "stove", contents, "lang2"),
    choice("lang2", "Its language", contents.languageOptions),
    choice("measure", "Measure", contents.measureOptions),
    submit("Compare"),
  ];
}

function welcome() {
  return [
    element("h1", {}, "How related are two words, and why?"),
    element("p", { class: "lead" }, "See their score under every measure, and the walk that leads from one to the other."),
    chips(EXAMPLES.map(([a, b, measure]) => link("compare", { a, b, measure }, `${a} and ${b}`))),
  ];
}

async function results({ api, contents, values }) {
  const [a, b] = [contents.tagged(values.a, values.lang1), contents.tagged(values.b, values.lang2)];
  const asked = { a, b, ...contents.measure(values.measure) };
  const explained = await api.get("explain", asked).then(
    (why) => explanation(api, asked, why),
    async (error) => card(null, problem(error, await corrections(api, error, { a, b }, values))),
  );
  const lookUp = (word) => link("word", { word }, word);
  return [
    element("h1", {}, lookUp(a), faint(" and "), lookUp(b)),
    element("div", { class: "columns narrow-last" }, explained, card("Under every measure", scores(api, contents, asked, values))),
  ];
}

// The suggestions are for the first term that is unknown.
async function corrections(api, error, terms, values) {
  if (!error.suggestions?.length) return null;
  const side = await api.get("read", { word: terms.a }).then(() => "b", () => "a");
  return chips(error.suggestions.map((word) => link("compare", { ...values, [side]: word }, word)));
}

function explanation(api, asked, why) {
  const readings = [why.word1, why.word2].map((term, side) => why.read_as[side] !== term && `“${term}” is read as ${why.read_as[side]}. `);
  const download = element("a", { href: `api/picture?${queryString(asked)}`, download: "why.svg" }, "Save as SVG");
  return element("section", { class: "card" },
    element("h2", {}, element("span", { class: "score" }, figure(why.score)), " by ", why.measure),
    element("div", { class: "story" }, why.story.map((sentence) => element("p", {}, sentence))),
    graph(api, asked),
    element("div", { class: "columns even" }, sharedItems(why), sensePairs(why)),
    element("p", { class: "faint" }, readings, download),
  );
}

function graph(api, asked) {
  const place = element("figure", { class: "graph", "aria-busy": "true" });
  let drawnFor;
  const resizing = new ResizeObserver(async () => {
    if (!place.isConnected) return resizing.disconnect();
    const width = Math.max(200, Math.floor(place.clientWidth / WIDTH_STEP) * WIDTH_STEP);
    if (width === drawnFor) return;
    drawnFor = width;
    const drawn = await api.text("picture", { ...asked, width }).then(linkedPicture, problem);
    if (width !== drawnFor) return;
    fill(place, drawn);
    place.removeAttribute("aria-busy");
  });
  resizing.observe(place);
  return place;
}

// The server has escaped all its text, and the page's policy would run no script of it anyway.
function linkedPicture(text) {
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  for (const box of picture.querySelectorAll("[data-term]")) {
    const anchor = document.createElementNS(SVG, "a");
    anchor.setAttribute("href", address("word", { word: box.dataset.term }));
    box.replaceWith(anchor);
    anchor.append(box);
  }
  return picture;
}

function sharedItems(why) {
  const greatest = Math.max(...why.shared.map(({ share }) => Math.abs(share)));
  return why.shared.length > 0 && element("div", {},
    element("h3", {}, why.shared_kind),
    element("ol", { class: "ranked shares" }, why.shared.map(({ name, share }) => {
      const meaning = why.meanings[name], foreign = Object.hasOwn(why.words, name) && faint(` ${why.words[name].join(", ")}`);
      const word = Object.hasOwn(why.meanings, name)
        ? link("word", { word: meaning.gloss ? name : meaning.word }, meaning.word)
        : name.replaceAll("_", " ");
      const sized = share !== null && [bar(share / greatest), faint(`${(share * 100).toFixed(1)}%`)];
      return element("li", {}, element("span", {}, word, foreign), sized);
    })),
  );
}

function sensePairs(why) {
  const sense = (name, gloss) => element("p", {}, gloss, " ", faint(link("word", { word: name }, name)));
  return why.senses.length > 0 && element("div", {},
    element("h3", {}, "Senses that carry the score"),
    element("ol", { class: "pairs" }, why.senses.map(({ synsets, glosses, share }) =>
      element("li", {}, element("b", {}, percent(share)), element("div", {}, [...new Set(synsets)].map((name, side) => sense(name, glosses[side])))),
    )),
  );
}

// A batch gives a reason where a single score would be an error, and many measures have none for some pairs.
function scores(api, contents, { a, b }, values) {
  const chosen = values.measure ?? contents.choices[0]?.value;
  const rows = contents.choices.map(({ value, name, range, description }) => {
    const scored = api.post("pairs", { pairs: [[a, b]], ...contents.measure(value) }).then(
      ([row]) => row[`${name}_score`] ?? row.reason,
      (error) => error.message,
    );
    const shown = scored.then((score) => typeof score === "number"
      ? [range === "0 to 1" ? bar(score) : faint(range), element("b", {}, figure(score))]
      : element("span", { class: "faint reason", title: score }, `No score: ${score}`));
    const anchor = link("compare", { ...values, measure: value }, value);
    Object.assign(anchor, { id: `by-${value}`, title: description });
    if (value === chosen) anchor.setAttribute("aria-current", "true");
    return element("li", {}, anchor, pending(shown));
  });
  const remark = "Higher is closer. Each measure has a scale of its own, so compare pairs only within one.";
  return [element("ul", { class: "measures" }, rows), element("p", { class: "faint" }, remark)];
}

const subject = ({ a, b }) => a?.trim() && b?.trim() && `${a} and ${b}`;
export default { label: "Compare", subject, form, welcome, results };
