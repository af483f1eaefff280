/* ---- Text and files ---- */

typedef struct {
  char *chars;
  size_t length, capacity;
} Text;

static void give_up(const char *reason) {
  printf("%s\n", reason);
  exit(2);
}

/* Zeroed memory that lasts until the program ends. */
static void *allocate(size_t size) {
  static void **newest;
  void **block = calloc(1, size + 2 * sizeof *block);
  if (!block) give_up("There is not enough memory to run the tests.");
  *block = newest;
  newest = block;
  return block + 2;
}

static char *copy(const char *chars, size_t length) { return memcpy(allocate(length + 1), chars, length); }

static char *format(const char *pattern, ...) {
  va_list values, again;
  va_start(values, pattern);
  va_copy(again, values);
  size_t size = (size_t)vsnprintf(NULL, 0, pattern, values) + 1;
  char *text = allocate(size);
  vsnprintf(text, size, pattern, again);
  va_end(values);
  va_end(again);
  return text;
}

static void add_chars(Text *text, const char *chars, size_t length) {
  if (text->length + length >= text->capacity) {
    char *larger = allocate(text->capacity = 2 * (text->length + length) + 64);
    if (text->chars) memcpy(larger, text->chars, text->length);
    text->chars = larger;
  }
  memcpy(text->chars + text->length, chars, length);
  text->length += length;
}

static void add(Text *text, const char *chars) { add_chars(text, chars, strlen(chars)); }

static Text new_text(const char *start) {
  Text text = {NULL, 0, 0};
  add(&text, start);
  return text;
}

static int same(const char *a, const char *b) { return strcmp(a, b) == 0; }
static int starts(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }
static int is_word_char(char c) { return isalnum((unsigned char)c) || c == '_'; }
static int is_name(const char *text) { return isalpha((unsigned char)*text) || *text == '_'; }
static char *line_at(const char *text) { return copy(text, strcspn(text, "\r\n")); }

static const char *next_line(const char *text) {
  text += strcspn(text, "\n");
  return text + (*text == '\n');
}

/* Whether `word` is one of the words in `list`, which spaces divide. */
static int among(const char *word, const char *list) {
  size_t length = strlen(word);
  for (const char *at = list; length > 0 && (at = strstr(at, word)) != NULL; at++)
    if ((at == list || at[-1] == ' ') && (at[length] == ' ' || at[length] == 0)) return 1;
  return 0;
}

static void add_word(Text *list, const char *word) {
  if (!among(word, list->chars)) add(list, format("%s ", word));
}

static char *lower_case(const char *text) {
  char *lower = copy(text, strlen(text));
  for (char *at = lower; *at; at++) *at = (char)tolower((unsigned char)*at);
  return lower;
}

/* Its `chars` are NULL if the file cannot be opened. Only about the first megabyte is read. */
static Text read_file(const char *name) {
  Text text = {NULL, 0, 0};
  char chunk[4096];
  FILE *file = fopen(name, "rb");
  if (!file) return text;
  add(&text, "");
  for (size_t length; text.length <= 1 << 20 && (length = fread(chunk, 1, sizeof chunk, file)) > 0;)
    add_chars(&text, chunk, length);
  fclose(file);
  return text;
}

static const char *read_or_empty(const char *name) {
  const char *chars = read_file(name).chars;
  return chars ? chars : "";
}

static void write_file(const char *name, const char *chars) {
  FILE *file = fopen(name, "wb");
  if (!file || fputs(chars, file) < 0 || fclose(file) != 0)
    give_up(format("Cannot write %s. Run the tests in a folder that you may write to.", name));
}
