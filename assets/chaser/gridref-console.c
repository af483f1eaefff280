/* Linked into a student's CHASER, in place of the Windows console that it was written for.
 * What replaces a library function is weak, so that a student's own of the same name wins. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

static unsigned long long clockState;
static time_t clockNow;
static int pollsWithoutKey;

static unsigned nextNumber(void) {
  clockState = clockState * 6364136223846793005ULL + 1442695040888963407ULL;
  return (unsigned)(clockState >> 33);
}

__attribute__((constructor(101))) static void openConsole(void) {
  /* As on a terminal: a line of input is taken whole, and a prompt is flushed before the program waits. */
#ifdef __GLIBC__
  static char input[BUFSIZ], output[BUFSIZ];
  setvbuf(stdin, input, _IOLBF, sizeof input);
  setvbuf(stdout, output, _IOLBF, sizeof output);
#else
  setvbuf(stdout, NULL, _IONBF, 0);
#endif
  const char *game = getenv("GRIDREF_GAME");
  clockState = game ? strtoull(game, NULL, 10) * 0x9E3779B97F4A7C15ULL : 0;
  clockNow = 1000000000 + nextNumber() % 1000000000;
}

/* Each game starts at a time of its own, the same in every check, and some seconds pass between two looks. */
WEAK time_t time(time_t *result) {
  clockNow += 1 + nextNumber() % 8;
  if (result) *result = clockNow;
  return clockNow;
}

/* A key comes as a line. The console's keys bypass what the C library has buffered, and so do these. */
int gridref_getch(void) {
  char key = '\r', next;
  int length = 0;
  pollsWithoutKey = 0;
  fflush(stdout);
  for (;;) {
    if (read(STDIN_FILENO, &next, 1) != 1) exit(0);
    if (next == '\n') return key;
    if (length++ == 0) key = next;
  }
}

/* A loop that drains the keyboard finds it empty, and one that waits for a key soon gets one. */
int gridref_kbhit(void) { return ++pollsWithoutKey > 2; }

/* No command is run. Clearing the screen, colours and titles change nothing that is marked. */
WEAK int system(const char *command) {
  if (command == NULL) return 1;
  if (strcasecmp(command, "cls") == 0 || strcmp(command, "clear") == 0) puts("");
  if (strncasecmp(command, "pause", 5) != 0) return 0;
  puts("\nPress any key to continue . . .");
  gridref_getch();
  return 0;
}

WEAK unsigned sleep(unsigned seconds) { return 0; }
WEAK int usleep(useconds_t microseconds) { return 0; }
WEAK int nanosleep(const struct timespec *wanted, struct timespec *left) { return 0; }

#ifdef __GLIBC__
#include <stdio_ext.h>

/* On Windows, fflush(stdin) drops the rest of the line. */
WEAK int fflush(FILE *stream) {
  if (stream != stdin) return fflush_unlocked(stream);
  __fpurge(stream);
  return 0;
}
#endif
