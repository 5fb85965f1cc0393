// Making whatever is on the stage as large as the screen allows.

import { range } from "./dom.js";

// A dial with its name and badges is about this much taller than it is wide.
const TALLNESS = 1.42;
const SMALLEST = 0.3;

const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Shares the stage among its dials in the rows that leave them largest. */
function arrange(stage, dials) {
  const count = dials.children.length;
  const layouts = range(count).map((index) => {
    const across = Math.ceil(count / (index + 1));
    const rows = Math.ceil(count / across);
    return {
      across,
      size: Math.min(stage.clientWidth / across, stage.clientHeight / rows / TALLNESS),
    };
  });
  const best = layouts.reduce((most, layout) => (layout.size > most.size ? layout : most));
  dials.style.setProperty("--across", best.across);
  dials.style.setProperty("--room", `${best.size}px`);
}

export function fit(stage) {
  const dials = stage.querySelector(".dials");
  if (dials) arrange(stage, dials);
  let scale = 1;
  do {
    stage.style.setProperty("--scale", scale);
    scale *= 0.95;
  } while (scale > SMALLEST && overflows(stage));
}
