/* Makes a program its own loop, as loop.ts describes one, when GRIDREF_LOOP is set. Each case is a fork from before
 * any of the program's code has run, which costs a third as much as starting it. It is linked with --wrap=main.
 * The kernel is called directly, since a student's own function may be named read, open, wait or fork. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#define fork __fork
pid_t fork(void);
#endif

/* Both have room for the longest arguments that a case may have. */
static char request[1 << 18];
static char *arguments[1 << 15];
static int argument_count;

static void fail(const char *step) {
  perror(step);
  _Exit(1);
}

/* A `void main` exits with any number at all, which must not pass for a signal. */
static void reply(int status) {
  char line[32];
  int code = WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
  if (WIFEXITED(status) && code > 128) code += 256;
  long length = snprintf(line, sizeof line, "gridref-ended %d\n", code);
  if (syscall(SYS_write, 1, line, length) != length) _Exit(0);
}

static void read_request(void) {
  for (char *end = request; end == request || end[-1] != '\n';) {
    long length = syscall(SYS_read, 0, end, request + sizeof request - end);
    if (length <= 0) _Exit(0);
    end += length;
  }
}

static int digit_value(char digit) { return digit <= '9' ? digit - '0' : digit - 'a' + 10; }

/* A request is the seed, and then each argument in hexadecimal after a comma. It is decoded where it lies. */
static void decode_request(void) {
  char *from = request;
  while (*from != ',' && *from != '\n') from++;
  char *to = from;
  for (argument_count = 1; *from != '\n';) {
    if (*from == ',') {
      *to++ = '\0';
      arguments[argument_count++] = to;
      from++;
    } else {
      *to++ = digit_value(from[0]) * 16 + digit_value(from[1]);
      from += 2;
    }
  }
  *to = '\0';
  setenv("GRIDREF_CLOCK", request, 1);
}

static void open_stream(int descriptor, const char *name, int flags) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", getenv("GRIDREF_FOLDER"), name);
  syscall(SYS_close, descriptor);
  if (syscall(SYS_openat, AT_FDCWD, path, flags) != descriptor) fail(name);
}

/* Only a fork returns from here. The loop never sees a request, so no case leaves a trace for the next. */
__attribute__((constructor(101))) static void run_cases(void) {
  if (!getenv("GRIDREF_LOOP")) return;
  unsetenv("GRIDREF_LOOP");
  for (int status = 0;;) {
    reply(status);
    pid_t child = fork();
    if (child == 0) break;
    if (child < 0) fail("fork");
    if (syscall(SYS_wait4, child, &status, 0, NULL) < 0) fail("wait");
  }
  read_request();
  decode_request();
  open_stream(0, "input", O_RDONLY);
  open_stream(1, "output", O_WRONLY | O_APPEND);
  open_stream(2, "errors", O_WRONLY | O_APPEND);
}

int __real_main(int count, char **words, char **environment);

/* A game may call its own main to start again. */
int __wrap_main(int count, char **words, char **environment) {
  if (argument_count > 0) {
    arguments[0] = words[0];
    words = arguments;
    count = argument_count;
    argument_count = 0;
  }
  return __real_main(count, words, environment);
}
