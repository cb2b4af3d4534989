"""Every moment of a game, in memory that hardly grows: the older ones are replayed on demand."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar, overload

from trefoil.table.events import Event

#: One moment in this many is kept for good, so no replay is longer than this.
STRIDE = 50
#: How many of the moments last looked at are kept too.
RECENT = 160


class Playable(Protocol):
    """A game at one moment. It never changes: a move gives a new one."""

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the move that led here."""

    def play(self, move: str) -> Self: ...


G = TypeVar("G", bound=Playable)


class Timeline(Sequence[G]):
    """`timeline[n]` is the game after n moves."""

    def __init__(self, start: G) -> None:
        self.moves: list[str] = []
        self._milestones = [start]
        self._recent: dict[int, G] = {}

    def __len__(self) -> int:
        return len(self.moves) + 1

    @overload
    def __getitem__(self, index: int) -> G: ...

    @overload
    def __getitem__(self, index: slice) -> list[G]: ...

    def __getitem__(self, index: int | slice) -> G | list[G]:
        numbers = range(len(self))
        if isinstance(index, slice):
            return [self._after(number) for number in numbers[index]]
        return self._after(numbers[index])

    def play(self, move: str) -> None:
        game = self[-1].play(move)
        self.moves.append(move)
        if len(self.moves) % STRIDE:
            self._remember(len(self.moves), game)
        else:
            self._milestones.append(game)

    def take_back(self) -> str:
        if len(self.moves) % STRIDE:
            self._recent.pop(len(self.moves), None)
        else:
            self._milestones.pop()
        return self.moves.pop()

    def _after(self, number: int) -> G:
        if number % STRIDE == 0:
            return self._milestones[number // STRIDE]
        if number in self._recent:
            return self._remember(number, self._recent.pop(number))
        return self._remember(number, self._after(number - 1).play(self.moves[number - 1]))

    def _remember(self, number: int, game: G) -> G:
        self._recent[number] = game
        if len(self._recent) > RECENT:
            del self._recent[next(iter(self._recent))]
        return game
