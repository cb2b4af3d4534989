"""Leads a player's attention through each redraw: focus, dialogs and announcements."""

import js
from pyscript.ffi import to_js

from trefoil.web.browser.dom import by_id, follow
from trefoil.web.screen import Dialog, Screen


class Focus:
    def __init__(self) -> None:
        self._screen: Screen | None = None
        self.dialog: Dialog | None = None

    def before_redraw(self) -> None:
        pass

    def after_redraw(self, screen: Screen) -> None:
        follow()
        self._show(screen.dialog)
        if screen.announcement:
            by_id("announcer").textContent, screen.announcement = screen.announcement, ""
        if screen is not self._screen:
            if self._screen:
                js.scrollTo(0, 0)
                js.document.querySelector("main").focus(to_js({"preventScroll": True}))
            self._screen = screen

    def _show(self, dialog: Dialog | None) -> None:
        if dialog is self.dialog:
            return
        self.dialog = dialog
        element = by_id("dialog")
        # Closing hands focus back to where it was, so the next dialog can do the same.
        element.close()
        element.innerHTML = str(dialog.render()) if dialog else ""
        if dialog:
            element.showModal()
