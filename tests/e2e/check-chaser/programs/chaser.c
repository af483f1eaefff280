/* A console CHASER with switches for styles and faults:
 *   chaser ROWS COLS OBSTACLES TARGETS ENERGY [switch | switch=value]...
 * With no switch it is right, seeded by the clock, and never flushes its output. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MAX 64

static char **switches;
static int rows, cols, energy, targets, playerRow, playerCol;
static int targetRow[MAX], targetCol[MAX];
static char ground[MAX][MAX];

static const char *option(const char *name, const char *usual) {
  for (char **word = switches; *word; word++) {
    if (**word != *name) continue;
    size_t length = strlen(name);
    if (strncmp(*word, name, length) != 0) continue;
    if ((*word)[length] == '=') return *word + length + 1;
    if ((*word)[length] == '\0') return "";
  }
  return usual;
}

static int on(const char *name) { return option(name, NULL) != NULL; }
static int number(const char *name, int usual) { return on(name) ? atoi(option(name, "")) : usual; }
static int below(int n) { return rand() % n; }
static int inside(int row, int col) { return row >= 0 && row < rows && col >= 0 && col < cols; }

static int targetAt(int row, int col) {
  for (int i = 0; i < targets; i++)
    if (targetRow[i] == row && targetCol[i] == col) return i;
  return -1;
}

#include "display.h"

static void findEmpty(int *row, int *col, int width) {
  do {
    *row = below(rows);
    *col = width == 1 ? 0 : below(width);
  } while (!on("overlap") && (ground[*row][*col] == '#' || targetAt(*row, *col) >= 0));
}

static void setUp(int obstacles, int wanted) {
  int row, col;
  for (int i = 0; i < obstacles + number("extra-obstacles", 0); i++) {
    findEmpty(&row, &col, cols);
    ground[row][col] = '#';
  }
  while (targets < wanted + number("extra-targets", 0)) {
    findEmpty(&row, &col, cols);
    if (ground[row][col] == '#' || targetAt(row, col) >= 0) continue;
    targetRow[targets] = row;
    targetCol[targets++] = col;
  }
  do findEmpty(&playerRow, &playerCol, on("start-anywhere") ? cols : 1);
  while (ground[playerRow][playerCol] == '#' || targetAt(playerRow, playerCol) >= 0);
  if (!on("start-at")) return;
  playerRow = number("start-at", 0) * (rows - 1) / 100;
  while (ground[playerRow][0] == '#' || targetAt(playerRow, 0) >= 0) playerRow = (playerRow + 1) % rows;
}

static int mayEnter(int row, int col) {
  if (!inside(row, col)) return 0;
  if (ground[row][col] == '#' && !on("enter-obstacles")) return 0;
  if (row == playerRow && col == playerCol && !on("enter-player")) return 0;
  return targetAt(row, col) < 0 || on("merge");
}

static void moveTarget(int i) {
  int down, right, reach = number("reach", 1);
  if (below(100) >= number("rate", 50)) return;
  do {
    down = on("down-right") ? below(2) : below(2 * reach + 1) - reach;
    right = on("down-right") ? below(2) : below(2 * reach + 1) - reach;
  } while ((!down && !right && !on("offsets")) || (down && right && on("no-diagonals")) ||
           (down == 1 && right == 1 && on("seven-ways")));
  int row = targetRow[i] + down, col = targetCol[i] + right;
  if (!mayEnter(row, col)) return;
  if (on("erase")) ground[row][col] = 0;
  targetRow[i] = row;
  targetCol[i] = col;
}

static void moveTargets(void) {
  int moved[MAX] = {0};
  if (!on("scan") && !on("scan-twice")) {
    for (int i = 0; i < targets; i++) moveTarget(i);
    return;
  }
  for (int cell = 0; cell < rows * cols; cell++) {
    int i = targetAt(cell / cols, cell % cols);
    if (i >= 0 && (!moved[i]++ || on("scan-twice"))) moveTarget(i);
  }
}

/* Returns whether the player got through. */
static int movePlayer(int key) {
  int row = playerRow + (key == 's') - (key == 'w'), col = playerCol + (key == 'd') - (key == 'a');
  if (on("wrap")) row = (row + rows) % rows;
  if (on("wrap") || (on("wrap-right") && col == cols)) col = (col + cols) % cols;
  if (!inside(row, col) || (ground[row][col] == '#' && !on("pass-obstacles"))) return 0;
  if (on("erase")) ground[row][col] = 0;
  playerRow = row;
  playerCol = col;
  return 1;
}

/* Returns whether the game goes on. */
static int playTurn(int key) {
  if (on("targets-first")) moveTargets();
  int moved = movePlayer(key), arrests = 0;
  if (!moved) chat("Blocked! That still costs 1 energy.");
  if (!moved && on("blocked-free")) return 1;
  energy -= number("cost", 1);
  int wasEmpty = energy <= 0;
  for (int i; (i = targetAt(playerRow, playerCol)) >= 0; arrests++) {
    targetRow[i] = targetRow[--targets];
    targetCol[i] = targetCol[targets];
    energy += number("bonus", 10);
    chat("Arrested a T. +10 energy!");
  }
  if (!on("targets-first") && (moved || !on("rest-when-blocked"))) moveTargets();
  if ((arrests && on("stop-at-arrest")) || (wasEmpty && on("lose-before-bonus"))) return 0;
  return energy > number("lose-at", 0) && targets > number("win-at", 0);
}

static int readKey(void) {
  char key;
  if (on("getchar")) return getchar();
  while (scanf(" %c", &key) != 1)
    if (!on("loop-at-eof")) return EOF;
    else show();
  if (on("upper-only")) return isupper(key) ? tolower(key) : '?';
  return on("lower-only") ? key : tolower(key);
}

static int isFreeRetry(int key) {
  int row = playerRow + (key == 's') - (key == 'w'), col = playerCol + (key == 'd') - (key == 'a');
  return on("ask-again") && (!inside(row, col) || ground[row][col] == '#');
}

int main(int argc, char **argv) {
  if (argc < 6) return 1;
  switches = argv + 6;
  rows = atoi(argv[on("swap-size") ? 2 : 1]);
  cols = atoi(argv[on("swap-size") ? 1 : 2]);
  energy = atoi(argv[5]);
  if (energy < number("least-energy", 2)) return puts("Too little energy.");
  srand(number("seed", time(0)));
  usleep(1000 * number("start-ms", 0));
  setUp(atoi(argv[3]), atoi(argv[4]));
  if (on("banner")) printf("==== CHASER ====\nCatch every T before your energy hits 0.\nStarting energy: %d\n\n", energy);

  int key;
  do {
    show();
    prompt();
    while (on("hang")) pause();
    do key = readKey();
    while (isFreeRetry(key));
    if (key == 'q' && on("quit-is-turn")) moveTargets();
    if (key == EOF || (key == 'q' && !on("no-quit"))) break;
  } while (!strchr("wasd", key) || playTurn(key));

  for (int shown = 0; shown < number("final", 1); shown++)
    if (key != 'q' || on("show-after-quit")) show();
  if (targets == 0 && on("crash-on-win")) abort();
  puts(key == 'q' ? "Bye." : targets == 0 ? "\nYou win!" : "\nNot enough energy. Game over.");
  if (on("wait-for-enter")) getchar(), getchar();
  if (on("hang-at-end")) fflush(stdout), pause();
  return targets != 0;
}
