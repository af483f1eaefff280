/*
 * One case: how it is read, tried and reported. Whoever includes this is never told the right answers.
 *
 * A line in:   FUNCTION A B FENCE =LAYOUT =MOVES =LOG   A and B are the width and height, or ROWS and COLS
 * A line out:  returned VALUE VALUE =LAYOUT =TEXT       the text, a box or a printed room or a log, is in hex
 *         or:  FAULT DETAIL                             after which the program ends
 *
 * FENCE is the byte that lies before the log. Unless it is 0, changing it is a fault.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gridref-calls.h"

enum {
  /* A right function needs microseconds. */
  CPU_LIMIT_MS = 250,
  PRINT_LIMIT = 64 * 1024,
  /* The most of a text that is reported. No right answer is half as long. */
  TEXT_LIMIT = 2048,
  SLACK = 4096,
};

typedef struct {
  char function[32], layout[1024], moves[1024], log[1024];
  int a, b, fence;
} Case;

/* Zeroed for each case. Each buffer is handed over from SLACK onwards. */
typedef struct {
  int returned, values[2];
  char missing[256];
  int room[3 * SLACK];
  char layout[3 * SLACK], text[8 * SLACK];
} Workspace;

static Workspace *work;
static FILE *results;

static void fail(const char *fault, const char *detail) {
  fprintf(results, "%s %.255s\n", fault, detail);
  fflush(results);
  _Exit(0);
}

static int is(const Case *c, const char *function) { return strcmp(c->function, function) == 0; }

static int read_case(FILE *cases, Case *c) {
  const char *format = "%31s %d %d %d %1023s %1023s %1023s";
  return fscanf(cases, format, c->function, &c->a, &c->b, &c->fence, c->layout, c->moves, c->log) == 7;
}

/* So that a variable which was never set does not hold what the harness left there. */
static void clear_stack(void) {
  char stack[16 * 1024];
  memset(stack, 0, sizeof stack);
}

static void call(const Case *c) {
  int *room = work->room + SLACK;
  char *text = strcpy(work->text + SLACK, c->log + 1);
  char *layout = strcpy(work->layout + SLACK, c->layout + 1);
  if (!is(c, "InitialiseRoom"))
    for (int cell = 0; layout[cell]; cell++) room[cell] = layout[cell] - '0';
  memset(work->text, c->fence, SLACK);
  work->values[0] = work->values[1] = -1;
  clear_stack();

  if (is(c, "MakeBox")) gridref_MakeBox(text, c->a, c->b);
  if (is(c, "PrintRoom")) gridref_PrintRoom(room);
  if (is(c, "InitialiseRoom")) gridref_InitialiseRoom(room, layout);
  if (is(c, "LocatePerson")) gridref_LocatePerson(room, &work->values[0], &work->values[1]);
  if (is(c, "CheckGameOver")) work->values[0] = gridref_CheckGameOver(room);
  if (is(c, "UndoMove")) gridref_UndoMove(room, text);
  for (const char *move = c->moves + 1; *move; move++) gridref_MakeMove(room, *move, text);
}

/* The course asks this of InitialiseRoom alone. */
static void fail_if_overran(int cells) {
  for (int index = 0; index < 3 * SLACK; index++)
    if (work->room[index] && (index < SLACK || index >= SLACK + cells)) fail("overran", "");
}

/* `printed` is the length of what PrintRoom printed, which must by now be in the text's place. */
static void report(const Case *c, long printed) {
  int cells = is(c, "MakeBox") ? 0 : c->a * c->b;
  if (is(c, "InitialiseRoom")) fail_if_overran(cells);
  for (int index = 0; c->fence && index < SLACK; index++)
    if (work->text[index] != c->fence) fail("underran", "");
  char *text = work->text + SLACK;
  text[TEXT_LIMIT] = 0;
  long length = is(c, "PrintRoom") ? printed : (long)strlen(text);

  fprintf(results, "returned %d %d =", work->values[0], work->values[1]);
  for (int *cell = work->room + SLACK; cell < work->room + SLACK + cells; cell++)
    fputc(*cell >= 0 && *cell <= 6 ? '0' + *cell : '?', results);
  fputs(" =", results);
  for (long index = 0; index < length; index++) fprintf(results, "%02x", (unsigned char)text[index]);
  fputc('\n', results);
  fflush(results);
}
