//! How a failure reaches C: a status, and a description that is kept for the calling thread.

use std::{
    cell::RefCell,
    ffi::{CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
    ptr,
};

use warfog::{BuildError, Code, Refusal};

const BAD_ARGUMENT: Code = Code::new("bad_argument");
const INTERNAL: Code = Code::new("internal");

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarfogStatus {
    /// It was carried out.
    Ok = 0,
    /// The game refused the request, the scenario or the save.
    Refused = 1,
    /// A pointer was null, text was not UTF-8, a buffer was too short, or a flag was unknown.
    BadArgument = 2,
    /// Warfog has a bug. This game takes no more calls: free it, and load a save.
    Internal = 3,
}

/// Why a call failed.
#[repr(C)]
pub struct WarfogError {
    /// What a program should test: one of the protocol's codes, `bad_argument` or `internal`.
    pub code: *const c_char,
    /// The place and the cause, in English.
    pub message: *const c_char,
    /// A JSON object with the values that are needed to say it in another language.
    pub details: *const c_char,
}

/// An error with the texts that it points to.
struct Kept {
    error: WarfogError,
    _texts: [CString; 3],
}

thread_local! {
    static LAST: RefCell<Option<Kept>> = const { RefCell::new(None) };
}

pub(crate) fn bad_argument(name: &str, cause: impl std::fmt::Display) -> Refusal {
    Refusal::new(BAD_ARGUMENT, format!("{name}: {cause}"))
}

pub(crate) fn internal(cause: &str) -> Refusal {
    Refusal::new(INTERNAL, format!("Warfog has failed: {cause}; free the game, and load a save"))
}

pub(crate) fn unbuilt(error: BuildError) -> Refusal {
    match error {
        BuildError::Refused(refusal) => refusal,
        BuildError::Scenario(problems) => problems.into(),
        other => Refusal::bad_request(other.to_string()),
    }
}

/// JSON has no raw NUL, but a message may quote input that was written as `\u0000`.
pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\u0000")).unwrap_or_default()
}

/// Runs the body of an exported function, and lets no panic out of it.
pub(crate) fn guarded(body: impl FnOnce() -> Result<(), Refusal>) -> WarfogStatus {
    // A game that a panic has interrupted is never looked at again: its lock is poisoned.
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        Err(internal(cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic")))
    });
    let kept = outcome.as_ref().err().map(|refusal| {
        let details = serde_json::to_string(&refusal.details).unwrap_or_default();
        let texts = [refusal.code.as_str(), &refusal.message, &details].map(c_string);
        let [code, message, details] = texts.each_ref().map(|text| text.as_ptr());
        Kept { error: WarfogError { code, message, details }, _texts: texts }
    });
    // A thread that is exiting may have lost its storage already, and then gets only the status.
    let _ = LAST.try_with(|last| last.replace(kept));
    match outcome {
        Ok(()) => WarfogStatus::Ok,
        Err(refusal) if refusal.code == BAD_ARGUMENT => WarfogStatus::BadArgument,
        Err(refusal) if refusal.code == INTERNAL => WarfogStatus::Internal,
        Err(_) => WarfogStatus::Refused,
    }
}

pub(crate) fn last() -> *const WarfogError {
    let error = LAST.try_with(|last| last.borrow().as_ref().map(|kept| &raw const kept.error));
    error.ok().flatten().unwrap_or(ptr::null())
}
