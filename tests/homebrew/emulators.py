"""Running a cartridge or a tape in an emulator with no display, for its last picture."""
import ctypes
import io
import os
import subprocess
import sysconfig
import time

from PIL import Image

HEADLESS = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
TIMEOUT = 60

# From libretro.h.
GET_CAN_DUPE, GET_SYSTEM_DIRECTORY, SET_PIXEL_FORMAT = 3, 9, 10
GET_VARIABLE, GET_SAVE_DIRECTORY = 15, 31
PIXEL_FORMATS = {0: "BGR;15", 1: "BGRX", 2: "BGR;16"}
PAD_LEFT, PAD_RIGHT = 6, 7

# The Spectrum's.
INTERRUPT, LAST_KEY, FLAGS = 56, 23560, 23611
HALT_FOR_EVER = b"\x00\x76\x18\xfc"  # NOP, HALT, JR: the debugger sees the NOP once a frame

# The consoles' own colours and whole screens, not a television's.
CORE_OPTIONS = {
    b"nestopia_palette": b"raw",
    b"nestopia_blargg_ntsc_filter": b"disabled",
    b"nestopia_overscan_h": b"disabled",
    b"nestopia_overscan_v": b"disabled",
    b"nestopia_overscan_v_top": b"0",
    b"nestopia_overscan_v_bottom": b"0",
    b"gambatte_gbc_color_correction": b"disabled",
    b"gambatte_gb_colorization": b"disabled",
    b"pce_initial_scanline": b"0",
    b"pce_last_scanline": b"242",
}


def run(*command, folder, **environment):
    done = subprocess.run([str(word) for word in command], cwd=folder, env=os.environ | environment,
                          stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                          stderr=subprocess.STDOUT, timeout=TIMEOUT, text=True, errors="replace")
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}"
    return done.stdout


def undoubled(picture):
    """Some emulators leave room for a console's high resolution by doubling each pixel."""
    return picture.resize([side // 2 if side > 400 else side for side in picture.size],
                          Image.NEAREST)


class Game(ctypes.Structure):
    _fields_ = (("path", ctypes.c_char_p), ("data", ctypes.c_char_p), ("size", ctypes.c_size_t),
                ("meta", ctypes.c_char_p))


def libretro(name, rom, buttons=(None,) * 30):
    """Runs a frame for each of `buttons`, with that one held."""
    folder = os.fsencode(rom.parent)
    state = {"format": 0}

    def environment(request, data):
        words = ctypes.cast(data, ctypes.POINTER(ctypes.c_char_p))
        if request in (GET_SYSTEM_DIRECTORY, GET_SAVE_DIRECTORY):
            words[0] = folder
        elif request == GET_CAN_DUPE:
            ctypes.c_bool.from_address(data).value = True
        elif request == SET_PIXEL_FORMAT:
            state["format"] = ctypes.c_int.from_address(data).value
        elif request == GET_VARIABLE and words[0] in CORE_OPTIONS:
            words[1] = CORE_OPTIONS[words[0]]
        else:
            return False
        return True

    def video(data, width, height, pitch):
        if data:
            state["picture"] = Image.frombytes("RGB", (width, height),
                                               ctypes.string_at(data, pitch * height), "raw",
                                               PIXEL_FORMATS[state["format"]], pitch)

    def pad(port, device, index, button):
        return port == 0 and device == 1 and button == state.get("held")

    function, pointer, uint = ctypes.CFUNCTYPE, ctypes.c_void_p, ctypes.c_uint
    size, short = ctypes.c_size_t, ctypes.c_int16
    callbacks = {
        "environment": function(ctypes.c_bool, uint, pointer)(environment),
        "video_refresh": function(None, pointer, uint, uint, size)(video),
        "audio_sample": function(None, short, short)(lambda left, right: None),
        "audio_sample_batch": function(size, pointer, size)(lambda samples, count: count),
        "input_poll": function(None)(lambda: None),
        "input_state": function(short, uint, uint, uint, uint)(pad),
    }
    core = ctypes.CDLL(f"/usr/lib/{sysconfig.get_config_var('MULTIARCH')}/libretro/"
                       f"{name}_libretro.so")
    for role, callback in callbacks.items():
        core[f"retro_set_{role}"](callback)
    core.retro_init()
    core.retro_load_game.restype = ctypes.c_bool
    data = rom.read_bytes()
    game = Game(os.fsencode(rom), data, len(data), None)
    assert core.retro_load_game(ctypes.byref(game)), f"{name} refuses {rom.name}"
    core.retro_get_system_av_info(ctypes.create_string_buffer(64))  # bsnes picks its format here
    core.retro_set_controller_port_device(0, 1)
    for state["held"] in buttons:
        core.retro_run()
    core.retro_unload_game()
    core.retro_deinit()
    return undoubled(state["picture"])


def nestopia(rom, master, **options):
    """The raw palette has a colour number's hue in red and its level in green."""
    picture = libretro("nestopia", rom, **options)
    picture.putdata([master[green // 85 * 16 + red // 17] for red, green, _ in picture.getdata()])
    return picture


def mednafen(rom, frames=30):
    """It takes screenshots only by key, so it records a film of PNG frames instead."""
    film = rom.with_suffix(".mov")
    command = ["/usr/games/mednafen", "-sound", "0", "-video.driver", "softfb", "-qtrecord", film,
               "-qtrecord.vcodec", "png", "-qtrecord.w_double_threshold", "0",
               "-qtrecord.h_double_threshold", "0", "-md.correct_aspect", "0", rom]
    signature = b"\x89PNG\r\n\x1a\n"
    deadline = time.monotonic() + TIMEOUT
    with subprocess.Popen(command, env=os.environ | HEADLESS | {"MEDNAFEN_HOME": str(rom.parent)},
                          stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and time.monotonic() < deadline:
            if film.exists() and film.read_bytes().count(signature) > frames:
                break
            time.sleep(0.1)
        process.kill()
    pictures = film.read_bytes().split(signature)[1:] if film.exists() else []
    assert len(pictures) > frames, f"Mednafen did not run {rom.name}"
    return undoubled(Image.open(io.BytesIO(signature + pictures[frames - 1])).convert("RGB"))


def fuse(tape, address, passes):
    """Types LOAD "" on a 48K Spectrum, and freezes it once it has passed `address` so often."""
    folder = tape.parent
    # Fuse types only for Sinclair's ROM, so its debugger hands each key to BASIC itself.
    events = [(INTERRUPT, 100 + 5 * n, f"set {LAST_KEY} {ord(key)}\nset {FLAGS} [{FLAGS}]|32")
              for n, key in enumerate('LOAD ""\r')]
    freeze = (f"set {address + n} {byte}" for n, byte in enumerate(HALT_FOR_EVER))
    events += [(address, passes, "\n".join(freeze)), (address, passes + 150, "exit 0")]
    events += [(INTERRUPT, 1000 + passes, "exit 0")]  # the tape did not start
    script = "\n".join(f"breakpoint {at}\nignore {n} {count}\n"
                       f"commands {n}\n{what}\nignore {n} 1000000\ncontinue\nend"
                       for n, (at, count, what) in enumerate(events, 1))
    run("fuse-sdl", "--no-sound", "--machine", "48", "--speed", "10000", "--tape", tape,
        "--rom-48", "/usr/share/spectrum-roms/opense.rom", "--movie-start", "film.fmf",
        "--debugger-command", script, folder=folder, HOME=str(folder), **HEADLESS)
    run("fmfconv", "--ppm", "--frate", "1", "film.fmf", "frame.ppm", folder=folder)
    return Image.open(max(folder.glob("frame-*.ppm"))).convert("RGB")


def nes_master(inkblit, folder):
    run(inkblit, "palette", "nes", "-o", "nes.hex", folder=folder)
    return [tuple(bytes.fromhex(line)[:3]) for line in (folder / "nes.hex").read_text().split()]


def assert_same(shown, wanted, bits=8):
    """Emulators widen a colour's few bits in their own ways, so only the top `bits` count."""
    assert shown.size == wanted.size, f"the screen is {shown.size}, not {wanted.size}"
    pairs = zip(shown.getdata(), wanted.convert("RGB").getdata())
    wrong = [(n % shown.width, n // shown.width, got, due) for n, (got, due) in enumerate(pairs)
             if got != due and any((a ^ b) >> 8 - bits for a, b in zip(got, due))]
    assert not wrong, "%d pixels differ: %d,%d is %s, not %s" % (len(wrong), *wrong[0])
