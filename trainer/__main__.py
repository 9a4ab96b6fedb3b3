"""Where the `akq` command starts."""

import sys


def run() -> None:
    try:
        from trainer.cli import main

        main(prog_name="akq")
    except KeyboardInterrupt:  # It can come while the modules are still loading.
        sys.exit(130)


if __name__ == "__main__":
    run()
