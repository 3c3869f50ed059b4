// Shows the sense of each word of a text, and what a search for that text would add.

import { link } from "../addresses.js";
import { bar, card, chips, element, faint, fill, pending, percent, table } from "../dom.js";
import { choice, passage, submit } from "../fields.js";

const EXAMPLES = ["He sat on the bank of the river", "The bank raised its interest rate on loans", "gray sofa"];
// The senses of a long text are listed so many at a time.
const PAGE = 40;

function form(contents) {
  const measures = contents.measureOptions.filter(([name]) => ["relatedness", "blend"].includes(name));
  return [
    passage("text", "A text or a search query, in English", EXAMPLES[0]),
    choice("measure", "Senses by", measures),
    choice("corpus", "Expand from", [["", "WordNet alone"], ...contents.corpora.map(({ name }) => [name, name])]),
    submit("Read"),
  ];
}

function welcome() {
  return [
    element("h1", {}, "What does each word mean here?"),
    element("p", { class: "lead" }, "Paste a text to see its senses, and the terms that a search for it would add."),
    chips(EXAMPLES.map((text) => link("text", { text }, text))),
  ];
}

function results({ api, values: { text, measure, corpus } }) {
  const query = { query: text, corpus };
  const senses = api.post("disambiguate", { text, measure }).then((words) => annotated(text, words));
  const expanded = Promise.all([api.get("expand", query), api.get("lucene_query", query)]).then(expansion);
  return [
    element("h1", { class: "unseen" }, "Senses and expansion"),
    element("div", { class: "columns narrow-last" }, card("Senses", pending(senses)), card("Added to a search", pending(expanded))),
  ];
}

function annotated(text, words) {
  // The server counts code points, and JavaScript's strings would count an emoji twice.
  const letters = [...text], list = element("ol", { class: "senses" });
  const between = (start, end) => letters.slice(start, end).join("");
  const listFrom = (first) => fill(list, words.slice(first, first + PAGE).map(senseItem));
  function choose(place) {
    listFrom(place - (place % PAGE));
    list.children[place % PAGE].focus();
  }
  const marked = words.map((word, place) => [
    between(words[place - 1]?.end ?? 0, word.start),
    element("button", { type: "button", title: word.gloss, click: () => choose(place) }, between(word.start, word.end)),
  ]);
  listFrom(0);
  const remark = words.length > PAGE ? `${PAGE} of ${words.length} words are listed. Choose a word to see its sense.` : "";
  return [
    element("p", { class: "marked", dir: "auto" }, marked, between(words.at(-1)?.end ?? 0)),
    element("p", { class: "faint" }, words.length ? remark : "WordNet has none of these words."),
    list,
  ];
}

function senseItem({ text, synset, gloss, confidence, runners_up: others }) {
  const about = (synset, confidence) => faint(`${percent(confidence)} · `, link("word", { word: synset }, synset));
  return element("li", { tabindex: -1 },
    element("p", {}, element("b", {}, text), ": ", gloss, " ", about(synset, confidence)),
    others.length > 0 && element("details", {},
      element("summary", { class: "faint" }, "Other senses"),
      others.map((other) => element("p", {}, other.gloss, " ", about(other.synset, other.confidence))),
    ),
  );
}

function expansion([terms, lucene]) {
  const rows = terms.filter(({ source }) => source).map(({ term, weight, source }) =>
    [link("word", { word: term }, term), [bar(weight), " ", weight.toFixed(2)], source],
  );
  return [
    rows.length ? table(["Term", "Weight", "For"], rows) : element("p", {}, "Nothing is added: no sense is sure enough, or has another everyday word."),
    element("h3", {}, "For Lucene"),
    element("pre", { tabindex: 0 }, lucene),
  ];
}

export default { label: "Text", subject: (values) => values.text?.trim(), form, welcome, results };
