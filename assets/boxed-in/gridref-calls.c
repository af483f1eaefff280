/*
 * Calls the student's functions from their own translation unit, so that they may be static or take const.
 * The parameters' names keep clear of the student's macros. An error in a call bears its function's name.
 */
#include "gridref-calls.h"
#include "gridref-source-0.c"

#line 1 "gridref-call-MakeBox"
void gridref_MakeBox(char *_design, int _width, int _height) { MakeBox(_design, _width, _height); }
#line 1 "gridref-call-PrintRoom"
void gridref_PrintRoom(void *_room) { PrintRoom(_room); }
#line 1 "gridref-call-InitialiseRoom"
void gridref_InitialiseRoom(void *_room, char *_layout) { InitialiseRoom(_room, _layout); }
#line 1 "gridref-call-LocatePerson"
void gridref_LocatePerson(void *_room, int *_row, int *_col) { LocatePerson(_room, _row, _col); }
#line 1 "gridref-call-MakeMove"
void gridref_MakeMove(void *_room, char _move, char *_log) { MakeMove(_room, _move, _log); }
#line 1 "gridref-call-CheckGameOver"
int gridref_CheckGameOver(void *_room) { return CheckGameOver(_room) != 0; }
#line 1 "gridref-call-UndoMove"
void gridref_UndoMove(void *_room, char *_log) { UndoMove(_room, _log); }
