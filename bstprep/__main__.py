"""The `bstprep` script."""

import gc
import os
import sys


def main() -> None:
    # A command lives for a fraction of a second, and collecting garbage, starting numpy's
    # threads and searching for pydantic's plugins would only make that longer.
    gc.disable()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    from bstprep.cli.app import run

    code = run(sys.argv[1:])
    # Spares Python its last search for garbage, which takes up to a tenth of the whole run.
    gc.freeze()
    sys.exit(code)


if __name__ == "__main__":
    main()
