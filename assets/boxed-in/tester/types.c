#define _CRT_SECURE_NO_WARNINGS
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

/* What a function gave, or should give. `text` is a box, a printed room or a log. */
typedef struct {
  const char *text, *layout;
  int first, second;
} Answer;

/* `a` and `b` are the width and height, or ROWS and COLS. `size` is a place in SIZES. */
typedef struct {
  const char *part, *function;
  int size, a, b;
  const char *layout, *moves, *log;
  Answer right;
} Case;

typedef struct {
  const char *name, *const *lines;
} SupportFile;
