// Right. A Code::Blocks project from Windows: blank cells, pauses, and the energy before the counts.
#include "libChase.h"
using namespace std;
using namespace ChaseSpace;
int main(int argc, char **argv) {
  if (argc != 6) {
    cerr << "Wrong number of arguments" << endl;
    exit(-1);
  }
  srand(time(nullptr));
  World world = makeWorld(atoi(argv[1]), atoi(argv[2]), atoi(argv[5]), atoi(argv[4]), atoi(argv[3]));
  char key = 0;
  while (key != 'q' && world.energy > 0 && world.targets > 0) {
    draw(world);
    cin >> key;
    key = tolower(key);
    if (strchr("wasd", key)) takeTurn(world, key);
  }
  draw(world);
  cout << (world.targets == 0 ? "You won!" : key == 'q' ? "You gave up." : "You lost.") << endl;
  system("pause");
}
