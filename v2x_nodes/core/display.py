"""Whether a window can open. SUMO-GUI and RViz both need an X display with OpenGL."""

import ctypes
import os


def display_fault() -> str:
    """Return why no window can open, or an empty string if one can."""
    name = os.environ.get("DISPLAY")
    if not name:
        return "DISPLAY is not set"
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    if not display:
        return f"the display '{name}' cannot be opened"
    unused = ctypes.byref(ctypes.c_int())
    has_opengl = x11.XQueryExtension(display, b"GLX", unused, unused, unused)
    x11.XCloseDisplay(display)
    return "" if has_opengl else f"the display '{name}' has no OpenGL"
