/* Tries cases one after another in one process. Only its limits on time and output depend on the system. */
#define _CRT_SECURE_NO_WARNINGS
#include <signal.h>

#include "gridref-case.h"

#define PRINTED "gridref-printed.txt"

enum { WALL_LIMIT_SECONDS = 2 };

static Case current;

static void on_signal(int number) { fail(number == SIGFPE ? "divided" : "crashed", ""); }
static void on_exit_call(void) { fail("exited", ""); }

int gridref_missing(const char *name) {
  fail("missing", name);
  return 0;
}

#if defined(_WIN32)
#include <windows.h>
#define NOWHERE "NUL"
static volatile long ticks;

static DWORD WINAPI watch(void *unused) {
  while (ticks++ < WALL_LIMIT_SECONDS * 100) Sleep(10);
  fail("looped", "");
  return 0;
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
  on_signal(exception->ExceptionRecord->ExceptionCode == EXCEPTION_INT_DIVIDE_BY_ZERO ? SIGFPE : SIGSEGV);
  return EXCEPTION_EXECUTE_HANDLER;
}

static void start_limits(void) {
  static HANDLE watcher;
  ticks = 0;
  if (watcher) return;
  SetErrorMode(SEM_NOGPFAULTERRORBOX);
  SetUnhandledExceptionFilter(on_exception);
  watcher = CreateThread(NULL, 0, watch, NULL, 0, NULL);
}
#elif defined(__unix__) || defined(__APPLE__)
#include <sys/resource.h>
#include <sys/time.h>
#define NOWHERE "/dev/null"

static struct rusage at_start;

static void on_limit(int number) { fail(number == SIGPROF ? "looped" : "flooded", ""); }

/* A function that has never given up its core, except to be paged in, has only been kept waiting. */
static void on_alarm(int number) {
  struct rusage now;
  getrusage(RUSAGE_SELF, &now);
  if (now.ru_nvcsw > at_start.ru_nvcsw && now.ru_majflt == at_start.ru_majflt) fail("waited", "");
  at_start = now;
  signal(number, on_alarm);
}

static void start_limits(void) {
  getrusage(RUSAGE_SELF, &at_start);
  signal(SIGPROF, on_limit);
  signal(SIGALRM, on_alarm);
  signal(SIGXFSZ, on_limit);
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = CPU_LIMIT_MS * 1000}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{WALL_LIMIT_SECONDS, 0}, {WALL_LIMIT_SECONDS, 0}}, NULL);
  if (is(&current, "PrintRoom")) setrlimit(RLIMIT_FSIZE, &(struct rlimit){PRINT_LIMIT, PRINT_LIMIT});
}
#else
#define NOWHERE "gridref-log.txt"
static void start_limits(void) {}
#endif

static long read_printed(void) {
  FILE *file = fopen(PRINTED, "rb");
  long length = (long)fread(work->text + SLACK, 1, TEXT_LIMIT, file);
  fclose(file);
  return length;
}

int main(void) {
  static Workspace workspace;
  FILE *cases = fopen("gridref-cases.txt", "r");
  results = fopen("gridref-results.txt", "wb");
  work = &workspace;
  freopen(NOWHERE, "r", stdin);
  freopen(NOWHERE, "w", stderr);
  signal(SIGFPE, on_signal);
  signal(SIGSEGV, on_signal);
  signal(SIGABRT, on_signal);
  atexit(on_exit_call);
  while (read_case(cases, &current)) {
    int prints = is(&current, "PrintRoom");
    memset(work, 0, sizeof *work);
    freopen(prints ? PRINTED : NOWHERE, "wb", stdout);
    start_limits();
    call(&current);
    fflush(stdout);
    report(&current, prints ? read_printed() : 0);
  }
  _Exit(0);
}
