// Clocks, drawn as on the printed cards: segments run clockwise from twelve o'clock.

import { earlier } from "./changes.js";
import { el, flags, range, svg } from "./dom.js";

const RADIUS = 43;
const KINDS = {
  tier: "Enemy",
  special: "Special enemy",
  hazard: "Hazard",
  boss: "Boss",
  final: "Final clock",
  project: "Project",
  faction: "Faction",
  score: "This score",
  danger: "Danger",
};
const STATES = { full: "Filled", fled: "Fled" };
const PADLOCK = "M-9-2h18v14h-18zM-5.5-2v-5a5.5 5.5 0 0 1 11 0v5M0 3v4";

function point(turn, radius) {
  const angle = 2 * Math.PI * turn;
  return `${(radius * Math.sin(angle)).toFixed(2)} ${(-radius * Math.cos(angle)).toFixed(2)}`;
}

function wedge(index, size) {
  const [from, middle, to] = [0, 0.5, 1].map((part) => point((index + part) / size, RADIUS));
  const arc = `A${RADIUS} ${RADIUS} 0 0 1`;
  return `M0 0L${from}${arc} ${middle}${arc} ${to}Z`;
}

function spokes(turns, inner, outer) {
  return turns.map((turn) => `M${point(turn, inner)}L${point(turn, outer)}`).join("");
}

const evenly = (count) => range(count).map((n) => n / count);

function star(points, inner, outer) {
  const corners = range(2 * points).map((n) => point(n / (2 * points), n % 2 ? inner : outer));
  return `M${corners.join("L")}Z`;
}

const ring = (classes, r) => svg("circle", classes, { r });
const path = (classes, d) => svg("path", classes, { d });

/** Each kind has a rim of its own, so that colour is not all that tells them apart. */
function bezel(kind) {
  if (kind === "boss") return path("bezel", star(16, 47, 55));
  if (["hazard", "danger"].includes(kind)) return svg("circle", "bezel stripes", { r: 50, pathLength: 48 });
  if (kind === "special") return svg("circle", "bezel studs", { r: 50, pathLength: 24 });
  if (kind === "final") return [ring("bezel", 48), ring("bezel", 52)];
  return [ring("bezel fine", 52), path("bezel fine", spokes(evenly(60), 47.5, 50))];
}

function segments({ filled, size }, was) {
  return range(Math.min(size, Math.max(filled, was))).map((index) => {
    const change = index >= filled ? "cleared" : index >= was ? "landed" : "";
    const segment = path(`segment ${change}`, wedge(index, size));
    segment.style.animationDelay = `${Math.min(5, Math.max(0, index - was)) * 0.14}s`;
    return segment;
  });
}

/** The lines between segments: dark where both sides are filled, so that ticks can be counted. */
function hands({ filled, size }) {
  const turns = size > 1 ? evenly(size) : [];
  const inked = turns.filter((_, n) => filled === size || (n > 0 && n < filled));
  const plain = turns.filter((turn) => !inked.includes(turn));
  return [path("hands inked", spokes(inked, 0, RADIUS)), path("hands", spokes(plain, 0, RADIUS))];
}

function drawing(gauge, was, reach, ...more) {
  const frame = {
    viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`,
    role: "img",
    "aria-label": `${gauge.filled} of ${gauge.size}`,
  };
  const face = [ring("face", RADIUS), segments(gauge, was), hands(gauge), ring("rim", RADIUS)];
  return svg("svg", was === gauge.filled ? "pie" : "pie struck", frame, face, more);
}

/** A plain clock. `key` says which it is from one view to the next. */
export function pie(key, gauge) {
  return drawing(gauge, earlier(key, gauge.filled), RADIUS + 4);
}

const stateOf = (clock) => clock.state || (clock.filled < clock.size ? "open" : "full");
const kindOf = (clock) => (clock.danger ? "danger" : clock.kind);
const keyOf = (clock) => `${clock.within}/${clock.kind}/${clock.name}/${clock.namesakes}`;

function badges(clock) {
  const rules = (clock.badges || []).map((rule) => rule.replace(/^-/, "−"));
  return el(
    "span",
    "badges",
    rules.map((rule) => el("span", `badge ${flags({ opening: /^weak/.test(rule) })}`, rule)),
  );
}

const tell = (clock) => clock.tell && el("p", "tell", clock.tell);

/** A great clock with its name, its standing rules and what the crew can see of it. */
export function dial(clock) {
  const state = stateOf(clock);
  const lock = state === "locked" && [ring("lock-plate", 17), path("lock", PADLOCK)];
  const was = earlier(keyOf(clock), clock.filled);
  const justFull = state === "full" && was < clock.size;
  return el(
    "figure",
    `clock dial ${kindOf(clock)} ${state} ${flags({ "just-filled": justFull })}`,
    drawing(clock, was, 56, bezel(kindOf(clock)), lock),
    el(
      "figcaption",
      "snug",
      el("h2", "", clock.name),
      " ",
      el("span", "kind", STATES[state] || clock.owner || KINDS[kindOf(clock)]),
      " ",
      badges(clock),
      tell(clock),
    ),
  );
}

/** The same clock on one line. */
export function clockLine(clock) {
  const state = stateOf(clock);
  const note = ["locked", "fled"].includes(state) && el("small", "", ` ${state}`);
  const words = el("div", "", el("b", "", clock.name), note, badges(clock), tell(clock));
  return el("div", `clock line ${kindOf(clock)} ${state}`, pie(keyOf(clock), clock), words);
}

/** The GM may show several under one name, so each counts its `namesakes` before it. */
export function fightClocks({ fight }) {
  return (fight ? fight.clocks : []).map((clock, index, all) => {
    const namesakes = all.slice(0, index).filter(({ name }) => name === clock.name).length;
    return { ...clock, within: fight.name, namesakes };
  });
}

const allClocks = (view) => [...fightClocks(view), ...view.clocks];

export function isFull(view, clock) {
  return allClocks(view).some((each) => keyOf(each) === keyOf(clock) && stateOf(each) === "full");
}

/** The clocks that have filled between two views, whether by a roll or in an editor. */
export function justFilled(view, before) {
  return allClocks(before).filter((clock) => clock.filled < clock.size && isFull(view, clock));
}
