// Making whatever is on the stage as large as the screen allows.

import { range } from "./dom.js";

// The room that a dial takes with its words below it, or beside it, in ems.
const UPRIGHT = { width: 12.8, height: 18.2 };
const SIDEWAYS = { width: 31, height: 12.8 };
// Below more dials than this, names would be too small to read from across the room.
const MOST_UPRIGHT = 7;
const SMALLEST = 0.3;

const overflows = (box) =>
  box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;

/** Shares the stage among its dials in the rows that leave them largest. */
function arrange(stage, dials) {
  const count = dials.children.length;
  const room = count > MOST_UPRIGHT ? SIDEWAYS : UPRIGHT;
  const layouts = range(count).map((index) => {
    const across = index + 1;
    const down = Math.ceil(count / across);
    const em = Math.min(
      stage.clientWidth / across / room.width,
      stage.clientHeight / down / room.height,
    );
    return { across, em };
  });
  const best = layouts.reduce((most, layout) => (layout.em > most.em ? layout : most));
  dials.classList.toggle("sideways", room === SIDEWAYS);
  dials.style.setProperty("--across", best.across);
  dials.style.setProperty("--em", `${best.em}px`);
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
