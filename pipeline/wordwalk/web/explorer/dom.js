// Makes elements. Text only ever becomes a text node, so nothing that a user types or stores can become markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name, value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  fill(made, children);
  return made;
}

// Children may be nested in lists. Those that are false, null or empty are left out.
export function fill(parent, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child || child === 0) fragment.append(child);
  parent.replaceChildren(fragment);
}

export const faint = (...children) => element("span", { class: "faint" }, children);
export const tag = (text) => element("span", { class: "tag" }, text);
export const card = (title, ...children) =>
  element("section", { class: "card" }, title && element("h2", {}, title), children);
export const chips = (items) => element("ul", { class: "chips" }, items.map((item) => element("li", {}, item)));

export function bar(share) {
  const filled = element("span");
  filled.style.width = `${Math.max(0, Math.min(share, 1)) * 100}%`;
  return element("span", { class: "bar", "aria-hidden": "true" }, filled);
}

export function table(headings, rows) {
  const head = element("tr", {}, headings.map((heading) => element("th", { scope: "col" }, heading)));
  const body = rows.map((cells) => element("tr", {}, cells.map((cell) => element("td", {}, cell))));
  return element("table", { class: "rows" }, element("thead", {}, head), element("tbody", {}, body));
}

// A message has its commands between backticks.
export function problem(error, ...more) {
  const pieces = error.message.split("`").map((piece, place) => (place % 2 ? element("code", {}, piece) : piece));
  return element("div", { class: "problem", role: "alert" }, element("p", {}, pieces), more);
}

// A place that shows its content when that arrives, or else why there is none.
export function pending(content) {
  const place = element("div", { "aria-busy": "true" }, element("p", { class: "faint" }, "Looking…"));
  content.catch(problem).then((children) => {
    fill(place, children);
    place.removeAttribute("aria-busy");
  });
  return place;
}

export const figure = (score) => (Math.abs(score) >= 1000 ? Math.round(score).toLocaleString("en") : score.toFixed(3));
export const percent = (share) => `${Math.round(share * 100)}%`;
