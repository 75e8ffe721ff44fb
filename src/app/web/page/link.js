// The link to the server of `zermelo explore`. The static site has wasm/link.js in its place.

/**
 * A secret leaves the address, so that a position can be shared without it.
 * @param {"token" | "code"} name
 */
function takeSecret(name) {
  const address = new URLSearchParams(location.hash.slice(1));
  const secret = address.get(name);
  if (secret === null) return null;
  address.delete(name);
  history.replaceState(null, "", `#${address}`);
  return secret;
}

/**
 * Null if the code has been used, or is too old.
 * @param {string} code
 */
async function tokenFor(code) {
  const response = await fetch("api/enter", { method: "POST", body: code }).catch(() => null);
  return response?.ok ? response.text() : null;
}

/** The printed address holds the token. That of a browser which the program starts holds a code to trade for it. */
async function keepToken() {
  const code = takeSecret("code");
  const token = takeSecret("token") ?? (code === null ? null : await tokenFor(code));
  if (token !== null) localStorage.setItem("token", token);
}

export function connect() {
  addEventListener("popstate", (event) => {
    const address = new URLSearchParams(location.hash.slice(1));
    if (!address.has("token") && !address.has("code")) return;
    event.stopImmediatePropagation();
    keepToken().then(() => location.reload()); // the explorer has been started again
  });
  return keepToken();
}

/**
 * @param {string} action
 * @param {string} body
 * @returns {Promise<Sent>}
 */
export async function send(action, body) {
  const headers = { "X-Token": localStorage.getItem("token") ?? "", "Content-Type": "application/json" };
  /** @type {(text: string) => Sent} */
  const broken = (text) => ({ error: { kind: "link", text } });
  try {
    const response = await fetch(`api/${action}`, { method: "POST", headers, body });
    if (response.status === 403)
      return broken("Open the whole address that 'zermelo explore' printed: it holds a token.");
    return response.ok ? await response.json() : broken(await response.text());
  } catch {
    return broken("The explorer is not answering, or the request is over 8 MiB. 'zermelo explore' starts it again.");
  }
}
