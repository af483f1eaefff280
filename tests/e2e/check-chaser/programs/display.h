/* The ways in which chaser.c can print. */

static int is(const char *name, const char *value) { return strcmp(option(name, ""), value) == 0; }

static void endLine(char *line) {
  size_t length = strlen(line);
  while (on("trim") && length > 0 && line[length - 1] == ' ') length--;
  printf("%.*s%s", (int)length, line, on("crlf") ? "\r\n" : "\n");
}

static void chat(const char *message) {
  if (on("chat")) puts(message);
}

static char glyphAt(int row, int col) {
  int isTarget = targetAt(row, col) >= 0;
  if (row == playerRow && col == playerCol) return isTarget && on("targets-on-top") ? 'T' : 'P';
  return isTarget ? 'T' : ground[row][col] == '#' ? '#' : option("empty", ".")[0];
}

static void showRule(int width) {
  if (!on("rule")) return;
  char line[4096] = "";
  strcat(line, on("numbers") ? "   " : "");
  strcat(line, option("corner", ""));
  for (int i = 0; i < width; i++) strcat(line, option("rule", ""));
  endLine(strcat(line, option("corner", "")));
}

static void showEnergy(void) {
  printf(option("energy-line", "Energy: %d"), energy);
  if (on("status")) printf("   Targets left: %d", targets);
}

static void show(void) {
  const char *cell = option("cell", "%c ");
  int width = cols * ((int)strlen(cell) - 1);
  if (on("clear")) printf("\033[2J\033[H");
  if (on("system-clear") && system("clear") < 0) exit(1);
  if (on("pad")) puts("");
  if (is("energy", "above")) showEnergy(), puts("");
  if (on("numbers")) {
    printf("  ");
    for (int col = 0; col < cols; col++) printf(" %d", col % 10);
    puts("");
  }
  showRule(width);
  for (int row = 0; row < rows; row++) {
    char line[4096] = "";
    if (on("numbers")) sprintf(line, "%2d ", row);
    strcat(line, option("side", ""));
    for (int col = 0; col < cols; col++) {
      int isColoured = on("colour") && glyphAt(row, col) != ' ';
      strcat(line, isColoured ? "\033[1;31m" : "");
      sprintf(line + strlen(line), cell, glyphAt(row, col));
      strcat(line, isColoured ? "\033[0m" : "");
    }
    endLine(strcat(line, option("side", "")));
    if (on("grid") && row < rows - 1) showRule(width);
  }
  showRule(width);
  if (on("pad")) puts("");
  if (on("legend")) puts("P = player, T = target, obstacle = #");
  if (!on("energy") || is("energy", "below")) showEnergy(), puts("");
}

static void prompt(void) {
  if (is("energy", "prompt")) showEnergy(), printf(" | ");
  printf("%s%s", option("prompt", "Move (W/A/S/D, Q to quit): "), on("prompt-newline") ? "\n" : "");
}
