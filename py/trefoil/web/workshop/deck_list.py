"""A player's decks: starting one, bringing one in, and copying, sharing or deleting one."""

from trefoil.table.errors import MalformedError
from trefoil.table.parcel import unpack
from trefoil.table.words import count, quoted, series
from trefoil.trinitas.cards import UNIVERSAL, Card
from trefoil.trinitas.catalogue import DIFFICULTIES, built_in_decks
from trefoil.trinitas.decks import Deck
from trefoil.trinitas.making.deck_lists import DeckList, by_kind, read_deck
from trefoil.trinitas.making.own_cards import is_own, keep_both
from trefoil.trinitas.making.reading import ReadingError
from trefoil.web import routes
from trefoil.web.markup import Child, Markup, el
from trefoil.web.screen import Answer, Dialog, Fields, Screen, Services
from trefoil.web.widgets import button, file_button, icon, link
from trefoil.web.workshop import parts
from trefoil.web.workshop.collection import Collection, NotSavedError
from trefoil.web.workshop.open_deck import NEW, NEW_ADVERSARIUS
from trefoil.web.workshop.stored import Draft, NewerFormatError

_PASTE = "A card on each line, such as “St Peter” or “20 Gospel Blessing”"


class DeckListScreen(Screen):
    title = "Decks"

    def __init__(self, services: Services, query: Fields) -> None:
        super().__init__(services)
        self._collection = Collection(services.host.storage)
        #: The id, name and stored text of each deck deleted in this visit.
        self._deleted: list[tuple[str, str, str]] = []
        if "deck" in query:
            self._offer(self._read(unpack(query["deck"])), is_link=True)

    def tools(self) -> Child:
        return (
            link("Your cards", routes.WORKSHOP, sign="palette", look="quiet terse"),
            link("New game", routes.TRINITAS, sign="play", look="quiet terse"),
        )

    def render(self) -> Markup:
        drafts, cards = self._collection.drafts(), self._collection.cards()
        rows: list[Child] = [
            _row(key, draft.deck(cards), draft.hostile) for key, draft in drafts.items()
        ]
        rows += [self._damaged(key) for key in self._collection.deck_ids() if key not in drafts]
        starters = built_in_decks()
        empty = "You have no decks yet. The easiest start is to pick one below, and change it."
        return el(
            "div",
            el("h1", "Your decks"),
            el(
                "div",
                file_button("Import a file", "import", ".txt,.csv,text/plain"),
                button("Paste a list", "paste", sign="clipboard-paste"),
                cls="button-row",
            ),
            parts.undo_strip(f"Deleted {self._deleted[-1][1]}.") if self._deleted else None,
            el("ul", rows, cls="deck-rows") if rows else el("p", empty, cls="lead"),
            _starts("Build a player’s deck", NEW, [k for k in starters if k not in DIFFICULTIES]),
            _starts("Build an Adversarius", NEW_ADVERSARIUS, list(DIFFICULTIES)),
            cls="page workshop",
        )

    def on_play(self, deck_id: str) -> None:
        if draft := self._collection.drafts().get(deck_id):
            parts.play(self.services, deck_id, draft.hostile)

    def on_share(self, deck_id: str) -> None:
        if draft := self._collection.drafts().get(deck_id):
            deck = draft.deck(self._collection.cards())
            self.dialog = parts.share_dialog(self.services, deck, draft.hostile)

    def on_copy(self, deck_id: str) -> None:
        if draft := self._collection.drafts().get(deck_id):
            try:
                copy_id = self._collection.add_deck(draft)
            except NotSavedError as error:
                self.dialog = parts.trouble_dialog("The copy was not saved", [str(error)])
            else:
                self.services.notify(f"Copied as {quoted(self._collection.decks()[copy_id].name)}.")

    def on_delete(self, deck_id: str) -> None:
        draft, text = self._collection.drafts().get(deck_id), self._collection.deck_text(deck_id)
        if text is not None:
            name = quoted(draft.name) if draft else "the damaged deck"
            self._deleted.append((deck_id, name, text))
            self._collection.remove_deck(deck_id)
            self.announcement = f"Deleted {name}. You can undo this."

    def on_undo(self) -> None:
        if not self._deleted:
            return
        deck_id, name, text = self._deleted[-1]
        # Another tab may have gone on working on it, and so have put it back.
        while self._collection.deck_text(deck_id) not in (None, text):
            deck_id += "0"
        try:
            self._collection.write_deck(deck_id, text)
        except NotSavedError as error:
            self.dialog = parts.trouble_dialog("The deck cannot be put back yet", [str(error)])
        else:
            self._deleted.pop()
            self.announcement = f"Put back {name}."

    def on_rescue(self, deck_id: str) -> None:
        self.services.host.download("stored-deck.json", self._collection.deck_text(deck_id) or "")

    def on_import(self, file_name: str, content: bytes) -> None:
        try:
            self._offer(self._read(content))
        except ReadingError as error:
            self.dialog = parts.trouble_dialog(f"{quoted(file_name)} cannot be read", error.faults)

    def on_paste(self) -> None:
        self.dialog = parts.paste_dialog("Paste a deck list", _PASTE, "", [])

    def on_pasted(self, fields: Fields) -> None:
        try:
            self._offer(self._read(fields["text"]))
        except ReadingError as error:
            self.dialog = parts.paste_dialog("Mend the list", _PASTE, fields["text"], error.faults)

    def _read(self, content: str | bytes) -> DeckList:
        return read_deck(content, list(self._collection.own_cards().values()))

    def _offer(self, found: DeckList, *, is_link: bool = False) -> None:
        def keep() -> None:
            try:
                deck_id = self._collection.import_deck(found.deck, found.hostile)
            except NotSavedError as error:
                self.dialog = parts.trouble_dialog("The deck was not saved", [str(error)])
            else:
                self.services.host.persist()
                self.services.go(routes.DECK + deck_id, is_link)

        deck, hostile = found.deck, found.hostile
        faults = deck.faults(hostile)
        lines = (
            el(
                "p",
                el("b", f"{kind.plural}: "),
                ", ".join(_listed(*item) for item in group.items()),
            )
            for kind, group in by_kind(deck).items()
        )
        body = (
            el("p", parts.verdict(deck, hostile), " ", parts.sizes(deck, hostile), "."),
            parts.remarks("bad", faults),
            faults and el("p", "You can keep it, and finish it before you play."),
            parts.remarks("hint", self._arrivals(deck) + found.remarks, most=50),
            el("div", lines, cls="deck-summary"),
        )
        answers = [Answer("Cancel"), Answer("Add to my decks", keep, "primary")]
        self.dialog = Dialog(f"Add {quoted(deck.name)}?", body, answers, "roomy")

    def _arrivals(self, deck: Deck) -> list[str]:
        own, carried = self._collection.own_cards(), dict.fromkeys(filter(is_own, deck.cards))
        kept = keep_both(own, carried)
        new = [card for card in carried if kept[card.id].id not in own]
        return [f"It brings {count(len(new), 'new card')} for your collection."] * bool(new) + [
            f"You have a different {quoted(card.name)}, so this one will be called"
            f" {quoted(kept[card.id].name)}."
            for card in new
            if kept[card.id].name != card.name
        ]

    def _damaged(self, deck_id: str) -> Child:
        try:
            Draft.parse(self._collection.deck_text(deck_id) or "")
        except MalformedError as error:
            is_newer = isinstance(error, NewerFormatError)
            about = el("strong", "A deck that cannot be opened"), el("span", str(error))
            return el(
                "li",
                el("div", about, cls="deck-about"),
                button("Download it", "rescue", deck_id, sign="download", look="quiet"),
                not is_newer and button("Delete it", "delete", deck_id, sign="trash", look="quiet"),
            )
        return None


def _row(deck_id: str, deck: Deck, hostile: bool) -> Markup:
    def tool(label: str, sign: str, look: str = "quiet terse") -> Markup:
        name = f"{label} {deck.name}"
        return button(
            label, label.lower(), deck_id, sign=sign, look=look, aria_label=name, data_once=True
        )

    about = (
        el("strong", deck.name),
        el(
            "span", "Adversarius" if hostile else _timelines(deck), ". ", parts.sizes(deck, hostile)
        ),
        parts.verdict(deck, hostile),
    )
    return el(
        "li",
        el("a", about, href=routes.DECK + deck_id, cls="deck-about"),
        not deck.faults(hostile) and tool("Play", "play", ""),
        link("Edit", routes.DECK + deck_id, sign="pencil", aria_label=f"Edit {deck.name}"),
        tool("Copy", "copy"),
        tool("Share", "share-2"),
        tool("Delete", "trash"),
        id=f"deck-{deck_id}",
    )


def _starts(heading: str, empty_key: str, keys: list[str]) -> Markup:
    def start(key: str, sign: str, name: str, about: str) -> Markup:
        body = icon(sign), el("strong", name), el("span", about)
        return el("li", el("a", body, href=routes.DECK + key))

    decks = built_in_decks()
    items = [
        start(key, "skull", decks[key].name, "The deck for one player")
        if key in DIFFICULTIES
        else start(key, "layers", decks[key].name, _timelines(decks[key]))
        for key in keys
    ]
    items.append(start(empty_key, "plus", "Empty deck", "Pick every card yourself"))
    return el("section", el("h2", heading), el("ul", items, cls="deck-starts"))


def _timelines(deck: Deck) -> str:
    names = sorted({card.timeline for card in deck.cards} - {UNIVERSAL, ""})
    return series(names) if 0 < len(names) <= 3 else count(len(names), "timeline")


def _listed(card: Card, copies: int) -> str:
    return card.name if copies == 1 else f"{card.name} ×{copies}"
