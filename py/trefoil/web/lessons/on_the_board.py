"""A lesson on Trinity's board."""

from dataclasses import replace
from functools import partial

from trefoil.table.history import History
from trefoil.table.save import Save
from trefoil.trinity import Colour, Game, Move, Position
from trefoil.trinity.computer.levels import LEVELS
from trefoil.trinity.setup import Opponent, Setup
from trefoil.web import routes
from trefoil.web.lessons import board_goals
from trefoil.web.lessons.guide import STEP_IS_DONE, Guide
from trefoil.web.lessons.lesson import Lesson, Step, Task
from trefoil.web.markup import Child, Markup, classes, el
from trefoil.web.screen import Services
from trefoil.web.trinity.board import Marks
from trefoil.web.trinity.board_screen import BoardScreen
from trefoil.web.trinity.new_game import new_save
from trefoil.web.trinity.panels import TILE

PUPIL = Colour.BLUE
REPLY_PAUSE = 1.0


class BoardLesson(Guide[Game], BoardScreen):
    rules_route = routes.TRINITY_RULES

    def __init__(self, services: Services, lesson: Lesson, step: Step) -> None:
        super().__init__(services, _history_of(step))
        self.begin(lesson, step)

    def lay_out(self, step: Step, *, follows_on: bool) -> None:
        self.history = _history_of(step)

    def objection(self, task: Task, move: str) -> str:
        return board_goals.objection(task, self.position, Move.parse(move))

    def awaits_reply(self) -> bool:
        return self.position.turn is not PUPIL and bool(self._reply())

    def first_game(self) -> Save:
        easiest = Opponent(PUPIL.other, LEVELS[0], self.services.host.new_seed())
        return new_save(Setup(Position.start(), easiest), "My first Trinity")

    def make(self, move: Move) -> None:
        self.attempt(str(move))
        if self.awaits_reply():
            self.services.host.later(REPLY_PAUSE, partial(self._answer, self.beat))

    def why_not_move(self) -> str:
        if self.awaits_reply():
            return "Wait for Green’s move."
        return "" if self.task else STEP_IS_DONE

    def who(self, colour: Colour) -> str:
        return "You" if colour is PUPIL else ""

    def headline(self) -> str:
        return self.step.title

    def side_in_focus(self) -> str:
        return PUPIL.word

    def lines(self) -> Child:
        return el("p", self.step.idea)

    def marks(self) -> Marks:
        """Every gate is drawn, and a ring shows the next space to press."""
        marks, position = super().marks(), self.position
        tokens = [n for n in position.board.spaces if position.holds(n) in ("blue", "green")]
        gates = [posts for name in tokens for posts in position.gates(name).values()]
        press = self._next_press()
        return replace(marks, gates=[*marks.gates, *gates], look_at="" if press == TILE else press)

    def render(self) -> Markup:
        look = classes("lesson", points_at_tile=self._next_press() == TILE)
        return el("div", super().render(), cls=look)

    def panels(self) -> Child:
        return el("div", self.instruction(), self.step_button(), cls="lesson-task"), self.pager()

    def _next_press(self) -> str:
        if not (task := self.pointed_task):
            return ""
        move = Move.parse(task.shown)
        first = TILE if move.is_dead_tile else move.origin
        return first if first and self.selected != first else move.to

    def _reply(self) -> str:
        return self.step.tasks[self.tasks_done - 1].reply if self.tasks_done else ""

    def _answer(self, beat: int) -> None:
        if beat == self.beat:
            self.play(self._reply())


def _history_of(step: Step) -> History[Game]:
    return History(Game.start(Position.parse(step.position)))
