/* What the course provides before a student's first line. ROWS and COLS come from the command line. */
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPACE 0
#define WALL 1
#define TARGET 2
#define BOX 3
#define BOX_ON_TARGET 4
#define PERSON 5
#define PERSON_ON_TARGET 6

/* PrintRoom may send the cursor home first, which must add no line to what it prints. */
#define GRIDREF_START_LINE 0

/* What a command such as `clear` prints, and how long it takes, depend on the machine. So none is run. */
static inline int gridref_system(const char *command) { return command == NULL; }
#define system gridref_system

/* What Visual C's own headers add, and other C libraries lack. */
#ifndef _MSC_VER
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif

#ifndef _WIN32
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof *(array))
#define __int64 long long
#define __cdecl
#define __forceinline inline
#define errno_t int
#define rsize_t size_t
#define _TRUNCATE ((size_t)-1)

#define printf_s printf
#define fprintf_s fprintf
#define sprintf_s snprintf
#define _snprintf snprintf
#define _snprintf_s(to, size, count, ...) snprintf(to, (size_t)(count) < (size) ? (count) + 1 : (size), __VA_ARGS__)
#define scanf_s scanf
#define sscanf_s sscanf
#define strcpy_s(to, size, ...) (strcpy(to, __VA_ARGS__), 0)
#define strcat_s(to, size, ...) (strcat(to, __VA_ARGS__), 0)
#define strncat_s(to, size, ...) (strncat(to, __VA_ARGS__), 0)
#define strncpy_s(to, size, ...) (*(to) = 0, strncat(to, __VA_ARGS__), 0)
#define memcpy_s(to, size, ...) (memcpy(to, __VA_ARGS__), 0)
#define memmove_s(to, size, ...) (memmove(to, __VA_ARGS__), 0)
#define strnlen_s strnlen
#define strtok_s strtok_r
#define _strdup strdup
#define _stricmp strcasecmp
#define _strcmpi strcasecmp
#define _strnicmp strncasecmp
#define stricmp strcasecmp
#define strcmpi strcasecmp
#define strnicmp strncasecmp
#define itoa _itoa
#define ltoa _itoa
#define _ltoa _itoa
#define _ultoa _itoa
#define _itoa_s(value, to, size, radix) (_itoa(value, to, radix), 0)
#define _ltoa_s _itoa_s
#define strrev _strrev
#define strupr _strupr
#define strlwr _strlwr

static inline char *_strrev(char *text) {
  for (size_t first = 0, end = strlen(text); first + 1 < end; first++, end--) {
    char kept = text[first];
    text[first] = text[end - 1];
    text[end - 1] = kept;
  }
  return text;
}

static inline char *_itoa(long value, char *text, int radix) {
  int has_sign = value < 0 && radix == 10;
  unsigned rest = has_sign ? -value : value;
  char *end = text;
  do *end++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % radix];
  while (rest /= radix);
  strcpy(end, has_sign ? "-" : "");
  return _strrev(text);
}

static inline char *_strupr(char *text) {
  for (char *at = text; *at; at++) *at = toupper((unsigned char)*at);
  return text;
}

static inline char *_strlwr(char *text) {
  for (char *at = text; *at; at++) *at = tolower((unsigned char)*at);
  return text;
}
#endif
