#ifndef LIBCHASE_H
#define LIBCHASE_H
#include <iostream>
namespace ChaseSpace {
enum Cell { EMPTY, ROCK, TARGET, PLAYER };
struct World {
  int **cells, rows, cols, row, col, energy, targets;
};
World makeWorld(int rows, int cols, int rocks, int targets, int energy);
void draw(const World &world);
void takeTurn(World &world, char key);
void pause();
}
#endif
