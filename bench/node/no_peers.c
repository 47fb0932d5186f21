/* Stands in for replay.c, so that the workloads enter no peers. */
#include "../replay.h"

replay *replay_create(race *contest)
{
    (void)contest;
    return NULL;
}

void replay_add(replay *scene, baking picture, int32_t x, int32_t y, int32_t top, int32_t height)
{
    (void)scene, (void)picture, (void)x, (void)y, (void)top, (void)height;
}

void replay_enter(replay *scene, const ink_surface *stage, runner_function *finish, void *state)
{
    (void)scene, (void)stage, (void)finish, (void)state;
}

void replay_enter_translucent(replay *scene, const uint8_t *table)
{
    (void)scene, (void)table;
}
