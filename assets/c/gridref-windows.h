/* Stands in for windows.h: colours, the cursor, sounds and pauses, none of which is marked. */
#ifndef GRIDREF_WINDOWS_H
#define GRIDREF_WINDOWS_H
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef void *HANDLE, *HWND;
typedef int BOOL;
typedef short SHORT;
typedef long LONG;
typedef char CHAR, TCHAR;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned UINT;
typedef unsigned long DWORD, *LPDWORD;
typedef const char *LPCSTR;
typedef struct { SHORT X, Y; } COORD;
typedef struct { SHORT Left, Top, Right, Bottom; } SMALL_RECT;
typedef struct { DWORD dwSize; BOOL bVisible; } CONSOLE_CURSOR_INFO;
typedef struct {
  COORD dwSize, dwCursorPosition;
  WORD wAttributes;
  SMALL_RECT srWindow;
  COORD dwMaximumWindowSize;
} CONSOLE_SCREEN_BUFFER_INFO;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define TEXT(text) text
#define INVALID_HANDLE_VALUE ((HANDLE)-1)
#define STD_INPUT_HANDLE ((DWORD)-10)
#define STD_OUTPUT_HANDLE ((DWORD)-11)
#define STD_ERROR_HANDLE ((DWORD)-12)
#define CP_UTF8 65001
#define ENABLE_PROCESSED_OUTPUT 1
#define ENABLE_LINE_INPUT 2
#define ENABLE_ECHO_INPUT 4
#define ENABLE_VIRTUAL_TERMINAL_PROCESSING 4
#define FOREGROUND_BLUE 0x01
#define FOREGROUND_GREEN 0x02
#define FOREGROUND_RED 0x04
#define FOREGROUND_INTENSITY 0x08
#define BACKGROUND_BLUE 0x10
#define BACKGROUND_GREEN 0x20
#define BACKGROUND_RED 0x40
#define BACKGROUND_INTENSITY 0x80

/* Moving the cursor to the left edge starts a new line, unless a checker says otherwise. */
#ifndef GRIDREF_START_LINE
#define GRIDREF_START_LINE puts("")
#endif

static inline BOOL gridref_done(void) { return TRUE; }
static inline HANDLE GetStdHandle(DWORD which) { return (HANDLE)1; }
static inline HWND GetConsoleWindow(void) { return (HWND)1; }
static inline void Sleep(DWORD milliseconds) {}
static inline DWORD GetTickCount(void) { return (DWORD)time(NULL) * 1000; }
static inline BOOL GetConsoleMode(HANDLE console, DWORD *mode) { return !(*mode = 0); }
static inline BOOL SetConsoleCursorPosition(HANDLE console, COORD place) { return place.X > 0 || GRIDREF_START_LINE >= 0; }
static inline BOOL GetConsoleScreenBufferInfo(HANDLE console, CONSOLE_SCREEN_BUFFER_INFO *info) {
  memset(info, 0, sizeof *info);
  info->dwSize.X = 80, info->dwSize.Y = 25, info->srWindow.Right = 79, info->srWindow.Bottom = 24;
  return TRUE;
}

#define GetTickCount64 GetTickCount
#define ZeroMemory(to, size) memset(to, 0, size)
#define Beep(...) gridref_done()
#define MessageBeep(...) gridref_done()
#define SetConsoleTextAttribute(...) gridref_done()
#define SetConsoleMode(...) gridref_done()
#define SetConsoleCP(...) gridref_done()
#define SetConsoleOutputCP(...) gridref_done()
#define SetConsoleTitle(...) gridref_done()
#define SetConsoleTitleA(...) gridref_done()
#define SetConsoleTitleW(...) gridref_done()
#define GetConsoleCursorInfo(...) gridref_done()
#define SetConsoleCursorInfo(...) gridref_done()
#define SetConsoleScreenBufferSize(...) gridref_done()
#define SetConsoleWindowInfo(...) gridref_done()
#define FillConsoleOutputCharacter(...) gridref_done()
#define FillConsoleOutputCharacterA(...) gridref_done()
#define FillConsoleOutputAttribute(...) gridref_done()
#define FlushConsoleInputBuffer(...) gridref_done()
#endif
