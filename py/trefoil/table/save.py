"""The save format: one JSON object for a game of either kind. See docs/formats.md."""

import json
from dataclasses import dataclass

from trefoil.table.errors import MalformedError
from trefoil.table.fields import Data, check_name, field, list_field, parse_object

FORMAT = "trefoil-game"
VERSION = 1
MAX_BYTES = 2_000_000
MAX_MOVES = 20_000
HOUSE_RULES = NO_UNDO, FREE_UNDO, NO_HINTS = "no-undo", "free-undo", "no-hints"


@dataclass(frozen=True)
class Save:
    game: str
    name: str
    setup: Data
    moves: tuple[str, ...] = ()
    undone: tuple[str, ...] = ()
    #: Seconds since 1970 at the last change.
    updated: int = 0
    #: These two let a list describe a game without replaying it. Opening a game ignores them.
    summary: str = ""
    finished: bool = False
    #: Any of HOUSE_RULES.
    house_rules: tuple[str, ...] = ()

    @classmethod
    def parse(cls, text: str | bytes) -> "Save":
        """Read a save's outer form. Its game checks the set-up and the moves."""
        if len(text) > MAX_BYTES:
            raise MalformedError(f"It is over {MAX_BYTES // 10**6} MB, too large to be a game.")
        data = parse_object(text if isinstance(text, str) else _decode(text))
        if data.get("format") != FORMAT:
            raise MalformedError("It is not a Trefoil game.")
        version = field(data, "version", int)
        if version > VERSION:
            raise MalformedError(
                f"It comes from a newer Trefoil (format {version}). Update Trefoil to open it."
            )
        if version < 1:
            raise MalformedError(f"There is no save format {version}.")
        save = cls(
            game=field(data, "game", str),
            name=check_name(field(data, "name", str), "A game’s name"),
            setup=field(data, "setup", dict),
            moves=tuple(list_field(data, "moves", str)),
            undone=tuple(list_field(data, "undone", str, [])),
            updated=field(data, "updated", int, 0),
            summary=field(data, "summary", str, ""),
            finished=field(data, "finished", bool, False),
            house_rules=tuple(list_field(data, "house_rules", str, [])),
        )
        if len(save.moves) + len(save.undone) > MAX_MOVES:
            raise MalformedError(f"It holds more than {MAX_MOVES:,} moves.")
        return save

    def __str__(self) -> str:
        data = {"format": FORMAT, "version": VERSION, **vars(self)}
        return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _decode(content: bytes) -> str:
    """A file that went through an editor may have gained a byte-order mark or become UTF-16."""
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise MalformedError("It is not text in UTF-8 or UTF-16.") from error
