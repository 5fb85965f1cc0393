"""What to install when a PDF cannot be made or a letter cannot be drawn, on this system alone."""

import platform
import sys
import unicodedata
from collections.abc import Collection
from contextlib import suppress

from bstprep.model.wording import listed

_DEBIAN = "sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
_PANGO = {
    "debian": _DEBIAN,
    "ubuntu": _DEBIAN,
    "fedora": "sudo dnf install pango",
    "arch": "sudo pacman -S pango",
    "alpine": "sudo apk add pango harfbuzz-subset",
}
# By the first word of a letter's Unicode name.
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "HANGUL", "IDEOGRAPHIC")
_FIRST_EMOJI = "\U0001f000"
_LETTERS_NAMED = 12


def _linux_families() -> list[str]:
    with suppress(OSError):
        release = platform.freedesktop_os_release()
        return [release["ID"], *release.get("ID_LIKE", "").split()]
    return []


def pdf_advice() -> str:
    if sys.platform == "win32":
        return (
            "For PDFs, install Microsoft Edge or Google Chrome. Or install MSYS2, and in its "
            "UCRT64 shell run: pacman -S mingw-w64-ucrt-x86_64-pango"
        )
    if sys.platform == "darwin":
        homebrew = "/opt/homebrew" if platform.machine() == "arm64" else "/usr/local"
        return (
            "For PDFs, install Google Chrome or Microsoft Edge. Or run: brew install pango\n"
            "If Python came from python.org, then also run: export "
            f"DYLD_FALLBACK_LIBRARY_PATH={homebrew}/lib:$DYLD_FALLBACK_LIBRARY_PATH"
        )
    command = next((_PANGO[name] for name in _linux_families() if name in _PANGO), "")
    pango = f"run: {command}" if command else "your system's pango package."
    return f"For PDFs, install Chromium, or {pango}"


def _font_for(letter: str) -> str:
    script = unicodedata.name(letter, "UNKNOWN").split()[0]
    is_wide = unicodedata.east_asian_width(letter) in "WFH" and letter < _FIRST_EMOJI
    if script in _EAST_ASIAN or is_wide:
        return "Noto Sans CJK"
    if unicodedata.category(letter)[0] not in "LM" or script == "UNKNOWN":
        return "Noto Emoji" if letter >= _FIRST_EMOJI else "Noto Sans Symbols"
    return (
        "Noto Sans" if script in ("LATIN", "GREEK", "CYRILLIC") else f"Noto Sans {script.title()}"
    )


def font_advice(letters: Collection[str]) -> str:
    shown = listed(dict.fromkeys(letters), most=_LETTERS_NAMED)
    fonts = listed(dict.fromkeys(map(_font_for, letters)))
    debian = sys.platform == "linux" and "debian" in _linux_families()
    source = (
        "sudo apt install fonts-noto fonts-noto-cjk" if debian else "free, at fonts.google.com/noto"
    )
    return (
        f"No font on this computer has {shown}, so the PDF has empty boxes there. "
        f"Install {fonts} ({source}), and print it again."
    )
