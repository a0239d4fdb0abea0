/* Sends scouts out of a town, and prints their player's fog. */
#include <stdio.h>
#include <stdlib.h>

#include "warfog.h"

static void check(WarfogStatus status) {
    if (status != WARFOG_STATUS_OK) {
        fprintf(stderr, "%s: %s\n", warfog_last_error()->code, warfog_last_error()->message);
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    WarfogGame *game;
    check(warfog_start(
        "{\"players\": [{\"id\": \"red\"}], \"world\": {\"sites\": [{\"id\": \"kiev\", \"at\": [500, 500],"
        " \"kind\": \"settlement\", \"owner\": \"red\", \"garrison\": {\"spearman\": 60}}]}}",
        &game));

    char *reply;
    check(warfog_request(game,
        "{\"as\": \"red\", \"do\": \"world.march\", \"purpose\": \"scout\", \"from\": \"kiev\","
        " \"to\": [20500, 500], \"troops\": {\"spearman\": 5}}",
        &reply));
    puts(reply);
    warfog_free_text(reply);
    check(warfog_advance_to(game, 450000));

    const WarfogArea area = {-6, -6, 23, 6};
    uint8_t fog[13][30];
    check(warfog_copy_fog(game, "red", &area, 0, &fog[0][0], sizeof fog));
    for (int row = 0; row < 13; row++) {
        for (int column = 0; column < 30; column++) {
            const uint8_t cell = fog[row][column];
            putchar(cell == WARFOG_OBSERVED ? '.' : cell == WARFOG_EXPLORED ? '-' : '#');
        }
        putchar('\n');
    }
    warfog_free_game(game);
    return EXIT_SUCCESS;
}
