export module chase;
export import :grid;

export namespace ChaseSpace {
struct Game {
  Grid grid;
  int row = 0, col = 0, energy, targets = 5;
  Game(int rows, int cols, int startingEnergy);
  char at(int r, int c) const;
  void turn(char key);
};
}
