// What the warehouse holds, and what the views offer because of it.

const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });
const TAG = /(?<=\S)@([a-z]{2,8})(?:[-_][a-z0-9]{2,8})*\s*$/i;

export class Contents {
  constructor(held, measures) {
    Object.assign(this, held);
    this.described = measures.filter((measure) => held.measures.includes(measure.name));
  }

  // A corpus's measure comes once for each corpus. `value` names both in an address.
  get choices() {
    return this.described.flatMap((measure) => {
      if (!measure.options.includes("--corpus")) return { ...measure, value: measure.name };
      const fitting = this.corpora.filter(({ triples }) => triples || measure.name !== "dependency");
      return fitting.map(({ name }) => ({ ...measure, value: `${measure.name}:${name}` }));
    });
  }

  get measureOptions() {
    return this.choices.map(({ value }) => [value, value]);
  }

  // The measure that an address names, as the API's parameters.
  measure(value) {
    const [measure, corpus] = (value || this.choices[0]?.value || "").split(/:(.*)/s);
    return { measure, corpus };
  }

  get languageOptions() {
    return this.languages.length ? [["", "English"], ...this.languages.map(({ code }) => [code, languageName(code)])] : [];
  }

  // A term's own language, as in chien@fr, comes before the one that is chosen. English is "".
  split(term, chosen = "") {
    const found = term.match(TAG);
    const code = found?.[1].toLowerCase();
    if (code !== "en" && !this.languages.some((language) => language.code === code)) return [term, chosen];
    return [term.slice(0, found.index), code === "en" ? "" : code];
  }

  tagged(term, chosen) {
    const [text, code] = this.split(term, chosen);
    return code ? `${text.trim()}@${code}` : text;
  }
}

export function languageName(code) {
  try {
    return LANGUAGE_NAMES.of(code);
  } catch {
    return code;
  }
}
