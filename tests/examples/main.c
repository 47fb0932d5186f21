#include "play.h"

int main(void)
{
    desktop_open(true);
    int failures = test_shell() + test_scenery() + test_geometry() + test_swarm() +
                   test_platformer() + test_editor();
    session_stop(&run);
    /* SDL stays open: closing it unloads Mesa, whose globals LeakSanitizer then takes for leaks. */
    return failures != 0;
}
