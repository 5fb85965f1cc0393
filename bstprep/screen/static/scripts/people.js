// The parts of a character's sheet, for the television and the phone alike.

import { earlier } from "./changes.js";
import { el, flags, range, withAttributes } from "./dom.js";
import { HUMOURS, own, titled } from "./words.js";

// A longer track is drawn as a bar, for its boxes would be specks.
const MOST_BOXES = 16;
export const LAST_WOUND = 3;
const DEEDS = { free: "free recovery", heat: "reduce heat", other: "activity" };

function bar({ filled, size }) {
  const level = el("i", "on");
  level.style.width = `${(100 * filled) / size}%`;
  return el("span", "bar", level);
}

/** A row of boxes or beads. `key` says which it is from one view to the next. */
export function marks(key, gauge, shape = "") {
  const was = earlier(key, gauge.filled);
  const boxes = range(gauge.size).map((index) => {
    const on = index < gauge.filled;
    return el("i", flags({ on, changed: on !== index < was }));
  });
  const row = gauge.size > MOST_BOXES ? bar(gauge) : el("span", `marks ${shape}`, boxes);
  return withAttributes(row, { role: "img", "aria-label": `${gauge.filled} of ${gauge.size}` });
}

export function track(label, classes, ...parts) {
  return el("div", `track ${classes}`, el("span", "label", label), parts);
}

export function stressTrack(who) {
  return track("Stress", "stress", marks(`${who.name}/stress`, who.stress));
}

export function humourTracks(who) {
  return HUMOURS.map((humour) => {
    const pool = who.humours[humour];
    const beads = marks(`${who.name}/${humour}`, pool, "beads");
    return track(titled(humour), humour, beads, el("b", "count", pool.filled));
  });
}

export function woundTrack({ name, wounds }) {
  const taken = marks(`${name}/wounds`, { filled: wounds, size: LAST_WOUND }, "diamonds");
  return track("Wounds", "wounds", taken);
}

export function pendingTag(who) {
  return who.pending_harm > 0 && el("span", "tag pending", `${who.pending_harm} harm pending`);
}

export function takenHarmTags(who) {
  return who.harm.map(({ name, level }) => el("span", "tag harm", el("b", "", level), name));
}

export const harmTags = (who) => [pendingTag(who), takenHarmTags(who)];

export const sheetOf = (view, name) => view.characters.find((who) => who.name === name);

/** Where someone stands just now: `words` to show, and whether the table waits on them. */
export function standing(view, name) {
  const { bidding, duel, fight } = view;
  if (bidding && bidding.bidders.includes(name)) {
    const ready = bidding.ready.includes(name);
    return { words: ready ? "Ready" : "Bidding…", up: !ready, done: ready };
  }
  if (duel && duel.holder === name) return { words: "Holds the turn", up: true };
  if (duel && duel.cast.some((who) => who.name === name && who.bought_in)) {
    return { words: "Bought in" };
  }
  if (fight && !fight.won) {
    if (!fight.crew.includes(name)) return { words: "Not in the fight" };
    if (!fight.waiting.includes(name)) return { words: "Acted", done: true };
    return { words: fight.waiting[0] === name ? "Up next" : "To act", up: true };
  }
  return { words: "" };
}

export function deedTags({ downtime }, name) {
  const done = (downtime && own(downtime.done, name)) || [];
  const tags = done.map((deed) => el("span", "tag deed", DEEDS[deed] || deed));
  return [tags, downtime && el("span", "tag", activitiesLeft(downtime, name))];
}

export function activitiesLeft(downtime, name) {
  const left = own(downtime.left, name);
  return `${left || "No"} ${left === 1 ? "activity" : "activities"} left`;
}

export function setUpTags({ fight }, name) {
  return ["effect", "position"]
    .filter((gives) => fight && fight[`set_up_${gives}`].includes(name))
    .map((gives) => el("span", "tag", `+1 ${gives}`));
}
