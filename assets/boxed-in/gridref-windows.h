/* Stands in for windows.h: enough for a function to choose colours or pause, neither of which is marked. */
#ifndef GRIDREF_WINDOWS_H
#define GRIDREF_WINDOWS_H
typedef void *HANDLE;
typedef int BOOL;
typedef unsigned short WORD;
typedef unsigned long DWORD;
#define TRUE 1
#define FALSE 0
#define STD_OUTPUT_HANDLE (-11)
#define FOREGROUND_BLUE 1
#define FOREGROUND_GREEN 2
#define FOREGROUND_RED 4
#define FOREGROUND_INTENSITY 8
#define GetStdHandle(which) ((HANDLE)0)
#define SetConsoleTextAttribute(console, colours) 1
#define Sleep(ms) ((void)0)
#define ZeroMemory(to, size) memset(to, 0, size)
#endif
