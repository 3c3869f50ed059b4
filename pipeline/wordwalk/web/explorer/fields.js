// The fields of the forms, among them the box that suggests words as one types.

import { client } from "./api.js";
import { element, fill, tag } from "./dom.js";

const SUGGESTIONS = 8;

function labelled(label, control, kind, ...more) {
  const caption = element("label", { for: control.id }, label);
  return element("div", { class: `field ${kind}` }, caption, control, more);
}

export const submit = (label) => element("button", { class: "primary" }, label);

// A choice of one is none, and is left out.
export function choice(name, label, options) {
  const change = ({ target }) => target.form.checkValidity() && target.form.requestSubmit();
  const items = options.map(([value, text]) => element("option", { value }, text));
  return options.length > 1 && labelled(label, element("select", { name, id: name, change }, items), "choice");
}

export function passage(name, label, placeholder) {
  const keydown = (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form.requestSubmit();
  };
  const attributes = { name, id: name, placeholder, rows: 3, required: true, dir: "auto", keydown };
  return labelled(label, element("textarea", attributes), "passage");
}

// `languageField` names the choice that gives the language of what is typed.
export function termBox(name, label, placeholder, contents, languageField) {
  const list = element("ul", { id: `${name}-words`, role: "listbox", "aria-label": "Suggestions", hidden: true });
  const input = element("input", {
    name, id: name, placeholder, required: true, dir: "auto", role: "combobox",
    autocomplete: "off", autocapitalize: "none", spellcheck: "false",
    "aria-autocomplete": "list", "aria-controls": list.id, "aria-expanded": "false",
  });
  let words = [], active = -1, asking;

  function show(found, chosen = -1) {
    [words, active] = [found, chosen];
    // The press must not take the focus, or the list would close before the click.
    const mousedown = (event) => event.preventDefault();
    fill(list, words.map(({ word, own }, place) => {
      const state = { id: `${list.id}-${place}`, role: "option", "aria-selected": String(place === active) };
      return element("li", { ...state, mousedown, click: () => take(word) }, word, own && tag("your term"));
    }));
    list.hidden = !words.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    if (active < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${list.id}-${active}`);
  }

  function close() {
    asking?.abort();
    show([]);
  }

  function take(word) {
    const [text] = contents.split(input.value);
    input.value = word + input.value.slice(text.length);
    close();
    const empty = input.form.querySelector(":invalid");
    if (empty) empty.focus();
    else input.form.requestSubmit();
  }

  async function suggest() {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    const [prefix, lang] = contents.split(input.value, input.form.elements[languageField]?.value);
    if (!prefix.trim()) return show([]);
    // Suggestions are only a help, so a failure shows none.
    const found = await client(signal).get("complete", { prefix, lang, k: SUGGESTIONS }).catch(() => []);
    if (!signal.aborted) show(found);
  }

  input.addEventListener("input", suggest);
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (step && words.length) {
      event.preventDefault();
      // What was typed is one more stop on the way round.
      show(words, ((active + 1 + step + words.length + 1) % (words.length + 1)) - 1);
    } else if (step) {
      suggest();
    } else if (event.key === "Enter" && active >= 0) {
      event.preventDefault();
      take(words[active].word);
    } else if (event.key === "Enter" || event.key === "Escape") {
      close();
    }
  });
  return labelled(label, input, "term", list);
}
