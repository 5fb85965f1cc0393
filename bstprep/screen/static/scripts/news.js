// What has just happened: a line of the story, and a banner for the great moments.

import { justFilled } from "./clocks.js";
import { byId, el, fill, svg } from "./dom.js";
import { last, listed, spoken } from "./words.js";

// Milliseconds. The ticks land first, and then the banner comes.
const PAUSE = 900;
const GLANCE = 3200;
const PER_LETTER = 45;
const LONGEST = 12000;
const MOST_WAITING = 4;

// Where each face of a die has its pips, on a grid of nine.
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

function die(face, kept) {
  const pips = (PIPS[face - 1] ?? []).map((at) =>
    svg("circle", "", { cx: 6 + 6 * (at % 3), cy: 6 + 6 * Math.floor(at / 3), r: 2.2 }),
  );
  return svg("svg", face === kept ? "die kept" : "die", { viewBox: "0 0 24 24" }, pips);
}

export function newsLine(view) {
  const told = last(view.recent);
  if (!told) return [];
  const roll = told.events.find((event) => event.roll)?.roll;
  const dice =
    roll &&
    el(
      "div",
      "dice",
      roll.dice.map((face) => die(face, roll.kept)),
    );
  return [dice, el("p", "", spoken(told))];
}

const goalOf = (contest) => contest.sides.find((side) => side.who === contest.winner)?.goal;

// Each gives a heading and a line under it, or nothing when there is nothing to read out.
const MOMENTS = {
  fight_started: (event) => [event.encounter, "The fight begins."],
  fight_won: (event) => ["The fight is won", event.encounter],
  crew_fled: () => ["The crew flees"],
  clock_revealed: (event) => [event.clock, "A new clock comes to light."],
  clock_fled: (event) => [`${event.clock} flees`],
  clock_reacted: (event) => [event.clock, event.reaction],
  clock_fired: (event) => event.text && [event.clock, event.text],
  final_clock: (event) => !event.locked && [event.clock, "The final clock is open."],
  trauma: (event) => [`${event.who} suffers a trauma`, event.name === "unnamed" ? "" : event.name],
  contest: (event) => (event.winner ? [`${event.winner} wins`, goalOf(event)] : ["A stand-off"]),
  unopposed: (event) => [`${event.who} is unopposed`, event.goal],
  duel_decided: (event) => ["The duel is decided", listed(event.winners)],
  wanted: (event) => [`Wanted level ${event.after}`],
  wounded: (event) => [`${event.who} is wounded`],
};

const waiting = [];

function showNext() {
  const [heading, line] = waiting[0];
  const words = [el("h2", "", heading), el("div", "flourish"), line && el("p", "", line)];
  fill(byId("banner"), el("div", "band", words));
  const reading = Math.min(LONGEST, GLANCE + PER_LETTER * (line ?? "").length);
  setTimeout(() => {
    waiting.shift();
    if (waiting.length) showNext();
    else fill(byId("banner"));
  }, reading);
}

export function proclaim(view, before, fresh) {
  const events = fresh.flatMap((told) => told.events);
  const filled = justFilled(view, before).map(({ name }) => {
    const event = events.find(({ type, clock }) => type === "clock_filled" && clock === name);
    return [`${name} is full`, event?.on_fill];
  });
  const moments = [...filled, ...events.map((event) => MOMENTS[event.type]?.(event))];
  const idle = !waiting.length;
  waiting.push(...moments.filter(Boolean));
  // A table that has raced ahead wants the latest news, not all of it.
  waiting.splice(1, waiting.length - MOST_WAITING);
  if (idle && waiting.length) setTimeout(showNext, PAUSE);
}
