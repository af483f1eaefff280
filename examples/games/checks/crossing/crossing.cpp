#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

struct Game {
    int rows, cols, mud, pits;
    std::vector<std::string> swamp{};
    int row = 0, col = 0, energy = 0;

    void scatter(char hazard, int count) {
        while (count > 0) {
            int r = std::rand() % rows;
            int c = 1 + std::rand() % (cols - 2);
            if (swamp[r][c] != '.') continue;
            swamp[r][c] = hazard;
            count--;
        }
    }

    void deal() {
        swamp.assign(rows, std::string(cols, '.'));
        scatter('~', mud);
        scatter('O', pits);
        row = rows / 2;
        col = 0;
        energy = 2 * cols;
    }

    void move(char key) {
        if (key == 'w' && row > 0) row--;
        if (key == 's' && row < rows - 1) row++;
        if (key == 'a' && col > 0) col--;
        if (key == 'd') col++;
        int cost = swamp[row][col] == '~' ? 3 : 1;
        energy = std::max(0, energy - cost);
    }

    void show() const {
        std::vector<std::string> picture = swamp;
        picture[row][col] = 'P';
        for (const std::string &line : picture) std::cout << line << '\n';
        std::cout << "Energy: " << energy << '\n';
    }

    bool hasWon() const { return col == cols - 1; }
    bool isOver() const { return hasWon() || swamp[row][col] == 'O' || energy <= 0; }
};

int main(int argc, char *argv[]) {
    if (argc != 6) {
        std::cerr << "Usage: crossing SEED ROWS COLS MUD PITS\n";
        return 1;
    }
    std::srand(std::stoi(argv[1]));
    Game game{std::stoi(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]), std::stoi(argv[5])};
    game.deal();
    game.show();

    char key;
    while (!game.isOver() && std::cin >> key && key != 'q') {
        if (key == 'n') game.deal();
        else game.move(key);
        game.show();
    }
    if (game.isOver()) std::cout << (game.hasWon() ? "You win.\n" : "You lose.\n");
}
