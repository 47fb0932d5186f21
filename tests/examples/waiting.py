"""What the tests of windows and of the page share."""
import time


def wait_for(look, wanted, seconds=240):
    """Calls `look` until its text holds `wanted`, and returns that text."""
    deadline = time.monotonic() + seconds
    while wanted not in (found := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited for {wanted!r}, but found {found!r}")
        time.sleep(0.02)
    return found
