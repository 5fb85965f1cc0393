// The crew's cards down the side of the television.

import { pie } from "./clocks.js";
import { dice } from "./dice.js";
import { el, flags } from "./dom.js";
import {
  deedTags,
  humourTracks,
  marks,
  pendingTag,
  setUpTags,
  sheetOf,
  standing,
  stressTrack,
  takenHarmTags,
  track,
  woundTrack,
} from "./people.js";

function traumaTag({ trauma }) {
  const names = trauma.map((name) => (name === "unnamed" ? "not yet named" : name));
  return names.length > 0 && el("span", "tag trauma", el("b", "", "Trauma"), names.join(", "));
}

function woundTag({ wounds }) {
  return wounds > 0 && el("span", "tag harm", el("b", "", wounds), wounds > 1 ? "wounds" : "wound");
}

function armorTag({ armor_left: boxes }) {
  return boxes.length > 0 && el("span", "tag armor", boxes.join(", "));
}

function healingTrack(who) {
  const mending = who.harm.length > 0 || who.healing.filled > 0;
  return mending && track("Healing", "healing", marks(`${who.name}/healing`, who.healing, "beads"));
}

function bladesSheet(view, who) {
  const { name } = who;
  const lasting = [traumaTag(who), armorTag(who), takenHarmTags(who), woundTag(who)];
  const resting = view.downtime && !view.fight;
  const forNow = resting ? [healingTrack(who), deedTags(view, name)] : setUpTags(view, name);
  return el("div", "tags", stressTrack(who), lasting, forNow);
}

const duelSheet = (who) => el("div", "pools", humourTracks(who), woundTrack(who));

/** The card already says who it is. */
function proposal({ words, dice: faces, kept }) {
  return el("p", "proposal", dice(faces, kept), " ", words);
}

function card(view, name) {
  // An ally of the GM's fights beside the crew, but has no sheet that the players may see.
  const who = sheetOf(view, name);
  const { words, ...state } = standing(view, name);
  const proposals = view.proposals.filter((each) => each.who === name);
  const overindulged = view.downtime && view.downtime.overindulged.includes(name);
  const next = state.up && view.fight && view.fight.waiting[0] === name;
  const owing = overindulged ? el("span", "tag pending", "Overindulged") : who && pendingTag(who);
  const head = el(
    "header",
    "",
    el("h3", "", name),
    el("div", "due", owing, el("span", "standing", proposals.length ? "Awaits the GM" : words)),
  );
  const sheet = who && (who.plays_blades ? bladesSheet(view, who) : duelSheet(who));
  return el(
    "article",
    `person ${flags({ ...state, next, owing })}`,
    who && who.plays_blades && pie(`${name}/card`, who.card),
    el("div", "about snug", head, sheet, proposals.map(proposal)),
  );
}

/** Those in the fight come first. Anyone who is out of it is still shown. */
export function crewCards(view) {
  const fighting = view.fight ? view.fight.crew : [];
  const names = new Set([...fighting, ...view.characters.map((who) => who.name)]);
  return [...names].map((name) => card(view, name));
}
