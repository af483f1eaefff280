/* ---- Judging the parts ---- */

typedef struct {
  int passed;
  const char *feedback;
} Verdict;

/* One for each of PARTS, and what did not compile. */
static Verdict verdicts[COUNT(PARTS)];
static const char *compile_errors = "";

/* A lone UndoMove has no MakeMove to give the key z to. */
static int skips_undo_key;

static int is_tried(const Case *c, const char *part) {
  return same(c->part, part) && !(skips_undo_key && *c->moves == 'z');
}

static int is_square(int size) { return SIZES[size][0] == SIZES[size][1]; }

/* Whether a square room has been tried with as many keys, so that the cause cannot be their number. */
static int has_square_peer(const Case *failed) {
  for (const Case *c = CASES; c < CASES + COUNT(CASES); c++)
    if (is_tried(c, failed->part) && is_square(c->size) && strlen(c->moves) >= strlen(failed->moves)) return 1;
  return 0;
}

/* Gives the smallest failure too. CASES is in order of size, and SIZES has the square rooms first. */
static Verdict judge_part(const char *part, Result *smallest) {
  static const Case *cases[COUNT(CASES)];
  int tried = 0, failures = 0, square_failures = 0;
  for (int size = 0; size < COUNT(SIZES); size++) {
    int count = 0;
    for (const Case *c = CASES; c < CASES + COUNT(CASES); c++)
      if (is_tried(c, part) && c->size == size) cases[count++] = c;
    if (count == 0) continue;
    Result failure = first_failure(cases, count, &failures);
    tried += count;
    if (is_square(size)) square_failures = failures;
    if (failure.c && (!smallest->c || failure.c < smallest->c)) *smallest = failure;
    if (failure.fault) break;
  }
  Verdict verdict = {!smallest->c, format("Right in the %d cases tried.\n", tried)};
  if (verdict.passed) return verdict;
  const char *cause = smallest->fault ? NULL : diagnose(smallest->c, smallest->answer);
  if (!square_failures && has_square_peer(smallest->c) && (failures > 1 || !cause)) cause = SAY_NOT_SQUARE;
  verdict.feedback = explain(*smallest, cause);
  return verdict;
}

static const char *early_write_note(void) {
  for (const Case *c = CASES; c < CASES + COUNT(CASES); c++) {
    const char *fault = is_tried(c, "undo") && !*c->log ? run_alone(c, FENCE).fault : NULL;
    if (fault && same(fault, "underran")) return format("\n%s %s.\n", c->function, SAY_EARLY_WRITE);
  }
  return "";
}

/* Names the student's LocatePerson as the cause of the failures that go away once a right one takes its place. */
static void blame_locate_person(const char *code, const Result *smallest) {
  const Piece *own = find_function(code, "LocatePerson");
  int sizes = 0, mentions = 0;
  for (const char *at = mask(code); (at = strstr(at, "LocatePerson")) != NULL; at++) mentions++;
  for (int part = 0; part < COUNT(PARTS); part++)
    if (smallest[part].c && !calls(smallest[part].c, "LocatePerson MakeBox")) sizes |= 1 << smallest[part].c->size;
  if (!own || !sizes || mentions < 2 || !build(without_code(code, own->body, own->end, ";"), sizes, RIGHT_LOCATE_PERSON)) return;
  for (int part = 0; part < COUNT(PARTS); part++)
    if (smallest[part].c && !calls(smallest[part].c, "LocatePerson MakeBox") && !fails(run_alone(smallest[part].c, 0)))
      verdicts[part].feedback = explain(smallest[part], SAY_LOCATE_PERSON);
}

/* Fills in the verdicts, and gives the number of parts that passed. */
static int judge(const char *code) {
  static Result smallest[COUNT(PARTS)];
  int sizes = 0, passed = 0;
  for (int index = 0; index < COUNT(CASES); index++) sizes |= 1 << CASES[index].size;
  prepare();
  code = build(code, sizes, "");
  compile_errors = format("%s%.2000s", errors_of(NULL), code ? "" : without_own_prefix(read_or_empty(LOG)));
  for (int part = 0; part < COUNT(PARTS); part++) {
    Verdict not_compiled = {0, "The code did not compile.\n"};
    verdicts[part] = code ? judge_part(PARTS[part], &smallest[part]) : not_compiled;
    passed += verdicts[part].passed;
    if (verdicts[part].passed && same(PARTS[part], "undo"))
      verdicts[part].feedback = format("%s%s", verdicts[part].feedback, early_write_note());
  }
  if (code) blame_locate_person(code, smallest);
  return passed;
}
