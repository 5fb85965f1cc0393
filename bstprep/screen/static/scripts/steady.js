// A tap counts only on a control that was there to be aimed at.
//
// The second half of a double tap would otherwise land on whatever the first half put in its place.

// Milliseconds. It is longer than any double tap, and shorter than reading a button and aiming.
const SETTLING = 500;
const UNSTEADY = "aria-disabled";
// Pixels that a control may shift and still be under the finger that was aiming at it.
const NUDGE = 8;

const timers = new WeakMap();
const controls = () => [...document.querySelectorAll("button, input, [role=slider]")];
const isUnsteady = ({ target }) => Boolean(target.closest(`[${UNSTEADY}]`));
let wasPressedEarly = false;

function unsettle(control) {
  control.setAttribute(UNSTEADY, "true");
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(() => control.removeAttribute(UNSTEADY), SETTLING));
}

export const unsettleAll = () => controls().forEach(unsettle);

/** Calls `draw`. Any control that it brings or moves takes no tap for a moment. */
export function steadily(draw) {
  const before = new Map(controls().map((each) => [each, each.getBoundingClientRect()]));
  draw();
  for (const control of controls()) {
    const was = before.get(control);
    const now = control.getBoundingClientRect();
    const shift = (side) => Math.abs(now[side] - was[side]);
    if (!was || ["top", "left", "right"].some((side) => shift(side) > NUDGE)) unsettle(control);
  }
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

function onPress(event) {
  wasPressedEarly = isUnsteady(event);
  if (wasPressedEarly) swallow(event);
}

function onClick(event) {
  if (wasPressedEarly || isUnsteady(event)) swallow(event);
  wasPressedEarly = false;
}

document.addEventListener("pointerdown", onPress, true);
document.addEventListener("click", onClick, true);
