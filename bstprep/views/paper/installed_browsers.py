"""Finding the Edge, Chrome, Chromium or Brave on this computer, and a folder that it can see."""

import os
import shutil
import sys
from pathlib import Path

from platformdirs import user_data_path

_ON_THE_PATH = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"),
    *("microsoft-edge", "microsoft-edge-stable", "msedge"),
    *("brave-browser", "brave-browser-stable", "brave"),
)
_WINDOWS_ROOTS = ("PROGRAMFILES(X86)", "PROGRAMFILES", "PROGRAMW6432", "LOCALAPPDATA")
_WINDOWS_APPS = (
    "Microsoft/Edge/Application/msedge.exe",
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
)
_MAC_APPS = ("Google Chrome", "Microsoft Edge", "Chromium", "Brave Browser")
_FLATPAKS = (
    *("org.chromium.Chromium", "com.google.Chrome", "com.microsoft.Edge", "com.brave.Browser"),
    "io.github.ungoogled_software.ungoogled_chromium",
)


def _usual_places() -> list[str | Path]:
    installed: list[Path] = []
    if sys.platform == "win32":
        roots = [os.environ[name] for name in _WINDOWS_ROOTS if name in os.environ]
        installed = [Path(root, program) for program in _WINDOWS_APPS for root in roots]
    elif sys.platform == "darwin":
        folders = (Path("/Applications"), Path("~/Applications").expanduser())
        installed = [f / f"{app}.app/Contents/MacOS/{app}" for app in _MAC_APPS for f in folders]
    # Flatpak's launchers are not always on the path.
    homes = (user_data_path("flatpak"), Path("/var/lib/flatpak"))
    launchers = [home / "exports/bin" / app for app in _FLATPAKS for home in homes]
    return [*installed, *_ON_THE_PATH, *_FLATPAKS, *launchers]


def installed_browsers() -> list[Path]:
    """In the order they are tried. BSTPREP_BROWSER names the only one to try."""
    chosen = os.environ.get("BSTPREP_BROWSER")
    places = [chosen] if chosen else _usual_places()
    found = (place if Path(place).is_absolute() else shutil.which(place) for place in places)
    return list(dict.fromkeys(Path(each) for each in found if each and Path(each).is_file()))


def sandbox_folder(browser: Path) -> Path | None:
    """A Flatpak or a snap cannot see the usual temporary folder, only its own."""
    if browser.name in _FLATPAKS or browser.parent.match("flatpak/exports/bin"):
        return Path("~/.var/app", browser.name, "cache").expanduser()
    # Ubuntu's chromium-browser is a script that starts the snap.
    snap = Path("~/snap", browser.name.removesuffix("-browser"), "common").expanduser()
    return snap if browser.parent.match("snap/bin") or snap.is_dir() else None
