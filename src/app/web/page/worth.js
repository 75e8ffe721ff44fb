// A partizan position's canonical form and thermograph.
import { button, make, pictureOf } from "./dom.js";

/** @param {Reply<Worth>} reply */
export function worthPanel({ answer: worth, failure, retry }) {
  const heading = make("h2", "", "Value");
  if (failure) {
    const canRetry = retry && failure.fault?.kind !== "input";
    return [
      heading,
      make("p", "note", failure.fault?.message ?? failure.message),
      canRetry ? button("Try again", retry) : "",
    ];
  }
  if (!worth) return [];
  if (!worth.svg) return [heading, make("pre", "", worth.value), make("p", "note", `class ${worth.class} · loopy`)];
  const facts = [`class ${worth.class}`, `stops ${worth.left_stop} and ${worth.right_stop}`];
  if (worth.atomic_weight !== null) facts.push(`atomic weight ${worth.atomic_weight}`);
  const thermograph = Object.assign(pictureOf(worth.svg), { role: "img", ariaLabel: "Thermograph" });
  return [
    heading,
    make("pre", "", worth.value),
    make("p", "note", facts.join(" · ")),
    make("div", "plot", thermograph),
  ];
}
