// The form on which a player makes up a bid. It changes `draft` in place.

import { rod } from "./abacus.js";
import { button, el, fill, withAttributes } from "./dom.js";
import { LAST_WOUND } from "./people.js";
import { paced, post } from "./post.js";
import { HUMOURS, titled, total } from "./words.js";

const APPROACHES = {
  power: { humour: "blood", ground: "open", beats: "Technique" },
  technique: { humour: "sweat", ground: "confined", beats: "Cunning" },
  cunning: { humour: "tears", ground: "veiled", beats: "Power" },
};
const LONGEST_GOAL = 200;

/** A row of buttons, one of which is pressed. Each option is [value, classes, ...label]. */
function choices(options, chosen, onChoice) {
  const buttons = options.map(([value, classes, ...label]) =>
    button(classes, () => choose(value), label),
  );
  function press(value) {
    buttons.forEach((each, index) =>
      each.setAttribute("aria-pressed", options[index][0] === value),
    );
  }
  function choose(value) {
    press(value);
    onChoice(value);
  }
  press(chosen);
  return el("div", "choices", buttons);
}

function approachOptions(who, ground) {
  return Object.entries(APPROACHES).map(([name, approach]) => [
    name,
    approach.humour,
    `${titled(name)} ${who.approaches[name]}`,
    el("small", "", `beats ${approach.beats}`),
    approach.ground === ground && el("small", "", "on its ground"),
  ]);
}

/** With no `say`, the goal stays unspoken unless it wins the turn. */
function goalField(draft, rivals, say) {
  const input = withAttributes(el("input"), {
    "aria-label": "Your goal",
    placeholder: say ? "Your goal" : "Your goal, should you win the turn",
    maxlength: LONGEST_GOAL,
  });
  input.value = draft.goal;
  input.addEventListener("input", () => (draft.goal = input.value));
  input.addEventListener("keydown", (event) => event.key === "Enter" && say?.());
  const offers = rivals.map(({ name }) =>
    button("offer", () => (draft.goal = input.value = `wound ${name}`), `wound ${name}`),
  );
  const row = el("div", "commit", input, say && button("say", say, "Say it"));
  return el("div", "goal", row, el("div", "offers", offers));
}

/** Those still standing whom a character may wound, and the bidders whom they may help. */
function company({ duel, bidding }, name) {
  const { side } = duel.cast.find((who) => who.name === name);
  const others = duel.cast.filter((who) => who.name !== name && who.wounds < LAST_WOUND);
  const foes = others.filter((who) => who.side !== side);
  const allies = others.filter((who) => who.side === side && bidding.bidders.includes(who.name));
  return { rivals: foes.length ? foes : others, allies };
}

function totalWords(draft, least) {
  const about = draft.helps
    ? `added to ${draft.helps}’s score, and paid only if they win.`
    : `The highest bid takes the turn. Buying in takes at least ${least}.`;
  return [el("b", "", total(draft.bid)), el("span", "", about)];
}

function scoreWords({ score, refusal }, who, approach) {
  const more = `${who.approaches[approach]} more against ${APPROACHES[approach].beats}`;
  return refusal ?? [el("b", "", score), el("span", "", `Your score so far, and ${more}.`)];
}

/** `send(act, more)` posts the draft. */
export function bidForm(view, who, draft, send) {
  const { id, stage, ground, holder, least } = view.bidding;
  const contest = stage === "contest";
  const holds = holder === who.name;
  const { rivals, allies } = company(view, who.name);
  const soFar = withAttributes(el("div", "so-far"), { "aria-live": "polite" });
  const isScored = () => contest && !draft.helps && draft.approach;

  const askScore = paced(async () => {
    const answer = isScored() && (await post("score", { ...draft, round: id }));
    if (answer && isScored()) fill(soFar, scoreWords(answer, who, draft.approach));
  });

  function update() {
    const own = isScored() && APPROACHES[draft.approach].humour;
    rods.forEach((each, index) => each.classList.toggle("own", HUMOURS[index] === own));
    goal.hidden = Boolean(draft.helps);
    approach.hidden = !contest || goal.hidden;
    if (isScored()) askScore();
    else
      fill(
        soFar,
        approach.hidden ? totalWords(draft, least) : "Choose an approach to see your score.",
      );
  }

  const setting = (target, key) => (value) => {
    target[key] = value;
    update();
  };
  const rods = HUMOURS.map((humour) => {
    draft.bid[humour] = Math.min(draft.bid[humour], who.humours[humour].filled);
    return rod(humour, who.humours[humour].filled, draft.bid[humour], setting(draft.bid, humour));
  });
  const approach = choices(
    approachOptions(who, ground),
    draft.approach,
    setting(draft, "approach"),
  );
  const goal = goalField(draft, rivals, contest ? () => send("goal") : null);
  const parts = [["", "", "My own goal"], ...allies.map(({ name }) => [name, "", `Help ${name}`])];
  const part =
    contest && !holds && allies.length > 0 && choices(parts, draft.helps, setting(draft, "helps"));
  const out = button("stay-out", () => send("lock", { out: true }), holds ? "Pass" : "Stay out");
  const commit = el(
    "div",
    "commit",
    out,
    button("lock-in", () => send("lock"), "Lock in"),
  );
  update();
  return el("fieldset", "", part, goal, approach, rods, soFar, commit);
}
