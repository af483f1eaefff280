/*
 * Runs a command, and prints its process id. At the end it prints the CPU seconds of the command, and of the orphans
 * that it left. bubblewrap never waits for a sandbox's first process, so `time` would miss all that ran inside.
 */
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) { return time.tv_sec + time.tv_usec / 1e6; }

int main(int argc, char **argv) {
  if (argc < 2 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0) return 2;
  pid_t command = fork();
  if (command == 0) return freopen("/dev/null", "w", stdout) ? execv(argv[1], argv + 1) : 2;
  printf("%d\n", (int)command);
  fflush(stdout);
  double own = 0, orphans = 0;
  struct rusage usage;
  for (pid_t ended; (ended = wait3(NULL, 0, &usage)) > 0;)
    *(ended == command ? &own : &orphans) += seconds(usage.ru_utime) + seconds(usage.ru_stime);
  printf("%f %f\n", own, orphans);
  return 0;
}
