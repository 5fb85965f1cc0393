// Sending a player's bids to the GM's computer.

import { home } from "./live.js";

const PATIENCE = 6000;

/** Resolves to the answer, or to `{ refusal }` in words that a player can read. */
export async function post(act, body) {
  const attempt = new AbortController();
  setTimeout(() => attempt.abort(), PATIENCE);
  try {
    const answer = await fetch(`${home}/bids/${act}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: attempt.signal,
    });
    return answer.ok ? await answer.json() : { refusal: await answer.text() };
  } catch {
    return { refusal: "The GM’s computer did not answer. Try again." };
  }
}

/** Wraps `work` so that a flurry of calls runs it a few times a second, and once after the last. */
export function paced(work, gap = 250) {
  let busy = false;
  let again = false;
  return async function run() {
    again = busy;
    if (busy) return;
    busy = true;
    await Promise.all([work(), new Promise((done) => setTimeout(done, gap))]);
    busy = false;
    if (again) run();
  };
}
