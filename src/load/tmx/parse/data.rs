//! Reads the tiles of a layer, in any encoding.

use std::io::Read;

use base64::engine::general_purpose::STANDARD as BASE64;

use super::{Parser, element::Element, map::CELLS};
use crate::{
    iso::{Cell, Layout, MapShape},
    limits,
    load::tmx::model::{ID_BITS, Tilesets},
    source::{At, Span},
};

impl Parser<'_> {
    /// The layer's chunks, or one chunk for the whole of a map that has a fixed `shape`.
    pub(super) fn tile_layer(
        &mut self,
        layer: &Element,
        shape: Option<MapShape>,
        tilesets: &Tilesets,
    ) -> Option<Vec<(MapShape, Vec<u32>)>> {
        let data = layer.child("data");
        self.reader.require(data.is_some(), layer.span, || "this layer has no <data>".into());
        let data = data?;
        let Some(shape) = shape else {
            self.reader.require(data.child("tile").is_none() && data.texts.is_empty(), data.span, || {
                "the map is infinite, and this layer is not in chunks".into()
            })?;
            let chunks: Vec<_> = data.all("chunk").map(|chunk| self.chunk(chunk, data, tilesets)).collect();
            return chunks.into_iter().collect();
        };
        self.reader.require(data.child("chunk").is_none(), data.span, || {
            "this layer is in chunks, and the map is not infinite".into()
        })?;
        let columns = layer.field("width").whole(&mut self.reader.report, CELLS).unwrap_or(shape.columns);
        let rows = layer.field("height").whole(&mut self.reader.report, CELLS).unwrap_or(shape.rows);
        self.reader.require(
            (columns, rows) == (shape.columns, shape.rows),
            layer.field("width").span,
            || {
                format!(
                    "this layer is {columns}×{rows} cells, and the map is {}×{}",
                    shape.columns, shape.rows
                )
            },
        )?;
        Some(vec![(shape, self.tiles(data, data, shape, tilesets)?)])
    }

    fn chunk(
        &mut self,
        chunk: &Element,
        data: &Element,
        tilesets: &Tilesets,
    ) -> Option<(MapShape, Vec<u32>)> {
        let report = &mut self.reader.report;
        let [x, y] = ["x", "y"]
            .map(|name| chunk.required(report, name).whole(report, -limits::COORDINATE..=limits::COORDINATE));
        let [columns, rows] =
            ["width", "height"].map(|name| chunk.required(report, name).whole(report, CELLS));
        let area =
            MapShape { layout: Layout::Diamond, first: Cell::new(x?, y?), columns: columns?, rows: rows? };
        Some((area, self.tiles(chunk, data, area, tilesets)?))
    }

    /// The global tile id of each cell of `area`. They are written in `holder`, in the encoding that `data`
    /// names.
    fn tiles(
        &mut self,
        holder: &Element,
        data: &Element,
        area: MapShape,
        tilesets: &Tilesets,
    ) -> Option<Vec<u32>> {
        let wanted = area.columns as usize * area.rows as usize;
        self.reader.count_tiles(wanted as u64, holder.span)?;
        let mut gids = Vec::new();
        let mut unknown = None;
        let mut add = |gid: u32, span| {
            if unknown.is_none() && gid & ID_BITS != 0 && tilesets.find(gid).is_none() {
                unknown = Some((gids.len(), gid & ID_BITS, span));
            }
            gids.push(gid);
        };
        // Read one tile more than is needed, to detect a layer that has too many.
        match data.field("encoding").text {
            Some("base64") => {
                let bytes = self.unpack(holder, data, 4 * (wanted as u64 + 1))?;
                bytes.as_chunks().0.iter().for_each(|&gid| add(u32::from_le_bytes(gid), holder.span));
            }
            Some("csv") => {
                for (word, span) in holder.texts.iter().flat_map(words).take(wanted + 1) {
                    add(self.gid(word, span)?, span);
                }
            }
            None => {
                for field in holder.all("tile").take(wanted + 1).map(|tile| tile.field("gid")) {
                    add(self.gid(field.text.unwrap_or("0"), field.span)?, field.span);
                }
            }
            Some(other) => return self.refuse_format(data, "encoding", other),
        }

        self.reader.require(gids.len() == wanted, holder.span, || {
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

    fn gid(&mut self, text: &str, span: Span) -> Option<u32> {
        let gid = text.parse().ok();
        self.reader.require(gid.is_some(), span, || "a tile id must be a whole number".into());
        gid
    }

    /// The first `most` bytes of Base64 text, decompressed.
    fn unpack(&mut self, holder: &Element, data: &Element, most: u64) -> Option<Vec<u8>> {
        let text: String = holder.texts.iter().flat_map(|text| text.split_whitespace()).collect();
        let mut bytes = Vec::new();
        let mut read = |from: &mut dyn Read| from.take(most).read_to_end(&mut bytes);
        let packed = base64::read::DecoderReader::new(text.as_bytes(), &BASE64);
        let outcome = match data.field("compression").text.unwrap_or_default() {
            "" => read(&mut { packed }),
            "zlib" => read(&mut flate2::read::ZlibDecoder::new(packed)),
            "gzip" => read(&mut flate2::read::GzDecoder::new(packed)),
            "zstd" => zstd::Decoder::new(packed).and_then(|mut decoder| read(&mut decoder)),
            other => return self.refuse_format(data, "compression", other),
        };
        if let Err(error) = outcome {
            self.reader.report.error(holder.span, format!("this layer's data is damaged: {error}"));
            return None;
        }
        Some(bytes)
    }

    fn refuse_format<T>(&mut self, data: &Element, attribute: &str, value: &str) -> Option<T> {
        let help = "in Map > Map Properties, set Tile Layer Format to CSV or Base64".to_owned();
        let span = data.field(attribute).span;
        self.reader.report.error_with_help(span, format!("unknown {attribute} `{value}`"), help);
        None
    }
}

/// The words between commas and spaces.
fn words(text: &At<Box<str>>) -> impl Iterator<Item = (&str, Span)> {
    let words = text.split(|letter: char| letter == ',' || letter.is_whitespace());
    words.filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (word, text.span.part(start..start + word.len()))
    })
}
