"""Laying out a page with the Edge, Chrome, Chromium or Brave that is already installed."""

import json
import os
import re
import secrets
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bstprep.views.paper.advice import pdf_advice
from bstprep.views.paper.installed_browsers import installed_browsers, sandbox_folder
from bstprep.views.paper.proof import NoPdf, Proof

_FLAGS = (
    *("--headless", "--disable-gpu", "--no-first-run", "--no-default-browser-check"),
    *("--disable-extensions", "--use-mock-keychain", "--password-store=basic"),
    # Edge would otherwise start itself again, and its output would not reach us.
    "--edge-skip-compat-layer-relaunch",
    # No network: nothing is fetched in the background, and no host's name resolves.
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"),
    # The second is the older name of the first.
    *("--no-pdf-header-footer", "--print-to-pdf-no-header", "--font-render-hinting=none"),
    # Gives our script time to finish, without really waiting, and then shows what it noted.
    *("--virtual-time-budget=10000", "--dump-dom"),
)
_MOST_SECONDS = 180
# How long a PDF waits for its proof.
_PROOF_SECONDS = 10
# How long a browser has to make its profile folder, once the program that we started has ended.
_START_SECONDS = 30

# Only this script may run. It notes where each card ends, and which letters come out as the same
# empty box as one that no font has. Without the clip, one wide thing would shrink every card.
_HEAD = """<!DOCTYPE html><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-NONCE';
 style-src 'unsafe-inline'; font-src data:; img-src data:; base-uri 'none'; form-action 'none'">
<style>.page { overflow-x: clip }</style>
<script nonce="NONCE">
addEventListener("load", async () => {
  await Promise.allSettled([...document.fonts].map((font) => font.load()));
  const marks = {};
  for (const mark of document.querySelectorAll("[id^=end-], [id^=floor-]")) {
    marks[mark.id] = mark.offsetTop + (mark.closest(".face")?.offsetTop ?? 0);
  }
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 32 });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  pen.font = '20px "Card Sans", sans-serif';
  const drawn = (letter) => {
    pen.clearRect(0, 0, 32, 32);
    pen.fillText(letter, 4, 24);
    return pen.getImageData(0, 0, 32, 32).data.join();
  };
  const box = drawn("\\u{10FFFD}");
  const letters = new Set(document.body.innerText.match(/[^\\0-\\u017f\\p{Z}\\p{Cf}\\p{M}]/gu));
  const missing = [...letters].filter((letter) => drawn(letter) === box);
  document.documentElement.dataset.proof = encodeURIComponent(JSON.stringify({ marks, missing }));
});
</script>
"""


def command_line(browser: Path, folder: Path) -> list[str]:
    # Its sandbox is kept, except for root, as whom it will not start with one.
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    files = [f"--user-data-dir={folder / 'profile'}", f"--print-to-pdf={folder / 'page.pdf'}"]
    return [str(browser), *_FLAGS, *as_root, *files, (folder / "page.html").as_uri()]


def _guarded(page: str) -> str:
    """The page with our own security policy, which a template can neither replace nor leave.

    Escaping the hyphen disables `http-equiv` as an attribute, and leaves it unchanged as text.
    """
    disarmed = re.sub(r"(http)-(equiv)", r"\1&#45;\2", page, flags=re.IGNORECASE)
    return _HEAD.replace("NONCE", secrets.token_hex(16)) + disarmed


def _whole_pdf(path: Path) -> bytes:
    with suppress(OSError):
        if (raw := path.read_bytes()).rstrip().endswith(b"%%EOF"):
            return raw
    return b""


def _noted(path: Path) -> dict[str, Any] | None:
    """What our script wrote on the page, once the browser has shown it."""
    if found := re.search(rb'data-proof="([^"]*)"', path.read_bytes()):
        with suppress(ValueError, KeyError, TypeError):
            noted = json.loads(unquote(found[1]))
            return {"marks": dict(noted["marks"]), "missing": list(noted["missing"])}
    return None


def _wait_for(process: subprocess.Popen[bytes], folder: Path) -> Proof | None:
    """Watches the files, because a browser may never exit, and its launcher may exit at once."""
    started = time.monotonic()
    deadline = started + _MOST_SECONDS
    raw = b""
    noted = None
    while (now := time.monotonic()) < deadline:
        code = process.poll()
        raw = raw or _whole_pdf(folder / "page.pdf")
        noted = noted or _noted(folder / "proof.html")
        if code or (raw and noted):
            break
        if raw:
            deadline = min(deadline, now + _PROOF_SECONDS)
        elif code == 0 and now > started + _START_SECONDS and not (folder / "profile").exists():
            break
        time.sleep(0.05)
    if not raw:
        return None
    pages = len(re.findall(rb"/Type\s*/Page\b", raw))
    missing = noted["missing"] if noted else []
    return Proof(noted["marks"] if noted else None, lambda: (raw, pages, missing))


def _stop(process: subprocess.Popen[bytes]) -> None:
    """A browser that has a moment to end by itself removes its temporary files."""
    with suppress(subprocess.TimeoutExpired):
        process.wait(0.5)
    if sys.platform != "win32":
        # The group holds whatever a launcher started.
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _lay_out_with(browser: Path, page: str) -> Proof | None:
    if parent := sandbox_folder(browser):
        parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(
        prefix="bstprep-", dir=parent, ignore_cleanup_errors=True
    ) as name:
        folder = Path(name).resolve()
        (folder / "page.html").write_bytes(_guarded(page).encode())
        with (folder / "proof.html").open("wb") as output:
            process = subprocess.Popen(
                command_line(browser, folder),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
        try:
            return _wait_for(process, folder)
        finally:
            _stop(process)


def lay_out(page: str) -> Proof:
    """With the first browser that says where the cards end or, failing that, one that prints."""
    browsers = installed_browsers()
    unmeasured = None
    for browser in browsers:
        with suppress(OSError, RuntimeError):
            proof = _lay_out_with(browser, page)
            if proof and proof.marks is not None:
                return proof
            unmeasured = unmeasured or proof
    if unmeasured:
        return unmeasured
    why = "no Edge, Chrome, Chromium or Brave was found"
    if browsers:
        why = f"{browsers[0]} would not print"
    elif chosen := os.environ.get("BSTPREP_BROWSER"):
        why = f"BSTPREP_BROWSER names {chosen}, which was not found"
    cause = f"No PDF could be made: the Pango library is not installed, and {why}."
    raise NoPdf(cause, hint=pdf_advice())
