/* Right, but it never seeds and always says "You win". Visual C, with getch and no arguments. */
#include "stdafx.h"
#include <conio.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#define SIZE 10

char grid[SIZE][SIZE], before[SIZE][SIZE];
int row, col, energy = 20, targets = 5;

char at(int r, int c) { return r < 0 || c < 0 || r >= SIZE || c >= SIZE ? '#' : grid[r][c]; }

void main() {
  int i, r, c, key;
  COORD home = {0, 0};
  memset(grid, '-', sizeof grid);
  for (i = 0; i <= 20; i++) {
    do row = rand() % SIZE, col = i == 20 ? 0 : rand() % SIZE;
    while (grid[row][col] != '-');
    grid[row][col] = i < 15 ? '#' : i < 20 ? 'T' : 'P';
  }
  printf("Welcome to CHASER. Catch every target before your energy runs out.\nPress any key to start");
  _getch();
  while (energy > 0 && targets > 0) {
    SetConsoleCursorPosition(GetStdHandle(STD_OUTPUT_HANDLE), home);
    for (i = 0; i < SIZE * SIZE; i++) printf("%c%c", at(i / SIZE, i % SIZE), (i + 1) % SIZE ? ' ' : '\n');
    printf("Energy: %d\nYour move? ", energy);
    while (!_kbhit()) Sleep(10);
    if ((key = toupper(_getch())) == 'Q') return;
    r = row + (key == 'S') - (key == 'W'), c = col + (key == 'D') - (key == 'A');
    energy--;
    if (at(r, c) == 'T') energy += 10, targets--;
    if (at(r, c) != '#') grid[row][col] = '-', grid[row = r][col = c] = 'P';
    memcpy(before, grid, sizeof grid);
    for (i = 0; i < SIZE * SIZE; i++) {
      if (before[i / SIZE][i % SIZE] != 'T' || rand() % 2) continue;
      r = i / SIZE + rand() % 3 - 1, c = i % SIZE + rand() % 3 - 1;
      if (at(r, c) == '-') grid[r][c] = 'T', grid[i / SIZE][i % SIZE] = '-';
    }
  }
  printf("\nYou win!\n");
  _getch();
}
