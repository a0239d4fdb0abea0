/* Warfog's C interface. Generated from app/c/src by cbindgen; do not edit.
 *
 * Text is UTF-8 and ends with a NUL. A null pointer or invalid UTF-8 is an error. Any other pointer
 * must be valid for what its function says, and is not kept after the call.
 *
 * Each function that returns a status sets its outputs to null or zero first. On failure the game is
 * as it was, and warfog_last_error gives the cause. Calls on one game may come from any thread, and
 * run one at a time. */

#ifndef WARFOG_H
#define WARFOG_H

#include <stddef.h>
#include <stdint.h>

// In a fog buffer, a cell that has never been in sight.
#define WARFOG_UNEXPLORED 0

// In a fog buffer, a cell that has been in sight.
#define WARFOG_EXPLORED 128

// In a fog buffer, a cell that was in sight at the last sample.
#define WARFOG_OBSERVED 255

// A flag for copying fog: begin with the southern row, as Unity and OpenGL textures do.
#define WARFOG_SOUTH_FIRST 1

// Square cells.
#define WARFOG_SQUARE 0

// Hexagons in rows. A row with an odd y is shifted half a cell east.
#define WARFOG_HEX_ROWS 1

// Hexagons in columns. A column with an odd x is shifted half a cell south.
#define WARFOG_HEX_COLUMNS 2

// No edges are joined.
#define WARFOG_WRAP_NONE 0

// The east and west edges are joined.
#define WARFOG_WRAP_X 1

// Those are, and the north and south ones.
#define WARFOG_WRAP_XY 2

// How a call went.
typedef enum {
  // It was carried out.
  WARFOG_STATUS_OK = 0,
  // The game refused the request, the scenario or the save.
  WARFOG_STATUS_REFUSED = 1,
  // A pointer was null, text was not UTF-8, a buffer was too short, or a flag was unknown.
  WARFOG_STATUS_BAD_ARGUMENT = 2,
  // Warfog has a bug. This game takes no more calls: free it, and load a save.
  WARFOG_STATUS_INTERNAL = 3,
} WarfogStatus;

// The fog of any number of viewers on one map, without a game. A viewer is any number, and starts
// with nothing explored. Calls on one may come from any thread, and run one at a time.
typedef struct WarfogFogMap WarfogFogMap;

// A running game.
typedef struct WarfogGame WarfogGame;

// Why a call failed.
typedef struct {
  // What a program should test: one of the protocol's codes, `bad_argument` or `internal`.
  const char *code;
  // The place and the cause, in English.
  const char *message;
  // A JSON object with the values that are needed to say it in another language.
  const char *details;
} WarfogError;

// A rectangle of cells, both corners included. Cells count from the map's centre, and y grows
// southward.
typedef struct {
  // The western column.
  int32_t min_x;
  // The northern row.
  int32_t min_y;
  // The eastern column.
  int32_t max_x;
  // The southern row.
  int32_t max_y;
} WarfogArea;

// Something that sees. It observes the cells whose centres are within its radius.
typedef struct {
  // In milli-cells.
  int32_t x;
  // In milli-cells. It grows southward.
  int32_t y;
  // In milli-cells. More than 1,024 cells count as that.
  uint32_t radius;
  // It looks over the cells that block up to this height.
  uint32_t elevation;
} WarfogFogSource;

// A cell whose fog has changed.
typedef struct {
  // Its column.
  int32_t x;
  // Its row.
  int32_t y;
  // `WARFOG_OBSERVED` or `WARFOG_EXPLORED`.
  uint32_t visibility;
} WarfogChangedCell;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's version, such as "0.1.0". Do not free it.
const char *warfog_version(void);

// Why this thread's last call that returns a status failed, or null if it did not. The error lasts
// until this thread's next such call. Do not free it.
const WarfogError *warfog_last_error(void);

// Starts a game from a scenario in JSON, without playing its script. Free it with
// `warfog_free_game`.
WarfogStatus warfog_start(const char *scenario, WarfogGame **game);

// Resumes a saved game. Free it with `warfog_free_game`.
WarfogStatus warfog_load(const char *save, WarfogGame **game);

// Serves one request of the JSON protocol. `reply` gets `{"ok": ...}`, or `{"error": ...}` with
// `WARFOG_STATUS_REFUSED`. Free it with `warfog_free_text`.
WarfogStatus warfog_request(WarfogGame *game, const char *request, char **reply);

// Moves the clock forward to `time_ms`, as the host's `game.advance` does.
WarfogStatus warfog_advance_to(WarfogGame *game, uint64_t time_ms);

// Gives the whole game, with every secret, as text for `warfog_load`. Free it with
// `warfog_free_text`.
WarfogStatus warfog_save(const WarfogGame *game, char **save);

// From now on, keeps the events of `reader`, a player's id or "host", for `warfog_take_events`.
WarfogStatus warfog_follow(WarfogGame *game, const char *reader);

// Gives the followed readers' events since the last call, oldest first, as a JSON array of
// `{"reader", "event"}`. Unlike an inbox this drops none. Free it with `warfog_free_text`.
WarfogStatus warfog_take_events(WarfogGame *game, char **events);

// Gives all cells of the map.
WarfogStatus warfog_map_area(const WarfogGame *game, WarfogArea *area);

// Copies a player's fog over `area` into `buffer`, which has room for `length` bytes: one byte for
// each cell, row by row from the north-west, without padding. `flags` is 0 or
// `WARFOG_SOUTH_FIRST`. Cells off the map are unexplored. On failure the buffer is untouched.
WarfogStatus warfog_copy_fog(const WarfogGame *game,
                             const char *player,
                             const WarfogArea *area,
                             uint32_t flags,
                             uint8_t *buffer,
                             size_t length);

// Frees a game, once no other thread is using it. Null is ignored.
void warfog_free_game(WarfogGame *game);

// Frees a reply, a save or events. Null is ignored.
void warfog_free_text(char *text);

// Makes a fog map of these square cells, none of which blocks sight. They lie from -2048 to 2047. Free it
// with `warfog_free_fog_map`.
WarfogStatus warfog_fog_map_new(const WarfogArea *area,
                                WarfogFogMap **map);

// The same on any grid. `shape` is `WARFOG_SQUARE`, `WARFOG_HEX_ROWS` or `WARFOG_HEX_COLUMNS`, and
// `wrap` is `WARFOG_WRAP_NONE`, `WARFOG_WRAP_X` or `WARFOG_WRAP_XY`.
WarfogStatus warfog_fog_map_with_grid(const WarfogArea *area,
                                      uint32_t shape,
                                      uint32_t wrap,
                                      WarfogFogMap **map);

// Reads what `warfog_fog_map_save` gave. Free the map with `warfog_free_fog_map`.
WarfogStatus warfog_fog_map_load(const uint8_t *save, size_t length, WarfogFogMap **map);

// Gives the whole map as bytes. Free them with `warfog_free_bytes`.
WarfogStatus warfog_fog_map_save(const WarfogFogMap *map, uint8_t **save, size_t *length);

// Gives all cells of the map.
WarfogStatus warfog_fog_map_area(const WarfogFogMap *map, WarfogArea *area);

// Makes each cell of `area` hide what is behind it from the sources whose elevation is below
// `blocks`, from the next update on. 0 hides nothing.
WarfogStatus warfog_fog_map_set_blocks(WarfogFogMap *map, const WarfogArea *area, uint8_t blocks);

// Makes a viewer observe from `count` sources, and no others. With none, `sources` may be null.
WarfogStatus warfog_fog_map_update(WarfogFogMap *map,
                                   uint32_t viewer,
                                   const WarfogFogSource *sources,
                                   size_t count);

// Gives `WARFOG_UNEXPLORED`, `WARFOG_EXPLORED` or `WARFOG_OBSERVED` for a cell.
WarfogStatus warfog_fog_map_visibility(const WarfogFogMap *map,
                                       uint32_t viewer,
                                       int32_t x,
                                       int32_t y,
                                       uint8_t *visibility);

// Gives the number of cells that the viewer's last update changed, and writes as many of them as
// `capacity` allows. If that is 0, `cells` may be null.
WarfogStatus warfog_fog_map_changed_cells(const WarfogFogMap *map,
                                          uint32_t viewer,
                                          WarfogChangedCell *cells,
                                          size_t capacity,
                                          size_t *count);

// Copies a viewer's fog as `warfog_copy_fog` copies a player's.
WarfogStatus warfog_fog_map_copy_bytes(const WarfogFogMap *map,
                                       uint32_t viewer,
                                       const WarfogArea *area,
                                       uint32_t flags,
                                       uint8_t *buffer,
                                       size_t length);

// Frees a fog map, once no other thread is using it. Null is ignored.
void warfog_free_fog_map(WarfogFogMap *map);

// Frees a fog map's save, with the length that it came with. Null is ignored.
void warfog_free_bytes(uint8_t *bytes, size_t length);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WARFOG_H */
