//! Validates Tiled's files before the `tiled` crate parses them.
//!
//! That crate reports no line numbers, and trusts its input: it panics on a short layer, follows templates
//! for ever, and allocates whatever a file asks for. So it never sees the files themselves. They are
//! checked here, and it reads a copy that holds only what passed.

mod data;
mod map;
mod objects;
mod rules;
mod tilesets;
mod xml;

use std::{io, path::Path};

use rustc_hash::FxHashMap;

use super::properties::Locations;
use crate::{
    iso::MapShape,
    world::{
        Art, Id, ImageId,
        load::reader::Reader,
        source::{FileRef, SourceId, Span},
    },
};
use {
    tilesets::Tileset,
    xml::{Element, Tag},
};

pub(super) struct Validated {
    pub map: tiled::Map,
    /// It has passed [`Reader::admit_map`].
    pub shape: MapShape,
    pub locations: Locations,
}

pub(super) fn load(reader: &mut Reader, art: &mut Art, file: &FileRef, asked_at: Span) -> Option<Validated> {
    let (tilesets, templates) = Default::default();
    let mut validate =
        Validator { reader, art, locations: Locations::default(), copies: Vec::new(), tilesets, templates };
    let source = validate.reader.report.read_text(file, Some(asked_at))?;
    let (map, shape) = validate.visit(file, source, "map", Validator::map)?;
    let name = validate.keep(&map);

    let Validator { copies, locations, .. } = validate;
    let find = |path: &Path| {
        let copy = position(path).and_then(|position| copies.get(position));
        copy.map(String::as_bytes).ok_or(io::Error::from(io::ErrorKind::NotFound))
    };
    match tiled::Loader::with_reader(find).load_tmx_map(name.to_string()) {
        Ok(map) => Some(Validated { map, shape, locations }),
        Err(error) => {
            reader.report.error(source.span(0..0), format!("this map cannot be read: {error}"));
            None
        }
    }
}

/// The id of an image. In the copy, an image's path is its id.
pub(super) fn image_id(image: &tiled::Image) -> Option<ImageId> {
    position(&image.source).map(ImageId::new)
}

/// In the copy, every path is a position in a list.
fn position(path: &Path) -> Option<usize> {
    path.to_str()?.parse().ok()
}

/// The state of validating one map, with its tilesets and templates.
struct Validator<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    locations: Locations,
    /// The clean copy of each file.
    copies: Vec<String>,
    /// The files that have been tried, so that each is read once.
    tilesets: FxHashMap<SourceId, Option<Tileset>>,
    templates: FxHashMap<SourceId, Option<usize>>,
}

impl Validator<'_> {
    /// Parses a file, and hands its outermost element to `check`.
    fn visit<T>(
        &mut self,
        file: &FileRef,
        source: SourceId,
        root: &str,
        check: impl FnOnce(&mut Self, Element) -> Option<T>,
    ) -> Option<T> {
        self.reader.count_text(source)?;
        let text = self.reader.report.text(source).to_owned();
        let document = xml::parse(&mut self.reader.report, source, &text, root)?;
        check(self, Element { node: document.root_element(), source, file })
    }

    /// Adds `tag` to the copy as a file, and returns the number that is its path.
    fn keep(&mut self, tag: &Tag) -> usize {
        self.copies.push(tag.to_string());
        self.copies.len() - 1
    }
}
