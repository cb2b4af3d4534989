"""What importing a sheet would change, shown before it does."""

from collections.abc import Sequence

from trefoil.table.words import count, quoted
from trefoil.trinitas.card_rows import COLUMNS, card_to_row
from trefoil.trinitas.cards import Card
from trefoil.trinitas.making.own_cards import Comparison, listed_name
from trefoil.web.markup import Child, el
from trefoil.web.workshop import parts
from trefoil.web.workshop.collection import Collection

_MOST_LISTED = 50


def preview(found: Comparison, remarks: Sequence[str], collection: Collection) -> Child:
    hints = list(remarks)
    if namesakes := sum(listed_name(card) != card.name for card in found.added):
        hints.append(
            f"Built-in cards never change, so {count(namesakes, 'row')} with a built-in name will"
            " be kept beside them, as your own."
        )
    edited = collection.decks_holding(before.id for before, _ in found.changed)
    robbed = collection.decks_holding(card.id for card in found.absent)
    changes = [f"{old.name}: {_differences(old, new)}" for old, new in found.changed[:_MOST_LISTED]]
    return (
        not (found.added or found.changed) and el("p", "The sheet has no new or changed card."),
        parts.remarks("hint", hints, _MOST_LISTED),
        _part("New", len(found.added), _names(found.added)),
        _part("Changed", len(found.changed), changes),
        edited and el("p", f"This changes {parts.named_decks(edited)}, but no saved game."),
        _part("Already here, and the same", found.same, []),
        _part("Yours, but not in the sheet", len(found.absent), _names(found.absent)),
        bool(found.absent) and el("p", "These stay, unless you choose to delete them."),
        robbed and el("p", f"Deleting them would take cards from {parts.named_decks(robbed)}."),
    )


def _part(heading: str, total: int, lines: list[str]) -> Child:
    if not total:
        return None
    if lines and total > len(lines):
        lines = [*lines, f"And {total - len(lines):,} more."]
    items = [el("li", line) for line in lines]
    return el("div", el("h3", f"{heading}: {total:,}"), items and el("ul", items), cls="changes")


def _names(cards: list[Card]) -> list[str]:
    return [f"{card.name} ({card.kind})" for card in cards[:_MOST_LISTED]]


def _differences(before: Card, after: Card) -> str:
    def cell(row: dict[str, str], column: str) -> str:
        return quoted(row[column]) if column in row else "blank"

    old, new = card_to_row(before), card_to_row(after)
    changed = (column for column in COLUMNS if old.get(column) != new.get(column))
    return "; ".join(f"{name} from {cell(old, name)} to {cell(new, name)}" for name in changed)
