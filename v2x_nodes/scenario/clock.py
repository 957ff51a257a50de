"""Traffic moves in steps, and time is a count of them."""

STEP_MS = 100
STEP_S = STEP_MS / 1000


def steps_in(seconds: float) -> int:
    return round(seconds / STEP_S)
