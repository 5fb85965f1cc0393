"""The `bstprep` script."""

import codecs
import gc
import io
import os
import signal
import sys

_INTERRUPTED = 130


def _ready_streams() -> None:
    # A closed stream gets a stand-in, or the next file opened would take its number.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_RDONLY), mode, encoding="utf-8"))
    # Windows gives files and pipes its local code page, which lacks the letters of many names.
    # Someone who asks for an encoding, or for plain ASCII with the C locale, gets it.
    for stream in () if os.environ.get("PYTHONIOENCODING") else (sys.stdin, sys.stdout, sys.stderr):
        is_ascii = codecs.lookup(stream.encoding).name == "ascii"
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty() and not is_ascii:
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _drop_unwritten() -> None:
    """Python would try it again on the way out, and then exit with an error of its own."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def main() -> None:
    # Starting numpy's threads and searching for pydantic's plugins would only slow a command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    # Searching for garbage while modules load, and again on the way out, is a quarter of a command.
    gc.set_threshold(200_000)
    _ready_streams()
    try:
        from bstprep.cli.app import run

        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        # A save is whole or not made at all, so there is nothing to say.
        code = _INTERRUPTED
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _drop_unwritten()
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    main()
