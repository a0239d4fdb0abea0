//! Writing a save to disk.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

/// Writes a file so that a crash leaves the old one or the new one, never a part. A new file can be
/// read by its owner alone, since a save holds every secret.
///
/// # Errors
/// Whatever the file system says. The old file is then as it was.
pub fn write_atomically(path: impl AsRef<Path>, text: &str) -> io::Result<()> {
    let existing = fs::metadata(&path).ok();
    if existing.as_ref().is_some_and(|file| !file.is_file()) {
        // A device or a pipe must be written to, not replaced.
        return fs::write(path, text);
    }
    // Through a link, it is the file behind it that is replaced.
    let path = fs::canonicalize(&path).or_else(|_| std::path::absolute(&path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft =
        tempfile::NamedTempFile::new_in(folder).map_err(|error| io::Error::from(error.kind()))?;
    draft.write_all(text.as_bytes())?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}
