/* Calls a student's functions, each case in a process of its own, which shares the workspace. */
#define _DEFAULT_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "gridref-case.h"

/* Only time that a function uses, or chooses to sleep, counts against it. */
enum { SLEEP_LIMIT_MS = 500, WALL_LIMIT_MS = 5000, TICK_MS = 10 };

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
  call(c);
  fflush(stdout);
  work->returned = 1;
  _exit(0);
}

/* Asleep or stopped, as opposed to waiting for a turn on a busy machine. */
static int is_idle(pid_t pid) {
  char path[64], state = '?';
  snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
  FILE *stat = fopen(path, "r");
  if (!stat) return 0;
  int found = fscanf(stat, "%*d (%*[^)]) %c", &state);
  fclose(stat);
  return found == 1 && (state == 'S' || state == 'T');
}

static void on_tick(int signal) { (void)signal; }

/* Each tick interrupts the wait. Ticks that pass while the harness itself cannot run count as one. */
static int await(pid_t pid) {
  int status, idle_ms = 0, wall_ms = 0;
  set_timer(ITIMER_REAL, TICK_MS);
  while (waitpid(pid, &status, 0) != pid) {
    wall_ms += TICK_MS;
    if (is_idle(pid)) idle_ms += TICK_MS;
    if (idle_ms >= SLEEP_LIMIT_MS || wall_ms >= WALL_LIMIT_MS) break;
  }
  set_timer(ITIMER_REAL, 0);
  if (idle_ms >= SLEEP_LIMIT_MS || wall_ms >= WALL_LIMIT_MS) {
    kill(pid, SIGKILL);
    fail("waited", "");
  }
  return status;
}

static void fail_unless_returned(int status) {
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (work->missing[0]) fail("missing", work->missing);
  if (signal == SIGPROF) fail("looped", "");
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
