"""A game of Trinitas: what is picked, and what each press does."""

from dataclasses import replace
from functools import partial

from trefoil.table.events import Event
from trefoil.table.words import count, series
from trefoil.trinitas.bots.reasons import describe, reason
from trefoil.trinitas.cards import Card, Kind
from trefoil.trinitas.moves import ADVERSARIUS_CONCEDES, TEAM_CONCEDES, Move, Verb
from trefoil.trinitas.zones import ADVERSARIUS, Pile
from trefoil.web import routes
from trefoil.web.markup import Child, Markup, el, join
from trefoil.web.screen import Answer, Dialog
from trefoil.web.trinitas import prompt, record, team_side
from trefoil.web.trinitas.adversarius_side import adversarius_side
from trefoil.web.trinitas.card import close_up, face
from trefoil.web.trinitas.dialogs import card_dialog, discards_dialog
from trefoil.web.trinitas.options import DECK, HAND, OWN, SEAT, Option, options_in
from trefoil.web.trinitas.scene import Scene, acting_seat
from trefoil.web.trinitas.seating import Seating
from trefoil.web.trinitas.sidebar import sidebar
from trefoil.web.widgets import button

#: How many of the latest moves the log beside the table tells.
RECENT_MOVES = 30


class TrinitasScreen(Seating):
    rules_route = routes.TRINITAS_RULES

    def scene(self) -> Scene:
        view, games = self.view(), self.history.games
        options = options_in(view) if self.awaits_person() else []
        return Scene(
            view,
            self.setup,
            self.cards,
            acting_seat(view) if self.visiting is None else self.visiting,
            options,
            self.selected,
            next((option for option in options if option.move == self.hint), None),
            games[-1].events if self.is_fresh else (),
            games[-2].view().table if self.is_fresh else None,
            self.beat,
        )

    def render(self) -> Markup:
        scene = self.scene()
        near = team_side.seats(scene), team_side.cards_in_play(scene), team_side.hand(scene)
        return el(
            "div",
            el(
                "div",
                adversarius_side(scene),
                self._prompt(scene),
                el("div", near, cls="team"),
                cls="mat",
            ),
            sidebar(scene, self._card_in_question(scene), self._log(RECENT_MOVES), self.speed),
            # The style sheet restarts an animation by giving odd and even beats different names.
            cls=f"trinitas play beat-{self.beat % 2}",
        )

    def tools(self) -> Child:
        concede = button("Concede", "concede", sign="flag", look="quiet terse")
        return not self.is_over() and concede, super().tools()

    def ghost(self, key: str) -> Markup:
        card = self.scene().card_at(key)
        return face(card) if card else join()

    def peek(self, key: str) -> Markup:
        return close_up(self.cards[key])

    def result_dialog(self) -> Dialog:
        tables = [game.view().table for game in self.history.games]
        ending = self.history.game.events[-1].text
        return Dialog(
            prompt.headline(self.scene()),
            (
                el("p", f"{ending} It took {count(tables[-1].round, 'round')}."),
                record.chart(tables),
            ),
            [
                Answer("See the table"),
                Answer("Same deal again", lambda: self.play_again(self.save.setup)),
                Answer("New deal", self._deal_again, "primary"),
            ],
            "result",
        )

    def on_pick(self, key: str) -> None:
        scene = self.scene()
        self.is_fresh, self.refusal = False, ""
        if key in scene.targets:
            self._choose(scene, scene.targets[key])
        elif key.startswith(SEAT):
            self.selected, self.visiting = "", int(key.removeprefix(SEAT)) - 1
        elif refusal := self._why_not_there(scene, key):
            self.refuse(refusal)
        elif key == self.selected or not (scene.card_at(key) or key.startswith(DECK)):
            self.selected = ""
        else:
            self.selected = key

    def on_lift(self, key: str) -> None:
        self.is_fresh, self.refusal, self.selected = False, "", key

    def on_drop(self, key: str) -> None:
        scene = self.scene()
        if key in scene.targets or self._why_not_there(scene, key):
            self.on_pick(key)

    def on_move(self, text: str) -> None:
        scene = self.scene()
        if not any(str(option.move) == text for option in scene.options):
            return
        if not (doubt := Move.parse(text).verb is Verb.END and prompt.why_not_end(scene)):
            self.play(text)
            return
        self.dialog = Dialog(
            "End the turn already?",
            el("p", doubt),
            [Answer("Go back", look="primary"), Answer("End the turn", partial(self.play, text))],
        )

    def on_enlarge(self) -> None:
        if card := self.scene().card_at(self.selected):
            self.dialog = card_dialog(card)

    def on_browse(self, whose: str) -> None:
        seat, pile = whose.split()
        self.dialog = discards_dialog(Pile(pile), self.view().table.discards[int(seat), Pile(pile)])

    def on_log(self) -> None:
        lines = ((-1, event) for event in self.history.events())
        self.dialog = Dialog("The whole game", record.log(self.view(), lines))

    def on_concede(self) -> None:
        sides = {"Concede": TEAM_CONCEDES}
        if self.setup.human_adversarius:
            sides = {
                "Trinitas concedes": TEAM_CONCEDES,
                "Adversarius concedes": ADVERSARIUS_CONCEDES,
            }
        answers = (Answer(text, partial(self.play, str(m)), "danger") for text, m in sides.items())
        body = el("p", "The game ends, and the other side wins.")
        self.dialog = Dialog("Concede the game?", body, [Answer("Play on"), *answers])

    def _deal_again(self) -> None:
        self.play_again(replace(self.setup, seed=self.services.host.new_seed()).to_data())

    def _choose(self, scene: Scene, options: list[Option]) -> None:
        if len(options) == 1:
            self.play(str(options[0].move))
            return
        ways = [
            Answer(
                series([self.cards[key].name for key in move.extras] or ["Nobody"]),
                partial(self.play, str(move)),
            )
            for move, _, _ in options
        ]
        if self.cards[options[0].move.card].kind is Kind.PLACE:
            body = el("p", "Each Intercessor who moves in leaves a spot free.")
            self.dialog = Dialog("Who moves in?", body, ways, "list")
        else:
            self.dialog = Dialog("Which Blessings pay for it?", None, ways, "list")

    def _why_not_there(self, scene: Scene, key: str) -> str:
        """Why the selected Blessing cannot go on the card that was pressed."""
        held, pressed = scene.card_at(self.selected), scene.card_at(key)
        if not (held and pressed and scene.options and scene.is_live(key)):
            return ""
        if not (
            self.selected.startswith(HAND) and held.kind is Kind.BLESSING and key.startswith(OWN)
        ):
            return ""
        refusal = scene.view.refusal(Move(Verb.PLAY, held.id, pressed.id))
        return refusal.reason if refusal else ""

    def _card_in_question(self, scene: Scene) -> Card | None:
        subjects = (self.cards.get(event.subject) for event in self.history.game.events)
        return scene.card_at(self.selected) or next(filter(None, subjects), None)

    def _log(self, moves: int) -> list[tuple[int, Event]]:
        games = self.history.games
        return [
            (number * 1000 + part, event)
            for number in range(max(0, len(games) - moves), len(games))
            for part, event in enumerate(games[number].events)
        ]

    def _prompt(self, scene: Scene) -> Markup:
        card = scene.card_at(self.selected)
        title = card.name if card else prompt.headline(scene)
        return prompt.prompt(scene, title, *self._words(scene, card), self._controls(scene, card))

    def _words(self, scene: Scene, card: Card | None) -> tuple[Child, str]:
        """What to do, and what has just happened or why."""
        if self.refusal:
            return el("span", self.refusal, cls="fault"), ""
        if card:
            return prompt.about_selection(scene, card)
        if scene.hinted:
            move = scene.hinted.move
            return f"Hint: {describe(scene.view, move)}.", reason(scene.view, move)
        if self.is_hint_coming:
            return "Thinking of a hint…", ""
        told = self.narration() if self.history.moves else prompt.GOAL
        if self.is_curtained():
            name = scene.table.players[scene.view.to_move].mention
            return f"Adversarius, look away: the screen goes to {name}.", told
        if not scene.options:
            return "", told
        return prompt.question(scene) if scene.table.agenda else prompt.next_step(scene), told

    def _controls(self, scene: Scene, card: Card | None) -> Child:
        enlarge = bool(card) and button(
            "Enlarge", "enlarge", sign="zoom-in", look="bare", title="Enlarge"
        )
        if self.is_over():
            return enlarge, button("See the result", "result", look="primary")
        if self.is_curtained():
            return button("Show the hands", "curtain", sign="eye", look="primary", data_once=True)
        if not scene.options:
            skip = button("Skip", "skip", sign="fast-forward", id="skip", data_once=True)
            step = self.speed == "step" and button("Next", "next", look="primary", id="next")
            return enlarge, step, skip
        undo = self.allows_undo and button(
            "Undo", "undo", sign="undo-2", look="terse", id="undo", disabled=not self.can_undo()
        )
        if card and not scene.table.agenda:
            cancel = button("Cancel", "escape", sign="x", look="bare", title="Cancel")
            return prompt.option_buttons(scene), enlarge, cancel
        has_hint = self.allows_hints and scene.view.to_move != ADVERSARIUS
        hint = has_hint and button("Hint", "hint", sign="lightbulb", look="terse", id="hint")
        ending = None if scene.table.agenda else prompt.end_buttons(scene)
        return undo, hint, enlarge, prompt.option_buttons(scene), ending
