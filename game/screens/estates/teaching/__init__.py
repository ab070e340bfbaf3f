"""How Estates is taught."""

from game.screens.estates.teaching import chapters, guided, hints, lessons
from game.screens.learning.course import Course

COURSE = Course(
    chapters=chapters.chapters,
    hints=hints.hints,
    guided=guided.plan,
    lessons=lessons.lessons,
    recap=chapters.recap,
)
