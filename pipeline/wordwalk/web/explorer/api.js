// Asks the server. Addresses are relative, so that it may stand under any path of a proxy.

export function queryString(values) {
  return String(new URLSearchParams(Object.entries(values).filter(([, value]) => value || value === 0)));
}

async function asked(address, options) {
  const response = await fetch(`api/${address}`, options).catch(() => {
    throw new Error("The server does not answer. See that `wordwalk serve` is still running.");
  });
  if (response.ok) return response;
  const { reason, suggestions } = await response.json().catch(() => ({}));
  const message = reason ?? `The server refused this, with the status ${response.status}.`;
  throw Object.assign(new Error(message), { suggestions });
}

// Each view has a client of its own, whose calls are dropped when the user moves on.
export function client(signal) {
  const get = (route, values = {}) => asked(`${route}?${queryString(values)}`, { signal });
  return {
    get: async (route, values) => (await get(route, values)).json(),
    text: async (route, values) => (await get(route, values)).text(),
    post: async (route, body) => {
      const options = { method: "POST", headers: { "content-type": "application/json" }, signal };
      return (await asked(route, { ...options, body: JSON.stringify(body) })).json();
    },
  };
}
