"""What is shared, how long it lives, and threads."""

import copy
import gc
import os
import pickle
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import inkblit
import numpy as np
import pytest


def test_no_order_of_collection_matters():
    # glibc then overwrites whatever is freed, so a late read gives other bytes or a crash.
    strict = {
        "PYTHONMALLOC": "malloc",
        "MALLOC_PERTURB_": "165",
        "GLIBC_TUNABLES": "glibc.malloc.tcache_count=0",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    command = [sys.executable, "-Wignore", Path(__file__).with_name("lifetimes.py")]
    result = subprocess.run(command, env=os.environ | strict, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "survived", "")


@pytest.mark.parametrize("in_cycle", [False, True])
def test_what_is_borrowed_goes_with_its_last_user(in_cycle):
    array = np.zeros((4, 4, 4), np.uint8)
    watch, users = weakref.ref(array), [inkblit.Canvas(target=array).target.part((0, 0, 2, 2))]
    users += [users] * in_cycle
    del array
    gc.collect()
    assert watch() is not None
    del users
    gc.collect()
    assert watch() is None


def test_wrapped_memory_cannot_be_resized():
    memory = bytearray(16)
    surface = inkblit.Surface.wrap(memory, size=(2, 2))
    with pytest.raises(BufferError):
        memory.clear()
    del surface
    memory.clear()


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, pickle.dumps])
def test_objects_cannot_be_duplicated_behind_the_librarys_back(duplicate):
    with pytest.raises(TypeError, match="cannot be pickled"):
        duplicate(inkblit.Surface(2, 2))


def test_python_runs_while_the_library_draws():
    """With switching all but off, only a released lock lets this thread see a draw half done."""
    pixels, done = np.zeros((2048, 1024, 4), np.uint8), threading.Event()
    canvas = inkblit.Canvas(target=pixels, cpu="portable")

    def draw():
        for _ in range(250):
            if not done.is_set():
                canvas.fill_rect(0, 0, 1024, 2048, "#010101", blend="add")
        done.set()

    interval, thread, half_done = sys.getswitchinterval(), threading.Thread(target=draw), False
    sys.setswitchinterval(100)
    try:
        thread.start()
        while not half_done and not done.wait(0.0001):
            half_done = pixels[0, 0, 0] != pixels[-1, 0, 0]
    finally:
        done.set()
        thread.join()
        sys.setswitchinterval(interval)
    assert half_done


def test_threads_take_turns_at_a_canvas_and_keep_their_own_errors():
    canvas = inkblit.Canvas(256, 256, fill="#000")

    def draw(thread):
        for _ in range(50):
            canvas.fill_rect(0, 0, 256, 256, "#010101", blend="add")
            with pytest.raises(inkblit.ArgumentError):
                canvas.fill_rect(0, 0, 1, 1, "#fff", angle=1 + thread)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(draw, range(4)))
    assert (np.asarray(canvas.target) == (200, 200, 200, 255)).all()
