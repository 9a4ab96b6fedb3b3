import subprocess
import sys

HEADLESS = """
import importlib, pkgutil, sys
import solver, trainer
names = [
    each.name
    for package in (solver, trainer)
    for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    if {"ui", "app"}.isdisjoint(each.name.split("."))
]
for name in names:
    importlib.import_module(name)
print(*sys.modules)
"""


def test_nothing_outside_the_ui_loads_textual():
    done = subprocess.run([sys.executable, "-c", HEADLESS], capture_output=True, text=True)
    loaded = done.stdout.split()
    assert {"solver.solve", "trainer.drill.drill", "trainer.lines.line_by_line"} <= set(loaded)
    assert "textual" not in loaded
