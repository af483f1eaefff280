/* ---- Naming a common mistake ---- */

static int count_of(const char *text, const char *kinds) {
  int count = 0;
  for (; *text; text++) count += strchr(kinds, *text) != NULL;
  return count;
}

static int first_difference(const char *a, const char *b) {
  int index = 0;
  while (a[index] && a[index] == b[index]) index++;
  return a[index] == b[index] ? -1 : index;
}

/* `text` with `other` for each character that is one of `kinds`. */
static const char *with_all(const char *text, const char *kinds, char other) {
  char *changed = copy(text, strlen(text));
  for (char *at = changed; *at; at++)
    if (strchr(kinds, *at)) *at = other;
  return changed;
}

static const char *by_columns(const char *layout, int rows, int cols) {
  char *turned = allocate(rows * cols + 1);
  for (int cell = 0; cell < rows * cols; cell++) turned[cell] = layout[cell % rows * cols + cell / rows];
  return turned;
}

static const char *drawn(const char *layout, int cols, int trims) {
  Text text = new_text("");
  for (int cell = 0; layout[cell]; cell++) {
    add_chars(&text, layout[cell] >= '0' && layout[cell] <= '6' ? &GLYPHS[layout[cell] - '0'] : "?", 1);
    if ((cell + 1) % cols) continue;
    while (trims && text.length > 0 && text.chars[text.length - 1] == ' ') text.chars[--text.length] = 0;
    add(&text, "\n");
  }
  return text.chars;
}

static const char *text_mistake(const Case *c, const char *right, const char *text) {
  if (!*text) return SAY_NO_TEXT;
  if (same(format("%s\n", text), right)) return SAY_NO_LAST_NEWLINE;
  if (same(format("%s\n", right), text) || same(format("\n%s", right), text)) return SAY_BLANK_LINE;
  if (!strchr(text, '\n')) return SAY_NO_NEWLINES;
  if (calls(c, "MakeBox")) {
    if ((c->a < 3 || c->b < 3) && strchr(text, 'X')) return SAY_NO_CENTRE;
    if (c->a != c->b && count_of(text, "\n") == c->a && (int)strcspn(text, "\n") == c->b) return SAY_SIDES_SWAPPED;
    return same(with_all(text, "X", ' '), with_all(right, "X", ' ')) ? SAY_WRONG_CENTRE : NULL;
  }
  if (same(text, drawn(by_columns(c->layout, c->a, c->b), c->a, 1))) return SAY_SWAPPED;
  if (*right == ' ' && *text == right[strspn(right, " ")]) return SAY_NO_MARGIN;
  if (strchr(c->layout, '6') && !strchr(text, 'X')) return SAY_PERSON_NOT_SHOWN;
  return strstr(text, right) ? SAY_EXTRA_TEXT : NULL;
}

/* What no move and no undo may change. */
static const char *not_conserved(const char *before, const char *after, const char *action) {
  int people = count_of(after, "56") - count_of(before, "56"), boxes = count_of(after, "34") - count_of(before, "34");
  int targets = count_of(after, "246") - count_of(before, "246");
  if (people) return people < 0 ? SAY_PERSON_GONE : SAY_TWO_PEOPLE;
  if (targets) return format(targets < 0 ? SAY_TARGET_GONE : SAY_EXTRA_TARGET, action);
  return boxes < 0 ? SAY_BOX_GONE : boxes > 0 ? SAY_EXTRA_BOX : NULL;
}

static const char *move_mistake(const Case *c, const char *layout, const char *log) {
  const char *blocked = starts(c->part, "push") ? "push or move" : "move", *right = c->right.text;
  if (!same(layout, c->right.layout)) {
    const char *lost = not_conserved(c->layout, layout, "The move");
    return lost ? lost : !*right ? format(SAY_BLOCKED_BUT_MOVED, blocked) : same(layout, c->layout) ? SAY_NOT_MOVED : NULL;
  }
  if (!*log) return SAY_NOT_LOGGED;
  if (strlen(log) > strlen(right) && 2 * count_of(log, "01") == (int)strlen(log)) return format(SAY_BLOCKED_BUT_LOGGED, blocked);
  if (strlen(right) > 2 && starts(right, log)) return format(SAY_LOG_STOPS, format("%d", (int)strlen(log) / 2));
  return SAY_WRONG_LOG;
}

static const char *undo_mistake(const Case *c, const char *layout, const char *log) {
  const char *lost = not_conserved(c->layout, layout, "Undo");
  if (strlen(c->moves) > 1) return lost;
  if (!*c->log) return SAY_NOTHING_TO_UNDO;
  if (*c->moves && same(layout, c->layout)) return SAY_KEY_IGNORED;
  if (lost) return lost;
  int was_push = c->log[strlen(c->log) - 1] == '1';
  int moved_box = !same(with_all(layout, "01256", '0'), with_all(c->layout, "01256", '0'));
  if (was_push != moved_box) return moved_box ? SAY_BOX_PULLED : SAY_BOX_LEFT;
  return same(log, c->right.text) ? NULL : SAY_LOG_NOT_CUT;
}

static const char *diagnose(const Case *c, Answer actual) {
  Answer right = c->right;
  if (calls(c, "MakeBox PrintRoom")) return text_mistake(c, right.text, actual.text);
  if (calls(c, "InitialiseRoom")) {
    if (same(actual.layout, by_columns(right.layout, c->b, c->a))) return SAY_FILLED_BY_COLUMNS;
    if (first_difference(actual.layout, right.layout) >= (int)strlen(c->layout)) return SAY_REST_NOT_WALLS;
    return *actual.layout == '?' ? SAY_CHARACTER_STORED : NULL;
  }
  if (calls(c, "LocatePerson")) {
    if (actual.first == right.second && actual.second == right.first) return SAY_SWAPPED;
    if (actual.first == right.first + 1 && actual.second == right.second + 1) return SAY_COUNTED_FROM_ONE;
    return strchr(c->layout, '6') ? SAY_PERSON_NOT_FOUND : NULL;
  }
  if (calls(c, "CheckGameOver")) {
    if (!actual.first) return strchr(c->layout, '3') ? SAY_SPARE_BOXES : NULL;
    return !count_of(c->layout, "246") ? SAY_NO_TARGETS : strchr(c->layout, '2') ? SAY_TARGET_LEFT : SAY_TARGET_UNDER_PERSON;
  }
  return (same(c->part, "undo") ? undo_mistake : move_mistake)(c, actual.layout, actual.text);
}
