#include "scratch.h"
#include "suite.h"

#include "io/os/files.h"

#include <fcntl.h>

#ifndef _WIN32
#include <grp.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>

static mode_t mode_of(const char *path)
{
    struct stat facts;
    assert_int_equal(lstat(path, &facts), 0);
    return facts.st_mode;
}

static void permissions_follow_the_old_file_or_the_umask(void **state)
{
    (void)state;
    mode_t mask = umask(027);
    write_text("old", "before");
    assert_int_equal(chmod("old", 0604), 0);
    assert_ok(ink_file_save("after", 5, "old", NULL));
    assert_ok(ink_file_save(NULL, 0, "new", NULL));
    umask(mask);
    assert_file_holds("old", "after");
    assert_int_equal(mode_of("old") & 0777, 0604);
    assert_int_equal(mode_of("new") & 0777, 0640);
    assert_int_equal(count_entries(), 2);
}

static void links_are_written_through(void **state)
{
    (void)state;
    assert_int_equal(mkdir("art", 0700) || symlink("real", "art/near") ||
                         symlink("art/near", "far") || symlink("loop", "loop"),
                     0);
    assert_ok(ink_file_save("one", 3, "far", NULL));
    assert_ok(ink_file_save("two", 3, "far", NULL));
    assert_true(S_ISLNK(mode_of("far")) && S_ISLNK(mode_of("art/near")));
    assert_file_holds("art/real", "two");
    assert_int_equal(ink_file_save("x", 1, "loop", NULL), INK_ERROR_FILE);
}

static void a_pipe_is_written_and_not_replaced(void **state)
{
    (void)state;
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    assert_ok(ink_file_save("abc", 3, "pipe", NULL));
    char got[8] = {0};
    assert_int_equal(read(reader, got, sizeof got), 3);
    assert_string_equal(got, "abc");
    assert_true(S_ISFIFO(mode_of("pipe")));
    close(reader);
}

static void a_write_that_fails_half_way_loses_nothing(void **state)
{
    (void)state;
    write_text("old", "before");
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &usual), 0);
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max}), 0);
    ink_error error;
    ink_status status = ink_file_save("much too long", 13, "old", INK_SAVE(.error = &error));
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &usual), 0);
    assert_int_equal(status, INK_ERROR_FILE);
    assert_mentions(error.message, "old: cannot write it");
    assert_file_holds("old", "before");
    assert_int_equal(count_entries(), 1);
}

/* Only root can be two users. */
static void a_shared_file_keeps_its_group(void **state)
{
    (void)state;
    enum { OWNER = 60001, SAVER = 60002, TEAM = 60003 };
    write_text("shared", "before");
    if (chown("shared", OWNER, TEAM)) {
        skip();
    }
    assert_int_equal(chmod(".", 0777) || chmod("shared", 0660), 0);
    pid_t child = fork();
    if (!child) {
        _exit(setgroups(1, &(gid_t){TEAM}) || setgid(SAVER) || setuid(SAVER) ||
              ink_file_save("after", 5, "shared", NULL));
    }
    int status;
    struct stat facts = {0};
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status || stat("shared", &facts), 0);
    assert_int_equal(facts.st_gid, TEAM);
    assert_int_equal(facts.st_mode & 0777, 0660);
    assert_file_holds("shared", "after");
}

/* A socket cannot be opened by name, and Node gives them to its children. */
static void a_descriptor_is_used_as_it_is(void **state)
{
    (void)state;
    int ends[2];
    char names[2][32];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    for (int n = 0; n < 2; n++) {
        snprintf(names[n], sizeof names[n], "/dev/fd/%d", ends[n]);
    }
    assert_ok(ink_file_save("abc", 3, names[0], NULL));
    assert_int_equal(write(ends[0], "d", 1), 1);
    close(ends[0]);
    ink_file *file;
    assert_ok(ink_file_load(&file, names[1], NULL));
    assert_int_equal(ink_file_length(file), 4);
    assert_memory_equal(ink_file_data(file), "abcd", 4);
    ink_file_destroy(file);
    assert_int_equal(close(ends[1]), 0);
    assert_int_equal(ink_file_save("abc", 3, names[0], NULL), INK_ERROR_FILE);
}
#endif

static void a_commit_that_fails_takes_back_the_earlier_files(void **state)
{
    (void)state;
    write_text("old", "before");
    ink_transaction *all;
    assert_ok(ink_transaction_create(&all, NULL));
    static const char *const names[] = {"old", "new", "old", "blocked", "last"};
    for (size_t n = 0; n < COUNT(names); n++) {
        assert_ok(ink_file_save("after", 5, names[n], INK_SAVE(.transaction = all)));
    }
    assert_int_equal(mkdir("blocked", 0700), 0);
    ink_error error;
    assert_int_equal(ink_transaction_commit(all, &error), INK_ERROR_FILE);
    assert_mentions(error.message, "blocked: cannot write it");
    ink_transaction_destroy(all);
    assert_file_holds("old", "before");
    assert_int_equal(count_entries(), 2);
}

static void names_may_be_long_and_in_any_script(void **state)
{
    (void)state;
    char path[400] = "";
    for (int depth = 0; depth < 3; depth++) {
        size_t end = strlen(path);
        snprintf(path + end, sizeof path - end, "%0100d \xE7\x8C\xAB\xF0\x9F\x8E\xAE/", depth);
        assert_int_equal(inki_os_make_folder(path), 0);
    }
    size_t end = strlen(path);
    snprintf(path + end, sizeof path - end, "h\xC3\xA9ros");
    ink_file *file;
    assert_ok(ink_file_save("old", 3, path, NULL));
    assert_ok(ink_file_save("\n\x1A\r\n", 4, path, NULL));
    assert_ok(ink_file_load(&file, path, NULL));
    assert_int_equal(ink_file_length(file), 4);
    assert_memory_equal(ink_file_data(file), "\n\x1A\r\n", 4);
    ink_file_destroy(file);
    for (char *slash = path + strlen(path); slash; slash = strrchr(path, '/')) {
        *slash = '\0';
        inki_os_remove(path);
    }
    assert_int_equal(count_entries(), 0);
}

static void a_transaction_replaces_all_or_nothing(void **state)
{
    (void)state;
    write_text("a", "old");
    for (int commit = 0; commit < 2; commit++) {
        ink_transaction *both;
        assert_ok(ink_transaction_create(&both, NULL));
        const ink_save_options *saving = INK_SAVE(.transaction = both);
        assert_ok(ink_file_save("new", 3, "a", saving));
        assert_ok(ink_file_save("new", 3, "b", saving));
        assert_int_equal(ink_file_save("new", 3, "nowhere/c", saving), INK_ERROR_FILE);
        assert_int_equal(ink_file_save("new", 3, ".", saving), INK_ERROR_FILE);
        assert_file_holds("a", "old");
        assert_ok(commit ? ink_transaction_commit(both, NULL) : INK_OK);
        ink_transaction_destroy(both);
        assert_file_holds("a", commit ? "new" : "old");
        assert_int_equal(count_entries(), 1 + commit);
    }
}

static void bytes_can_become_c_source(void **state)
{
    (void)state;
    assert_ok(ink_file_save("\x01\xFE", 2, "int.h", NULL));
    assert_file_holds("int.h", "/* Written by inkblit. */\n"
                               "static const unsigned char int_data[2] = {\n"
                               "    0x01, 0xfe,\n"
                               "};\n");
}

static bool refuse_to_store(void *user, const char *path, const void *data, size_t length)
{
    (void)user, (void)path, (void)data, (void)length;
    return false;
}

static void a_save_that_cannot_work_says_why(void **state)
{
    (void)state;
    ink_surface *surface = random_surface(1, 1, 1, INK_FORMAT_INDEX8, 1);
    ink_error error;
    ink_save_options saving = *INK_SAVE(.error = &error);
    assert_int_equal(ink_surface_save(surface, "a.webp", &saving), INK_ERROR_ARGUMENT);
    assert_mentions(error.message, "a.webp: the extension names no format");
    assert_int_equal(ink_surface_save(surface, "a.jpg", &saving), INK_ERROR_UNSUPPORTED);
    assert_mentions(error.message, ".png, .gif or .bmp");
    assert_int_equal(ink_surface_save(surface, NULL, &saving), INK_ERROR_ARGUMENT);
    assert_int_equal(ink_surface_save(NULL, "a.png", &saving), INK_ERROR_ARGUMENT);
    saving.store = refuse_to_store;
    saving.format = INK_FILE_PNG;
    assert_int_equal(ink_surface_save(surface, NULL, &saving), INK_ERROR_FILE);
    assert_int_equal(count_entries(), 0);
    ink_surface_destroy(surface);
}

int test_output(void)
{
    const struct CMUnitTest tests[] = {
#ifndef _WIN32
        scratch_test(permissions_follow_the_old_file_or_the_umask),
        scratch_test(links_are_written_through),
        scratch_test(a_pipe_is_written_and_not_replaced),
        scratch_test(a_write_that_fails_half_way_loses_nothing),
        scratch_test(a_shared_file_keeps_its_group),
        scratch_test(a_descriptor_is_used_as_it_is),
#endif
        scratch_test(a_commit_that_fails_takes_back_the_earlier_files),
        scratch_test(names_may_be_long_and_in_any_script),
        scratch_test(a_transaction_replaces_all_or_nothing),
        scratch_test(bytes_can_become_c_source),
        scratch_test(a_save_that_cannot_work_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
