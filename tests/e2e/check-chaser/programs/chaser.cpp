// A right CHASER as a student might write it: the grid is the only record of the targets.
#include <cctype>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <random>
#include <string>
#include <vector>

int main(int argc, char **argv) {
  if (argc != 4) return 1;
  const int rows = std::stoi(argv[1]), cols = std::stoi(argv[2]);
  int energy = std::stoi(argv[3]), targets = 5;
  std::mt19937 generator(std::time(nullptr));
  auto below = [&](int n) { return std::uniform_int_distribution<int>(0, n - 1)(generator); };
  std::vector<std::string> grid(rows, std::string(cols, ' '));
  auto inside = [&](int r, int c) { return r >= 0 && r < rows && c >= 0 && c < cols; };

  int row = 0, col = 0;
  for (char glyph : std::string(15, '#') + std::string(targets, 'T') + 'P') {
    do row = below(rows), col = glyph == 'P' ? 0 : below(cols);
    while (grid[row][col] != ' ');
    grid[row][col] = glyph;
  }

  while (energy > 0 && targets > 0) {
    for (const auto &line : grid) {
      for (char glyph : line) std::cout << std::setw(3) << glyph;
      std::cout << '\n';
    }
    std::cout << "You have " << energy << " energy left\nw: up, s: down, a: left, d: right, q: quit\n> ";
    char key;
    std::cin >> key;
    key = std::tolower(key);
    if (key == 'q') return 0;

    const int r = row + (key == 's') - (key == 'w'), c = col + (key == 'd') - (key == 'a');
    energy--;
    if (inside(r, c) && grid[r][c] != '#') {
      if (grid[r][c] == 'T') energy += 10, targets--;
      grid[row][col] = ' ';
      grid[row = r][col = c] = 'P';
    }
    const auto before = grid;
    for (int y = 0; y < rows; y++)
      for (int x = 0; x < cols; x++) {
        if (before[y][x] != 'T' || below(2) == 0) continue;
        const int toY = y + below(3) - 1, toX = x + below(3) - 1;
        if (inside(toY, toX) && grid[toY][toX] == ' ') std::swap(grid[y][x], grid[toY][toX]);
      }
  }
  std::cout << (targets == 0 ? "Victory" : "Defeat") << std::endl;
}
