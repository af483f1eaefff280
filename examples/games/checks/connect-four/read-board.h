#include <stdio.h>
#include "connect4.h"

static void readBoard(int board[ROWS][COLS]) {
    for (int row = 0; row < ROWS; row++) {
        for (int col = 0; col < COLS; col++) scanf("%d", &board[row][col]);
    }
}
