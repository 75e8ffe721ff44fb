import { call, tokenFor } from "./api.js";
import { App } from "./app.js";
import { byId } from "./dom.js";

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

/** The printed address holds the token. That of a browser which the program starts holds a code to trade for it. */
async function keepToken() {
  const code = takeSecret("code");
  const token = takeSecret("token") ?? (code === null ? null : await tokenFor(code));
  if (token !== null) localStorage.setItem("token", token);
}

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem("theme") ?? "";
byId("theme").onclick = () => {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", (dataset.theme = isDark ? "light" : "dark"));
};
byId("cancel").onclick = () => call("cancel");

addEventListener("popstate", (event) => {
  const address = new URLSearchParams(location.hash.slice(1));
  if (!address.has("token") && !address.has("code")) return;
  event.stopImmediatePropagation();
  keepToken().then(() => location.reload()); // the explorer has been started again
});
keepToken()
  .then(() => call("start"))
  .then(
    (start) => new App(start).change({}),
    (error) => byId("problem").append(error.message),
  );
