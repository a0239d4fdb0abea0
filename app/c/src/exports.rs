//! The functions of `warfog.h` for a game. Their doc comments are that header's.

#![allow(clippy::missing_safety_doc, reason = "the top of the header has the one rule for all")]

use std::{
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use warfog::{Refusal, contracts::WorldMap, intelligence::copy_fog};

use crate::{
    WarfogArea, WarfogError, WarfogGame, WarfogStatus,
    arguments::{output, text, value, writable},
    failure::{self, c_string, guarded},
    fog,
};

/// The library's version, such as "0.1.0". Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn warfog_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why this thread's last call that returns a status failed, or null if it did not. The error lasts
/// until this thread's next such call. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn warfog_last_error() -> *const WarfogError {
    failure::last()
}

/// Starts a game from a scenario in JSON, without playing its script. Free it with
/// `warfog_free_game`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_start(
    scenario: *const c_char,
    game: *mut *mut WarfogGame,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (game, scenario) = unsafe { (output("game", game)?, text("scenario", scenario)?) };
        *game = Box::into_raw(Box::new(WarfogGame::start(scenario)?));
        Ok(())
    })
}

/// Resumes a saved game. Free it with `warfog_free_game`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_load(
    save: *const c_char,
    game: *mut *mut WarfogGame,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (game, save) = unsafe { (output("game", game)?, text("save", save)?) };
        *game = Box::into_raw(Box::new(WarfogGame::load(save)?));
        Ok(())
    })
}

/// Serves one request of the JSON protocol. `reply` gets `{"ok": ...}`, or `{"error": ...}` with
/// `WARFOG_STATUS_REFUSED`. Free it with `warfog_free_text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_request(
    game: *mut WarfogGame,
    request: *const c_char,
    reply: *mut *mut c_char,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (reply, game, request) =
            unsafe { (output("reply", reply)?, value("game", game)?, text("request", request)?) };
        let answer = game.game()?.request(request);
        *reply = c_string(&answer.to_string()).into_raw();
        answer.text().map(drop).map_err(Refusal::clone)
    })
}

/// Moves the clock forward to `time_ms`, as the host's `game.advance` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_advance_to(game: *mut WarfogGame, time_ms: u64) -> WarfogStatus {
    // SAFETY: the header's rule for pointers.
    guarded(|| unsafe { value("game", game) }?.game()?.advance_to(time_ms))
}

/// Gives the whole game, with every secret, as text for `warfog_load`. Free it with
/// `warfog_free_text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_save(
    game: *const WarfogGame,
    save: *mut *mut c_char,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (save, game) = unsafe { (output("save", save)?, value("game", game)?) };
        *save = c_string(game.game()?.save()?.as_str()).into_raw();
        Ok(())
    })
}

/// From now on, keeps the events of `reader`, a player's id or "host", for `warfog_take_events`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_follow(
    game: *mut WarfogGame,
    reader: *const c_char,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (game, reader) = unsafe { (value("game", game)?, text("reader", reader)?) };
        game.follow(reader.into())
    })
}

/// Gives the followed readers' events since the last call, oldest first, as a JSON array of
/// `{"reader", "event"}`. Unlike an inbox this drops none. Free it with `warfog_free_text`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_take_events(
    game: *mut WarfogGame,
    events: *mut *mut c_char,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (events, game) = unsafe { (output("events", events)?, value("game", game)?) };
        *events = c_string(&game.take_events()?).into_raw();
        Ok(())
    })
}

/// Gives all cells of the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_map_area(
    game: *const WarfogGame,
    area: *mut WarfogArea,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (area, game) = unsafe { (output("area", area)?, value("game", game)?) };
        *area = game.game()?.context().need::<dyn WorldMap>()?.area().into();
        Ok(())
    })
}

/// Copies a player's fog over `area` into `buffer`, which has room for `length` bytes: one byte for
/// each cell, row by row from the north-west, without padding. `flags` is 0 or
/// `WARFOG_SOUTH_FIRST`. Cells off the map are unexplored. On failure the buffer is untouched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_copy_fog(
    game: *const WarfogGame,
    player: *const c_char,
    area: *const WarfogArea,
    flags: u32,
    buffer: *mut u8,
    length: usize,
) -> WarfogStatus {
    guarded(|| {
        // SAFETY: the header's rule for pointers.
        let (game, player, area, buffer) = unsafe {
            let (game, player) = (value("game", game)?, text("player", player)?);
            (game, player, (*value("area", area)?).into(), writable("buffer", buffer, length)?)
        };
        fog::copy(area, flags, buffer, |bytes| copy_fog(&*game.game()?, player, area, bytes))
    })
}

/// Frees a game, once no other thread is using it. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_free_game(game: *mut WarfogGame) {
    if !game.is_null() {
        // SAFETY: it came from `Box::into_raw` above, and the caller gives it up.
        let game = unsafe { Box::from_raw(game) };
        let _ = catch_unwind(AssertUnwindSafe(|| drop(game)));
    }
}

/// Frees a reply, a save or events. Null is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warfog_free_text(text: *mut c_char) {
    if !text.is_null() {
        // SAFETY: it came from `CString::into_raw` above, and the caller gives it up unchanged.
        drop(unsafe { CString::from_raw(text) });
    }
}
