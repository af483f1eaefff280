/* ---- The answer of a combinator template grader ---- */

/* For HTML within a JSON string. */
static void print_escaped(const char *text) {
  for (; *text; text++) {
    if (*text == '\n') printf("\\n");
    else if (strchr("<>&\"\\", *text)) printf("&#%d;", *text);
    else putchar(*text < ' ' || *text > '~' ? '?' : *text);
  }
}

static void print_section(const char *title, const char *text) {
  printf("<h5>%s</h5><pre>", title);
  print_escaped(text);
  printf("</pre>");
}

int main(int argc, char **argv) {
  /* Both files hold the right answers, and the student's code runs in their folder. */
  remove(__FILE__);
  if (argc > 0) remove(argv[0]);
  /* CodeRunner takes any word on standard error, such as a shell's "Killed", for a failure of the template. */
  if (!freopen("/dev/null", "w", stderr)) give_up("Cannot open /dev/null.");
  Text code = new_text("");
  add_source(&code, "answer.c", new_text(STUDENT_ANSWER));
  skips_undo_key = !find_function(code.chars, "MakeMove");

  int passed = judge(code.chars);
  printf("{\"fraction\": %g, \"testresults\": [[\"iscorrect\", \"Part\"]", (double)passed / COUNT(PARTS));
  for (int part = 0; part < COUNT(PARTS); part++) printf(", [%d, \"%s\"]", verdicts[part].passed, PARTS[part]);
  printf("], \"epiloguehtml\": \"");
  for (int part = 0; part < COUNT(PARTS); part++) print_section(PARTS[part], verdicts[part].feedback);
  if (*compile_errors) print_section("What did not compile", compile_errors);
  printf("\"}\n");
  return 0;
}
