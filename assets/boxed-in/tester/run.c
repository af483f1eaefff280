/* ---- Running the cases ---- */

/* What came of a case: an answer, or else the runner's word for a fault, with its detail. */
typedef struct {
  const Case *c;
  Answer answer;
  const char *fault, *detail;
} Result;

static int calls(const Case *c, const char *functions) { return among(c->function, functions); }

/* Spaces and carriage returns at the ends of lines never cost marks. */
static const char *text_from_hex(const char *hex, int trims) {
  char *text = allocate(strlen(hex) / 2 + 1), *end = text;
  for (;; hex += 2) {
    char digits[3] = {hex[0], hex[0] ? hex[1] : '\0', '\0'};
    char c = (char)strtol(digits, NULL, 16);
    while (trims && (c == '\n' || !digits[1]) && end > text && (end[-1] == ' ' || end[-1] == '\r')) *--end = 0;
    if (!digits[1]) return text;
    *end++ = c ? c : '?';
  }
}

static Result read_result(const Case *c, const char *line) {
  Result result = {c, {"", "", 0, 0}, NULL, ""};
  const char *layout = strchr(line, '='), *hex = strrchr(line, '='), *space = strchr(line, ' ');
  if (sscanf(line, "returned %d %d", &result.answer.first, &result.answer.second) == 2 && layout != hex) {
    result.answer.layout = copy(layout + 1, hex - layout - 2);
    result.answer.text = text_from_hex(hex + 1, calls(c, "MakeBox PrintRoom"));
  } else {
    result.fault = space ? copy(line, space - line) : "crashed";
    result.detail = space ? without_own_prefix(space + 1) : "";
  }
  return result;
}

static int fails(Result result) {
  Answer right = result.c->right, actual = result.answer;
  if (result.fault) return 1;
  if (calls(result.c, "CheckGameOver")) return actual.first != right.first;
  if (calls(result.c, "LocatePerson")) return actual.first != right.first || actual.second != right.second;
  return (right.text && !same(right.text, actual.text)) || (right.layout && !same(right.layout, actual.layout));
}

/* Runs cases of one size in one process, and gives a line for each that it reached. */
static const char *run_batch(const Case **cases, int count, int fence) {
  Text input = new_text("");
  for (int index = 0; index < count; index++) {
    const Case *c = cases[index];
    add(&input, format("%s %d %d %d =%s =%s =%s\n", c->function, c->a, c->b, fence, c->layout, c->moves, c->log));
  }
  write_file("gridref-cases.txt", input.chars);
  remove("gridref-results.txt");
  /* The second command keeps a shell between this program and the student's. How it ends shows in the results. */
  if (system(format("(" HERE "gridref-%d.exe || exit 1) > " LOG " 2>&1", cases[0]->size)) == -1)
    give_up("Cannot start a program.");
  return read_or_empty("gridref-results.txt");
}

static Result run_alone(const Case *c, int fence) { return read_result(c, line_at(run_batch(&c, 1, fence))); }

/*
 * The first failure among cases of one size, with NULL for its case if there is none. Global variables must start
 * afresh for each case, but processes are slow to start on Windows. So cases share one until that makes a difference.
 */
static Result first_failure(const Case **cases, int count, int *failures) {
  Result first = {NULL, {"", "", 0, 0}, NULL, ""};
  const char *lines = run_batch(cases, count, 0);
  int is_shared = 1;
  for (int index = 0; index < count; index++, lines = next_line(lines)) {
    Result result = is_shared ? read_result(cases[index], line_at(lines)) : run_alone(cases[index], 0);
    if (!fails(result)) continue;
    if (is_shared && index > 0 && !first.c && !fails(result = run_alone(cases[index], 0))) {
      is_shared = 0;
      continue;
    }
    ++*failures;
    if (!first.c) first = result;
    if (result.fault || !is_shared) break;
  }
  return first;
}
