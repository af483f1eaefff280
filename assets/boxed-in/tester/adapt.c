/* ---- Moving the student's own main, ROWS, COLS and library names out of the way ---- */

#define SIZE_NAMES "ROWS COLS"
#define CELL_NAMES "SPACE WALL TARGET BOX BOX_ON_TARGET PERSON PERSON_ON_TARGET"
#define INTEGER_TYPES "int char short long unsigned size_t"
#define KEYWORDS "if else for while do switch case default return break continue goto sizeof struct union enum void int char"

/* Lists of the names that the file defines at its top level, has as variables, mentions, and declares before use. */
typedef struct {
  Text defined, variables, mentioned, declared_first;
} Outline;

static int after_brackets(Tokens tokens, int place) {
  int depth = 0;
  do depth += among(tokens.at[place].text, "( [ {") - among(tokens.at[place].text, ") ] }");
  while (++place < tokens.count && depth > 0);
  return place;
}

static Outline outline_of(const char *masked) {
  Outline outline = {new_text(""), new_text(""), new_text(""), new_text("")};
  Tokens tokens = tokens_of(without_directives(masked));
  int depth = 0, is_extern = 0, in_value = 0, in_enum = 0;
  for (int place = 0; place < tokens.count; place++) {
    const char *token = tokens.at[place].text, *before = tokens.at[place - 1].text, *next = tokens.at[place + 1].text;
    if (depth == 0 && among(token, "extern ; {")) is_extern = same(token, "extern");
    if (depth == 0 && among(token, "= , ;")) in_value = same(token, "=");
    if (among(token, "{ }")) in_enum = *token == '{' && (same(before, "enum") || same(tokens.at[place - 2].text, "enum"));
    depth += among(token, "( [ {") - (depth > 0 && among(token, ") ] }"));
    if (!is_name(token) || among(token, KEYWORDS)) continue;

    int is_set = same(next, "=") && (*before == ',' || is_name(before));
    if (among(before, INTEGER_TYPES) || is_set || (in_enum && among(before, "{ ,"))) add_word(&outline.variables, token);
    if (depth == 0 && !among(token, outline.mentioned.chars)) add_word(&outline.declared_first, token);
    add_word(&outline.mentioned, token);
    if (depth > 0 || in_value) continue;
    if (*next == '(' ? *tokens.at[after_brackets(tokens, place + 1)].text == '{' : !is_extern && among(next, "= , ; ["))
      add_word(&outline.defined, token);
  }
  return outline;
}

static int defines_macro(Tokens tokens, const char *name) {
  for (int place = 0; place < tokens.count; place++)
    if (same(tokens.at[place].text, name) && same(tokens.at[place - 1].text, "define")) return 1;
  return 0;
}

static int is_in_the_way(Tokens tokens, int place, const Outline *outline) {
  const char *name = tokens.at[place].text, *before = tokens.at[place - 1].text;
  int is_variable = among(name, outline->variables.chars);
  if (same(name, "main")) return 1;
  if (among(name, CELL_NAMES " true false TRUE FALSE") && is_variable) return 1;
  if (!among(name, SIZE_NAMES " " CELL_NAMES)) {
    /* No function or variable of the C library has a capital in its name. */
    return among(name, outline->defined.chars) && (same(name, lower_case(name)) || among(name, WINDOWS_NAMES));
  }
  if (among(before, "ifdef ifndef defined") || (*before == '(' && same(tokens.at[place - 2].text, "defined")))
    return defines_macro(tokens, name);
  if (!among(name, SIZE_NAMES)) return 0;
  return among(before, "define undef") ||
         (is_variable && (same(tokens.at[place + 1].text, "=") || among(before, INTEGER_TYPES)));
}

static const char *name_in(const char *prototype) {
  const char *name = strchr(prototype, ' ') + 1;
  return copy(name, strcspn(name, "("));
}

/* A prototype must not clash with the student's definition, so it takes their return type. */
static const char *with_own_return(const char *prototype, Tokens tokens) {
  const char *name = name_in(prototype);
  for (int place = 1; place < tokens.count; place++) {
    const char *type = tokens.at[place - 1].text;
    if (!same(tokens.at[place].text, name) || *tokens.at[place + 1].text != '(' || !among(type, "void int char")) continue;
    if (*tokens.at[after_brackets(tokens, place + 1)].text != '{') continue;
    return format("%s%s%s", same(tokens.at[place - 2].text, "static") ? "static " : "", type, strchr(prototype, ' '));
  }
  return prototype;
}

/* The text to compile. Every line keeps its number. */
static const char *adapt(const char *code) {
  const char *masked = mask(code);
  Outline outline = outline_of(masked);
  Tokens tokens = tokens_of(masked);
  Text adapted = new_text("#include \"gridref-course.h\"\n");
  for (int index = 0; index < COUNT(PROTOTYPES); index++)
    if (!among(name_in(PROTOTYPES[index]), outline.declared_first.chars))
      add(&adapted, format("%s;\n", with_own_return(PROTOTYPES[index], tokens)));
  add(&adapted, "#line 1 \"gridref-student\"\n");
  int done = 0, in_include = 0;
  for (int place = 0; place < tokens.count; place++) {
    Token token = tokens.at[place];
    if (token.starts_line) in_include = *token.text == '#' && same(tokens.at[place + 1].text, "include");
    if (in_include || !is_name(token.text) || !is_in_the_way(tokens, place, &outline)) continue;
    add_chars(&adapted, code + done, token.start - done);
    add(&adapted, OWN_PREFIX);
    done = token.start;
  }
  add(&adapted, code + done);
  return adapted.chars;
}
