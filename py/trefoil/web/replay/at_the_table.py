"""The replay of a game of Trinitas. Cards can be read, and nobody moves."""

from dataclasses import replace

from trefoil.table.save import Save
from trefoil.trinitas import Game
from trefoil.trinitas.view import View
from trefoil.web.markup import Markup, el
from trefoil.web.replay.stepping import Stepping
from trefoil.web.screen import Services
from trefoil.web.trinitas import prompt
from trefoil.web.trinitas.scene import Scene
from trefoil.web.trinitas.screen import TrinitasScreen
from trefoil.web.widgets import button


class TableReplay(Stepping[Game], TrinitasScreen):
    def __init__(self, services: Services, game_id: str, save: Save) -> None:
        super().__init__(services, game_id, replace(save, undone=()))
        self.rewind(game_id, save, has_ending=self.is_over())

    def view(self) -> View:
        """The game has ended, so the hands are a secret no longer."""
        return self.history.game.view()

    def awaits_person(self) -> bool:
        return False

    def settle(self) -> None:
        """The app makes no moves."""

    def keep(self) -> None:
        """The save is only read."""

    def on_result(self) -> None:
        """The last move tells the result."""

    def render(self) -> Markup:
        return el("div", super().render(), cls="replay")

    def _prompt(self, scene: Scene) -> Markup:
        enlarge = scene.card_at(self.selected) and button(
            "Enlarge", "enlarge", sign="zoom-in", look="bare", title="Enlarge"
        )
        controls = enlarge or None, self.stepper()
        return prompt.prompt(scene, prompt.headline(scene), "", self.told(), controls)
