//! Validates the tiles of a layer, in any encoding. The copy has them in plain Base64.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use tiled::ChunkData;

use super::{
    Validator,
    map::{CELLS, MapState},
    rules::{Rule, Rules},
    tilesets::FLIPS,
    xml::{Element, Tag},
};
use crate::{
    iso::{Cell, MapShape},
    world::{limits, source::At},
};

const PLACE: Rule = Rule::Whole(-limits::COORDINATE as i64, limits::COORDINATE as i64);
const CHUNK: Rules = &[("x", PLACE), ("y", PLACE), ("width", CELLS), ("height", CELLS)];

impl Validator<'_> {
    pub(super) fn tile_layer(&mut self, layer: Element, tag: Tag, state: &mut MapState) -> Option<Tag> {
        let data = layer.child("data");
        self.reader.require(data.is_some(), layer.span(), || "this layer has no <data>".into());
        let data = data?;
        let mut copy = Tag::new("data").with("encoding", "base64");

        if let Some(shape) = state.shape.filter(|_| !state.is_infinite) {
            self.reader.require(data.child("chunk").is_none(), data.span(), || {
                "this layer is in chunks, and the map is not infinite".into()
            })?;
            let size = self.copy(layer, Tag::new("layer"), &[("width", CELLS), ("height", CELLS)]);
            let (columns, rows) =
                (size.get("width").unwrap_or(shape.columns), size.get("height").unwrap_or(shape.rows));
            self.reader.require(
                (columns, rows) == (shape.columns, shape.rows),
                layer.span_of("width"),
                || {
                    format!(
                        "this layer is {columns}×{rows} cells, and the map is {}×{}",
                        shape.columns, shape.rows
                    )
                },
            )?;
            self.reader.count_tiles(u64::from(columns) * u64::from(rows), layer.span())?;
            copy.content = encode(&self.tiles(data, data, shape, state)?);
            return Some(tag.with("width", columns).with("height", rows).holding([copy]));
        }

        let is_loose = data.child("tile").is_some() || data.texts().any(|text| !text.trim().is_empty());
        self.reader.require(!is_loose, data.span(), || {
            "the map is infinite, and this layer is not in chunks".into()
        })?;
        let chunks: Vec<Option<Tag>> =
            data.all("chunk").map(|chunk| self.chunk(chunk, data, state)).collect();
        let chunks: Vec<Tag> = chunks.into_iter().collect::<Option<_>>()?;
        Some(tag.with("width", 1).with("height", 1).holding([copy.holding(chunks)]))
    }

    fn chunk(&mut self, chunk: Element, data: Element, state: &mut MapState) -> Option<Tag> {
        let mut tag = self.copy_all(chunk, Tag::new("chunk"), CHUNK)?;
        let first = Cell::new(tag.get("x")?, tag.get("y")?);
        let area =
            MapShape { layout: state.layout, first, columns: tag.get("width")?, rows: tag.get("height")? };
        // The `tiled` crate keeps a whole block of its own wherever a chunk touches one.
        let [from, to] = [first, area.last()].map(|cell| ChunkData::tile_to_chunk_pos(cell.x, cell.y));
        let blocks = (to.0 - from.0 + 1) as u64 * (to.1 - from.1 + 1) as u64;
        self.reader.count_tiles(blocks * ChunkData::TILE_COUNT as u64, chunk.span())?;

        let gids = self.tiles(chunk, data, area, state)?;
        let painted = area.cells().zip(&gids).filter(|&(_, gid)| gid & !FLIPS != 0).map(|(cell, _)| cell);
        let so_far = state.shape.into_iter().flat_map(|shape| [shape.first, shape.last()]);
        state.shape = MapShape::around(state.layout, painted.chain(so_far));
        tag.content = encode(&gids);
        Some(tag)
    }

    /// The tile id of each cell of `area`, as `holder` has them in the encoding that `data` names.
    fn tiles(
        &mut self,
        holder: Element,
        data: Element,
        area: MapShape,
        state: &MapState,
    ) -> Option<Vec<u32>> {
        let wanted = area.columns as usize * area.rows as usize;
        let mut gids = Vec::new();
        let mut unknown = None;
        let mut add = |gid: u32, span| {
            if unknown.is_none() && !state.palette.has(gid) {
                unknown = Some((gids.len(), gid & !FLIPS, span));
            }
            gids.push(gid);
        };
        // Read one tile more than is needed, to detect a layer that has too many.
        match data.node.attribute("encoding") {
            Some("base64") => {
                let bytes = self.unpack(holder, data, 4 * (wanted as u64 + 1))?;
                bytes.as_chunks().0.iter().for_each(|&gid| add(u32::from_le_bytes(gid), holder.span()));
            }
            Some("csv") => {
                for field in holder.texts().flat_map(fields).take(wanted + 1) {
                    add(self.gid(field)?, field.span);
                }
            }
            None => {
                for tile in holder.all("tile").take(wanted + 1) {
                    add(tile.attribute("gid").map_or(Some(0), |gid| self.gid(gid))?, tile.span());
                }
            }
            Some(other) => return self.refuse_format(data, "encoding", other),
        }

        self.reader.require(gids.len() == wanted, holder.span(), || {
            let found = if gids.len() < wanted {
                format!("too few tiles: {}", gids.len())
            } else {
                "too many tiles".into()
            };
            format!("this layer has {found}, where {}×{} cells need {wanted}", area.columns, area.rows)
        })?;
        if let Some((index, gid, span)) = unknown {
            let help = "no tileset of this map has it; paint over it in Tiled".to_owned();
            let cell = area.cells().nth(index)?;
            self.reader.report.error_with_help(span, format!("unknown tile id {gid} at {cell}"), help);
        }
        Some(gids)
    }

    fn gid(&mut self, text: At<&str>) -> Option<u32> {
        let gid = text.parse().ok();
        self.reader.require(gid.is_some(), text.span, || "a tile id must be a whole number".into());
        gid
    }

    /// The first `most` bytes of Base64 text, decompressed.
    fn unpack(&mut self, holder: Element, data: Element, most: u64) -> Option<Vec<u8>> {
        let text: String = holder.texts().flat_map(|text| text.value.split_whitespace()).collect();
        let packed = base64::read::DecoderReader::new(text.as_bytes(), &BASE64);
        let mut bytes = Vec::new();
        let mut read = |from: &mut dyn Read| from.take(most).read_to_end(&mut bytes);
        let outcome = match data.node.attribute("compression").unwrap_or_default() {
            "" => read(&mut { packed }),
            "zlib" => read(&mut flate2::read::ZlibDecoder::new(packed)),
            "gzip" => read(&mut flate2::read::GzDecoder::new(packed)),
            "zstd" => zstd::Decoder::new(packed).and_then(|mut decoder| read(&mut decoder)),
            other => return self.refuse_format(data, "compression", other),
        };
        if let Err(error) = outcome {
            self.reader.report.error(holder.span(), format!("this layer's data is damaged: {error}"));
            return None;
        }
        Some(bytes)
    }

    fn refuse_format<T>(&mut self, data: Element, attribute: &str, value: &str) -> Option<T> {
        let help = "in Map > Map Properties, set Tile Layer Format to CSV or Base64".to_owned();
        self.reader.report.error_with_help(
            data.span_of(attribute),
            format!("unknown {attribute} `{value}`"),
            help,
        );
        None
    }
}

/// The words between commas and spaces.
fn fields(text: At<&str>) -> impl Iterator<Item = At<&str>> {
    let words = text.value.split(|letter: char| letter == ',' || letter.is_whitespace());
    words.filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        At { value: word, span: text.span.part(start..start + word.len()) }
    })
}

fn encode(gids: &[u32]) -> String {
    BASE64.encode(gids.iter().flat_map(|gid| gid.to_le_bytes()).collect::<Vec<u8>>())
}
