//! How a save is stored: a small one as text, and a large one as a gzip file in parts.

use std::io::{self, Read, Write};

use flate2::{Compression, bufread::GzDecoder, write::GzEncoder};
use sha2::{Digest, Sha256};
use warfog_core::GameSnapshot;

use super::sql::{Connection, StoreError, StoreResult, params};
use crate::token::{digest, random};

/// A save, or a part, of this size is written so quickly that nobody waits long for it.
const PART_BYTES: usize = 128 << 10;

/// The columns that describe a stored save.
pub struct SaveRow {
    pub digest: String,
    /// Empty if it has parts.
    pub text: String,
    /// The id of its parts.
    pub parts: Option<u64>,
}

/// A save whose parts have been written, and that is not yet in effect.
pub struct NewSave {
    row: SaveRow,
    part_count: u64,
}

pub struct Part<'a> {
    pub parts: u64,
    pub number: u64,
    pub bytes: &'a [u8],
}

impl NewSave {
    /// Never holds more than a part of the save.
    pub fn encode(
        snapshot: &GameSnapshot,
        store_part: impl FnMut(Part<'_>) -> StoreResult<()>,
    ) -> StoreResult<Self> {
        // The databases' integers are signed.
        let id = u64::from_le_bytes(random().map_err(|it| StoreError(it.message))?) >> 1;
        let parts =
            PartWriter { id, count: 0, bytes: Vec::new(), digest: Sha256::new(), store_part };
        let mut writer = SaveWriter { text: Vec::new(), parts: Some(parts), gzip: None };
        snapshot.write(&mut writer)?;
        let Some(gzip) = writer.gzip else {
            let text = String::from_utf8(writer.text).map_err(io::Error::other)?;
            let row = SaveRow { digest: digest(&text), text, parts: None };
            return Ok(Self { row, part_count: 0 });
        };
        let mut parts = gzip.finish()?;
        parts.end_part()?;
        let digest = hex::encode(parts.digest.finalize());
        let row = SaveRow { digest, text: String::new(), parts: Some(id) };
        Ok(Self { row, part_count: parts.count })
    }

    /// For the transaction that puts it into effect. A failover may have lost its first parts.
    pub fn checked_row(&self, db: &mut dyn Connection, world: u64) -> StoreResult<&SaveRow> {
        let sql = "SELECT count(*) FROM warfog_snapshot_parts WHERE world = $1 AND parts = $2";
        let count = db.first(sql, params![world, self.row.parts])?.map(|mut row| row.int());
        let is_whole = count.transpose()? == Some(self.part_count);
        is_whole
            .then_some(&self.row)
            .ok_or_else(|| StoreError("parts of the new snapshot are lost".into()))
    }
}

/// Collects text until there is more than a part of it, and from then on compresses.
struct SaveWriter<W: Write> {
    text: Vec<u8>,
    parts: Option<W>,
    gzip: Option<GzEncoder<W>>,
}

impl<W: Write> Write for SaveWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(parts) = self.parts.take_if(|_| self.text.len() + bytes.len() > PART_BYTES) {
            self.gzip.insert(GzEncoder::new(parts, Compression::new(2))).write_all(&self.text)?;
        }
        match &mut self.gzip {
            Some(gzip) => gzip.write(bytes),
            None => self.text.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct PartWriter<F> {
    id: u64,
    count: u64,
    bytes: Vec<u8>,
    digest: Sha256,
    store_part: F,
}

impl<F: FnMut(Part<'_>) -> StoreResult<()>> PartWriter<F> {
    fn end_part(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.bytes);
        self.digest.update(&bytes);
        let part = Part { parts: self.id, number: self.count, bytes: &bytes };
        self.count += 1;
        (self.store_part)(part).map_err(io::Error::other)
    }
}

impl<F: FnMut(Part<'_>) -> StoreResult<()>> Write for PartWriter<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() >= PART_BYTES {
            self.end_part()?;
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A save as it has been read from the database.
pub struct StoredSave {
    pub row: SaveRow,
    /// Its parts, joined.
    pub gzip: Vec<u8>,
}

impl StoredSave {
    pub fn is_small(&self) -> bool {
        self.row.parts.is_none() && self.row.text.len() <= PART_BYTES
    }

    pub fn matches_its_digest(&self) -> bool {
        let bytes = if self.row.parts.is_some() { &self.gzip } else { self.row.text.as_bytes() };
        hex::encode(Sha256::digest(bytes)) == self.row.digest
    }

    pub fn reader(&self) -> Box<dyn Read + '_> {
        match self.row.parts {
            Some(_) => Box::new(GzDecoder::new(&self.gzip[..])),
            None => Box::new(self.row.text.as_bytes()),
        }
    }

    pub fn text(&self) -> io::Result<String> {
        io::read_to_string(self.reader())
    }
}
