"""How Estates is taught."""

from game.screens.learning.course import Course
from game.screens.learning.estates import chapters, guided, hints, lessons

COURSE = Course(
    chapters=chapters.chapters,
    hints=hints.hints,
    guided=guided.plan,
    lessons=lessons.lessons,
    recap=chapters.recap,
)
