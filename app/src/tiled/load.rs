//! Loads a map with its tilesets and templates. The `tiled` crate does not check sizes or nesting,
//! and reports no line numbers. So each file is checked here, and rewritten by `workarounds`, before
//! that crate reads it.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::events::{BytesStart, Event};
use tiled::{Loader, Map, ResourceReader};
use warfog::limits;

use super::workarounds::{self, Attributes};
use crate::documents::text_file;

const MAX_DEPTH: usize = 64;
/// A file that is read more often than this refers to itself. A few reads are normal, since
/// different paths can lead to one file.
const MAX_READS: u32 = 16;
/// In all layers together: sixteen layers of the largest size.
const MAX_TILES: u64 = 1 << 28;
/// The greatest number that a layer can give a tile.
const MAX_GID: i64 = (1 << 28) - 1;
/// How far from the origin a chunk of an infinite map may lie, in tiles.
const MAX_CHUNK_OFFSET: i64 = 1 << 20;

/// The line of the map file on which each object stands, by its id.
pub type Lines = BTreeMap<u32, usize>;

pub fn load_map(path: &Path) -> Result<(Map, Lines)> {
    let mut loader = Loader::with_reader(CheckingReader::default());
    match loader.load_tmx_map(path) {
        Ok(map) => Ok((map, loader.into_inner().1.lines.unwrap_or_default())),
        Err(tiled::Error::ResourceLoadingError { err, .. }) => Err(anyhow!("{err}")),
        Err(error) => {
            let others = loader.reader().reads.len() > 1;
            let place = if others { ", or a file that it refers to" } else { "" };
            bail!("{}{place}: {}", path.display(), workarounds::cause(&error))
        }
    }
}

#[derive(Default)]
struct CheckingReader {
    reads: BTreeMap<PathBuf, u32>,
    /// Of the first file, which is the map.
    lines: Option<Lines>,
}

impl ResourceReader for CheckingReader {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Cursor<String>> {
        self.read(path).map(Cursor::new).map_err(|error| io::Error::other(format!("{error:#}")))
    }
}

impl CheckingReader {
    fn read(&mut self, path: &Path) -> Result<String> {
        let (text, name) = (text_file::read(path, text_file::DOCUMENT_BYTES)?, path.display());
        let reads = self.reads.entry(path.canonicalize().unwrap_or(path.into())).or_default();
        *reads += 1;
        ensure!(*reads <= MAX_READS, "{name}: it refers to itself");
        ensure!(
            text.trim_start().starts_with('<'),
            "{name}: this is not XML; in Tiled, save maps as TMX and tilesets as TSX"
        );
        let mut check = FileCheck { line: 1, ..FileCheck::default() };
        check.document(&text).with_context(|| format!("{name}:{}", check.line))?;
        self.lines.get_or_insert(check.objects);
        Ok(check.rewritten)
    }
}

#[derive(Default)]
struct FileCheck {
    line: usize,
    objects: Lines,
    /// The names of the elements that are open.
    open: Vec<String>,
    is_infinite: bool,
    /// The encoding and the compression of the layer that is being read.
    format: [Option<String>; 2],
    /// The tiles that this layer or chunk must have.
    expected: u64,
    total: u64,
    /// Those that it has so far, if it lists them as elements.
    listed: Vec<u32>,
    rewritten: String,
}

impl FileCheck {
    fn document(&mut self, text: &str) -> Result<()> {
        let (mut reader, mut counted, mut content) = (quick_xml::Reader::from_str(text), 0, None);
        reader.expand_empty_elements(true);
        loop {
            let at = reader.buffer_position().clamp(counted, text.len());
            self.line += text.as_bytes()[counted..at].iter().filter(|it| **it == b'\n').count();
            counted = at;
            match reader.read_event().map_err(|error| anyhow!("not valid XML: {error}"))? {
                Event::Start(element) => {
                    self.start(&element)?;
                    content = None;
                }
                Event::Text(text) => _ = content.get_or_insert(text.unescape()?.into_owned()),
                Event::CData(text) => _ = content.get_or_insert(str::from_utf8(&text)?.into()),
                Event::End(_) => {
                    let holder = if self.is_infinite { "chunk" } else { "data" };
                    let name = self.open.pop().unwrap_or_default();
                    let mut content = content.take().unwrap_or_default();
                    if name == holder && self.is_in("layer") {
                        content = workarounds::tiles_text(&self.read_tiles(&content)?);
                    }
                    if !self.is_listed_tile(&name) {
                        workarounds::end_tag(&mut self.rewritten, &name, &content);
                    }
                }
                Event::Eof => {
                    return self
                        .open
                        .last()
                        .map_or(Ok(()), |it| bail!("the file ends inside <{it}>"));
                }
                _ => {}
            }
        }
    }

    fn is_in(&self, name: &str) -> bool {
        self.open.iter().any(|open| open == name)
    }

    fn is_listed_tile(&self, name: &str) -> bool {
        name == "tile" && self.is_in("layer")
    }

    fn start(&mut self, element: &BytesStart<'_>) -> Result<()> {
        let name = String::from_utf8_lossy(element.local_name().as_ref()).into_owned();
        let mut attributes = Attributes::new();
        for attribute in element.attributes() {
            let attribute = attribute.map_err(|error| anyhow!("not valid XML: {error}"))?;
            let value = attribute.unescape_value().map_err(|it| anyhow!("not valid XML: {it}"))?;
            let key = String::from_utf8_lossy(attribute.key.local_name().into_inner());
            attributes.insert(key.into_owned(), value.into_owned());
        }
        let text = |key: &str| attributes.get(key).cloned();
        let number = |key: &str, least: i64, most: i64| {
            let given = text(key).unwrap_or_default();
            let number = given.parse().ok().filter(|number| (least..=most).contains(number));
            number.with_context(|| {
                format!("<{name}> {key}: expected {least} to {most}, found {given:?}")
            })
        };
        let side = |key| number(key, 1, 2 * i64::from(limits::HALF_MAP)).map(|side| side as u64);
        match name.as_str() {
            "map" if self.open.is_empty() => {
                self.is_infinite = text("infinite").as_deref() == Some("1");
            }
            "layer" if !self.is_infinite => self.expected = side("width")? * side("height")?,
            "chunk" => {
                ensure!(self.is_infinite, "a <chunk> stands in a map that is not infinite");
                number("x", -MAX_CHUNK_OFFSET, MAX_CHUNK_OFFSET).and(number(
                    "y",
                    -MAX_CHUNK_OFFSET,
                    MAX_CHUNK_OFFSET,
                ))?;
                self.expected = side("width")? * side("height")?;
            }
            "tileset" if text("tilecount").is_some() => _ = number("tilecount", 0, MAX_GID)?,
            "tile" if self.is_listed_tile(&name) => {
                let gid = text("gid").map_or(Ok(0), |_| number("gid", 0, u32::MAX.into()))?;
                self.listed.push(gid as u32);
            }
            "data" => self.format = ["encoding", "compression"].map(text),
            "object" if !self.is_in("tileset") => {
                let id = text("id").and_then(|id| id.parse().ok());
                self.objects.extend(id.map(|id: u32| (id, self.line)));
            }
            _ => {}
        }
        if !self.is_listed_tile(&name) {
            self.rewritten += &workarounds::start_tag(&name, attributes);
        }
        self.open.push(name);
        ensure!(self.open.len() <= MAX_DEPTH, "elements are nested more than {MAX_DEPTH} deep");
        Ok(())
    }

    fn read_tiles(&mut self, content: &str) -> Result<Vec<u32>> {
        let expected = self.expected;
        self.total += expected;
        ensure!(self.total <= MAX_TILES, "the layers hold more than {MAX_TILES} tiles");
        let gids = match self.format.each_ref().map(Option::as_deref) {
            [None, _] => std::mem::take(&mut self.listed),
            [Some("csv"), _] => {
                let tiles = (1..).zip(content.split(',').map(str::trim)).map(|(number, tile)| {
                    tile.parse().with_context(|| format!("tile {number} of this layer is {tile:?}"))
                });
                tiles.collect::<Result<_>>()?
            }
            [Some("base64"), compression] => {
                let bytes = BASE64_STANDARD.decode(content.trim()).context("not valid base64")?;
                let unpacked: Box<dyn Read> = match compression {
                    None => Box::new(&bytes[..]),
                    Some("zlib") => Box::new(flate2::bufread::ZlibDecoder::new(&bytes[..])),
                    Some("gzip") => Box::new(flate2::bufread::GzDecoder::new(&bytes[..])),
                    Some("zstd") => Box::new(zstd::Decoder::with_buffer(&bytes[..])?),
                    Some(other) => bail!("the compression {other:?} is none of zlib, gzip, zstd"),
                };
                let mut bytes = Vec::new();
                let read = unpacked.take(4 * expected + 4).read_to_end(&mut bytes);
                read.context("this layer cannot be unpacked")?;
                bytes.as_chunks().0.iter().map(|gid| u32::from_le_bytes(*gid)).collect()
            }
            _ => bail!("in Tiled's map properties, set the tile layer format to CSV or Base64"),
        };
        let found = gids.len() as u64;
        ensure!(found <= expected, "this layer has more than the {expected} tiles of its size");
        ensure!(found == expected, "this layer has {found} tiles, and its size takes {expected}");
        Ok(gids)
    }
}
