import { call } from "./api.js";
import { App } from "./app.js";
import { byId } from "./dom.js";
import { connect } from "./link.js";

const { dataset } = document.documentElement;
dataset.theme = localStorage.getItem("theme") ?? "";
byId("theme").onclick = () => {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", (dataset.theme = isDark ? "light" : "dark"));
};
byId("cancel").onclick = () => call("cancel");

connect()
  .then(() => call("start"))
  .then(
    (start) => new App(start).followAddress(),
    (error) => byId("problem").append(error.message),
  );
