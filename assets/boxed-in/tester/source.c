/* ---- Reading the student's file, with its own headers, into one text ---- */

enum { MAX_LINES = 100000, MAX_FILES = 20 };

static struct {
  const char *file, *written;
  int line;
} origins[MAX_LINES];
static int line_count;

/*
 * UTF-8, UTF-16 and Windows code pages, with any line endings, as ASCII. Every kind of space becomes a plain one.
 * Other letters are spelt by their numbers, as they may be part of a name.
 */
static char *decode(Text file) {
  const unsigned char *bytes = (const unsigned char *)file.chars;
  int is_little = file.length > 1 && (bytes[0] == 0xFF || !bytes[1]);
  int is_big = file.length > 1 && (bytes[0] == 0xFE || !bytes[0]);
  Text text = new_text("");
  unsigned previous = 0;
  for (size_t at = 0; at < file.length;) {
    unsigned code = bytes[at++];
    int more = code >= 0xE0 ? 2 : code >= 0xC2;
    if (is_little || is_big) {
      code = is_big ? code << 8 | bytes[at] : (unsigned)bytes[at] << 8 | code;
      at++;
    } else if (more && bytes[at] >> 6 == 2 && bytes[at + more - 1] >> 6 == 2) {
      for (code &= 0x3F >> more; more > 0; more--) code = code << 6 | (bytes[at++] & 0x3F);
    }
    int is_space = code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x3000;
    int is_unseen = !code || code == 0x1A || code == 0xAD || (code >= 0x200B && code <= 0x200F) || code == 0x2060;
    char c = is_space ? ' ' : code == '\r' ? '\n' : code < 128 ? (char)code : '`';
    if ((code >= 0xC0 && code < 0x2000) || (code >= 0x3040 && code < 0xD800)) add(&text, format("U%04X", code));
    else if (!is_unseen && code != 0xFEFF && !(code == '\n' && previous == '\r')) add_chars(&text, &c, 1);
    previous = code;
  }
  return text.chars;
}

static void blank(char *text, size_t length) {
  for (; length > 0; length--, text++)
    if (*text != '\n') *text = ' ';
}

/* The word after the #, if the line is a directive. */
static const char *directive_of(const char *line) {
  line += strspn(line, " \t");
  if (*line != '#') return NULL;
  line += 1 + strspn(line + 1, " \t");
  size_t length = 0;
  while (is_word_char(line[length])) length++;
  return lower_case(copy(line, length));
}

/* The source with its comments, literals' contents and `#if 0` blocks blanked. Everything keeps its place. */
static char *mask(const char *source) {
  char *code = copy(source, strlen(source)), *end;
  for (char *at = code; *at; at = end) {
    end = at + 1;
    if (starts(at, "/*")) {
      end = strstr(at + 2, "*/");
      end = end ? end + 2 : at + strlen(at);
      blank(at, end - at);
    } else if (starts(at, "//")) {
      while (*end && (*end != '\n' || end[-1] == '\\')) end++;
      blank(at, end - at);
    } else if (*at == '"' || *at == '\'') {
      while (*end && *end != *at && *end != '\n') end += *end == '\\' && end[1] ? 2 : 1;
      end += *end == *at;
      blank(at + 1, end - at - 1);
    }
  }
  int depth = 0;
  for (char *line = code; *line; line += next_line(line) - line) {
    const char *word = directive_of(line);
    char condition[3] = "", rest[2];
    int was_disabled = depth > 0;
    if (word && !was_disabled)
      depth = sscanf(line_at(line), " # if %2s %1s", condition, rest) == 1 && same(condition, "0");
    else if (word && starts(word, "if")) depth++;
    else if (word && (same(word, "endif") || (depth == 1 && starts(word, "el")))) depth--;
    if (was_disabled && depth > 0) blank(line, strcspn(line, "\n"));
  }
  return code;
}

static char *without_directives(const char *masked) {
  char *code = copy(masked, strlen(masked));
  int continues = 0;
  for (char *line = code; *line; line += next_line(line) - line) {
    size_t length = strcspn(line, "\n");
    if (!continues && !directive_of(line)) continue;
    continues = length > 0 && line[length - 1] == '\\';
    blank(line, length);
  }
  return code;
}

/* What to include in place of a header that is not the student's own. */
static const char *library_header(const char *name, int is_quoted) {
  if (same(name, "windows.h")) return "#include \"gridref-windows.h\"";
  if (name[0] == 'c' && among(name + 1, "assert ctype limits math stdbool stddef stdint stdio stdlib string time"))
    return format("#include <%s.h>", name + 1);
  int is_standard = starts(name, "std") && strlen(name) <= 9;
  is_standard |= among(name, "assert.h errno.h float.h inttypes.h locale.h signal.h time.h unistd.h");
  int is_windows = among(name, "conio.h io.h direct.h process.h tchar.h crtdbg.h dos.h intrin.h sal.h");
  return is_windows || (is_quoted && !is_standard) ? "" : format("#include <%s>", name);
}

/* Standard C cannot list a folder, so where letter case matters the usual spellings are tried. */
static const char *find_file(const char *folder, const char *name) {
  char *lower = lower_case(name), *capital = lower_case(name);
  *capital = (char)toupper((unsigned char)*capital);
  const char *spellings[] = {name, lower, capital};
  for (int index = 0; index < COUNT(spellings); index++)
    if (read_file(format("%s%s", folder, spellings[index])).chars) return format("%s%s", folder, spellings[index]);
  return NULL;
}

static const char *folder_of(const char *path) {
  size_t length = strlen(path);
  while (length > 0 && !strchr("/\\", path[length - 1])) length--;
  return copy(path, length);
}

/* Adds a file's lines to `code`, and after them each of the student's own headers where it is first included. */
static void add_source(Text *code, const char *path, Text file) {
  static const char *seen[MAX_FILES];
  static int seen_count;
  for (int index = 0; index < seen_count; index++)
    if (same(seen[index], path)) return;
  if (seen_count == MAX_FILES) return;
  seen[seen_count++] = path;

  const char *text = decode(file), *masked = mask(text);
  int number = 0;
  for (const char *at = text; *at && line_count < MAX_LINES - 1; at = next_line(at)) {
    const char *line = line_at(at), *word = directive_of(masked + (at - text)), *own = NULL;
    const char *open = line + strcspn(masked + (at - text), "\"<\n"), *rest = "";
    origins[++line_count].file = path + strlen(folder_of(path));
    origins[line_count].line = ++number;
    origins[line_count].written = line + strspn(line, " \t");
    if (word && same(word, "include") && *open) {
      char *name = copy(open + 1, strcspn(open + 1, "\">"));
      rest = open + 1 + strlen(name);
      rest += *rest != 0;
      for (char *slash; (slash = strchr(name, '\\')) != NULL;) *slash = '/';
      own = *open == '"' ? find_file(folder_of(path), name) : NULL;
      line = own ? "" : library_header(lower_case(name), *open == '"');
    }
    add(code, format("%s%s\n", line, rest));
    if (own) add_source(code, own, read_file(own));
  }
}

static int line_of(const char *code, int offset) {
  int line = 1;
  while (offset-- > 0) line += code[offset] == '\n';
  return line;
}

/* ---- Tokens ---- */

typedef struct {
  const char *text;
  int start, end, starts_line;
} Token;

/* A `;` stands before the first token, and several follow the last, so that looking around is always safe. */
typedef struct {
  Token *at;
  int count;
} Tokens;

static Tokens tokens_of(const char *code) {
  int padding = 4, length = (int)strlen(code), starts_line = 1;
  Tokens tokens = {(Token *)allocate((length + 2 * padding) * sizeof(Token)) + padding, 0};
  for (int start = 0, end; start < length; start = end) {
    end = start + 1;
    starts_line |= code[start] == '\n';
    if (isspace((unsigned char)code[start])) continue;
    while (is_word_char(code[start]) && is_word_char(code[end])) end++;
    end += strchr("=!<>", code[start]) && code[end] == '=';
    Token token = {copy(code + start, end - start), start, end, starts_line};
    tokens.at[tokens.count++] = token;
    starts_line = 0;
  }
  for (int index = 0; index < padding; index++) tokens.at[-1 - index].text = tokens.at[tokens.count + index].text = ";";
  return tokens;
}
