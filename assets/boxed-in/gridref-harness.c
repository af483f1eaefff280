/* Calls a student's functions, each case in a process of its own, which shares the workspace. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "gridref-case.h"

/* Only time that a function uses, or chooses to sleep, counts against it. */
enum { SLEEP_LIMIT_MS = 500, BLIND_LIMIT_TICKS = 500, TICK_MS = 10 };

static int printed;

static void require(int condition, const char *what) {
  if (condition) return;
  fprintf(results, "broken %s\n", what);
  exit(1);
}

int gridref_missing(const char *name) {
  strncpy(work->missing, name, sizeof work->missing - 1);
  _exit(0);
}

static void set_timer(int which, int ms) {
  struct timeval period = {ms / 1000, ms % 1000 * 1000};
  setitimer(which, &(struct itimerval){period, period}, NULL);
}

static void run_case(const Case *c) {
  if (is(c, "PrintRoom")) {
    dup2(printed, STDOUT_FILENO);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){PRINT_LIMIT, PRINT_LIMIT});
  }
  set_timer(ITIMER_PROF, CPU_LIMIT_MS);
  /* For a function that stops the timer, or ignores its signal. */
  setrlimit(RLIMIT_CPU, &(struct rlimit){1, 2});
  call(c);
  if (fflush(stdout) != 0 || ferror(stdout)) require(errno != ENOSPC && errno != EDQUOT, "the disk is full");
  work->returned = 1;
  _exit(0);
}

/* S is asleep, unlike waiting for a core or a disk. Without /proc it is ?. */
static char state_of(pid_t pid) {
  char path[64], state = '?';
  snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
  FILE *stat = fopen(path, "r");
  if (!stat) return state;
  int found = fscanf(stat, "%*d (%*[^)]) %c", &state);
  fclose(stat);
  return found == 1 ? state : '?';
}

static double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

static void on_tick(int signal) { (void)signal; }

/*
 * Each tick interrupts the wait. The time between two counts if the function is asleep at both. Where that cannot be
 * seen, the ticks are counted: each needs a turn on a core, so they slow down as the function does.
 */
static int await(pid_t pid) {
  int status, blind_ticks = 0;
  double slept_ms = 0, asleep_at = 0;
  set_timer(ITIMER_REAL, TICK_MS);
  while (waitpid(pid, &status, 0) != pid) {
    char state = state_of(pid);
    double now = now_ms();
    if (state == 'S' && asleep_at > 0) slept_ms += now - asleep_at;
    asleep_at = state == 'S' ? now : 0;
    blind_ticks += state == '?';
    if (slept_ms < SLEEP_LIMIT_MS && blind_ticks < BLIND_LIMIT_TICKS) continue;
    set_timer(ITIMER_REAL, 0);
    kill(pid, SIGKILL);
    fail("waited", "");
  }
  set_timer(ITIMER_REAL, 0);
  return status;
}

static void fail_unless_returned(int status) {
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (work->missing[0]) fail("missing", work->missing);
  require(signal != SIGKILL && signal != SIGTERM, "a process was killed, so the machine may be short of memory");
  if (signal == SIGPROF || signal == SIGXCPU) fail("looped", "");
  if (signal == SIGXFSZ) fail("flooded", "");
  if (signal == SIGFPE) fail("divided", "");
  if (signal) fail("crashed", strsignal(signal));
  if (!work->returned) fail("exited", "");
}

static void try_case(const Case *c) {
  work = mmap(NULL, sizeof *work, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0);
  require(work != MAP_FAILED, "no memory is left");
  if (is(c, "PrintRoom"))
    require(ftruncate(printed, 0) == 0 && lseek(printed, 0, SEEK_SET) == 0, "a temporary file failed");
  pid_t pid = fork();
  require(pid >= 0, "no more processes can be started");
  if (pid == 0) run_case(c);
  fail_unless_returned(await(pid));
  report(c, is(c, "PrintRoom") ? pread(printed, work->text + SLACK, TEXT_LIMIT, 0) : 0);
  munmap(work, sizeof *work);
}

int main(void) {
  /* The student's code reads nothing, and what it prints outside PrintRoom goes nowhere. */
  FILE *cases = fdopen(dup(STDIN_FILENO), "r");
  results = fdopen(dup(STDOUT_FILENO), "w");
  int nowhere = open("/dev/null", O_RDWR);
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) dup2(nowhere, stream);
  char name[] = "gridref-printed-XXXXXX";
  printed = mkstemp(name);
  require(printed >= 0, "no temporary file can be made");
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_tick}, NULL);

  static Case c;
  while (read_case(cases, &c)) try_case(&c);
  return 0;
}
