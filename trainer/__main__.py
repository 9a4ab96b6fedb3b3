"""Where the `akq` command starts."""

import gc
import sys


def run() -> None:
    # By default the collector goes over all that has been imported again and again, which makes
    # the launch a fifth slower and `akq solve` a third.
    gc.set_threshold(300_000)
    try:
        from trainer.cli import main

        main(prog_name="akq")
    except KeyboardInterrupt:  # It can come while the modules are still loading.
        sys.exit(130)
    finally:
        gc.freeze()  # Collecting all of numba on the way out would take half a second.


if __name__ == "__main__":
    run()
