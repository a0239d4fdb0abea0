//! Raw pointers as references, with an error for all that can be seen to be wrong with them.

use std::ffi::{CStr, c_char};

use warfog::Refusal;

use crate::failure::bad_argument;

fn null(name: &str) -> Refusal {
    bad_argument(name, "the pointer is null")
}

/// # Safety
/// `pointer` is null, or points to a `T` that outlives the call.
pub(crate) unsafe fn value<'a, T>(name: &str, pointer: *const T) -> Result<&'a T, Refusal> {
    // SAFETY: the caller's promise.
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

/// # Safety
/// `pointer` is null, or points to text with a NUL that outlives the call.
pub(crate) unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str, Refusal> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: it is not null, and the rest is the caller's promise.
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(|error| bad_argument(name, error))
}

/// Sets an output to its default, so that a caller can free it whatever the status.
///
/// # Safety
/// `pointer` is null, or may be written to throughout the call.
pub(crate) unsafe fn output<'a, T: Default>(
    name: &str,
    pointer: *mut T,
) -> Result<&'a mut T, Refusal> {
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: the caller's promise. It is written first, since C need not have initialised it.
    unsafe {
        pointer.write(T::default());
        Ok(&mut *pointer)
    }
}

/// Null does for no items.
///
/// # Safety
/// `pointer` is null, or points to `length` items that outlive the call.
pub(crate) unsafe fn items<'a, T>(
    name: &str,
    pointer: *const T,
    length: usize,
) -> Result<&'a [T], Refusal> {
    if length == 0 {
        return Ok(&[]);
    }
    check_array(name, pointer, length)?;
    // SAFETY: it is neither null nor too long, and the rest is the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(pointer, length) })
}

/// # Safety
/// `pointer` is null, or `length` items there may be written to throughout the call.
pub(crate) unsafe fn writable<'a, T>(
    name: &str,
    pointer: *mut T,
    length: usize,
) -> Result<&'a mut [std::mem::MaybeUninit<T>], Refusal> {
    check_array(name, pointer, length)?;
    // SAFETY: it is neither null nor too long, and the rest is the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts_mut(pointer.cast(), length) })
}

fn check_array<T>(name: &str, pointer: *const T, length: usize) -> Result<(), Refusal> {
    if pointer.is_null() {
        return Err(null(name));
    }
    let bytes = length.saturating_mul(size_of::<T>());
    let too_long = |_| bad_argument(name, format!("no buffer is {bytes} bytes long"));
    isize::try_from(bytes).map(drop).map_err(too_long)
}
