"""Where the `akq` command starts."""

import gc
import sys

from trainer.terminal import has_terminal


def run() -> None:
    try:
        if sys.argv[1:] or not has_terminal():
            from trainer.cli import main

            main(prog_name="akq")
        else:  # With nothing to parse, Home need not wait for the command line to load.
            _open_home()
    except KeyboardInterrupt:
        sys.exit(130)


def _open_home() -> None:
    gc.disable()  # Collecting slows the launch. The app turns it on again once it has loaded.
    from solver.errors import InputError
    from trainer.ui.launch import run_app

    try:
        run_app(None)
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    run()
