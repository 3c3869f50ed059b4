// Looks a word up: its neighbours, and its senses with the neighbours of each. Every word leads on.

import { link } from "../addresses.js";
import { languageName } from "../contents.js";
import { bar, card, chips, element, faint, figure, pending, problem, tag } from "../dom.js";
import { choice, submit, termBox } from "../fields.js";

const NEIGHBOURS = 20, OF_A_SENSE = 6, OWN_TERMS = 12;
const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
const HEADINGS = { relatedness: "Words that go with it", similarity: "Words that can replace it" };
const EXAMPLES = ["bank", "jazz", "spring", "wireless mouse", "a place where you borrow books"];

function form(contents) {
  const languages = contents.languageOptions;
  const answers = [["", "The same"], ...languages.map(([code, name]) => [code || "en", name])];
  return [
    termBox("word", "A word or a description", "bank", contents, "lang"),
    choice("lang", "Language", languages),
    choice("to", "Answer in", answers),
    choice("measure", "Measure", contents.measureOptions),
    submit("Look up"),
  ];
}

async function welcome({ api, contents }) {
  const commonest = (lang, k) => api.get("complete", { lang, k });
  const own = contents.terms.length ? (await commonest("", OWN_TERMS)).filter((word) => word.own) : [];
  const sets = contents.terms.map(({ name, terms }) => `${name} (${terms.toLocaleString("en")})`);
  const languages = contents.languages.map(({ code, words }) =>
    link("word", { word: "dog", to: code }, languageName(code), " ", faint(`${words.toLocaleString("en")} words`)),
  );
  return [
    element("h1", {}, "Wander among words"),
    element("p", { class: "lead" }, "See what a word can mean and what lies near it, and follow any word onwards."),
    chips(EXAMPLES.map((word) => link("word", { word }, word))),
    sets.length > 0 && card("Your own terms", faint(sets.join(", ")), chips(own.map(({ word }) => link("word", { word }, word)))),
    languages.length > 0 && card("Your languages", chips(languages)),
  ];
}

async function results({ api, contents, values }) {
  const [text, lang] = contents.split(values.word, values.lang);
  const word = contents.tagged(text, lang), measure = contents.measure(values.measure);
  const to = (values.to ?? lang) === "en" ? "" : (values.to ?? lang);
  const onwards = (word, lang) => link("word", { word, lang, measure: values.measure }, word);
  const asked = { word, to: values.to, ...measure };
  const listed = api.get("neighbors", { ...asked, k: NEIGHBOURS });
  const [reading, neighbours] = await Promise.allSettled([api.get("read", { word }), listed]);
  // A term that WordNet lacks may still be known to an embedding or a corpus.
  if (reading.reason && neighbours.reason) {
    return problem(neighbours.reason, chips((neighbours.reason.suggestions ?? []).map((word) => onwards(word, lang))));
  }
  const why = (other) => ({ a: text, lang1: lang, b: other, lang2: to, measure: values.measure });
  const list = listed.then((found) => neighbourList(found, (other) => onwards(other, to), why));
  const cards = [card(HEADINGS[measure.measure] ?? `Closest by ${measure.measure}`, pending(list))];
  if (reading.value) {
    // Only the stored measures list the neighbours of each sense at once.
    const quick = measure.measure in HEADINGS || measure.measure === "blend";
    const bySense = quick && !reading.value.composed
      ? api.get("neighbors", { ...asked, k: OF_A_SENSE, by_sense: true }).catch(() => [])
      : [];
    const senses = Promise.all([api.get("senses", { word }), bySense]).then(([senses, near]) =>
      element("ol", { class: "senses" }, senses.map((sense) => senseItem(sense, text, near, {
        synonym: (synonym) => onwards(synonym, lang),
        neighbour: (other) => onwards(other, to),
        alone: link("word", { word: sense.synset, to, measure: values.measure }, sense.synset),
      }))),
    );
    cards.push(card("Senses", pending(senses)));
  }
  return [
    element("h1", { dir: "auto" }, text),
    reading.value?.read_as !== word && element("p", { class: "faint" }, readingNote(reading.value)),
    element("div", { class: "columns narrow-first" }, cards),
  ];
}

const readingNote = (reading) => (reading ? `Read as ${reading.read_as}` : "WordNet lacks this term.");

function neighbourList(neighbours, onwards, why) {
  if (!neighbours.length) return element("p", { class: "faint" }, "No word is close to it.");
  const greatest = Math.max(...neighbours.map(({ score }) => score));
  const remark = element("p", { class: "faint" }, "Words that people know come first, so the scores are not in order.");
  return [element("ol", { class: "ranked" }, neighbours.map(({ word, score, antonym }) => {
    const reason = link("compare", why(word), "why");
    reason.setAttribute("aria-label", `Why ${word}?`);
    const name = element("span", {}, onwards(word), antonym && tag("opposite"));
    return element("li", {}, name, bar(greatest > 0 ? score / greatest : 0), faint(figure(score)), reason);
  })), remark];
}

function senseItem(sense, typed, near, links) {
  const synonyms = sense.synonyms.map((word) => word.replaceAll("_", " ")).filter((word) => word !== typed);
  const words = synonyms.map((word, place) => [place > 0 && ", ", links.synonym(word)]);
  const neighbours = near.filter(({ synset }) => synset === sense.synset).map(({ word }) => links.neighbour(word));
  return element("li", {},
    element("p", {}, tag(PARTS_OF_SPEECH[sense.pos]), sense.gloss),
    sense.examples.slice(0, 1).map((example) => element("p", { class: "example" }, `“${example}”`)),
    element("p", { class: "faint" }, words, words.length > 0 && " · ", links.alone),
    neighbours.length > 0 && chips(neighbours),
  );
}

export default { label: "Word", subject: (values) => values.word?.trim(), form, welcome, results };
