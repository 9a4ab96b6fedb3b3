"""Where the `akq` command starts."""

import sys


def run() -> None:
    try:
        from trainer.cli import main
    except KeyboardInterrupt:  # Once it has loaded, the command sees to this itself.
        sys.exit(130)
    main(prog_name="akq")


if __name__ == "__main__":
    run()
