// Left in the folder, though the project no longer lists it.
#include "libChase.h"
void ChaseSpace::draw(const World &world) { unfinished }
