// A view's address is all after the #, so pasted text reaches no proxy's log by it.

import { queryString } from "./api.js";
import { element } from "./dom.js";

export function address(view, values = {}) {
  const query = queryString(values);
  return `#/${view}${query && "?"}${query}`;
}

export function current() {
  const [, view, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/s);
  return { view, values: Object.fromEntries(new URLSearchParams(query)) };
}

export const link = (view, values, ...children) => element("a", { href: address(view, values) }, children);
