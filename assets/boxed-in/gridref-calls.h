/* How the harness, which is compiled once, reaches functions that are compiled for each size of room. */
void gridref_MakeBox(char *, int, int);
void gridref_PrintRoom(void *);
void gridref_InitialiseRoom(void *, char *);
void gridref_LocatePerson(void *, int *, int *);
void gridref_MakeMove(void *, char, char *);
int gridref_CheckGameOver(void *);
void gridref_UndoMove(void *, char *);

/* Ends the case. It stands in for a function that is missing or does not compile. */
int gridref_missing(const char *);
