"""The table: both seats, the pot and the action so far."""

from __future__ import annotations

from trainer.ui.table import holdem_felt, toy_felt
from trainer.ui.table.scene import FULL_HEIGHT, Scene
from trainer.ui.widgets.canvas import Canvas, Drawing


class Felt(Drawing):
    _scene: Scene | None = None

    def show(self, scene: Scene) -> None:
        self._scene = scene
        self.repaint()

    def paint(self, canvas: Canvas) -> None:
        if (scene := self._scene) is None:
            return
        layout = holdem_felt if scene.game.deal.board else toy_felt
        paint = layout.paint_full if canvas.height >= FULL_HEIGHT else layout.paint_compact
        paint(canvas, scene)
