/* ---- Showing a failure ---- */

enum { VIEW_ROWS = 28, VIEW_COLS = 32 };

static const char *visible(const char *text, size_t most) {
  char *shown = copy(text, strlen(text) < most ? strlen(text) : most);
  for (char *at = shown; *at; at++)
    if (*at < ' ' || *at > '~') *at = '?';
  return shown;
}

/* Texts next to each other, each with its title as its first line. `<` and `^` point into the last. */
static void add_panels(Text *out, const char **panels, int count, int row, int col) {
  int widths[3] = {0, 0, 0}, height = row + 2, indent = 0;
  for (int panel = 0; panel < count; panel++) {
    int lines = 0;
    for (const char *line = panels[panel]; *line && lines <= VIEW_ROWS; line = next_line(line), lines++) {
      int width = (int)strlen(visible(line_at(line), VIEW_COLS));
      if (width > widths[panel]) widths[panel] = width;
    }
    if (lines > height) height = lines;
    if (panel + 1 < count) indent += widths[panel] + 4;
  }
  for (int line = 0; line < height; line++) {
    for (int panel = 0; panel < count; panel++) {
      add(out, format("%s%-*s", panel ? "    " : "", widths[panel], visible(line_at(panels[panel]), VIEW_COLS)));
      panels[panel] = next_line(panels[panel]);
    }
    add(out, row >= 0 && line == row + 1 ? " <\n" : "\n");
  }
  add(out, row < 0 ? "\n" : format("%*s^\n\n", indent + col, ""));
}

static void add_room(Text *out, const Case *c) {
  const char *room = format("room\n%s", drawn(c->layout, c->b, 0));
  add_panels(out, &room, 1, -1, 0);
}

static const char *character_name(char c) {
  return c == 0 ? "the end of the text" : c == '\n' ? "a newline" : format("\"%s\"", visible(format("%c", c), 1));
}

static const char *cell_name(char c) {
  return c >= '0' && c <= '6' ? format("%s (%c)", CELL_WORDS[c - '0'], c) : "a value outside 0 to 6";
}

static void add_difference(Text *out, const Case *c, Answer actual) {
  const char *place = "At row %d, column %d, expected %s but found %s.\n\n";
  Answer right = c->right;
  if (right.layout) {
    const char *panels[] = {format("before\n%s", drawn(c->layout, c->b, 0)), format("expected\n%s", drawn(right.layout, c->b, 0)),
                            format("actual\n%s", drawn(actual.layout, c->b, 0))};
    int cell = first_difference(right.layout, actual.layout), skipped = calls(c, "InitialiseRoom");
    add_panels(out, panels + skipped, 3 - skipped, cell < 0 ? -1 : cell / c->b, cell % c->b);
    if (cell >= 0) add(out, format(place, cell / c->b, cell % c->b, cell_name(right.layout[cell]), cell_name(actual.layout[cell])));
    if (right.text && !same(right.text, actual.text))
      add(out, format("Expected log: \"%s\"\nActual log:   \"%s\"\n\n", right.text, visible(actual.text, 300)));
  } else if (right.text) {
    const char *panels[] = {format("expected\n%s", right.text), format("actual\n%s", actual.text)};
    int index = first_difference(right.text, actual.text), row = line_of(right.text, index) - 1, col = 0;
    while (col < index && right.text[index - col - 1] != '\n') col++;
    add_panels(out, panels, 2, row, col);
    add(out, format(place, row, col, character_name(right.text[index]), character_name(actual.text[index])));
  } else {
    add_room(out, c);
    if (calls(c, "CheckGameOver")) add(out, right.first ? "Expected: over\nActual:   not over\n\n" : "Expected: not over\nActual:   over\n\n");
    else add(out, format("Expected: row %d, column %d\nActual:   row %d, column %d\n\n", right.first, right.second, actual.first, actual.second));
  }
}

static void add_call(Text *out, const Case *c) {
  add(out, "The smallest input that fails:\n\n");
  if (calls(c, "MakeBox")) add(out, format("MakeBox with width %d and height %d\n", c->a, c->b));
  else add(out, format("%s with ROWS %d and COLS %d\n  layout    \"%s\"\n", c->function, c->a, c->b, c->layout));
  if (*c->moves) add(out, format("  moves     \"%s\"\n", c->moves));
  if (*c->log || calls(c, "UndoMove")) add(out, format("  allMoves  \"%s\"\n", c->log));
  add(out, "\n");
}

static const char *explain_missing(const Case *c, const char *name) {
  const char *own = errors_of(name), *state = *own ? "does not compile" : "is missing", *advice = "";
  for (int index = 0; !*own && index < COUNT(PROTOTYPES); index++)
    if (same(name_in(PROTOTYPES[index]), name)) advice = format(" Define it as %s.", PROTOTYPES[index]);
  if (!same(name, c->function)) state = format("calls %s, which %s", name, state);
  return format("%s %s.%s\n\n%s%s", c->function, state, advice, own, errors_of(""));
}

/* `cause` may be NULL. */
static const char *explain(Result result, const char *cause) {
  const Case *c = result.c;
  Text out = new_text("");
  if (result.fault && same(result.fault, "missing")) return explain_missing(c, result.detail);
  for (int index = 0; result.fault && index < COUNT(FAULTS); index++)
    if (same(FAULTS[index][0], result.fault)) add(&out, format("%s %s.\n", c->function, FAULTS[index][1]));
  add_call(&out, c);
  if (!result.fault) add_difference(&out, c, result.answer);
  else if (!calls(c, "MakeBox InitialiseRoom")) add_room(&out, c);
  if (result.fault && same(c->part, "undo") && !*c->log) add(&out, SAY_EMPTY_LOG "\n");
  if (cause) add(&out, format("%s\n", cause));
  return out.chars;
}
