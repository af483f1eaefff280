/* The parts of Visual C's library that its warnings tell students to use. It comes before a file that names one. */
#ifndef GRIDREF_VISUAL_C_H
#define GRIDREF_VISUAL_C_H
#include <stdarg.h>
#include <stdio.h>

/* Reads `text`, or else `file`. In the arguments, a size follows the place for each %c, %s and %[. */
static inline int gridref_scan(FILE *file, const char *text, const char *format, ...) {
  void *to[12] = {0};
  int count = 0;
  va_list rest;
  va_start(rest, format);
  for (const char *at = format; count < 12 && (at = __builtin_strchr(at, '%')) && *++at; at++) {
    if (*at == '%' || *at == '*') continue;
    to[count++] = va_arg(rest, void *);
    at += __builtin_strspn(at, "0123456789");
    if (*at == 'c' || *at == 's' || *at == '[') va_arg(rest, unsigned);
    if (!*at) break;
  }
  va_end(rest);
#define GRIDREF_PLACES to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
  return text ? sscanf(text, format, GRIDREF_PLACES) : fscanf(file, format, GRIDREF_PLACES);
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
#define _sleep(milliseconds) ((void)0)
#endif
