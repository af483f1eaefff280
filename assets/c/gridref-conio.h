/* Stands in for conio.h. */
#ifndef GRIDREF_CONIO_H
#define GRIDREF_CONIO_H
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif
int gridref_getch(void);
int gridref_kbhit(void);
#ifdef __cplusplus
}
#endif

#define _getch gridref_getch
#define _getche gridref_getch
#define _getwch gridref_getch
#define getch gridref_getch
#define getche gridref_getch
#define _kbhit gridref_kbhit
#define kbhit gridref_kbhit
#define _putch putchar
#define putch putchar
#define _cprintf printf
#define cprintf printf
#endif
