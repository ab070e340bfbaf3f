"""How the Card Table is taught."""

from game.screens.cardtable.teaching import chapters, guided, hints
from game.screens.learning.course import Course

COURSE = Course(
    chapters=chapters.chapters,
    hints=hints.hints,
    guided=guided.plan,
    lessons=hints.lessons,
    recap=chapters.recap,
)
