#include "baseline.h"

#include <dlfcn.h>
#include <stdio.h>

#define OWN(name) .name = ink_##name,
const release this_release = {sizeof(ink_paint), EACH_CALL(OWN)};
const release *baseline;

void baseline_load(const char *path)
{
    static release loaded = {.paint_size = offsetof(ink_paint, blink) + sizeof(ink_blink)};
    void *handle = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!handle) {
        fprintf(stderr, "inkblit-bench: going on without inkblit 1.0.0: %s\n", dlerror());
        return;
    }
#define BIND(name) bind_function(handle, &loaded.name, "ink_" #name);
    EACH_CALL(BIND)
    baseline = &loaded;
}
