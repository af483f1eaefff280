/* A gridref client. It needs libcurl 7.66 or later (on Debian and Ubuntu, libcurl4-openssl-dev).
 *
 *   cc client.c -o client -lcurl
 *   ./client            a practice attempt, or with no token a practice game
 *   ./client --submit   an attempt that counts
 *
 * Set GRIDREF_URL, GRIDREF_TOKEN and GRIDREF_ASSIGNMENT to what your course gave you.
 */

#include <curl/curl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define MAX_MOVES 200 /* for one game, so that a strategy that goes round in circles still ends */
#define MAX_TRIES 8   /* for one request */
#define MAX_SIDE 256
#define MAX_GAMES 200
#define ID_SIZE 80

typedef struct {
    int rows, cols;
    char board[MAX_SIDE][MAX_SIDE + 1];
    int row, col;        /* where the player is */
    char legal_moves[5]; /* such as "wsd"; empty once the game is over, or if the player is walled in */
} Game;

/* ---------- YOUR STRATEGY: replace this part ---------- */

static const char *const KINDS[] = {"boxed-in", "chaser", NULL}; /* the games that it can play */

/* Heads for the nearest target (T) in CHASER, or the nearest box (O) in Boxed In. */
static char choose_move(const Game *game) {
    char best = game->legal_moves[0];
    int shortest = INT_MAX;
    for (const char *move = game->legal_moves; *move; move++) {
        int row = game->row + (*move == 's') - (*move == 'w');
        int col = game->col + (*move == 'd') - (*move == 'a');
        for (int r = 0; r < game->rows; r++) {
            for (int c = 0; c < game->cols; c++) {
                int distance = abs(row - r) + abs(col - c);
                if ((game->board[r][c] == 'T' || game->board[r][c] == 'O') && distance < shortest) {
                    best = *move;
                    shortest = distance;
                }
            }
        }
    }
    return best;
}

/* ---------- End of your strategy ---------- */

static CURL *curl;
static char server[1024];
static const char *token;
static char answer[1 << 22]; /* the JSON of the server's last answer */
static size_t answer_length;

/* Where the value of the next field with this name starts, or NULL. */
static const char *field(const char *json, const char *name) {
    char pattern[ID_SIZE];
    snprintf(pattern, sizeof pattern, "\"%s\":", name);
    const char *found = strstr(json, pattern);
    return found ? found + strlen(pattern) : NULL;
}

/* Copies the next JSON string into text, and returns where it ends. */
static const char *read_string(const char *json, char *text, size_t size) {
    size_t length = 0;
    for (json = strchr(json, '"') + 1; *json != '"'; json++) {
        char letter = *json;
        if (letter == '\\') letter = *++json == 'n' ? '\n' : *json;
        if (length + 1 < size) text[length++] = letter;
    }
    text[length] = '\0';
    return json + 1;
}

/* The next text field with this name. It lasts until the next call. */
static const char *text_of(const char *json, const char *name) {
    static char text[1 << 17];
    read_string(field(json, name), text, sizeof text);
    return text;
}

static void read_game(Game *game) {
    game->rows = atoi(field(answer, "rows"));
    game->cols = atoi(field(answer, "cols"));
    game->row = atoi(field(field(answer, "player"), "row"));
    game->col = atoi(field(field(answer, "player"), "col"));
    const char *at = field(answer, "board");
    for (int r = 0; r < game->rows; r++) at = read_string(at, game->board[r], MAX_SIDE + 1);
    char *move = game->legal_moves;
    for (at = field(answer, "legalMoves"); *at != ']'; at++) {
        if (strchr("wasd", *at)) *move++ = *at;
    }
    *move = '\0';
}

static size_t receive(char *data, size_t size, size_t count, void *unused) {
    (void)unused;
    if (answer_length + size * count >= sizeof answer) return 0;
    memcpy(answer + answer_length, data, size * count);
    answer_length += size * count;
    return size * count;
}

/* POSTs body, or with NULL sends a GET, and fills answer. The route's %s stands for id.
 * Every try has the same key, so no move is made twice. */
static void call(const char *route, const char *id, const char *body) {
    static int requests;
    char path[256], url[sizeof server + sizeof path], header[1024];
    snprintf(path, sizeof path, route, id);
    snprintf(url, sizeof url, "%s%s", server, path);
    struct curl_slist *headers = curl_slist_append(NULL, "Content-Type: application/json");
    snprintf(header, sizeof header, "Idempotency-Key: %ld-%d-%d", (long)time(NULL), (int)getpid(), ++requests);
    headers = curl_slist_append(headers, header);
    snprintf(header, sizeof header, "Authorization: Bearer %s", token);
    if (*token) headers = curl_slist_append(headers, header);

    curl_easy_reset(curl);
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, 30L);
    if (body) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);

    const char *trouble = "";
    for (int tries = 0; tries < MAX_TRIES; tries++) {
        long status = 0;
        curl_off_t wait = 0;
        answer_length = 0;
        CURLcode result = curl_easy_perform(curl);
        answer[answer_length] = '\0';
        trouble = curl_easy_strerror(result);
        if (result == CURLE_OK) {
            curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
            if (status < 300) {
                curl_slist_free_all(headers);
                return;
            }
            trouble = field(answer, "detail") ? text_of(answer, "detail") : answer;
            if (status != 429 && status != 502 && status != 503 && status != 504) break;
            curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait);
        }
        fprintf(stderr, "Trying again: %s\n", trouble);
        sleep(wait > 0 ? (unsigned)wait : (unsigned)tries);
    }
    fprintf(stderr, "%s %s failed: %s\n", body ? "POST" : "GET", url, trouble);
    exit(1);
}

/* Plays the game that is in answer. */
static void play(void) {
    static Game game;
    char id[ID_SIZE], body[32];
    const char *kind = text_of(answer, "kind");
    int known = 0;
    while (KINDS[known] && strcmp(KINDS[known], kind) != 0) known++;
    if (!KINDS[known]) {
        printf("%s: passed over, as it is not in KINDS\n", kind);
        return;
    }
    read_string(field(answer, "id"), id, sizeof id);
    printf("Watch it at %s/#/watch/%s\n", server, text_of(answer, "watchId"));
    fflush(stdout);
    read_game(&game);
    for (int moves = 0; moves < MAX_MOVES && game.legal_moves[0]; moves++) {
        snprintf(body, sizeof body, "{\"moves\":\"%c\"}", choose_move(&game));
        call("/v1/games/%s/moves", id, body);
        read_game(&game);
    }
    printf("%s: ", text_of(answer, "kind"));
    printf("%s at turn %d\n", text_of(answer, "status"), atoi(field(answer, "turn")));
}

static void make_attempt(const char *assignment, int practice) {
    char id[ID_SIZE], games[MAX_GAMES][ID_SIZE];
    int count = 0;
    call("/v1/assignments/%s/attempts", assignment, practice ? "{\"practice\":true}" : "{\"practice\":false}");
    read_string(field(answer, "id"), id, sizeof id);
    for (const char *at = field(answer, "gameId"); at && count < MAX_GAMES; at = field(at, "gameId")) {
        const char *drill = field(at, "drill");
        if (drill && drill < strchr(at, '}')) printf("%s: passed over, as it is a drill\n", text_of(at, "drill"));
        else read_string(at, games[count++], ID_SIZE);
    }
    for (int i = 0; i < count; i++) {
        call("/v1/games/%s", games[i], NULL);
        play();
    }

    call("/v1/attempts/%s/finish", id, "{}");
    for (const char *at = field(field(answer, "tasks"), "id"); at; at = field(field(at, "feedback"), "id")) {
        read_string(at, id, sizeof id);
        printf("\n%s: %g / %g\n", id, atof(field(at, "score")), atof(field(at, "maxScore")));
        puts(text_of(at, "feedback"));
    }
    printf("\nScore: %g / %g\n", atof(field(answer, "score")), atof(field(answer, "maxScore")));
    if (*field(answer, "practice") == 't') puts("That was practice. Add --submit to make an attempt that counts.");
}

static const char *setting(const char *name, const char *fallback) {
    const char *value = getenv(name);
    return value && *value ? value : fallback;
}

int main(int argc, char **argv) {
    snprintf(server, sizeof server, "%s", setting("GRIDREF_URL", "http://127.0.0.1:3000"));
    if (server[strlen(server) - 1] == '/') server[strlen(server) - 1] = '\0';
    token = setting("GRIDREF_TOKEN", "");
    curl = curl_easy_init();
    if (*token) {
        make_attempt(setting("GRIDREF_ASSIGNMENT", "lab3"), argc < 2 || strcmp(argv[1], "--submit") != 0);
    } else {
        call("/v1/%s/games", "chaser", "{}");
        play();
    }
    curl_easy_cleanup(curl);
    return 0;
}
