"""A lesson at Trinitas's table. The guide speaks from the strip where the prompt usually is."""

from dataclasses import replace

from trefoil.table.fields import Data
from trefoil.table.save import Save
from trefoil.trinitas import Game, Setup
from trefoil.trinitas.catalogue import DIFFICULTIES
from trefoil.trinitas.moves import Move
from trefoil.trinitas.zones import ADVERSARIUS
from trefoil.web.lessons import table_script
from trefoil.web.lessons.guide import Guide
from trefoil.web.lessons.lesson import Lesson, Step, Task
from trefoil.web.markup import Child, Markup, el
from trefoil.web.screen import Services
from trefoil.web.trinitas import prompt
from trefoil.web.trinitas.options import Option
from trefoil.web.trinitas.scene import Scene
from trefoil.web.trinitas.screen import TrinitasScreen


class TableLesson(Guide[Game], TrinitasScreen):
    def __init__(self, services: Services, lesson: Lesson, step: Step) -> None:
        assert lesson.deal
        self.setup = table_script.stacked_setup(lesson.deal)
        super().__init__(services, "", Save("trinitas", lesson.title, {}))
        self.begin(lesson, step)

    def start(self, setup: Data) -> Game:
        return Game.start(self.setup)

    def keep(self) -> None:
        """A lesson is not a saved game."""

    def on_result(self) -> None:
        """The guide has its own words for the win."""

    def lay_out(self, step: Step, *, follows_on: bool) -> None:
        if not follows_on:
            steps = self.lesson.steps
            self.history = table_script.played_through(self.setup, steps[: steps.index(step)])

    def objection(self, task: Task, move: str) -> str:
        return table_script.objection(task, Move.parse(move), self.cards)

    def awaits_reply(self) -> bool:
        return self.view().to_move == ADVERSARIUS

    def goes_on(self, task: Task) -> bool:
        return task.repeats and bool(table_script.right_moves(task, self.history.game))

    def first_game(self) -> Save:
        seed, players = self.services.host.new_seed(), len(self.setup.seats)
        setup = Setup.standard(players=players, adversarius=DIFFICULTIES[0], seed=seed)
        you, *others = setup.seats
        seats = (you, *(replace(seat, computer=True) for seat in others))
        return Save("trinitas", "My first Trinitas", replace(setup, seats=seats).to_data())

    def play(self, move: str) -> None:
        if self.awaits_reply():
            super().play(move)
        else:
            self.attempt(move)

    def on_move(self, text: str) -> None:
        """Without the usual “End the turn already?”, since the guide knows when it is time."""
        if any(str(option.move) == text for option in self.scene().options):
            self.play(text)

    def scene(self) -> Scene:
        scene = super().scene()
        return replace(scene, hinted=self._next_press(scene))

    def render(self) -> Markup:
        return el("div", super().render(), cls="lesson")

    def _prompt(self, scene: Scene) -> Markup:
        card = scene.card_at(self.selected)
        detail: Child = self.step.idea
        if self.refusal:
            detail = self._words(scene, card)[0]
        elif self.awaits_reply():
            detail = self.narration()
        usual = None if self.is_step_done else self._controls(scene, card)
        controls = el("div", self.step_button(), usual, cls="actions"), self.pager()
        return prompt.prompt(scene, self.step.title, detail, self.instruction(), controls)

    def _next_press(self, scene: Scene) -> Option | None:
        """Only one thing is pointed at: first the card, and then where it goes."""
        task = self.pointed_task
        moves = table_script.right_moves(task, self.history.game) if task else []
        options = [option for move in moves for option in scene.options if option.move == move]
        picked = next((option for option in options if option.source == self.selected), None)
        if picked:
            return picked._replace(source="") if picked.targets else picked
        return options[0]._replace(targets=()) if options else None
