/* ---- Cutting the file into functions and declarations, even where its braces do not match ---- */

/* A function has a `name`, and its heading ends at `body`. The compiler would blame a `flaw` on what follows. */
typedef struct {
  int start, body, end;
  const char *name, *flaw;
} Piece;

typedef struct {
  Piece *at;
  int count;
} Pieces;

/* The places of a heading's first token, its name, and the token after it. */
typedef struct {
  int first, name, body;
} Heading;

static int brace_step(Token token) { return (*token.text == '{') - (*token.text == '}'); }

static int is_heading(const Token *at, int is_outside, Heading *heading) {
  int name = heading->name, first = name, body = name + 2;
  if (!is_name(at[name].text) || *at[name + 1].text != '(') return 0;
  /* The type stands on the name's line, or alone on the line above. */
  while ((is_word_char(*at[first - 1].text) || *at[first - 1].text == '*') && (first == name || !at[first].starts_line))
    first--;
  for (int place = first; place <= name; place++)
    if (among(at[place].text, "if else for while do switch case return goto sizeof typedef") || starts(at[place].text, "__"))
      return 0;
  if (!is_name(at[first].text) || !(at[first].starts_line || among(at[first - 1].text, "; }"))) return 0;
  for (int open = 1; open > 0 && !among(at[body].text, "{ } ;"); body++)
    open += (*at[body].text == '(') - (*at[body].text == ')');
  heading->first = first;
  heading->body = body;
  const char *next = at[body].text;
  if (*next == '{') return first < name || is_outside;
  return first < name && is_outside && (*next == ';' ? *at[body + 1].text == '{' : is_name(next) && !starts(next, "__"));
}

/* The first heading from `place` on. If there is none, it starts after the last token. */
static Heading next_heading(Tokens tokens, int place) {
  for (int depth = 0; place < tokens.count; place++) {
    Heading heading = {0, place, 0};
    if (is_heading(tokens.at, depth == 0, &heading)) return heading;
    if ((depth += brace_step(tokens.at[place])) < 0) depth = 0;
  }
  Heading none = {tokens.count, 0, 0};
  return none;
}

/* Where the body that starts at `from` ends, which is by `to` at the latest. */
static int end_of_body(const Token *at, int from, int to, const char **flaw) {
  int depth = 0, lowest = 0, end = from, last_alone = to;
  for (int place = from; place < to; place++) {
    depth += brace_step(at[place]);
    if (*at[place].text != '}') continue;
    if (depth < lowest || (depth == 0 && end == from)) end = place + 1;
    if (depth < lowest) lowest = depth;
    if (at[place].starts_line && (place + 1 == to || at[place + 1].starts_line)) last_alone = place + 1;
  }
  if (lowest < 0) *flaw = "a } has no { to match it in";
  else if (end == from) *flaw = depth ? "expected a } to match each { in" : "expected a ; or a { after the heading of";
  return end == from && depth > 0 ? last_alone : end;
}

static void add_declarations(Pieces *pieces, const Token *at, int first, int to) {
  for (int place = first, depth = 0; place < to; place++) {
    depth += brace_step(at[place]);
    int is_end = *at[place].text == ';' && depth <= 0;
    if (!is_end && place + 1 < to) continue;
    Piece piece = {at[first].start, 0, at[place].end, NULL, is_end ? NULL : "expected a ; to end this"};
    pieces->at[pieces->count++] = piece;
    first = place + 1;
  }
}

static Pieces pieces_of(const char *code) {
  Tokens tokens = tokens_of(without_directives(mask(code)));
  Pieces pieces = {allocate((tokens.count + 1) * sizeof(Piece)), 0};
  Heading heading = next_heading(tokens, 0), next;
  add_declarations(&pieces, tokens.at, 0, heading.first);
  for (; heading.first < tokens.count; heading = next) {
    const char *flaw = NULL, *name = tokens.at[heading.name].text;
    next = next_heading(tokens, heading.body);
    int end = end_of_body(tokens.at, heading.body, next.first, &flaw);
    Piece piece = {tokens.at[heading.first].start, tokens.at[heading.body - 1].end, tokens.at[end - 1].end,
                   end > heading.body ? name : NULL, flaw ? format("%s %s", flaw, name) : NULL};
    pieces.at[pieces.count++] = piece;
    add_declarations(&pieces, tokens.at, end, next.first);
  }
  return pieces;
}

static const Piece *find_function(const char *code, const char *name) {
  Pieces pieces = pieces_of(code);
  for (int index = 0; index < pieces.count; index++)
    if (pieces.at[index].name && same(pieces.at[index].name, name)) return &pieces.at[index];
  return NULL;
}

/* `code` with `addition` in place of what lies between two offsets. Its lines and directives stay. */
static const char *without_code(const char *code, int start, int end, const char *addition) {
  const char *masked = mask(code), *bare = without_directives(masked);
  char *kept = copy(code, end);
  for (int at = start, length; at < end; at += length + 1) {
    length = (int)strcspn(kept + at, "\n");
    if (memcmp(masked + at, bare + at, length) == 0) blank(kept + at, length);
    else if (!strpbrk(copy(masked + at, length), "\"'")) memcpy(kept + at, masked + at, length);
  }
  return format("%s%s%s", kept, addition, code + end);
}
