// The television's page.

import { justTold } from "./changes.js";
import { clockLine, dial, fightClocks } from "./clocks.js";
import { crewCards } from "./crew.js";
import { byId, el, fill } from "./dom.js";
import { duelStage } from "./duel.js";
import { fit } from "./fit.js";
import { follow } from "./live.js";
import { newsLine, proclaim } from "./news.js";
import { dotted, last, titled } from "./words.js";

const MOST_IN_MARGIN = 6;

function figures(pairs) {
  const kept = pairs.filter(([, value]) => value !== null);
  return kept.map(([name, value]) =>
    el("div", "figure", el("span", "kicker", name), el("b", "", value)),
  );
}

function fortunes({ coin, rep, heat, wanted }) {
  return figures([
    ["Coin", coin],
    ["Rep", rep],
    ["Heat", heat],
    ["Wanted", wanted || null],
  ]);
}

function healingClocks(view) {
  const hurt = view.downtime ? view.characters.filter((who) => who.harm.length) : [];
  return hurt.map((who) => ({ ...who.healing, name: who.name, kind: "healing" }));
}

function dials(clocks, otherwise) {
  return clocks.length ? el("div", "dials", clocks.map(dial)) : el("p", "lull", otherwise);
}

/** A duel in the midst of a fight gives way when the dice come out again. */
function isDuelling({ duel, fight, bidding, recent }) {
  const rolled = last(recent)?.events.some(({ type }) => type === "roll");
  return Boolean(duel && (bidding || !fight || !rolled));
}

/** What goes where. A duel takes the stage, then a fight, and then the long clocks. */
function scene(view) {
  const { duel, fight, bidding } = view;
  if (isDuelling(view)) {
    const turn = duel.holder || !bidding ? duel.turn : duel.turn + 1;
    return {
      title: `A duel on ${bidding?.ground ?? duel.ground} ground`,
      figures: figures([
        ["Secret bids", bidding && titled(bidding.stage)],
        ["Turn", turn],
      ]),
      stage: duelStage(view),
      margin: fightClocks(view).filter((clock) => clock.filled < clock.size),
      crew: [],
    };
  }
  if (fight) {
    return {
      title: fight.name,
      figures: figures([fight.won ? ["The fight is", "Won"] : ["Round", fight.round]]),
      stage: dials(fightClocks(view), "Something is out there."),
      margin: view.clocks.filter((clock) => clock.kind === "score"),
      crew: crewCards(view),
    };
  }
  return {
    title: view.downtime ? "Downtime" : view.name,
    figures: fortunes(view.crew),
    stage: dials([...healingClocks(view), ...view.clocks], "No clock is ticking. Yet."),
    margin: [],
    crew: crewCards(view),
  };
}

let before;

function show(view) {
  const now = scene(view);
  const campaign = dotted(
    now.title !== view.name && view.name,
    view.night && `Night ${view.night}`,
  );
  document.title = now.title;
  document.body.classList.toggle("duelling", isDuelling(view));
  fill(
    byId("heading"),
    el("div", "kicker campaign", campaign),
    el("div", "title", el("h1", "", now.title), el("div", "flourish")),
    el("div", "figures", now.figures),
  );
  fill(byId("stage"), now.stage);
  fill(byId("margin"), now.margin.slice(0, MOST_IN_MARGIN).map(clockLine));
  fill(byId("news"), newsLine(view));
  fill(byId("crew"), now.crew);
  byId("crew").classList.toggle("crowded", now.crew.length > 4);
  fit(byId("stage"));
  const fresh = justTold(view, before);
  if (before) proclaim(view, before, fresh);
  before = view;
}

const transparent = new URLSearchParams(location.search).has("transparent");
document.documentElement.classList.toggle("transparent", transparent);
window.addEventListener("resize", () => fit(byId("stage")));
document.fonts.addEventListener("loadingdone", () => fit(byId("stage")));
document.addEventListener("dblclick", () =>
  document.fullscreenElement
    ? document.exitFullscreen()
    : document.documentElement.requestFullscreen?.(),
);
follow(show);
