"""Setting up a game of Trinitas. The choices are remembered for next time."""

from types import MappingProxyType

from trefoil.table.save import FREE_UNDO, NO_UNDO, Save
from trefoil.trinitas import Setup
from trefoil.trinitas.cards import UNIVERSAL
from trefoil.trinitas.catalogue import DIFFICULTIES, adversarius_deck, starter_decks
from trefoil.trinitas.decks import Deck
from trefoil.trinitas.setup import MAX_PLAYERS, Seat, default_names
from trefoil.web import routes
from trefoil.web.markup import Child, Markup, el
from trefoil.web.new_game_screen import NewGameScreen
from trefoil.web.widgets import link, radio_cards, select_field, text_field

#: Short enough for a seat on a phone.
MAX_PLAYER_NAME = 16

_SIZES = {"1": "Solo", "2": "Two", "3": "Three"}
_PLAYED_BY = {"person": "A person", "computer": "The computer"}
_DECKS = {
    "apostles": "Strikes hard, with many Intercessors.",
    "prophets": "Holds the Enemies back, and spends Blessings.",
    "witnesses": "Endures through its Martyrs, and wears Sin down.",
}
_DIFFICULTIES = {
    "easy": "Many small nuisances. Best for a first game.",
    "normal": "Tempters, whose Vices reach into your next turn.",
    "hard": "Great beasts, and Sins that run deep.",
}


class NewTrinitasScreen(NewGameScreen):
    title = "Trinitas"
    start_label = "Deal the cards"
    undo_choices = MappingProxyType(
        {"usual": "Back to the last roll or draw", FREE_UNDO: "Free: any move", NO_UNDO: "Off"}
    )
    class_gets = "the same deal and the same dice"

    def tools(self) -> Child:
        return (
            link("Cards", routes.TRINITAS_CARDS, sign="layers", look="quiet terse"),
            link("Rules", routes.TRINITAS_RULES, sign="book-open", look="quiet terse"),
        )

    def choices(self) -> Child:
        size = self._size()
        levels = [
            (key, (el("strong", key.title()), el("span", _DIFFICULTIES[key])))
            for key in DIFFICULTIES
        ]
        sizes = [(key, el("strong", text)) for key, text in _SIZES.items()]
        played_by = self._adversarius_by()
        return (
            radio_cards("Players", "team-size", sizes, str(size)),
            el("div", map(self._seat_fields, range(size)), cls="seat-fields"),
            radio_cards("The Adversarius", "difficulty", levels, self._difficulty()),
            select_field("Adversarius played by", "adversarius-by", _PLAYED_BY.items(), played_by),
        )

    def new_save(self, name: str) -> Save:
        size = self._size()
        seats = [
            Seat(
                self._player_name(seat).strip() or fallback,
                self._deck(seat),
                self._is_computer(seat),
            )
            for seat, fallback in enumerate(self._default_names())
        ]
        setup = Setup(
            tuple(seats),
            adversarius_deck(self._difficulty(), size),
            self.services.host.new_seed(),
            human_adversarius=self._adversarius_by() == "person",
        )
        return Save("trinitas", name or "Trinitas 1", setup.to_data())

    def _seat_fields(self, seat: int) -> Markup:
        deck = self._deck(seat)
        timelines = dict.fromkeys(
            card.timeline for card in deck.cards if card.timeline != UNIVERSAL
        )
        decks = [(key, other.name) for key, other in starter_decks().items()]
        played_by = "computer" if self._is_computer(seat) else "person"
        return el(
            "div",
            text_field(
                f"Player {seat + 1}",
                f"seat-{seat}-name",
                self._player_name(seat),
                maxlength=MAX_PLAYER_NAME,
                placeholder=self._default_names()[seat],
            ),
            select_field("Played by", f"seat-{seat}-by", _PLAYED_BY.items(), played_by),
            select_field("Deck", f"seat-{seat}-deck", decks, deck.name.lower()),
            el("p", el("b", " and ".join(timelines), ". "), _DECKS[deck.name.lower()]),
            cls="field-row",
            role="group",
            aria_label=f"Seat {seat + 1}",
            id=f"seat-{seat}",
        )

    def _size(self) -> int:
        return int(self.services.settings.choice("team-size", _SIZES, "1"))

    def _difficulty(self) -> str:
        return self.services.settings.choice("difficulty", DIFFICULTIES, "easy")

    def _adversarius_by(self) -> str:
        return self.services.settings.choice("adversarius-by", _PLAYED_BY, "computer")

    def _default_names(self) -> list[str]:
        """“You” suits only a lone person against the app."""
        is_alone = (
            self._size() == 1 and not self._is_computer(0) and self._adversarius_by() != "person"
        )
        return default_names(1 if is_alone else MAX_PLAYERS)[: self._size()]

    def _player_name(self, seat: int) -> str:
        return self.services.settings.text(f"seat-{seat}-name")[:MAX_PLAYER_NAME]

    def _is_computer(self, seat: int) -> bool:
        return self.services.settings.text(f"seat-{seat}-by") == "computer"

    def _deck(self, seat: int) -> Deck:
        decks = starter_decks()
        return decks[self.services.settings.choice(f"seat-{seat}-deck", decks, list(decks)[seat])]
