#include "..\Include\LIBCHASE.h"
#include <Windows.h>
using namespace std;
namespace ChaseSpace {
static void scatter(World &world, Cell what, int width) {
  do world.row = rand() % world.rows, world.col = rand() % width;
  while (world.cells[world.row][world.col] != EMPTY);
  world.cells[world.row][world.col] = what;
}
World makeWorld(int rows, int cols, int rocks, int targets, int energy) {
  World world = {new int *[rows], rows, cols, 0, 0, energy, targets};
  for (int r = 0; r < rows; r++) world.cells[r] = new int[cols]();
  while (rocks--) scatter(world, ROCK, cols);
  while (targets--) scatter(world, TARGET, cols);
  scatter(world, PLAYER, 1);
  return world;
}
void draw(const World &world) {
  system("cls");
  for (int r = 0; r < world.rows; r++, cout << endl)
    for (int c = 0; c < world.cols; c++) {
      SetConsoleTextAttribute(GetStdHandle(STD_OUTPUT_HANDLE), FOREGROUND_GREEN | world.cells[r][c]);
      cout << " #TP"[world.cells[r][c]] << ' ';
    }
  cout << "Energy:" << endl << world.energy << endl;
  cout << "w) Up\ns) Down\na) Left\nd) Right\nq) Quit" << endl;
}
static bool inside(const World &world, int r, int c) { return r >= 0 && c >= 0 && r < world.rows && c < world.cols; }
void pause() {
  cin.ignore(numeric_limits<streamsize>::max(), '\n');
  cerr << "Press Enter to continue" << endl;
  cin.get();
}
void takeTurn(World &world, char key) {
  int r = world.row + (key == 's') - (key == 'w'), c = world.col + (key == 'd') - (key == 'a');
  world.energy--;
  if (!inside(world, r, c) || world.cells[r][c] == ROCK) {
    cerr << "You cannot move there." << endl;
    pause();
  } else {
    if (world.cells[r][c] == TARGET) {
      world.energy += 10, world.targets--;
      cout << "Congratulations, an arrest! You gain 10 energy." << endl;
      Sleep(1000);
      system("pause");
    }
    world.cells[world.row][world.col] = EMPTY;
    world.cells[world.row = r][world.col = c] = PLAYER;
  }
  int found[1000], count = 0;
  for (int at = 0; at < world.rows * world.cols; at++)
    if (world.cells[at / world.cols][at % world.cols] == TARGET) found[count++] = at;
  while (count--) {
    int y = found[count] / world.cols, x = found[count] % world.cols;
    r = y + rand() % 3 - 1, c = x + rand() % 3 - 1;
    if (rand() % 2 && inside(world, r, c) && world.cells[r][c] == EMPTY) swap(world.cells[r][c], world.cells[y][x]);
  }
}
}
