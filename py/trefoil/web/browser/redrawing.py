"""Makes each change to the app, and brings the page up to date with it."""

import traceback
from collections.abc import Callable
from functools import partial

import js
from pyodide.ffi import create_once_callable

from trefoil.web.app import App
from trefoil.web.browser.dom import by_id, listen, patch
from trefoil.web.browser.focus import Focus
from trefoil.web.markup import Markup


class Redrawing:
    """A crowded screen is patched in a task of its own, straight after the one that changed it.

    A browser lays the page out again before it has done with a click. With the patch in the same
    task, a new hand of cards would keep it from answering for over 50 ms.
    """

    def __init__(self, app: App, focus: Focus) -> None:
        self._app, self._focus = app, focus
        self._waiting: Markup | None = None
        #: Whose close-up is in `#peek`, until a redraw replaces it.
        self.peeked: str | None = None
        # Input may overtake that task, and must find the page as the last move left it.
        for kind in ("keydown", "pointerdown"):
            listen(js.window, kind, self._catch_up, capture=True)

    def run(self, change: Callable[[], object]) -> None:
        self._catch_up()
        self._guarded(partial(self._redraw, change))

    def _redraw(self, change: Callable[[], object]) -> None:
        before = self._app.screen
        change()
        self._app.settle()
        markup = self._app.render()
        if self._app.screen is before and before.is_crowded:
            self._focus.close_old_dialog(before)
            self._waiting = markup
            js.setTimeout(create_once_callable(self._show_waiting))
        else:
            self._show(markup)

    def _catch_up(self, event: object = None) -> None:
        self._show_waiting()
        self._focus.catch_up()

    def _show_waiting(self) -> None:
        markup, self._waiting = self._waiting, None
        if markup is not None:
            self._guarded(partial(self._show, markup))

    def _show(self, markup: Markup) -> None:
        screen = self._app.screen
        js.document.documentElement.setAttribute("data-theme", self._app.theme)
        js.document.title = f"{screen.title} · Trefoil" if screen.title else "Trefoil"
        self._focus.before_redraw()
        patch(by_id("app"), markup)
        self.peeked = None
        self._focus.after_redraw(screen)
        self._app.journal.drawn(screen)

    def _guarded(self, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            js.console.error(traceback.format_exc())
            self._app.fail(traceback.format_exc())
            self._show(self._app.render())
