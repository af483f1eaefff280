#include "read-board.h"

int main(void) {
    int board[ROWS][COLS], col, disc;
    readBoard(board);
    scanf(" column %d, disc %d", &col, &disc);
    printf("DropDisc returned %d, and left:\n", DropDisc(board, col, disc));
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) printf("%d ", board[r][c]);
        printf("\n");
    }
}
