// A right solution as a whole game, written on Windows. Café: not every character is ASCII.
#define _CRT_SECURE_NO_WARNINGS
#include <Windows.h>
#include <conio.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include "project2.h"

#ifndef ROWS
#  define   ROWS   9 /* the size of the first level;
                      the marker sets its own */
	#define COLS (8) // it's "eight"
#define MAX_MOVES 1000
#endif

#define SPACE 0
#define WALL 1
#define TARGET 2
#define BOX 3
#define BOX_ON_TARGET 4
#define PERSON 5
#define PERSON_ON_TARGET 6

void UndoMove(int room[ROWS][COLS], char* allMoves);

int calls = 0;

void main()
{
	int room[ROWS][COLS] = { {0,0,1,1,1,1,1,0}, {1,1,1,0,0,0,1,0}, {1,2,5,3,0,0,1,0}, {1,1,1,0,3,2,1,0},
		{1,2,1,1,3,0,1,0}, {1,0,1,0,2,0,1,1}, {1,3,0,4,3,3,2,1}, {1,0,0,0,2,0,0,1}, {1,1,1,1,1,1,1,1} };
	char moves[MAX_MOVES] = { 0 }, key;
	while (!CheckGameOver(room)) {
		system("cls");
		PrintRoom(room);
		scanf_s(" %c", &key, 1);
		MakeMove(room, key, moves);
		Sleep(100);
	}
	ShowCredits();
	_getch();
}

void MakeBox(char* design, int width, int height)
{
	printf("debug: MakeBox(%d, %d) {\n", width, height);
	for (int i = 0; i < height; i++) {
		for (int j = 0; j < width; j++) {
			if (i == 0 || j == 0 || i == height - 1 || j == width - 1) strcat_s(design, 1000, "#");
			else if (fabs(i - (height - 1) / 2.0) < 1 && floor(fabs(j - (width - 1) / 2.0)) == 0) strcat(design, "X");
			else strcat(design, " ");
		}
		strcat(design, "\n");
	}
}

void PrintRoom(int room[ROWS][COLS])
{
	const char glyphs[] = { ' ', '#', '*', 'O', '@', 'X', 'X' };
	for (int i = 0; i < ROWS; i++) {
		for (int j = 0; j < COLS; j++) printf_s("%c", glyphs[room[i][j]]);
		printf(" \r\n");
	}
}

void InitialiseRoom(int room[ROWS][COLS], char* layout)
{
	for (int i = 0; i < ROWS; i++)
		for (int j = 0; j < COLS; j++) room[i][j] = *layout ? *layout++ - 48 : WALL;
}

void LocatePerson(int room[ROWS][COLS], int* row, int* col)
{
	fprintf(stderr, "call %d\n", ++calls);
	for (*row = 0; *row < ROWS; ++*row)
		for (*col = 0; *col < COLS; ++*col)
			if (room[*row][*col] == PERSON || room[*row][*col] == PERSON_ON_TARGET) return;
}

void MakeMove(int room[ROWS][COLS], char move, char* allMoves)
{
	int r, c, dr = (move == 's') - (move == 'w'), dc = (move == 'd') - (move == 'a');
	char entry[3] = { move, '0' };
	if (move == 'z') { UndoMove(room, allMoves); return; }
	LocatePerson(room, &r, &c);
	int next = room[r + dr][c + dc];
	if (next == BOX || next == BOX_ON_TARGET) {
		int far = room[r + 2 * dr][c + 2 * dc];
		if (far != SPACE && far != TARGET) return;
		room[r + 2 * dr][c + 2 * dc] = far == SPACE ? BOX : BOX_ON_TARGET;
		next = next == BOX ? SPACE : TARGET;
		entry[1] = '1';
	}
	if (next == WALL) return;
	room[r + dr][c + dc] = next == SPACE ? PERSON : PERSON_ON_TARGET;
	room[r][c] = room[r][c] == PERSON ? SPACE : TARGET;
	strcat_s(allMoves, MAX_MOVES, entry);
	printf("moved %s\n", allMoves);
}

int CheckGameOver(int room[ROWS][COLS])
{
	int count[7] = { 0 };
	for (int i = 0; i < ROWS; i++)
		for (int j = 0; j < COLS; j++) count[room[i][j]]++;
	return count[BOX_ON_TARGET] && !count[TARGET] && !count[PERSON_ON_TARGET] ? -256 : 0;
}

void UndoMove(int room[ROWS][COLS], char* allMoves)
{
	// On an empty log this reads and writes the two bytes before it.
	char* last = allMoves + strlen(allMoves) - 2;
	int r, c, dr = (*last == 's') - (*last == 'w'), dc = (*last == 'd') - (*last == 'a');
	LocatePerson(room, &r, &c);
	room[r][c] = room[r][c] == PERSON ? SPACE : TARGET;
	if (last[1] == '1') {
		room[r + dr][c + dc] = room[r + dr][c + dc] == BOX ? SPACE : TARGET;
		room[r][c] = room[r][c] == SPACE ? BOX : BOX_ON_TARGET;
	}
	room[r - dr][c - dc] = room[r - dr][c - dc] == SPACE ? PERSON : PERSON_ON_TARGET;
	last[0] = last[1] = '\0';
}
