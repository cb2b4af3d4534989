"""Draws the home screen ahead of time, so that it shows while Python is still starting."""

from trefoil.cli.headless import HeadlessHost
from trefoil.web import routes
from trefoil.web.app import App


def home_screen() -> str:
    """As a first visit sees it."""
    app = App(HeadlessHost())
    app.open(routes.HOME)
    return app.render()
