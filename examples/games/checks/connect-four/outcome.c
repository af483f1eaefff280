#include "read-board.h"

int main(void) {
    int board[ROWS][COLS];
    readBoard(board);
    printf("Outcome returned %d\n", Outcome(board));
}
