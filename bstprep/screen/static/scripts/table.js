// The television's page.

import { keepAwake } from "./awake.js";
import { announce } from "./banner.js";
import { justTold } from "./changes.js";
import { clockLine } from "./clocks.js";
import { byId, el, fill, flags } from "./dom.js";
import { forgetLayouts } from "./fit.js";
import { layOut } from "./layout.js";
import { follow } from "./live.js";
import { sceneOf } from "./scene.js";
import { dotted } from "./words.js";

const MOST_AT_A_SMALL_TABLE = 4;

const streamed = new URLSearchParams(location.search).has("transparent");
let before;
let toldAt = 0;
let arrange = () => {};

function figure([name, value]) {
  return value !== null && el("div", "figure", el("span", "kicker", name), el("b", "", value));
}

function show(view) {
  const scene = sceneOf(view, streamed);
  const names = [view.score && view.score.name, view.crew.name || view.name];
  const context = dotted(
    ...names.filter((name) => name !== scene.title),
    view.night && `Night ${view.night}`,
  );
  if (document.title !== scene.title) forgetLayouts();
  document.title = scene.title;
  const crowded = scene.crew.length > MOST_AT_A_SMALL_TABLE;
  document.body.className = `${scene.kind} ${flags({ crowded })}`;
  fill(byId("title"), el("div", "kicker campaign", context), el("h1", "", scene.title));
  fill(byId("figures"), scene.figures.map(figure));
  fill(byId("stage"), scene.stage);
  fill(byId("margin"), scene.margin.map(clockLine), scene.calls);
  fill(byId("crew"), scene.crew);
  const fresh = justTold(view, before);
  if (fresh.length || !before) toldAt = performance.now();
  arrange = () => layOut(view, scene, toldAt);
  arrange();
  if (before) announce(view, before, fresh);
  before = view;
}

function toggleFullScreen() {
  const page = document.documentElement;
  // Safari and older televisions know these only by their `webkit` names.
  const full = document.fullscreenElement || document.webkitFullscreenElement;
  if (full) (document.exitFullscreen || document.webkitExitFullscreen).call(document);
  else (page.requestFullscreen || page.webkitRequestFullscreen || (() => {})).call(page);
}

document.documentElement.classList.toggle("transparent", streamed);
window.addEventListener("resize", () => arrange());
// Words change width when the fonts arrive. Safari has no event for that, so they are asked for.
document.fonts.forEach((font) => font.load().then(() => arrange()));
document.addEventListener("dblclick", toggleFullScreen);
if (!streamed) keepAwake();
follow(show, streamed ? "?stream" : "");
