/* ---- Compiling as much of the code as will compile, once for each size of room ---- */

#ifdef _WIN32
#define HERE ".\\"
#else
#define HERE "./"
#endif
#define LOG "gridref-log.txt"

enum { MAX_SET_ASIDE = 60, MAX_ERRORS = 6 };

static const char *compiler;
static int is_visual_c;

/* What did not compile. A declaration or a directive has the empty name. */
static struct {
  const char *name, *errors;
} set_aside[MAX_SET_ASIDE];
static int set_aside_count;

static int compile(const char *for_visual_c, const char *for_others) {
  const char *flags = is_visual_c ? "/nologo /w /Od" : FLAGS;
  return system(format("%s %s %s > " LOG " 2>&1", compiler, flags, is_visual_c ? for_visual_c : for_others)) == 0;
}

static void remove_work_files(void) {
  const char *names[] = {"source-0.c", "stubs.c",   "log.txt",  "cases.txt",  "results.txt", "printed.txt",
                         "runner.o",   "runner.obj", "calls.obj", "stubs.obj"};
  for (int index = 0; index < COUNT(names); index++) remove(format("gridref-%s", names[index]));
  for (int index = 0; index < COUNT(SIZES); index++) remove(format("gridref-%d.exe", index));
  for (int index = 0; index < COUNT(SUPPORT_FILES); index++) remove(SUPPORT_FILES[index].name);
}

/* Writes the support files, and finds a compiler that takes them. The one that built this program comes first. */
static void prepare(void) {
  const char *candidates[] = {getenv("CC"),
#if defined(__clang__)
                              "clang",
#elif defined(_MSC_VER)
                              "cl",
#endif
                              "gcc", "cc", "clang", "cl"};
  atexit(remove_work_files);
  for (int index = 0; index < COUNT(SUPPORT_FILES); index++) {
    Text text = new_text("");
    for (const char *const *line = SUPPORT_FILES[index].lines; *line; line++) add(&text, format("%s\n", *line));
    write_file(SUPPORT_FILES[index].name, text.chars);
  }
  for (int index = 0; index < COUNT(candidates); index++) {
    if ((compiler = candidates[index]) == NULL || !*compiler) continue;
    is_visual_c = among(lower_case(compiler), "cl cl.exe clang-cl");
    if (compile("/c gridref-runner.c", "-c gridref-runner.c")) return;
  }
  give_up("The tests compile your file for several sizes of room, but found no C compiler.\n"
          "Run them where you compiled them: with Visual Studio, that is its Developer Command Prompt.");
}

static char *without_own_prefix(const char *text) {
  char *plain = copy(text, strlen(text));
  for (char *at = plain; (at = strstr(at, OWN_PREFIX)) != NULL;)
    memmove(at, at + strlen(OWN_PREFIX), strlen(at) - strlen(OWN_PREFIX) + 1);
  return plain;
}

/* The line of the student's code that a line of the compiler's output names, or 0. */
static int line_named(const char *output) {
  const char *at = strstr(output, "gridref-student");
  int line = at && at[15] ? atoi(at + 16) : 0;
  return line > 0 && line <= line_count ? line : 0;
}

/* From the word "error" on, if this line of the compiler's output is one. */
static const char *error_in(const char *output) {
  const char *at = strstr(output, ": error");
  if (!at) at = strstr(output, ": fatal error");
  return at ? strstr(at, "error") : NULL;
}

static const char *describe_error(int line, const char *message) {
  if (line == 0) return format("%.200s\n", message);
  return format("%s:%d: %.200s\n    %.200s\n", origins[line].file, origins[line].line, message, origins[line].written);
}

typedef struct {
  int line;
  const char *text, *output;
} Error;

/* The first error from `*log` on, which then moves past it. Its text is NULL if there is none. */
static Error next_error(const char **log) {
  Error error = {0, NULL, NULL};
  int included_at = 0;
  for (; **log; *log = next_line(*log)) {
    const char *output = line_at(*log), *message = error_in(output);
    int line = line_named(output);
    if (message && error.text) break;
    if (message) {
      error.line = line ? line : included_at;
      error.text = describe_error(line, message);
      error.output = output;
    } else if (line && strstr(output, " from ")) included_at = line;
    else if (line && error.text && strstr(output, "in expansion of macro")) error.line = line;
  }
  return error;
}

static void note_set_aside(const char *name, const char *errors) {
  set_aside[set_aside_count].name = name ? name : "";
  set_aside[set_aside_count++].errors = errors;
}

static const char *set_aside_piece(const char *code, Piece piece, const char *log) {
  int first = line_of(code, piece.start), last = line_of(code, piece.end), shown = 0;
  Text errors = new_text(piece.flaw ? describe_error(first, format("error: %s", piece.flaw)) : "");
  for (Error error; shown < MAX_ERRORS && (error = next_error(&log)).text != NULL;)
    if (first <= error.line && error.line <= last) add(&errors, error.text), shown++;
  /* If even its stand-in does not compile, the fault is in the heading. */
  int is_stand_in = strstr(copy(code + piece.start, piece.end - piece.start), "gridref_missing") != NULL;
  note_set_aside(piece.name, is_stand_in ? "" : errors.chars);
  if (!piece.name || is_stand_in) return without_code(code, piece.start, piece.end, "");
  return without_code(code, piece.body, piece.end, format("{ gridref_missing(\"%s\"); }", piece.name));
}

/* The code without whatever caused the first error, or NULL if that cannot be found. */
static const char *set_aside_first_error(const char *code, const char *log) {
  Pieces pieces = pieces_of(code);
  const char *rest = log, *start = code;
  Error error = next_error(&rest);
  if (set_aside_count == MAX_SET_ASIDE) return NULL;
  for (int index = 0; index < pieces.count; index++)
    if (pieces.at[index].flaw) return set_aside_piece(code, pieces.at[index], log);
  for (int index = 0; error.text && index < COUNT(PROTOTYPES); index++) {
    const char *name = name_in(PROTOTYPES[index]);
    if (!strstr(error.output, format("gridref-call-%s", name))) continue;
    note_set_aside(name, format("%sThe course calls it as %s\n", error.text, PROTOTYPES[index]));
    return format("%s\n#define %s(...) gridref_missing(\"%s\")\n", code, name, name);
  }
  if (error.line == 0) return NULL;
  for (int line = 1; line < error.line; line++) start = next_line(start);
  int from = (int)(start - code), to = from + (int)strcspn(start, "\n");
  for (int index = 0; !directive_of(start) && index < pieces.count; index++)
    if (pieces.at[index].start < to && pieces.at[index].end > from) return set_aside_piece(code, pieces.at[index], log);
  note_set_aside(NULL, error.text);
  return format("%.*s%s", from, code, code + to);
}

/* Adds a stand-in for each name that the code uses and the linker cannot find. Linkers word this differently. */
static int add_stubs(Text *stubs, const char *code, const char *log) {
  Outline outline = outline_of(mask(code));
  size_t before = stubs->length;
  for (int index = 0; index < COUNT(PROTOTYPES); index++) add_word(&outline.mentioned, name_in(PROTOTYPES[index]));
  for (; *log; log = next_line(log)) {
    const char *output = line_at(log);
    if (!strstr(output, "undefined ") && !strstr(output, "LNK20") && !strstr(output, "referenced from")) continue;
    Tokens words = tokens_of(output);
    for (int place = 0; place < words.count; place++) {
      const char *name = words.at[place].text;
      name += *name == '_' && !among(name, outline.mentioned.chars);
      if (!among(name, outline.mentioned.chars) || among(name, outline.defined.chars)) continue;
      if (!strstr(stubs->chars, format(" %s(", name))) add(stubs, format("void %s(void) { gridref_missing(\"%s\"); }\n", name, name));
    }
  }
  return stubs->length > before;
}

/* Builds a program for each size in the bit set `sizes`, with `supplied` linked in. Gives what was compiled, or NULL. */
static const char *build(const char *code, int sizes, const char *supplied) {
  Text stubs = new_text(supplied);
  for (int size = 0; size < COUNT(SIZES); size++) {
    if (!(sizes >> size & 1)) continue;
    const char *stubs_file = stubs.length > 0 ? "gridref-stubs.c" : "";
    const char *inputs = format("-DROWS=%d -DCOLS=%d gridref-calls.c %s", SIZES[size][0], SIZES[size][1], stubs_file);
    write_file("gridref-source-0.c", adapt(code));
    write_file("gridref-stubs.c", format("#include \"gridref-calls.h\"\n%s\n", stubs.chars));
    if (compile(format("%s gridref-runner.obj /Fegridref-%d.exe", inputs, size),
                format("%s gridref-runner.o -o gridref-%d.exe -lm", inputs, size)))
      continue;
    const char *log = read_or_empty(LOG), *plain = without_own_prefix(log);
    if (!add_stubs(&stubs, code, log) && (code = set_aside_first_error(code, plain)) == NULL) return NULL;
    size = -1;
  }
  return code;
}

/* The errors of what was set aside under `name`. NULL asks for all. */
static const char *errors_of(const char *name) {
  Text errors = new_text("");
  for (int index = 0; index < set_aside_count; index++)
    if (!name || same(set_aside[index].name, name)) add(&errors, set_aside[index].errors);
  return errors.chars;
}
