// The crew's cards along the foot of the television.

import { pie } from "./clocks.js";
import { el, flags } from "./dom.js";
import {
  deedTags,
  harmTags,
  humourTracks,
  setUpTags,
  sheetOf,
  standing,
  stressTrack,
} from "./people.js";

function card(view, name) {
  const who = sheetOf(view, name);
  const { words, ...state } = standing(view, name);
  const next = view.fight?.waiting[0] === name && state.up;
  const head = el("header", "", el("h3", "", name), el("span", "standing", words));
  const classes = `person ${flags({ ...state, next })}`;
  // An ally of the GM's fights beside the crew, but their sheet is the GM's.
  if (!who) return el("article", classes, el("div", "about", head));
  if (!who.plays_blades) return el("article", classes, el("div", "about", head, humourTracks(who)));
  const armor = who.armor_left.map((box) => el("span", "tag armor", box));
  const extras = view.fight ? [setUpTags(view, name), armor] : deedTags(view, name);
  const tags = el("div", "tags", harmTags(who), extras);
  const about = el("div", "about", head, stressTrack(who), tags);
  return el("article", classes, pie(`${name}/card`, who.card), about);
}

export function crewCards(view) {
  const names = view.fight ? view.fight.crew : view.characters.map((who) => who.name);
  return names.map((name) => card(view, name));
}
