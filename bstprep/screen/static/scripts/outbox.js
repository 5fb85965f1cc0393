// Sending a player's choices to the GM's computer, one at a time and in order.
//
// A reply can be lost, so none is trusted to mean success. Each request has a mark, and it has
// worked once the live feed lists that mark.

import { home } from "./live.js";
import { steadily, unsettleAll } from "./steady.js";

// Milliseconds to wait for the mark, and to leave between the requests of a sliding finger.
const PATIENCE = 5000;
const GAP = 150;
const NO_ANSWER = "The GM’s computer has not answered. This page shows what it last held.";

const pause = (time) => new Promise((done) => setTimeout(done, time));
const never = new Promise(() => {});

/** Resolves to the words of a refusal, and never otherwise. */
function refusalOf(path, body) {
  const headers = { "content-type": "application/json" };
  return fetch(`${home}/${path}`, { method: "POST", headers, body: JSON.stringify(body) })
    .then((answer) => (answer.ok ? never : answer.text()))
    .catch(() => never);
}

export class Outbox {
  /** `redraw` is called whenever `unsaved`, `isBusy` or `trouble` may have changed. */
  constructor(route, redraw) {
    this.route = route;
    this.redraw = () => steadily(redraw);
    this.queue = [];
    this.latest = null;
    this.trouble = "";
  }

  /** The newest draft that the server has not been seen to hold, if any. */
  get unsaved() {
    const draft = this.queue.filter((job) => job.act === "draft").pop();
    return draft && draft.body;
  }

  get isBusy() {
    return this.queue.some((job) => job.act !== "draft");
  }

  send(act, body) {
    if (this.isBusy) return;
    // The first in the queue is on its way. A draft behind it is out of date already.
    if (act === "draft") this.queue.splice(1);
    else unsettleAll();
    this.queue.push({ act, body, mark: Math.random().toString(36).slice(2) });
    this.trouble = "";
    if (this.queue.length === 1) this.sendFirst();
    this.redraw();
  }

  /** To be told the marks that each view lists, before that view is drawn. */
  hear(marks) {
    const job = this.latest;
    if (!job || !marks.includes(job.mark)) return;
    this.latest = null;
    this.trouble = "";
    job.done("");
  }

  async sendFirst() {
    const job = this.queue[0];
    const gap = pause(GAP);
    this.latest = job;
    const trouble = await Promise.race([
      new Promise((done) => (job.done = done)),
      refusalOf(`${this.route}/${job.act}`, { ...job.body, mark: job.mark }),
      pause(PATIENCE).then(() => NO_ANSWER),
    ]);
    if (job.act === "draft" && !trouble && !this.isBusy) await gap;
    this.queue = trouble ? [] : this.queue.slice(1);
    this.trouble = trouble;
    if (this.queue.length) this.sendFirst();
    this.redraw();
  }
}
