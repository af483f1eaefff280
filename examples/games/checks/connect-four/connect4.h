#ifndef CONNECT4_H
#define CONNECT4_H

#define ROWS 6
#define COLS 7

#define EMPTY 0
#define RED 1
#define YELLOW 2

#define PLAYING 0
#define DRAW 3

void PrintBoard(int board[ROWS][COLS]);
int DropDisc(int board[ROWS][COLS], int col, int disc);
int Outcome(int board[ROWS][COLS]);

#endif
