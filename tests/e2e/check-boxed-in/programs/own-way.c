/* A right solution that makes its own constants, types and library, and keeps state between calls. */
#include <stdio.h>

enum { ROWS = 9, COLS = 8 };
enum Cell { SPACE, WALL, TARGET, BOX, BOX_ON_TARGET };
static const int PERSON = 5, PERSON_ON_TARGET = 6;
typedef enum { false, true } bool;
typedef int Room[ROWS][COLS];

#if 0
int printf(int never) { {
#endif

int y1, x1, index, *fork;
static int logged = -1;

int strlen(const char *text) { return *text ? 1 + strlen(text + 1) : 0; }
inline int abs(int value) { return value < 0 ? -value : value; }
void call(int step, int floor, int target) {
  int was = fork[step];
  fork[step] = was == TARGET || was == BOX_ON_TARGET || was == PERSON_ON_TARGET ? target : floor;
}
void read(int step) { call(step, PERSON, PERSON_ON_TARGET); }
void write(int step) { call(step, BOX, BOX_ON_TARGET); }
void free(int step) { call(step, SPACE, TARGET); }
bool mmap(int cell) { return cell == SPACE || cell == TARGET ? true : false; }
int div(char key) { return key == 'a' ? -1 : key == 'd' ? 1 : key == 'w' ? -COLS : COLS; }

static void MakeBox(char design[], const int width, const int height) {
  for (index = 0; index < (width + 1) * height; index++) {
    int x = abs(2 * (index % (width + 1)) - width + 1), y = abs(2 * (index / (width + 1)) - height + 1);
    design[index] = x > width ? '\n' : x == width - 1 || y == height - 1 ? '#' : x < 2 && y < 2 ? 'X' : ' ';
  }
}

void PrintRoom(const int room[][COLS]) {
  for (y1 = 0; y1 < ROWS; y1++) {
    int end = COLS;
    while (end > 0 && room[y1][end - 1] == SPACE) end--;
    for (x1 = 0; x1 < end; x1++) fputc(" #*O@XX"[room[y1][x1]], stdout);
    puts("");
  }
}

void InitialiseRoom(Room room, const char *layout) {
  static int next;
  for (; next < ROWS * COLS; next++) room[0][next] = next < strlen(layout) ? layout[next] - '0' : WALL;
}

static inline void LocatePerson(Room room, int *row, int *col) {
  for (fork = room[0]; *fork < PERSON;) fork++;
  *row = (fork - room[0]) / COLS;
  *col = (fork - room[0]) % COLS;
}

bool CheckGameOver(const Room room) {
  int seen = 0;
  for (index = 0; index < ROWS * COLS; index++) seen |= 1 << room[0][index];
  return (seen & (1 << TARGET | 1 << BOX_ON_TARGET | 1 << PERSON_ON_TARGET)) == 1 << BOX_ON_TARGET;
}

void UndoMove(Room room, char *allMoves) {
  if ((logged = strlen(allMoves) - 2) < 0) return;
  LocatePerson(room, &y1, &x1);
  int step = div(allMoves[logged]);
  read(-step);
  free(0);
  if (allMoves[logged + 1] == '1') free(step), write(0);
  allMoves[logged] = 0;
}

void MakeMove(Room room, char move, char *allMoves) {
  if (move == 'z') return UndoMove(room, allMoves);
  if (logged < 0) logged = strlen(allMoves);
  LocatePerson(room, &y1, &x1);
  int step = div(move);
  bool pushes = !mmap(fork[step]);
  if (fork[step] == WALL || (pushes && !mmap(fork[2 * step]))) return;
  if (pushes) write(2 * step);
  read(step);
  free(0);
  logged += sprintf(allMoves + logged, "%c%d", move, pushes);
}

int main(int argc, char **argv) {
  Room room;
  InitialiseRoom(room, argv[argc - 1]);
  PrintRoom(room);
}
