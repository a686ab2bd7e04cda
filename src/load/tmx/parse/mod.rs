//! Parses a map with its tilesets and templates, and reports each problem with its file and line.
//!
//! `xml` and `json` both produce a tree of [`Element`]s in the shape of Tiled's XML, so the rest is written
//! once.

mod data;
mod element;
mod hints;
mod json;
mod map;
mod objects;
mod properties;
mod tilesets;
mod xml;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::model::{Image, Map, Object, Tileset};
use crate::{
    load::reader::Reader,
    source::{FileRef, SourceId, Span},
    world::Art,
};
use element::Element;
pub(super) use properties::FACES;

pub(super) fn parse(reader: &mut Reader, art: &mut Art, file: &FileRef, asked_at: Span) -> Option<Map> {
    let source = reader.report.read_text(file, Some(asked_at))?;
    let (tilesets, templates, images) = Default::default();
    let mut parser = Parser { reader, art, file: file.clone(), tilesets, templates, images };
    parser.parse_file(file.clone(), source, "map", Parser::map)
}

struct Parser<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    /// The file being parsed. The paths in it are relative to it.
    file: FileRef,
    /// The files parsed so far, so that each is parsed once. `None` if it had an error.
    tilesets: FxHashMap<SourceId, Option<Rc<Tileset>>>,
    templates: FxHashMap<SourceId, Option<Object>>,
    images: Vec<Rc<Image>>,
}

impl Parser<'_> {
    /// Parses an XML or JSON file that must hold a `root`, and passes that element to `read`.
    fn parse_file<T>(
        &mut self,
        file: FileRef,
        source: SourceId,
        root: &str,
        read: impl FnOnce(&mut Self, &Element) -> Option<T>,
    ) -> Option<T> {
        self.reader.count_text(source)?;
        let text = self.reader.report.text(source);
        let parsed = if text.trim().is_empty() {
            Err((source.span(0..0), "this file is empty".into()))
        } else if text.trim_start().starts_with('{') {
            json::parse(text, source, root)
        } else {
            xml::parse(text, source)
        };
        let element = parsed.map_err(|(span, message)| self.reader.report.error(span, message)).ok()?;
        self.reader.require(&*element.name == root, element.span, || {
            format!("this file holds a <{}>, where a <{root}> is needed", element.name)
        })?;
        let outer = std::mem::replace(&mut self.file, file);
        let result = read(self, &element);
        self.file = outer;
        result
    }
}
