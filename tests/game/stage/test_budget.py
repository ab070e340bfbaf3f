from game.stage import budget
from game.stage.budget import Budget


class Clock:
    now = 0.0

    def __call__(self):
        return self.now

    def spend(self, seconds):
        self.now += seconds


def test_late_art_sits_out_one_busy_frame_but_never_two():
    clock, turns = Clock(), []
    frames = Budget(clock)
    for _frame in range(4):
        frames.charge(lambda: clock.spend(0.01))
        frames.open(late=True)
        turns.append(frames.allows())
    assert turns == [False, True, False, True]


def test_the_longer_art_waits_the_more_of_a_frame_it_gets():
    clock, images = Clock(), []
    frames = Budget(clock)
    for _frame in range(budget.PATIENCE_FRAMES + 1):
        frames.open(late=True)
        images.append(0)
        while frames.allows():
            clock.spend(0.0011)
            images[-1] += 1
    assert images == [3] * 3 + [4] * 21 + [10]


def test_no_image_is_begun_that_would_overrun_like_the_last():
    clock = Clock()
    frames = Budget(clock)
    frames.open(late=False)
    assert frames.allows()
    clock.spend(0.002)
    assert frames.has_time and not frames.allows()


def test_a_starved_machine_hurries_late_art_but_one_hitch_does_not():
    clock = Clock()
    frames, hurried = Budget(clock), []
    for _frame in range(2):
        clock.spend(0.2)
        frames.open(late=True)
        clock.spend(0.011)
        hurried.append(frames.has_time)
    assert hurried == [False, True]


def test_long_ticks_do_not_leave_a_starved_machine_one_image_in_two_frames():
    clock, images = Clock(), 0
    frames = Budget(clock)
    for _frame in range(2):
        frames.charge(lambda: clock.spend(0.2))
        frames.open(late=True)
    while frames.allows():
        clock.spend(0.007)
        images += 1
    assert images == 8
