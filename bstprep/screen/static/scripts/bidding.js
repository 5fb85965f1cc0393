// A round of secret bids, on a player's phone.

import { bidForm } from "./bid-form.js";
import { button, byId, el, fill, withAttributes } from "./dom.js";
import { post } from "./post.js";
import { HUMOURS, dotted, listed, titled } from "./words.js";

const refusal = withAttributes(el("p", "refusal"), { role: "alert" });
const title = el("h2", "kicker");
const goals = el("div", "goals");
const body = el("div");
const waiting = el("p", "quiet");
const panel = el("section", "panel", title, goals, body, refusal, waiting);

// The round in hand. A locked bid is remembered only here: the server never sends one back.
let round = null;

function freshRound({ id, goals: spoken }, name) {
  const goal = Object.entries(spoken).find(([who]) => who === name)?.[1] ?? "";
  const draft = { bid: { blood: 0, sweat: 0, tears: 0 }, approach: null, goal, helps: "" };
  return { id, draft, locked: "", changing: false, drawn: "" };
}

function inWords({ bid, approach, helps, out }) {
  if (out) return "You stay out.";
  const stake =
    listed(HUMOURS.filter((h) => bid[h]).map((h) => `${bid[h]} ${titled(h)}`)) || "No humours";
  return dotted(helps ? `Helping ${helps}` : approach && titled(approach), stake);
}

async function send(act, more) {
  const sent = round;
  const body = { ...sent.draft, ...more, round: sent.id };
  const answer = await post(act, body);
  if (sent !== round) return;
  refusal.textContent = answer.refusal ?? "";
  if (answer.refusal) refusal.scrollIntoView({ block: "nearest" });
  else if (act === "lock") redraw({ locked: inWords(body), changing: false });
}

function redraw(changes) {
  Object.assign(round, changes);
  showBidding(round.view, round.who);
}

function sealed() {
  const change = button("", () => redraw({ changing: true }), "Change my bid");
  return el("div", "sealed", el("h2", "", "Locked in"), el("p", "", round.locked), change);
}

/** The form is drawn again only if it must be, so that another's bid never jogs a finger. */
function drawBody(view, who) {
  const bids = view.bidding.bidders.includes(who.name);
  const isSealed = view.bidding.ready.includes(who.name) && !round.changing;
  const drawn = JSON.stringify([isSealed && [round.locked], who.humours, who.approaches]);
  if (drawn === round.drawn) return;
  round.drawn = drawn;
  if (!bids) fill(body, el("p", "", "You have no bid to make in this."));
  else fill(body, isSealed ? sealed() : bidForm(view, who, round.draft, send));
}

export function showBidding(view, who) {
  const { bidding } = view;
  if (!bidding) {
    round = null;
    fill(byId("bidding"));
    return;
  }
  if (round?.id !== bidding.id) {
    round = freshRound(bidding, who.name);
    refusal.textContent = "";
    fill(byId("bidding"), panel);
    window.scrollTo(0, 0);
  }
  Object.assign(round, { view, who });
  const late = bidding.bidders.filter((name) => !bidding.ready.includes(name));
  const said = Object.entries(bidding.goals).filter(([, goal]) => goal);
  const holds = bidding.holder && `${bidding.holder}’s turn`;
  fill(title, dotted(titled(bidding.stage), `${bidding.ground} ground`, holds));
  fill(
    goals,
    said.map(([name, goal]) => el("p", "", el("b", "", `${name}: `), el("i", "", goal))),
  );
  fill(waiting, late.length ? `Still to bid: ${listed(late)}.` : "All are ready.");
  drawBody(view, who);
}
