/* Every function of the header, used well and badly. It is also valid C++. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "warfog.h"

static int checks;

static void expect(int holds, int line) {
    checks++;
    if (!holds) {
        const WarfogError *error = warfog_last_error();
        fprintf(stderr, "%s:%d failed; the last error: %s\n", __FILE__, line, error ? error->message : "none");
        exit(EXIT_FAILURE);
    }
}

static int says(const char *code, const char *message) {
    const WarfogError *error = warfog_last_error();
    return error && strcmp(error->code, code) == 0 && strstr(error->message, message);
}

#define EXPECT(holds) expect(!!(holds), __LINE__)
#define OK(call) EXPECT((call) == WARFOG_STATUS_OK && !warfog_last_error())
#define REFUSED(call, code, message) EXPECT((call) == WARFOG_STATUS_REFUSED && says(code, message))
#define BAD(call, message) EXPECT((call) == WARFOG_STATUS_BAD_ARGUMENT && says("bad_argument", message))

static const char *const SCENARIO =
    "{\"seed\": 7, \"players\": [{\"id\": \"red\"}, {\"id\": \"blue\"}], \"rules\": {\"world\": {\"patrols_enabled\": false}},"
    " \"world\": {\"map\": {\"half_width\": 600, \"half_height\": 500}, \"sites\": ["
    "{\"id\": \"kiev\", \"kind\": \"settlement\", \"at\": [500, 373500], \"owner\": \"red\"},"
    "{\"id\": \"tver\", \"kind\": \"castle\", \"at\": [20500, 373500], \"owner\": \"blue\", \"garrison\": {\"archer\": 80}}]}}";
static const char *const RAID =
    "{\"as\": \"blue\", \"do\": \"world.march\", \"purpose\": \"scout\", \"from\": \"tver\", \"to\": \"kiev\", \"troops\": {\"archer\": 50}}";
static const char *const CLOCK = "{\"as\": \"red\", \"get\": \"game.clock\"}";

static void answers(WarfogGame *game, const char *request, const char *part) {
    char *reply;
    OK(warfog_request(game, request, &reply));
    EXPECT(strstr(reply, part));
    warfog_free_text(reply);
}

static int same_saves(const WarfogGame *one, const WarfogGame *other) {
    char *first, *second;
    OK(warfog_save(one, &first));
    OK(warfog_save(other, &second));
    const int same = strcmp(first, second) == 0;
    warfog_free_text(first);
    warfog_free_text(second);
    return same;
}

static void a_loaded_game_goes_on_and_events_are_taken_once(WarfogGame *game) {
    char *text;
    WarfogGame *loaded;
    /* Each standard module is there, in the static library too. */
    OK(warfog_request(game, "{\"as\": \"host\", \"get\": \"game.hash\"}", &text));
    EXPECT(strstr(text, "binoculars") && strstr(text, "city-culture") && strstr(text, "diplomacy"));
    warfog_free_text(text);

    OK(warfog_follow(game, "red"));
    OK(warfog_follow(game, "red"));
    answers(game, RAID, "\"arrives_ms\":600000");
    OK(warfog_save(game, &text));
    OK(warfog_load(text, &loaded));
    warfog_free_text(text);
    OK(warfog_advance_to(game, 440000));
    EXPECT(!same_saves(game, loaded));
    OK(warfog_advance_to(loaded, 440000));
    EXPECT(same_saves(game, loaded));
    answers(loaded, "{\"as\": \"red\", \"get\": \"intelligence.contacts\"}", "\"at\":[5834,373500]");
    warfog_free_game(loaded);

    OK(warfog_take_events(game, &text));
    const char *spotted = strstr(text, "intelligence.army_spotted");
    EXPECT(spotted && !strstr(spotted + 1, "intelligence.army_spotted") && !strstr(text, "\"reader\":\"blue\""));
    warfog_free_text(text);
    OK(warfog_take_events(game, &text));
    EXPECT(strcmp(text, "[]") == 0);
    warfog_free_text(text);
}

/* The map has more cells than one query may cover, and the towns lie on the seam. */
static void the_fog_of_a_large_map_is_copied_either_way_up(const WarfogGame *game) {
    WarfogArea map;
    OK(warfog_map_area(game, &map));
    EXPECT(map.min_x == -600 && map.min_y == -500 && map.max_x == 599 && map.max_y == 499);
    const size_t cells = 1200 * 1000;
    uint8_t *north = (uint8_t *)malloc(cells + 1), *south = (uint8_t *)malloc(cells);
    memset(north, 7, cells + 1);
    BAD(warfog_copy_fog(game, "red", &map, 0, north, cells - 1), "1200 by 1000 cells do not fit");
    REFUSED(warfog_copy_fog(game, "green", &map, 0, north, cells), "not_found", "green");
    EXPECT(north[0] == 7);
    OK(warfog_copy_fog(game, "red", &map, 0, north, cells + 1));
    OK(warfog_copy_fog(game, "red", &map, WARFOG_SOUTH_FIRST, south, cells));
    size_t wrong = 0;
    for (int y = -500; y < 500; y++) {
        for (int x = -600; x < 600; x++) {
            const uint8_t cell = x * x + (y - 373) * (y - 373) <= 25 ? WARFOG_OBSERVED : WARFOG_UNEXPLORED;
            wrong += north[(y + 500) * 1200 + x + 600] != cell || south[(499 - y) * 1200 + x + 600] != cell;
        }
    }
    EXPECT(wrong == 0 && north[cells] == 7);
    free(north);
    free(south);
}

static void any_one_cell_can_be_copied(const WarfogGame *game) {
    uint8_t *cell = (uint8_t *)malloc(1);
    const WarfogArea trail = {10, 373, 10, 373}, corner = {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX};
    OK(warfog_copy_fog(game, "blue", &trail, 0, cell, 1));
    EXPECT(*cell == WARFOG_EXPLORED);
    OK(warfog_copy_fog(game, "blue", &corner, 0, cell, 1));
    EXPECT(*cell == WARFOG_UNEXPLORED);
    free(cell);
}

static void mistakes_are_errors(WarfogGame *game) {
    const char *const broken = "r\xff" "d";
    const WarfogArea one = {0, 0, 0, 0}, swapped = {1, 0, 0, 0}, all = {INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    WarfogArea area;
    WarfogGame *other = game;
    char stale = 0, *text = &stale;
    uint8_t byte;

    BAD(warfog_start(NULL, &other), "scenario: the pointer is null");
    BAD(warfog_request(NULL, CLOCK, &text), "game: ");
    EXPECT(!other && !text);
    BAD(warfog_start(broken, &other), "scenario: invalid utf-8");
    BAD(warfog_start(SCENARIO, NULL), "game: ");
    BAD(warfog_load(NULL, &other), "save: ");
    BAD(warfog_load(broken, &other), "save: invalid utf-8");
    BAD(warfog_load("{}", NULL), "game: ");
    BAD(warfog_request(game, NULL, &text), "request: ");
    BAD(warfog_request(game, broken, &text), "request: invalid utf-8");
    BAD(warfog_request(game, "{\"as\": \"host\", \"do\": \"game.advance\", \"by_ms\": 1}", NULL), "reply: ");
    BAD(warfog_advance_to(NULL, 1), "game: ");
    BAD(warfog_save(NULL, &text), "game: ");
    BAD(warfog_save(game, NULL), "save: ");
    BAD(warfog_follow(NULL, "red"), "game: ");
    BAD(warfog_follow(game, NULL), "reader: ");
    BAD(warfog_follow(game, broken), "reader: invalid utf-8");
    BAD(warfog_take_events(NULL, &text), "game: ");
    BAD(warfog_take_events(game, NULL), "events: ");
    BAD(warfog_map_area(NULL, &area), "game: ");
    BAD(warfog_map_area(game, NULL), "area: ");
    BAD(warfog_copy_fog(NULL, "red", &one, 0, &byte, 1), "game: ");
    BAD(warfog_copy_fog(game, NULL, &one, 0, &byte, 1), "player: ");
    BAD(warfog_copy_fog(game, broken, &one, 0, &byte, 1), "player: invalid utf-8");
    BAD(warfog_copy_fog(game, "red", NULL, 0, &byte, 1), "area: ");
    BAD(warfog_copy_fog(game, "red", &swapped, 0, &byte, 1), "area: min [1, 0] lies east");
    BAD(warfog_copy_fog(game, "red", &all, 0, &byte, 1), "do not fit");
    BAD(warfog_copy_fog(game, "red", &one, 2, &byte, 1), "flags: ");
    BAD(warfog_copy_fog(game, "red", &one, 0, NULL, 1), "buffer: ");
    BAD(warfog_copy_fog(game, "red", &one, 0, &byte, SIZE_MAX), "buffer: ");
    warfog_free_game(NULL);
    warfog_free_text(NULL);

    REFUSED(warfog_start("{\"players\": [], \"modules\": [\"intelligence\"]}", &other), "bad_request", "requires WorldMap");
    REFUSED(warfog_start("{\"players\": 1}", &other), "bad_request", "players: ");
    REFUSED(warfog_load("{\"format\": 99}", &other), "bad_save", "newer than this build");
    REFUSED(warfog_follow(game, "green"), "not_found", "green");
    REFUSED(warfog_advance_to(game, UINT64_MAX), "too_large", "");
    REFUSED(warfog_advance_to(game, 1), "time_in_past", "");
    EXPECT(strcmp(warfog_last_error()->details, "{\"time_ms\":440000}") == 0);
    REFUSED(warfog_request(game, "{\"as\": \"red\", \"get\": \"game.clock\", \"\\u0000\": 1}", &text), "bad_request", "unknown key");
    EXPECT(strncmp(text, "{\"error\":", 9) == 0);
    warfog_free_text(text);
    answers(game, CLOCK, "\"time_ms\":440000");
}

static void a_fog_map_needs_no_game(void) {
    const WarfogArea whole = {0, 0, 15, 15}, wall = {3, 0, 3, 15}, column = {0, 2, 0, 4}, swapped = {1, 0, 0, 0};
    WarfogFogSource unit = {1500, 500, 3000, 0};
    WarfogFogMap *map, *loaded;
    WarfogChangedCell changed[2];
    WarfogArea area;
    uint8_t seen, bytes[3], *save;
    size_t count, length;
    OK(warfog_fog_map_new(&whole, &map));
    OK(warfog_fog_map_set_blocks(map, &wall, 2));
    OK(warfog_fog_map_update(map, 7, &unit, 1));
    OK(warfog_fog_map_visibility(map, 7, 4, 0, &seen));
    EXPECT(seen == WARFOG_UNEXPLORED);
    unit.elevation = 65536;
    OK(warfog_fog_map_update(map, 7, &unit, 1));
    OK(warfog_fog_map_changed_cells(map, 7, changed, 2, &count));
    EXPECT(count == 1 && changed[0].x == 4 && changed[0].y == 0 && changed[0].visibility == WARFOG_OBSERVED);

    OK(warfog_fog_map_save(map, &save, &length));
    REFUSED(warfog_fog_map_load(save, length - 1, &loaded), "bad_request", "cut short");
    OK(warfog_fog_map_load(save, length, &loaded));
    warfog_free_bytes(save, length);
    OK(warfog_fog_map_area(loaded, &area));
    EXPECT(area.max_x == 15);
    OK(warfog_fog_map_update(loaded, 7, NULL, 0));
    OK(warfog_fog_map_changed_cells(loaded, 7, NULL, 0, &count));
    EXPECT(count == 14);
    OK(warfog_fog_map_copy_bytes(loaded, 7, &column, WARFOG_SOUTH_FIRST, bytes, sizeof bytes));
    EXPECT(bytes[0] == WARFOG_UNEXPLORED && bytes[2] == WARFOG_EXPLORED);
    warfog_free_fog_map(loaded);

    OK(warfog_fog_map_with_grid(&whole, WARFOG_HEX_ROWS, WARFOG_WRAP_X, &loaded));
    OK(warfog_fog_map_update(loaded, 7, &unit, 1));
    OK(warfog_fog_map_changed_cells(loaded, 7, NULL, 0, &count));
    EXPECT(count == 7 + 6 + 5 + 4);
    warfog_free_fog_map(loaded);
    BAD(warfog_fog_map_with_grid(&whole, 3, WARFOG_WRAP_X, &loaded), "shape: ");

    REFUSED(warfog_fog_map_new(&swapped, &loaded), "bad_request", "area: ");
    BAD(warfog_fog_map_update(map, 7, NULL, 1), "sources: ");
    BAD(warfog_fog_map_update(map, 7, &unit, SIZE_MAX / 8), "sources: ");
    BAD(warfog_fog_map_update(NULL, 7, &unit, 1), "map: ");
    BAD(warfog_fog_map_copy_bytes(map, 7, &column, 0, bytes, 2), "buffer: ");
    warfog_free_fog_map(map);
    warfog_free_fog_map(NULL);
    warfog_free_bytes(NULL, 0);
}

static void *tick(void *game) {
    for (int step = 0; step < 100; step++) {
        char *reply;
        warfog_request((WarfogGame *)game, "{\"as\": \"host\", \"do\": \"game.advance\", \"by_ms\": 1}", &reply);
        warfog_free_text(reply);
    }
    return NULL;
}

static void threads_share_a_game_and_keep_their_own_errors(WarfogGame *game) {
    pthread_t threads[4];
    BAD(warfog_advance_to(NULL, 1), "game: ");
    for (int index = 0; index < 4; index++) EXPECT(pthread_create(&threads[index], NULL, tick, game) == 0);
    for (int index = 0; index < 4; index++) pthread_join(threads[index], NULL);
    EXPECT(says("bad_argument", "game: "));
    answers(game, CLOCK, "\"time_ms\":440400");
}

static void a_bot_takes_a_seat(void) {
    WarfogGame *game;
    OK(warfog_start(SCENARIO, &game));
    answers(game, "{\"as\": \"host\", \"do\": \"game.set_bot\", \"player\": \"blue\", \"bot\": \"easy\"}", "null");
    answers(game, "{\"as\": \"blue\", \"get\": \"world.marches\"}", "\"target\":\"kiev\"");
    warfog_free_game(game);
}

int main(int argc, char **argv) {
    WarfogGame *game;
    OK(warfog_start(SCENARIO, &game));
    a_loaded_game_goes_on_and_events_are_taken_once(game);
    /* A million cells take a minute under Valgrind. */
    if (argc < 2 || strcmp(argv[1], "--quick") != 0) the_fog_of_a_large_map_is_copied_either_way_up(game);
    any_one_cell_can_be_copied(game);
    mistakes_are_errors(game);
    threads_share_a_game_and_keep_their_own_errors(game);
    warfog_free_game(game);
    a_fog_map_needs_no_game();
    a_bot_takes_a_seat();
    printf("Warfog %s: %d checks passed\n", warfog_version(), checks);
    return EXIT_SUCCESS;
}
