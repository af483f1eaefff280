/* ---- The report ---- */

int main(int argc, char **argv) {
  const char *path = argc > 1 ? argv[1] : find_file("", "project2.c");
  if (!path) path = find_file(folder_of(argv[0]), "project2.c");
  if (!path) path = "project2.c";
  Text file = read_file(path), code = new_text("");
  if (!file.chars) give_up(format("Cannot read %s. Run the tests in the folder that holds it.", path));
  add_source(&code, path, file);

  int passed = judge(code.chars);
  for (int part = 0; part < COUNT(PARTS); part++) {
    printf("%s  %s\n", verdicts[part].passed ? "PASS" : "FAIL", PARTS[part]);
    for (const char *line = verdicts[part].feedback; *line; line = next_line(line)) printf("      %s\n", line_at(line));
  }
  if (*compile_errors) printf("\nThis did not compile, which fails only the parts that need it:\n\n%s", compile_errors);
  printf("\n%d of %d parts passed.\n", passed, COUNT(PARTS));
  return passed == COUNT(PARTS) ? 0 : 1;
}
