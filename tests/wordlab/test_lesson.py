import pytest

from wordlab.studies.lesson import Lesson


@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
@pytest.mark.parametrize("objective", ["softmax", "negative"])
def test_the_lessons_curve_falls_from_the_start(builtin, architecture, objective):
    lesson = Lesson(builtin("pets"), architecture, objective)
    lesson.advance(100)
    lesson.advance(100)
    assert lesson.losses[200] < lesson.losses[100] < lesson.losses[0]
