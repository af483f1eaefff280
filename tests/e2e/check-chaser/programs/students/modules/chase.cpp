module chase;

namespace ChaseSpace {
Game::Game(int rows, int cols, int startingEnergy) : grid(rows, std::string(cols, '.')), energy(startingEnergy) {
  for (char glyph : std::string(rows * cols / 12, '#') + std::string(targets, 'T') + 'P') {
    do row = below(rows), col = glyph == 'P' ? 0 : below(cols);
    while (grid[row][col] != '.');
    grid[row][col] = glyph;
  }
}
char Game::at(int r, int c) const { return r < 0 || c < 0 || r >= std::ssize(grid) || c >= std::ssize(grid[0]) ? '#' : grid[r][c]; }
void Game::turn(char key) {
  const int r = row + (key == 's') - (key == 'w'), c = col + (key == 'd') - (key == 'a');
  energy--;
  if (at(r, c) == 'T') energy += 10, targets--;
  if (at(r, c) != '#') grid[row][col] = '.', grid[row = r][col = c] = 'P';
  const Grid before = grid;
  for (int y = 0; y < std::ssize(grid); y++)
    for (int x = 0; x < std::ssize(grid[0]); x++) {
      if (before[y][x] != 'T' || below(2)) continue;
      const int toY = y + below(3) - 1, toX = x + below(3) - 1;
      if (at(toY, toX) == '.') std::swap(grid[y][x], grid[toY][toX]);
    }
}
}
