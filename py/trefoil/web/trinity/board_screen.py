"""A board to make moves on, with its trays. Games, puzzles and analysis all build on this."""

from dataclasses import replace

from trefoil.table.words import count
from trefoil.trinity import Colour, Game, Move, Position
from trefoil.trinity.transcript import board_moves
from trefoil.web.history_screen import HistoryScreen
from trefoil.web.markup import Child, Markup, classes, el
from trefoil.web.screen import Answer, Dialog
from trefoil.web.trinity import wording
from trefoil.web.trinity.board import Marks, diagram, picture, playable_board
from trefoil.web.trinity.panels import HAND, TILE, tray
from trefoil.web.widgets import button


class BoardScreen(HistoryScreen[Game]):
    #: 0 with no hint, 1 once it shows where to look, and 2 once it shows the move.
    hint_step = 0

    @property
    def position(self) -> Position:
        return self.history.game.position

    def panels(self) -> Child:
        """What stands under the status."""
        raise NotImplementedError

    def why_not_move(self) -> str:
        return "The game is over." if self.history.game.result else ""

    def who(self, colour: Colour) -> str:
        return ""

    def hinted_move(self) -> Move | None:
        return None

    def make(self, move: Move) -> None:
        """Called with a legal move, once the player is sure of it."""
        self.play(str(move))

    def headline(self) -> str:
        return wording.headline(self.history.game)

    def side_in_focus(self) -> str:
        """Whose colour the status wears: the side to move, the winner, or "draw"."""
        return self.history.game.result or self.position.turn.word

    def summary(self) -> str:
        played = count(len(board_moves(self.history)), "move")
        return f"{wording.headline(self.history.game)}, after {played}"

    def marks(self) -> Marks:
        game, selected = self.history.game, self.selected
        steps = [move.to for move in game.legal_moves() if move == self.move_to(move.to)]
        captured = _captured(game)
        gates = []
        if selected in self.position.board.spaces:
            gates = list(self.position.gates(selected).values())
        elif game.last_move and captured:
            moved = self.history.games[-2].position.before_captures(game.last_move)
            gates = [posts for name in captured for posts in moved.gates(name).values()]
        beat = str(self.beat) if self.is_fresh else ""
        marks = Marks(selected, steps if selected else (), gates, game.last_move, captured, beat)
        if not (hint := self.hint_step and self.hinted_move()):
            return marks
        if self.hint_step == 1:
            return replace(marks, look_at=hint.origin or hint.to)
        return replace(marks, suggested=[hint])

    def lines(self) -> Child:
        """What the status says."""
        if hint := self.hint_step and self.hinted_move():
            where = f"Look at the ringed {'token' if hint.origin else 'space'}."
            text = (
                wording.instruction(hint)
                if self.hint_step > 1
                else f"{where} Press Hint again for the move."
            )
            return el("p", el("b", "Hint: "), text)
        if not self.selected and (told := news(self.history.game)):
            return told
        return el("p", self.why_not_move() or wording.advice(self.position, self.selected))

    def render(self) -> Markup:
        game, can_move = self.history.game, not self.why_not_move()
        own = [name for name in self.position.board.spaces if can_move and self._is_own(name)]
        side = self.side_in_focus()
        blue, green = (
            tray(game, colour, self.selected, side, who=self.who(colour), can_move=can_move)
            for colour in Colour
        )
        status = el(
            "section",
            el("h1", side != "draw" and picture(side), self.headline()),
            el("p", self.refusal, cls="fault") if self.refusal else self.lines(),
            cls=classes("status", side),
            id="status",
        )
        board = el("div", playable_board(self.position, self.marks(), own), cls="board-area")
        beside = el("div", status, self.panels(), cls="beside")
        return el("div", green, board, blue, beside, cls="trinity play")

    def ghost(self, key: str) -> Markup:
        return picture("dead" if key == TILE else self.position.turn.word)

    def changed(self, *, is_fresh: bool) -> None:
        self.hint_step = 0
        super().changed(is_fresh=is_fresh)

    def undo_buttons(self, back: str = "Undo", forward: str = "Redo") -> Child:
        return self.allows_undo and (
            button(back, "undo", sign="undo-2", id="undo", disabled=not self.can_undo()),
            button(forward, "redo", sign="redo-2", id="redo", disabled=not self.history.undone),
        )

    def hint_button(self) -> Child:
        return self.allows_hints and button(
            "Hint", "hint", sign="lightbulb", id="hint", disabled=bool(self.why_not_move())
        )

    def move_to(self, name: str) -> Move:
        if self.selected in ("", HAND, TILE):
            return Move(name, is_dead_tile=self.selected == TILE)
        return Move(name, origin=self.selected)

    def on_space(self, name: str) -> None:
        turn = self.position.turn
        if reason := self.why_not_move():
            self.refuse(reason)
        elif self._is_own(name):
            self.on_supply(name)
        elif not self.selected and self.position.holds(name) == turn.other.word:
            self.refuse(f"That token is {turn.other}’s, and it is {turn}’s turn.")
        else:
            self._try(self.move_to(name))

    def on_supply(self, key: str) -> None:
        self.on_lift("" if key == self.selected else key)

    def on_lift(self, key: str) -> None:
        self.selected, self.refusal = key, ""

    def on_drop(self, name: str) -> None:
        if self.selected not in ("", name):
            self._try(self.move_to(name))

    def on_hint(self) -> None:
        if self.allows_hints and not self.why_not_move():
            self.refusal = ""
            self.hint_step = 2 if self.hint_step and self.hinted_move() else 1

    def _is_own(self, name: str) -> bool:
        return self.position.holds(name) == self.position.turn.word

    def _try(self, move: Move) -> None:
        position = self.position
        if refusal := position.refusal(move):
            self.refuse(refusal.reason)
            return
        after = self.history.game.play(move)
        captured = _captured(after)
        own = [name for name, colour in captured.items() if colour == position.turn.word]
        if not own:
            self.make(move)
            return
        text = f"After this move, your {wording.tokens_on(own)} would be trapped and lost."
        if taken := [name for name in captured if name not in own]:
            text += f" So would {position.turn.other}’s {wording.tokens_on(taken)}."
        if after.result:
            text += f" That ends the game. {wording.headline(after)}."
        preview = diagram(after.position, Marks(last_move=move, captured=captured), text)
        self.dialog = Dialog(
            "Give up your own token?",
            (preview, el("p", text)),
            [Answer("Go back", look="primary"), Answer("Play it", lambda: self.make(move))],
        )


def news(game: Game) -> list[Markup]:
    return [el("p", e.text, cls="news") for e in game.events if e.kind in ("capture", "end")]


def _captured(game: Game) -> dict[str, str]:
    return {event.target: event.subject for event in game.events if event.kind == "capture"}
