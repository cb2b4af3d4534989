"""Turns keys into actions."""

from collections.abc import Callable
from typing import Any

import js

from trefoil.web.browser.dom import by_id, closest, listen
from trefoil.web.screen import Screen

_ARROWS = {"ArrowLeft": "left", "ArrowRight": "right"}


class Keys:
    def __init__(
        self, act: Callable[..., None], press: Callable[[Any], None], screen: Callable[[], Screen]
    ) -> None:
        self._act, self._press, self._screen = act, press, screen
        listen(js.document, "keydown", self._key)

    def _key(self, event: Any) -> None:
        # A form that the browser fills in sends key events with no key.
        key = getattr(event, "key", "")
        control = closest(event.target, "data-do")
        has_dialog = by_id("dialog").open
        if key == "Escape" and not has_dialog:
            self._act("escape")
        elif key in _ARROWS and not has_dialog and not event.altKey:
            self._act(_ARROWS[key])
        elif key in ("Enter", " ") and control:
            # A held key acts once. Spaces on the board are SVG, so the browser cannot press them.
            if event.repeat or control.tagName != "BUTTON":
                event.preventDefault()
            if not event.repeat and control.tagName != "BUTTON":
                self._press(control)
