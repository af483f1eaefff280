/* The parts of Visual C's library that its warnings tell students to use. */
#ifndef GRIDREF_VISUAL_C_H
#define GRIDREF_VISUAL_C_H
#include <stdarg.h>
#include <stdio.h>

typedef int errno_t;

#define GRIDREF_EIGHT(to) (to)[0], (to)[1], (to)[2], (to)[3], (to)[4], (to)[5], (to)[6], (to)[7]
#define GRIDREF_PLACES(to) GRIDREF_EIGHT(to), GRIDREF_EIGHT(to + 8), GRIDREF_EIGHT(to + 16), GRIDREF_EIGHT(to + 24)

/* Reads `text`, or else `file`. A size should follow the place for each %c, %s and %[. A large one is the next place. */
static inline int gridref_scan(FILE *file, const char *text, const char *format, ...) {
  void *to[32] = {0};
  va_list rest;
  va_start(rest, format);
  void *next = va_arg(rest, void *);
  int count = 0;
  for (const char *at = format; count < 32 && (at = __builtin_strchr(at, '%')) && *++at; at++) {
    if (*at == '%' || *at == '*') continue;
    to[count++] = next;
    next = va_arg(rest, void *);
    char kind = at[__builtin_strspn(at, "0123456789")];
    if ((kind == 'c' || kind == 's' || kind == '[') && (unsigned)(size_t)next < 1 << 20) next = va_arg(rest, void *);
  }
  va_end(rest);
  return text ? sscanf(text, format, GRIDREF_PLACES(to)) : fscanf(file, format, GRIDREF_PLACES(to));
}

static inline char *gridref_gets(char *line, size_t size) {
  if (!fgets(line, size, stdin)) return NULL;
  line[__builtin_strcspn(line, "\n")] = '\0';
  return line;
}

static inline int gridref_copy(char *to, size_t size, const char *from) { return snprintf(to, size, "%s", from) < 0; }
static inline int gridref_append(char *to, size_t size, const char *from) { return !__builtin_strcat(to, from); }

#ifdef __cplusplus
/* In C++, an array's size may be left out. */
template <size_t size> char *gridref_gets(char (&line)[size]) { return gridref_gets(line, size); }
template <size_t size> int gridref_copy(char (&to)[size], const char *from) { return gridref_copy(to, size, from); }
template <size_t size> int gridref_append(char (&to)[size], const char *from) { return gridref_append(to, size, from); }
template <class... Rest> int gridref_format(char *to, size_t size, const char *format, Rest... rest) {
  return snprintf(to, size, format, rest...);
}
template <size_t size, class... Rest> int gridref_format(char (&to)[size], const char *format, Rest... rest) {
  return snprintf(to, size, format, rest...);
}
#define sprintf_s gridref_format
#else
#define sprintf_s snprintf
#endif

#define scanf_s(...) gridref_scan(stdin, NULL, __VA_ARGS__)
#define sscanf_s(...) gridref_scan(NULL, __VA_ARGS__)
#define fscanf_s(file, ...) gridref_scan(file, NULL, __VA_ARGS__)
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))
#define printf_s printf
#define fprintf_s fprintf
#define gets_s gridref_gets
#define strcpy_s gridref_copy
#define strcat_s gridref_append
#define _stricmp __builtin_strcasecmp
#define stricmp __builtin_strcasecmp
#define _countof(array) (sizeof(array) / sizeof *(array))
#define _sleep(milliseconds) ((void)0)
#endif
