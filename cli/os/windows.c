/* A process on Windows. */
#include "cli.h"
#include "process.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#ifdef __MINGW32__
/* The shell leaves *.png to the program. MSVC is told the same by wsetargv.obj. */
int _dowildcard = -1; /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#endif

static void (*clean_up_now)(void);
static SRWLOCK deferring = SRWLOCK_INIT;
static UINT usual_code_page;

static char *to_utf8(const wchar_t *wide)
{
    int bytes = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)bytes);
    if (text) {
        WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, bytes, NULL, NULL);
    }
    return text;
}

int wmain(int argc, wchar_t **wide);

int wmain(int argc, wchar_t **wide)
{
    static char **argv; /* they last as long as the process */
    argv = calloc((size_t)argc + 1, sizeof *argv);
    bool good = argv != NULL;
    for (int n = 0; good && n < argc; n++) {
        argv[n] = to_utf8(wide[n]);
        good = argv[n] != NULL;
    }
    if (!good) {
        cli_say("out of memory");
        return CLI_FAILURE;
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    usual_code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    int status = cli_main(argc, argv);
    fflush(NULL);
    SetConsoleOutputCP(usual_code_page);
    return status;
}

/* This runs on a thread of its own, and keeps the lock: FALSE has Windows end the process. */
static BOOL WINAPI on_control(DWORD event)
{
    (void)event;
    AcquireSRWLockExclusive(&deferring);
    clean_up_now();
    SetConsoleOutputCP(usual_code_page);
    return FALSE;
}

void cli_on_interrupt(void (*clean_up)(void))
{
    clean_up_now = clean_up;
    SetConsoleCtrlHandler(on_control, TRUE);
}

void cli_defer_interrupts(void)
{
    AcquireSRWLockExclusive(&deferring);
}

void cli_allow_interrupts(void)
{
    ReleaseSRWLockExclusive(&deferring);
}

double cli_seconds(void)
{
    return (double)GetTickCount64() / 1000;
}

bool cli_has_terminal(void)
{
    DWORD mode;
    return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode);
}
