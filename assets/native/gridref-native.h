/* Comes before every file of a program that is run on cases. */
#ifdef __cplusplus
#define GRIDREF_C_LINKAGE extern "C"
#else
#define GRIDREF_C_LINKAGE
#endif

/* Ends the case. It stands in for a function that is missing or does not compile. */
GRIDREF_C_LINKAGE __attribute__((noreturn)) void gridref_missing(const char *);
