"""The two ways in which input can be wrong. Each message is a sentence fit to show a player."""

from typing import NamedTuple


class MalformedError(ValueError):
    """Text or data that cannot be read as what it claims to be."""


class NewerFormatError(MalformedError):
    """What a later release wrote. It must be left as it is."""


class Refusal(NamedTuple):
    """Why something may not be done, and the number of the rule that says so."""

    rule: int
    reason: str


class IllegalMoveError(ValueError):
    """A well-formed move that the rules forbid just now."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.reason)
        self.rule = refusal.rule

    def __reduce__(self) -> tuple[type["IllegalMoveError"], tuple[Refusal]]:
        return type(self), (Refusal(self.rule, str(self)),)
