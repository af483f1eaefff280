#include "read-board.h"

int main(void) {
    int board[ROWS][COLS];
    readBoard(board);
    PrintBoard(board);
}
