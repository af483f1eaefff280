#include <stdio.h>
#include "connect4.h"

void PrintBoard(int board[ROWS][COLS]) {
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) printf("%c ", ".XO"[board[row][col]]);
        printf("\n");
    }
    for (int col = 0; col < COLS; col++) printf("%d ", col);
    printf("\n");
}

int DropDisc(int board[ROWS][COLS], int col, int disc) {
    if (col < 0 || col >= COLS) return -1;
    int row = ROWS - 1;
    while (row >= 0 && board[row][col] != EMPTY) row--;
    if (row >= 0) board[row][col] = disc;
    return row;
}

/* Whether the disc at (row, col) is the first of four in a line. */
static int StartsLine(int board[ROWS][COLS], int row, int col, int down, int right) {
    for (int step = 1; step < 4; step++) {
        int r = row + step * down, c = col + step * right;
        if (r >= ROWS || c < 0 || c >= COLS || board[r][c] != board[row][col]) return 0;
    }
    return 1;
}

int Outcome(int board[ROWS][COLS]) {
    int empty = 0;
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) {
            if (board[row][col] == EMPTY) {
                empty++;
            } else if (StartsLine(board, row, col, 0, 1) || StartsLine(board, row, col, 1, 0) ||
                       StartsLine(board, row, col, 1, 1) || StartsLine(board, row, col, 1, -1)) {
                return board[row][col];
            }
        }
    }
    return empty == 0 ? DRAW : PLAYING;
}
