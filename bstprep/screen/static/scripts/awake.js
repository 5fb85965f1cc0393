// Keeping the television from going to sleep, or saying that this browser will not.

import { el, withAttributes } from "./dom.js";

// Milliseconds for which the notice stays.
const NOTICE = 12000;
const CANNOT = "This browser cannot keep the screen awake, so turn off its screen saver.";

let hasSaidSo = false;

function saySo() {
  if (hasSaidSo) return;
  hasSaidSo = true;
  const notice = withAttributes(el("div", "", CANNOT), { id: "drowsy", role: "status" });
  document.body.append(notice);
  setTimeout(() => notice.remove(), NOTICE);
}

function ask() {
  if (document.hidden) return;
  // Browsers offer this only on the computer that serves the page, because the rest is plain HTTP.
  if (navigator.wakeLock) navigator.wakeLock.request("screen").catch(saySo);
  else saySo();
}

export function keepAwake() {
  // The browser lets go whenever the page is out of sight.
  document.addEventListener("visibilitychange", ask);
  ask();
}
