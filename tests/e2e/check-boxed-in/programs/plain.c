/* A right solution as the course asks for it: the functions alone, with no includes or constants. */

void MakeBox(char *design, int width, int height) {
  int length = 0;
  for (int row = 0; row < height; row++) {
    for (int col = 0; col < width; col++) {
      int edge = row == 0 || col == 0 || row == height - 1 || col == width - 1;
      int centre = (row == height / 2 || row == (height - 1) / 2) && (col == width / 2 || col == (width - 1) / 2);
      design[length++] = edge ? '#' : centre ? 'X' : ' ';
    }
    design[length++] = '\n';
  }
}

void PrintRoom(int room[ROWS][COLS]) {
  for (int row = 0; row < ROWS; row++) {
    for (int col = 0; col < COLS; col++) putchar(" #*O@XX"[room[row][col]]);
    printf("\n");
  }
}

void InitialiseRoom(int room[ROWS][COLS], char *layout) {
  int given = strlen(layout);
  for (int cell = 0; cell < ROWS * COLS; cell++) {
    room[cell / COLS][cell % COLS] = cell < given ? layout[cell] - '0' : WALL;
  }
}

void find(int room[ROWS][COLS], int *row, int *col) {
  for (int r = 0; r < ROWS; r++) {
    for (int c = 0; c < COLS; c++) {
      if (room[r][c] >= PERSON) *row = r, *col = c;
    }
  }
}

void LocatePerson(int room[ROWS][COLS], int *row, int *col) {
  find(room, row, col);
}

int isTarget(int cell) { return cell == TARGET || cell == BOX_ON_TARGET || cell == PERSON_ON_TARGET; }
int isBox(int cell) { return cell == BOX || cell == BOX_ON_TARGET; }
int emptied(int cell) { return isTarget(cell) ? TARGET : SPACE; }
int withBox(int cell) { return isTarget(cell) ? BOX_ON_TARGET : BOX; }
int withPerson(int cell) { return isTarget(cell) ? PERSON_ON_TARGET : PERSON; }
int stride(char move) { return move == 'w' ? -COLS : move == 's' ? COLS : move == 'a' ? -1 : 1; }

void record(char *allMoves, char move, int pushed) {
  int length = strlen(allMoves);
  allMoves[length] = move;
  allMoves[length + 1] = '0' + pushed;
}

void MakeMove(int room[ROWS][COLS], char move, char *allMoves) {
  if (move == 'z') {
    UndoMove(room, allMoves);
    return;
  }
  int row, col;
  find(room, &row, &col);
  int *here = &room[row][col], *ahead = here + stride(move), *beyond = ahead + stride(move);
  if (*ahead == WALL) return;
  int pushed = isBox(*ahead);
  if (pushed && (*beyond == WALL || isBox(*beyond))) return;
  if (pushed) *beyond = withBox(*beyond);
  *ahead = withPerson(*ahead);
  *here = emptied(*here);
  record(allMoves, move, pushed);
}

int CheckGameOver(int room[ROWS][COLS]) {
  int covered = 0;
  for (int row = 0; row < ROWS; row++) {
    for (int col = 0; col < COLS; col++) {
      if (room[row][col] == TARGET || room[row][col] == PERSON_ON_TARGET) return 0;
      covered += room[row][col] == BOX_ON_TARGET;
    }
  }
  return covered;
}

void UndoMove(int room[ROWS][COLS], char *allMoves) {
  int length = strlen(allMoves), row, col;
  if (length == 0) return;
  find(room, &row, &col);
  int step = stride(allMoves[length - 2]), *now = &room[row][col];
  int wasPush = allMoves[length - 1] == '1';
  now[-step] = withPerson(now[-step]);
  now[0] = wasPush ? withBox(now[0]) : emptied(now[0]);
  if (wasPush) now[step] = emptied(now[step]);
  allMoves[length - 2] = allMoves[length - 1] = 0;
}
