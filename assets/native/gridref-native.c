/* Linked into a program that is run on cases, so that each case goes the same way every time, and never waits.
 * What replaces a library function is weak, so that a student's own of the same name wins. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#define WEAK __attribute__((weak))

void gridref_missing(const char *name) {
  fprintf(stderr, "\ngridref-missing %s\n", name);
  _Exit(97);
}

/* Each case starts at a time of its own, and a second passes between two looks. */
static long long seconds(void) {
  static long long looks;
  const char *start = getenv("GRIDREF_CLOCK");
  return 1000000000 + (start ? strtoull(start, NULL, 10) % 1000000000 : 0) + looks++;
}

WEAK time_t time(time_t *result) {
  time_t now = seconds();
  if (result) *result = now;
  return now;
}

/* The other seeds of C++, by their names in libstdc++: random_device, system_clock and steady_clock. */
WEAK unsigned _ZNSt13random_device9_M_getvalEv(void *device) { return seconds() * 2654435761u; }
WEAK long long _ZNSt6chrono3_V212system_clock3nowEv(void) { return seconds() * 1000000007; }
WEAK long long _ZNSt6chrono3_V212steady_clock3nowEv(void) { return seconds() * 1000000007; }

WEAK unsigned sleep(unsigned length) { return 0; }
WEAK int usleep(useconds_t length) { return 0; }
WEAK int nanosleep(const struct timespec *length, struct timespec *left) { return 0; }

/* No command is run. Clearing the screen, colours and pauses change nothing that is marked. */
WEAK int system(const char *command) { return command == NULL; }

/* For conio.h. A key is the next character of the input that is no line end. At the end of the input, a last pause
 * for any key gets Enter, and a program that asks again is ended. */
WEAK int gridref_getch(void) {
  static int has_ended;
  int key;
  while ((key = getchar()) == '\n') continue;
  if (key == EOF && has_ended++) exit(0);
  return key == EOF ? '\r' : key;
}

/* A loop that drains the keyboard finds it empty, and one that waits for a key soon gets one. */
WEAK int gridref_kbhit(void) {
  static int polls;
  return ++polls % 3 == 0;
}
