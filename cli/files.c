#include "files.h"

#include "io/os/files.h"
#include "process.h"

#include <ctype.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Where an output may replace an input, because it is a new version of it. */
static const struct {
    const char *command, *output, *input;
} updates[] = {
    {"render", "output", ""},
    {"render", "output", "over"},
    {"convert", "output", ""},
    {"convert", "save-palette", "palette"},
    {"convert", "save-palette", "lock"},
    {"pack", "tiles", "tileset"},
    {"pack", "pal", "native-palette"},
    {"palette", "output", ""},
};

/* Jansson's objects serve as hash tables, since a batch may have many thousands of files. */
static struct {
    const char *command;
    json_t *inputs;           /* identity -> the set of options that name it */
    json_t *versions;         /* an input's path -> its version */
    json_t *options;          /* an output's path -> the option that names it */
    json_t *planned, *staged; /* an output's identity -> its path */
    bool updates_in;          /* so the files that go with IN may be replaced too */

    ink_transaction *files, *streams;
    char *new_folder;
    bool interrupted;
    bool explained; /* the last failure of a save has been printed */
    ink_error error;
    ink_save_options saving;
} run;

typedef struct identity {
    char text[INKI_OS_PATH_BYTES + 64];
    inki_os_kind kind;
    bool exists;
} identity;

/* The same text for every name of one file. One that is not there yet is a name in a folder. */
static identity identify(const char *path)
{
    identity it = {.kind = INKI_OS_FILE};
    inki_os_facts facts = {0};
    char target[INKI_OS_PATH_BYTES] = "";
    const char *name = target;
    it.exists = !inki_os_examine(path, &facts);
    if (it.exists) {
        it.kind = facts.kind;
    } else {
        char folder[INKI_OS_PATH_BYTES + 1];
        snprintf(target, sizeof target, "%s", path);
        (void)inki_os_follow_links(target);
        snprintf(folder, sizeof folder, "%.*s.", (int)inki_folder_length(target), target);
        name = inki_os_examine(folder, &facts) ? target : inki_file_name(target);
    }
    snprintf(it.text, sizeof it.text, "%" PRIx64 " %" PRIx64 " %s", facts.volume, facts.number,
             name);
#if defined(_WIN32) || defined(__APPLE__)
    for (char *at = it.text; *at; at++) {
        *at = (char)tolower((uint8_t)*at);
    }
#endif
    return it;
}

static bool remember(json_t *table, const char *key, json_t *value)
{
    return !json_object_set_new_nocheck(table, key, value) || cli_fail("out of memory");
}

/* NULL for a file that is not there, as happens for a moment while an editor saves it. */
static json_t *version_of(const char *path)
{
    inki_os_facts facts;
    return inki_os_examine(path, &facts) || facts.kind != INKI_OS_FILE
               ? NULL
               : json_sprintf("%" PRIx64 " %" PRIx64 " %" PRIx64, facts.number, facts.size,
                              facts.modified);
}

bool cli_name_input(const char *option, const char *path)
{
    identity it = identify(path);
    bool known = json_object_get(run.inputs, it.text);
    if (!it.exists) {
        return true;
    }
    if (option && known && it.kind == INKI_OS_STREAM) {
        return cli_fail("%s: a stream can be read only once", path);
    }
    if (!json_object_get(run.versions, path)) {
        json_object_set_new_nocheck(run.versions, path, version_of(path));
    }
    return (known || remember(run.inputs, it.text, json_object())) &&
           (!option || remember(json_object_get(run.inputs, it.text), option, json_true()));
}

void cli_note_input(void *user, const char *path)
{
    (void)user;
    cli_name_input(NULL, path);
}

bool cli_inputs_changed(void)
{
    bool changed = false;
    for (void *at = json_object_iter(run.versions); at;
         at = json_object_iter_next(run.versions, at)) {
        json_t *now = version_of(json_object_iter_key(at));
        if (now) {
            changed |= !json_equal(now, json_object_iter_value(at));
            json_object_iter_set_new(run.versions, at, now);
        }
    }
    return changed;
}

/* `output` is the option that names the output, or NULL. `input` is the set of those that name the
 * input, which is empty for a file that another refers to. */
static bool may_replace(const char *output, const json_t *input)
{
    for (size_t n = 0; output && n < CLI_COUNT(updates); n++) {
        if (!strcmp(updates[n].command, run.command) && !strcmp(updates[n].output, output) &&
            json_object_get(input, updates[n].input)) {
            run.updates_in |= !*updates[n].input;
            return true;
        }
    }
    return !output && run.updates_in && !json_object_size(input);
}

static bool claim(json_t *outputs, const char *path, const identity *it)
{
    const char *other = json_string_value(json_object_get(outputs, it->text));
    const json_t *input = it->kind == INKI_OS_FILE ? json_object_get(run.inputs, it->text) : NULL;
    if (other && it->kind == INKI_OS_STREAM) {
        return cli_fail("%s: a stream holds one file, and two would be written there", path);
    }
    if (other && it->kind != INKI_OS_DEVICE) {
        return strcmp(path, other) != 0
                   ? cli_fail("%s: two outputs would be written there: it is also %s", path, other)
                   : cli_fail("%s: two outputs would be written there", path);
    }
    if (input && !may_replace(json_string_value(json_object_get(run.options, path)), input)) {
        return cli_fail("%s: this input would be overwritten: choose another output", path);
    }
    return remember(outputs, it->text, json_string_nocheck(path));
}

bool cli_will_write(const char *path)
{
    identity it = identify(path);
    return claim(run.planned, path, &it);
}

bool cli_name_output(const char *option, const char *path)
{
    return remember(run.options, path, json_string_nocheck(option)) && cli_will_write(path);
}

/* The library may save more files than the one it was given, so each is checked here again. */
static bool stage(void *user, const char *path, const void *data, size_t length)
{
    (void)user;
    identity it = identify(path);
    ink_error error;
    bool good = claim(run.staged, path, &it);
    if (good) {
        cli_defer_interrupts();
        /* Any format but C leaves the bytes as they are. */
        ink_status status =
            ink_file_save(data, length, path,
                          INK_SAVE(.format = INK_FILE_RGB,
                                   .transaction = it.kind == INKI_OS_FILE ? run.files : run.streams,
                                   .error = &error));
        cli_allow_interrupts();
        good = cli_ok(status, &error);
    }
    run.explained = !good;
    return good;
}

const ink_save_options *cli_saving(ink_file_format format)
{
    run.saving =
        *INK_SAVE(.format = format, .store = stage, .warn = cli_pass_warning, .error = &run.error);
    return &run.saving;
}

bool cli_saved(ink_status status)
{
    return !status || (!run.explained && cli_ok(status, &run.error));
}

static void *allocate(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

/* A signal handler may not call free. */
static void release(void *user, void *block)
{
    if (!run.interrupted) {
        free(block);
    }
    (void)user;
}

static void discard_files(void)
{
    ink_transaction_destroy(run.files);
    run.files = NULL;
    if (run.new_folder) {
        inki_os_remove(run.new_folder);
    }
}

static void on_interrupt(void)
{
    run.interrupted = true;
    discard_files();
}

bool cli_start_files(const char *command)
{
    run.command = command;
    run.inputs = json_object();
    run.versions = json_object();
    run.options = json_object();
    run.planned = json_object();
    run.staged = json_object();
    const ink_allocator allocator = {allocate, release, NULL};
    bool good =
        cli_ok(ink_transaction_create(&run.files, INK_SAVE(.allocator = &allocator)), NULL) &&
        cli_ok(ink_transaction_create(&run.streams, NULL), NULL);
    cli_on_interrupt(on_interrupt);
    return good;
}

/* The streams go first, and can be interrupted: their readers may keep them waiting. */
bool cli_finish_files(bool keep)
{
    keep = keep && cli_flush_output() &&
           cli_ok(ink_transaction_commit(run.streams, &run.error), &run.error);
    cli_defer_interrupts();
    ink_status status = keep ? ink_transaction_commit(run.files, &run.error) : INK_OK;
    char *folder = run.new_folder;
    run.new_folder = keep && !status ? NULL : folder;
    discard_files();
    run.new_folder = NULL;
    cli_allow_interrupts();
    free(folder);
    ink_transaction_destroy(run.streams);
    json_decref(run.inputs);
    json_decref(run.versions);
    json_decref(run.options);
    json_decref(run.planned);
    json_decref(run.staged);
    return keep && cli_ok(status, &run.error);
}

bool cli_replaces_in(void)
{
    return run.updates_in;
}

bool cli_is_folder(const char *path)
{
    return identify(path).kind == INKI_OS_FOLDER;
}

bool cli_is_file(const char *path)
{
    identity it = identify(path);
    return it.exists && it.kind != INKI_OS_FOLDER;
}

bool cli_make_folder(const char *path)
{
    if (cli_is_folder(path)) {
        return true;
    }
    char *copy = strdup(path);
    if (!copy) {
        return cli_fail("out of memory");
    }
    cli_defer_interrupts();
    int code = inki_os_make_folder(path);
    run.new_folder = code ? NULL : copy;
    cli_allow_interrupts();
    if (code) {
        free(copy);
    }
    return !code || cli_fail("%s: cannot make the folder: %s", path, inki_os_reason(code).text);
}

const char *cli_file_name(const char *path)
{
    return inki_file_name(path);
}

char *cli_renamed(const char *folder, const char *path, const char *extension)
{
    if (!folder && identify(path).kind > INKI_OS_FOLDER) {
        cli_say("%s: a stream holds one file, and this needs a .%s beside it", path, extension);
        return NULL;
    }
    const char *start = folder ? inki_file_name(path) : path;
    const char *slash = folder && *inki_file_name(folder) ? "/" : "";
    folder = folder ? folder : "";
    size_t bytes = strlen(folder) + strlen(start) + strlen(extension) + sizeof "/.";
    char *result = malloc(bytes);
    if (!result) {
        cli_say("out of memory");
        return NULL;
    }
    /* A name that starts with its only dot has no extension. */
    size_t stem = inki_stem_length(start);
    stem = stem == inki_folder_length(start) ? strlen(start) : stem;
    snprintf(result, bytes, "%s%s%.*s.%s", folder, slash, (int)stem, start, extension);
    return result;
}
