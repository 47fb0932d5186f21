/* Writes the platformer's Tiled room as a C array, for the browser. */
#include "platformer/room.h"

#include <inkblit/io.h>

#include <stdio.h>

int main(int count, char **words)
{
    static room baked;
    ink_error error = {INK_ERROR_ARGUMENT, "name the header to write"};
    if (count != 2 || !room_load(&baked, NULL, &error) ||
        ink_file_save(&baked, sizeof baked, words[1],
                      INK_SAVE(.format = INK_FILE_C, .error = &error)) != INK_OK) {
        fprintf(stderr, "bake-room: %s\n", error.message);
        return 2;
    }
    return 0;
}
