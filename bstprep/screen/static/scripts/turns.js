// A player's turns on their phone: harm to answer, a roll to make, and downtime to spend.

import { alertLine, noteLine, rebuilder, say } from "./controls.js";
import { dice } from "./dice.js";
import { button, byId, el, fill } from "./dom.js";
import { Outbox } from "./outbox.js";
import { activitiesLeft } from "./people.js";
import { stakes, turnForm } from "./turn-form.js";
import { dotted } from "./words.js";

const TITLES = { harm: "Harm is coming", roll: "Your roll", downtime: "Your downtime" };
const OPENERS = { harm: "Answer the harm", roll: "Make a roll", downtime: "Spend your downtime" };

function withTheGM(turn, send) {
  const element = el(
    "fieldset",
    "sealed",
    el("h2", "", "With the GM"),
    el("p", "", turn.words),
    dice(turn.dice, turn.kept),
    el("div", "stakes", stakes(turn)),
    !(turn.thrown && turn.dice.length) && button("", () => send("withdraw"), "Take it back"),
  );
  return { element, show() {} };
}

/** Whether the table is waiting for this, so that its form opens by itself. */
function isDue({ fight, duel }, who, occasion) {
  if (occasion === "harm") return who.pending_harm > 0;
  if (occasion === "downtime") return true;
  return Boolean(fight) && fight.waiting.includes(who.name) && !duel && !who.pending_harm;
}

class TurnPanel {
  constructor(occasion) {
    this.occasion = occasion;
    this.outbox = new Outbox("turns", () => this.draw());
    this.built = rebuilder();
    this.note = noteLine();
    this.refusal = alertLine();
    this.body = el("div");
    this.title = el("h2", "kicker");
    this.panel = el("section", "panel urgent", this.title, this.body, this.refusal);
    this.opener = button("opener", () => this.send("draft"), OPENERS[occasion]);
    this.element = el("div", `turn ${occasion}-turn`, this.note, this.opener, this.panel);
  }

  draft() {
    const { occasion, token, picks, dice: rolled } = this.turn;
    const unsaved = this.outbox.unsaved;
    return unsaved && unsaved.token === token ? unsaved : { occasion, token, picks, dice: rolled };
  }

  send(act, changes) {
    this.isPutAway = act === "close";
    if (this.turn) this.outbox.send(act, { ...this.draft(), ...changes });
  }

  show(view, who) {
    const before = this.turn;
    this.view = view;
    this.name = who.name;
    this.isDue = isDue(view, who, this.occasion);
    // A form that was closed opens by itself again the next time that it comes due.
    if (!this.isDue) this.isPutAway = false;
    this.turn = view.own.turns.find((turn) => turn.occasion === this.occasion);
    this.outbox.hear(view.own.marks);
    const step = (turn) => turn && `${turn.token} ${turn.sent}`;
    const hasMovedOn = step(before) !== step(this.turn);
    if (hasMovedOn) this.outbox.trouble = "";
    this.draw();
    // A long form has just given way to a short one, or harm has come.
    if (hasMovedOn && (before ? before.begun : this.occasion === "harm")) window.scrollTo(0, 0);
  }

  draw() {
    const { view, turn, outbox } = this;
    const isOpen = Boolean(turn) && (turn.begun || (this.isDue && !this.isPutAway));
    const rest = this.occasion === "downtime" && view.downtime;
    fill(this.title, dotted(TITLES[this.occasion], rest && activitiesLeft(rest, this.name)));
    this.panel.hidden = !isOpen;
    this.opener.hidden = !turn || isOpen || Boolean(view.bidding);
    say(this.note, view.own.notes[this.occasion] || "");
    say(this.refusal, outbox.trouble);
    if (isOpen) this.drawBody();
    else fill(this.body);
  }

  drawBody() {
    const { turn, outbox } = this;
    const send = (act, changes) => this.send(act, changes);
    const form = this.built(turn.sent ? turn : turn.fields, () =>
      turn.sent ? withTheGM(turn, send) : turnForm(turn.fields, send),
    );
    if (this.body.firstChild !== form.element) fill(this.body, form.element);
    form.show(this.draft(), turn);
    form.element.disabled = outbox.isBusy;
  }
}

const panels = Object.keys(TITLES).map((occasion) => new TurnPanel(occasion));
fill(byId("turns"), panels.map((panel) => panel.element));

export function showTurns(view, who) {
  panels.forEach((panel) => panel.show(view, who));
}
