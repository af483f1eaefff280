// Right. C++20 modules, a usage line, three arguments, and a question before it quits.
import <iostream>;
import chase;

int main(int argc, char **argv) {
  if (argc != 4) return std::cerr << "Usage: " << argv[0] << " <StartEnergy> <NumCols> <NumRows>\n", 1;
  ChaseSpace::Game game(std::stoi(argv[3]), std::stoi(argv[2]), std::stoi(argv[1]));
  for (std::string line; game.energy > 0 && game.targets > 0;) {
    std::cout << "Energy    Targets\n" << game.energy << "        " << game.targets << "\n\n";
    for (const auto &row : game.grid) std::cout << row << '\n';
    std::cout << "Type W, A, S or D and press Enter: ";
    if (!std::getline(std::cin, line)) break;
    const char key = std::tolower(line[0]);
    if (key == 'q' && std::cout << "Really quit? (y/n) " && std::getline(std::cin, line) && line == "y") return 0;
    if (key == 'w' || key == 'a' || key == 's' || key == 'd') game.turn(key);
  }
  std::cout << (game.targets ? "Out of energy.\n" : "Victory!\n");
}
