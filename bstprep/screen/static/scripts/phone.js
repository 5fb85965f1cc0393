// A player's own page: their turns and bids, their sheet, and the clocks.

import { showBidding } from "./bidding.js";
import { clockLine, fightClocks, pie } from "./clocks.js";
import { byId, el, fill, flags } from "./dom.js";
import { follow } from "./live.js";
import {
  deedTags,
  harmTags,
  humourTracks,
  marks,
  setUpTags,
  sheetOf,
  standing,
  stressTrack,
  track,
  woundTrack,
} from "./people.js";
import { steadily } from "./steady.js";
import { toldLines } from "./story.js";
import { showTurns } from "./turns.js";
import { dotted, titled } from "./words.js";

const LATEST = 3;

function panel(title, ...parts) {
  return el("section", "panel", el("h2", "kicker", title), parts);
}

function words(label, list) {
  return list.length > 0 && track(label, "", el("span", "", list.join(", ")));
}

function smallClock(label, who, gauge) {
  const caption = el("figcaption", "", `${label} ${gauge.filled}/${gauge.size}`);
  return el("figure", label.toLowerCase(), pie(`${who.name}/${label}`, gauge), caption);
}

function cardPanel(view, who) {
  const armor = who.armor.map((box) =>
    el("span", `tag armor ${flags({ used: !who.armor_left.includes(box) })}`, box),
  );
  const hurt = who.pending_harm > 0 || who.harm.length > 0;
  return panel(
    "Your card",
    el(
      "div",
      "own-clocks",
      smallClock("Card", who, who.card),
      smallClock("Healing", who, who.healing),
    ),
    stressTrack(who),
    track("Harm", "", hurt ? el("div", "tags", harmTags(who)) : el("span", "quiet", "none")),
    armor.length > 0 && track("Armor", "", el("div", "tags", armor)),
    words("Trauma", who.trauma),
    el("div", "tags", setUpTags(view, who.name), deedTags(view, who.name)),
  );
}

function humoursPanel(who) {
  const ratings = Object.entries(who.approaches).map(
    ([name, rating]) => `${titled(name)} ${rating}`,
  );
  return panel(
    "Humours",
    humourTracks(who),
    woundTrack(who),
    words("Ratings", ratings),
    words("Gear", who.gear),
    words("Scars", who.scars),
  );
}

function actionsPanel(who) {
  const rated = Object.entries(who.actions).filter(([, dots]) => dots);
  const dots = rated.map(([name, filled]) =>
    track(
      titled(name),
      "",
      marks(`${who.name}/${name}`, { filled, size: Math.max(4, filled) }, "beads"),
    ),
  );
  const any = dots.length + who.abilities.length > 0;
  return any && panel("Actions", el("div", "actions", dots), words("Abilities", who.abilities));
}

function sheet(view, who) {
  const duelling = view.duel && view.duel.cast.some(({ name }) => name === who.name);
  const card = who.plays_blades && cardPanel(view, who);
  const humours = (who.plays_duels || duelling) && humoursPanel(who);
  const story = view.recent
    .slice(-LATEST)
    .reverse()
    .map((told) => el("div", "told", toldLines(told)));
  const latest = story.length > 0 && panel("Just now", story);
  const { fight } = view;
  const enemy =
    fight && panel(dotted(fight.name, `Round ${fight.round}`), fightClocks(view).map(clockLine));
  const long = view.clocks.length > 0 && panel("Clocks", view.clocks.map(clockLine));
  const first = duelling ? [humours, latest, card, enemy] : [card, enemy, latest, humours];
  return [first, actionsPanel(who), long];
}

function show(view, name) {
  const who = sheetOf(view, name);
  const { words: state, ...marked } = standing(view, name);
  document.title = name;
  fill(
    byId("heading"),
    el("div", "kicker", dotted(who.playbook, view.name)),
    el("h1", "", name),
    el("div", "flourish"),
    state && !view.bidding && el("span", `standing ${flags(marked)}`, state),
  );
  showBidding(view, who);
  showTurns(view, who);
  fill(byId("sheet"), sheet(view, who));
}

follow((view, name) => steadily(() => show(view, name)), "?own");
