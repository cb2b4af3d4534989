"""What a move costs: in a whole game, and late in a very long one. Also what opening one costs."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import mean, median

from trefoil.bench.page import scripts
from trefoil.bench.page.figures import Effort, against, pace
from trefoil.bench.page.scripts import USUAL_LENGTH, Script
from trefoil.bench.page.tab import Tab, new_profile
from trefoil.table.history import History
from trefoil.trinity import Colour, Game, Position
from trefoil.trinity.computer.levels import reply
from trefoil.trinity.setup import LEVELS_BY_KEY, Opponent, Setup
from trefoil.trinity.solved import SolvedTable

LONG = 10
MOST_SLOWING = 1.5
#: Each of the computer's answers comes after a pause, so this game is cut short.
_MOVES_AGAINST_THE_COMPUTER = 20
# The first moves in a new tab also pay for compiling.
_UNTIMED_MOVES = 6


def long_tasks(site: str, effort: Effort) -> Iterator[str]:
    games = {
        "Trinitas for three": scripts.usual_game("trinitas"),
        "Trinity for two": scripts.usual_game("trinity"),
    }
    with new_profile() as profile:
        for throttle in effort.throttles:
            tab = Tab(profile, site)
            tab.await_offline_copy()
            tab.throttle(throttle)
            for name, script in games.items():
                clicks = _play_through(tab, script, effort.at(throttle).most_moves)
                yield _long_task_line(name, throttle, tab, clicks)
            clicks = _play_the_computer(tab, min(effort.most_moves, _MOVES_AGAINST_THE_COMPUTER))
            yield _long_task_line("Trinity against Perfect", throttle, tab, clicks)
            tab.page.close()


def long_games(site: str, effort: Effort) -> Iterator[str]:
    with new_profile() as profile:
        tabs = Tab(profile, site), Tab(profile, site)
        tabs[0].await_offline_copy()
        for game, usual in USUAL_LENGTH.items():
            script = scripts.long_game(game, LONG * usual + _UNTIMED_MOVES + effort.timed_moves)
            for throttle in effort.throttles:
                yield _late_against_early(tabs, script, throttle, effort.at(throttle))
                yield _opening(tabs[0], script, throttle, effort.at(throttle))


def _play_through(tab: Tab, script: Script, most: int) -> list[float]:
    tab.open(script.save)
    tab.long_tasks()
    length = min(len(script), most)
    clicks = [time for number in range(length) for time in tab.click(script.clicks(number))]
    if length == len(script):
        tab.page.wait_for_selector("#dialog[open]")
    tab.check_saved(script.history.moves[:length])
    return clicks


def _play_the_computer(tab: Tab, most: int) -> list[float]:
    setup = Setup(Position.start(), Opponent(Colour.GREEN, LEVELS_BY_KEY["perfect"], seed=0))
    tab.open(replace(scripts.new_trinity().save, setup=setup.to_data()))
    tab.long_tasks()
    clicks, table = [], SolvedTable()
    while len(moves := tab.saved_moves()) < most:
        game = History.replay(Game.start(setup.position), moves).game
        if game.result:
            break
        if game.position.turn is Colour.BLUE:
            clicks += tab.click(scripts.trinity_clicks(reply(game, "expert", table, seed=0).move))
        tab.await_saved(len(moves) + 1)
    return clicks


def _long_task_line(name: str, throttle: int, tab: Tab, clicks: list[float]) -> str:
    tasks = tab.long_tasks()
    longest = f" (longest {max(tasks):.0f} ms)" if tasks else ""
    figure = (
        f"Long tasks, {name}, {pace(throttle)}: {len(tasks)}{longest} in {len(tab.saved_moves())}"
        f" moves; a click takes {median(clicks):.0f} ms, and at worst {max(clicks):.0f} ms"
    )
    return against(figure, "none", not tasks) if throttle == 1 else f"{figure} [no target]"


def _late_against_early(
    tabs: tuple[Tab, Tab], script: Script, throttle: int, effort: Effort
) -> str:
    """Two tabs take turns. The early one starts a little way in, when the table has filled."""
    usual = USUAL_LENGTH[script.save.game]
    starts, length = (usual // 5, LONG * usual), _UNTIMED_MOVES + effort.timed_moves
    times: tuple[list[float], ...] = [], []
    for tab, start in zip(tabs, starts, strict=True):
        tab.open(script.saved_after(start))
    for step in range(length):
        for tab, start, taken in zip(tabs, starts, times, strict=True):
            tab.page.bring_to_front()
            # Throttling keeps a core busy, even in a tab that is waiting.
            tab.throttle(throttle)
            # Only the last click makes the move. Any before it pick a card or a token.
            taken.append(tab.click(script.clicks(start + step))[-1])
            tab.throttle(1)
    for tab, start in zip(tabs, starts, strict=True):
        tab.check_saved(script.history.moves[: start + length])
    early, late = (mean(taken[_UNTIMED_MOVES:]) for taken in times)
    return against(
        f"A late move, {script.save.name}, {pace(throttle)}: {late / early:.2f} times an early one"
        f" ({late:.1f} ms after move {starts[1]:,}, {early:.1f} ms after move {starts[0]})",
        f"at most {MOST_SLOWING}",
        late / early <= MOST_SLOWING,
    )


def _opening(tab: Tab, script: Script, throttle: int, effort: Effort) -> str:
    usual = USUAL_LENGTH[script.save.game]
    times: dict[int, list[float]] = {usual * factor: [] for factor in (1, LONG // 2, LONG)}
    tab.throttle(throttle)
    for _ in range(effort.rounds):
        for length, taken in times.items():
            taken.append(tab.open(script.saved_after(length)))
    tab.throttle(1)
    medians = {length: median(taken) for length, taken in times.items()}
    growth = medians[LONG * usual] / medians[usual]
    listed = ", ".join(f"{time:,.0f} ms for {length:,}" for length, time in medians.items())
    return against(
        f"Opening a save, {script.save.name}, {pace(throttle)}: {growth:.1f} times as long for"
        f" {LONG} times the moves ({listed})",
        f"at most {LONG}",
        growth <= LONG,
    )
