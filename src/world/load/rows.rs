//! Reads a RON map: its legend and rows become brushes and cells.

use rustc_hash::FxHashMap;

use super::{
    map::{Furnishings, MapDraft},
    reader::Reader,
};
use crate::{
    iso::{Cell, MapShape},
    world::{
        Art, Beyond, Brush,
        format::map::{Legend, MapFile},
        source::{FileRef, Span},
    },
};

pub(super) fn read(reader: &mut Reader, art: &Art, file: &FileRef, asked_at: Span) -> Option<MapDraft> {
    let source = reader.report.read_text(file, Some(asked_at))?;
    let map: MapFile = reader.parse(source)?;
    let columns = map.rows.first().map_or(0, |row| row.chars().count());
    let shape = MapShape {
        layout: map.layout,
        first: Cell::default(),
        columns: columns as u32,
        rows: map.rows.len() as u32,
    };
    reader.admit_map(&shape, map.rows.first().map_or(source.span(0..0), |row| row.span))?;

    let (brushes, by_letter) = read_legend(reader, art, &map.legend);
    let mut cells = Vec::with_capacity(columns * map.rows.len());
    for (y, row) in map.rows.iter().enumerate() {
        let length = row.chars().count();
        reader.require(length == columns, row.span, || {
            format!("ragged rows: this one has {length} cells, and the first has {columns}")
        });
        let mut unknown = None;
        for (x, (byte, letter)) in row.char_indices().take(columns).enumerate() {
            // An unknown cell counts as floor, so that no landing on it is blamed as well.
            cells.push(by_letter.get(&letter).copied().unwrap_or_else(|| {
                unknown.get_or_insert((x, byte, letter));
                0
            }));
        }
        cells.resize(columns * (y + 1), 0);
        if let Some((x, byte, letter)) = unknown {
            let after_quote = byte + 1;
            reader.report.error_with_help(
                row.span.part(after_quote..after_quote + letter.len_utf8()),
                format!("unknown map character {letter:?} at {x},{y}"),
                "`.` is floor and `#` is wall; any other needs an entry in `legend`".to_owned(),
            );
        }
    }

    let usual_beyond = if map.legend.0.is_empty() { Beyond::Nothing } else { Beyond::Scenery };
    let furnishings = Furnishings {
        triggers: map.triggers.0,
        blocks: map.blocks.0,
        props: map
            .props
            .0
            .iter()
            .filter_map(|entry| {
                Some((reader.find(&art.props, &entry.prop, "prop")?, entry.at, entry.prop.span))
            })
            .collect(),
        characters: map.characters.0,
        objects: map.objects.0,
        spawns: map.spawns.0,
    };
    Some(MapDraft { shape, brushes, cells, beyond: map.beyond.unwrap_or(usual_beyond), furnishings })
}

/// The brushes, with plain floor first, and the index of the one that each character means.
fn read_legend(reader: &mut Reader, art: &Art, legend: &Legend) -> (Vec<Brush>, FxHashMap<char, u32>) {
    let floor = Brush { terrain: art.terrains.find("plain"), ..Brush::default() };
    let wall = Brush {
        terrain: art.terrains.find("plain_dark"),
        props: art.props.find("plain_wall").into_iter().collect(),
        wall: true,
        ..Brush::default()
    };
    let mut brushes = vec![floor, wall];
    let mut by_letter = FxHashMap::default();
    for (letter, entry) in &legend.0 {
        let is_new = by_letter.insert(letter.value, brushes.len() as u32).is_none();
        reader.require(is_new, letter.span, || format!("the legend has {:?} twice", letter.value));
        let terrain = match &entry.ground {
            Some(name) => reader.find(&art.terrains, name, "terrain"),
            None => brushes[0].terrain,
        };
        brushes.push(Brush {
            terrain,
            props: entry.props.iter().filter_map(|name| reader.find(&art.props, name, "prop")).collect(),
            wall: entry.wall.unwrap_or_else(|| terrain.is_some_and(|terrain| art.terrains[terrain].solid)),
            tiles: Vec::new(),
        });
    }
    by_letter.entry('.').or_insert(0);
    by_letter.entry('#').or_insert(1);
    (brushes, by_letter)
}
