// The form on which a player makes up a turn. The server lists its choices and judges them.

import { choices, textBox } from "./controls.js";
import { dice } from "./dice.js";
import { button, el, fill, range, withAttributes } from "./dom.js";
import { titled } from "./words.js";

function labelled(field, control) {
  const label = field.key !== "kind" && el("div", "label", field.label);
  return { element: el("div", `field ${field.key}`, label, control.element), show: control.show };
}

/** A control for each field, with all the switches in one group where the first of them stands. */
function controlsFor(fields, pick, picked) {
  const switches = fields.filter((field) => field.style === "switch");
  return fields
    .filter((field) => field.style !== "switch" || field === switches[0])
    .map((field) => {
      if (field.style === "switch") {
        const options = switches.map(({ key, options }) => ({ ...options[0], value: key }));
        const group = choices("Extras", options, (key) => pick(key, picked()[key] ? "" : "yes"));
        const show = (picks) => group.show(...Object.keys(picks).filter((key) => picks[key]));
        return { element: el("div", "field extras", group.element), show };
      }
      const onValue = (value) => pick(field.key, value);
      const control =
        field.style === "text"
          ? textBox(field.label, onValue)
          : labelled(field, choices(field.label, field.options, onValue));
      return { element: control.element, show: (picks) => control.show(picks[field.key] || "") };
    });
}

function poolWords(pool) {
  if (pool === 0) return "No dice: roll two, and the lower counts.";
  return pool === 1 ? "1 die." : `${pool} dice.`;
}

/** What each result would do, and what it costs whatever the dice say. */
export function stakes(turn) {
  const terms = [turn.pool !== null && poolWords(turn.pool), turn.terms && `${turn.terms}.`];
  const rows = turn.results.map(([result, words]) => [
    el("dt", "", titled(result).replace("-", "–")),
    el("dd", "", words),
  ]);
  return [
    terms.some(Boolean) && el("p", "terms", terms.filter(Boolean).join(" ")),
    turn.about && el("p", "quiet", turn.about),
    rows.length > 0 && el("dl", "", rows),
    turn.costs.length > 0 && el("p", "warnings", `Once the GM accepts: ${turn.costs.join(" ")}`),
  ];
}

const standing = ({ words }) => [el("p", "", words), el("p", "quiet", "These dice stand.")];

function diceEntry(onDice, entered) {
  const faces = range(6).map((index) =>
    withAttributes(
      button("", () => onDice([...entered(), index + 1]), dice([index + 1], index + 1)),
      { "aria-label": `I rolled a ${index + 1}` },
    ),
  );
  const row = el("div", "entered");
  const clear = button("", () => onDice([]), "Clear");
  const tray = el("div", "tray", row, clear);
  const label = el("div", "label");
  function show(rolled, pool) {
    faces.forEach((face) => (face.disabled = rolled.length >= (pool || 2)));
    const isOneShort = pool === 0 && rolled.length === 1;
    label.textContent = isOneShort ? "Now tap your second die" : "Or tap what you rolled";
    fill(row, dice(rolled, 0));
    tray.hidden = !rolled.length;
  }
  return { element: el("div", "field", label, el("div", "faces", faces), tray), show };
}

/** `send(act, changes)` posts the draft with those changes. */
export function turnForm(fields, send) {
  let shown;
  const pick = (key, value) => {
    // Another kind of turn has other choices, which start afresh.
    const picks = key === "kind" ? { kind: value } : { ...shown.picks, [key]: value };
    send("draft", key === "kind" ? { picks, dice: [] } : { picks });
  };
  const controls = controlsFor(fields, pick, () => shown.picks);
  const atStake = withAttributes(el("div", "stakes"), { "aria-live": "polite" });
  const entry = diceEntry((rolled) => send("draft", { dice: rolled }), () => shown.dice);
  const held = el("div", "held");
  const roll = button("main", () => send("throw"), "Roll for me");
  const hand = button("main", () => send("send"), "Send to the GM");
  const close = button("close", () => send("close"));

  function show(draft, turn) {
    shown = draft;
    const rolls = turn.pool !== null;
    controls.forEach((control) => control.show(draft.picks));
    fill(atStake, turn.refusal ? el("p", "refusal", turn.refusal) : stakes(turn));
    fill(held, rolls && turn.thrown && [dice(turn.dice, 0), standing(turn)]);
    entry.show(draft.dice, turn.pool);
    entry.element.hidden = !rolls || turn.thrown;
    roll.hidden = entry.element.hidden;
    roll.disabled = draft.dice.length > 0;
    const needed = turn.pool === 0 ? 2 : 1;
    hand.hidden = Boolean(turn.refusal) || (!roll.hidden && draft.dice.length < needed);
    close.textContent = turn.thrown ? "Give up these dice" : "Close";
  }

  const parts = [controls.map((control) => control.element), atStake, held, roll, entry.element];
  return { element: el("fieldset", "", parts, hand, close), show };
}
