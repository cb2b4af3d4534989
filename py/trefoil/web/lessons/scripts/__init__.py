"""The lessons, in the order in which they are best taken."""

from trefoil.web.lessons.lesson import Lesson
from trefoil.web.lessons.scripts.giving import GIVING
from trefoil.web.lessons.scripts.trinitas import TRINITAS
from trefoil.web.lessons.scripts.trinity import TRINITY

LESSONS = (TRINITY, TRINITAS, GIVING)


def lessons_after(lesson: Lesson) -> list[Lesson]:
    """Of the same game."""
    return [later for later in LESSONS[LESSONS.index(lesson) + 1 :] if later.game == lesson.game]
