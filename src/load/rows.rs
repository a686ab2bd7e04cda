//! Reads a RON map: its legend, rows and levels.

use rustc_hash::FxHashMap;

use super::{
    format::map::{Legend, MapFile},
    map::{Furnishings, MapDraft, read_cell_cost},
    reader::Reader,
};
use crate::{
    iso::{Cell, MapShape},
    source::{At, FileRef, Span},
    world::{Art, Beyond, Brush, CellCost, NORMAL_COST},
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
            // An unknown cell counts as floor, so that a landing on it is not reported as a second error.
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

    let costs = read_costs(reader, &map.legend, &by_letter, &cells);
    let levels = map.levels.map_or_else(Vec::new, |levels| read_levels(reader, &levels, &shape));

    let usual_beyond = if map.legend.0.is_empty() { Beyond::Nothing } else { Beyond::Scenery };
    let mut furnishings = Furnishings {
        triggers: map.triggers.0,
        doors: map.doors.0,
        blocks: map.blocks.0,
        characters: map.characters.0,
        objects: map.objects.0,
        spawns: map.spawns.0,
        ..Furnishings::default()
    };
    for entry in &map.props.0 {
        if let Some(prop) = reader.find(&art.props, &entry.prop, "prop") {
            furnishings.add_prop(
                (prop, entry.at, entry.prop.span),
                reader.condition(&entry.requires, &entry.unless),
            );
        }
    }
    let beyond = map.beyond.unwrap_or(usual_beyond);
    Some(MapDraft { shape, brushes, cells, costs, levels, beyond, furnishings })
}

/// The cost of each cell, or an empty list if the legend gives no costs.
fn read_costs(
    reader: &mut Reader,
    legend: &Legend,
    by_letter: &FxHashMap<char, u32>,
    cells: &[u32],
) -> Vec<CellCost> {
    let mut by_brush = FxHashMap::default();
    for (letter, entry) in &legend.0 {
        if let Some(cost) = entry.cost {
            by_brush.insert(by_letter[&letter.value], read_cell_cost(reader, *cost, cost.span));
        }
    }
    if by_brush.is_empty() {
        return Vec::new();
    }
    cells.iter().map(|brush| by_brush.get(brush).copied().unwrap_or(NORMAL_COST)).collect()
}

/// The level of each cell. One that is missing or unknown is reported and counts as 0.
fn read_levels(reader: &mut Reader, rows: &At<Vec<At<String>>>, shape: &MapShape) -> Vec<u8> {
    let (columns, row_count) = (shape.columns as usize, shape.rows as usize);
    let mut levels = vec![0; columns * row_count];
    reader.require(rows.len() == row_count, rows.span, || {
        format!("ragged levels: `levels` has {} rows, and `rows` has {row_count}", rows.len())
    });
    for (y, (row, levels)) in rows.iter().zip(levels.chunks_mut(columns)).enumerate() {
        let length = row.chars().count();
        reader.require(length == columns, row.span, || {
            format!("ragged levels: this row has {length} cells, and the map has {columns} columns")
        });
        for (x, ((byte, letter), level)) in row.char_indices().zip(levels).enumerate() {
            let Some(digit) = letter.to_digit(36).filter(|_| !letter.is_ascii_uppercase()) else {
                let after_quote = byte + 1;
                reader.report.error_with_help(
                    row.span.part(after_quote..after_quote + letter.len_utf8()),
                    format!("unknown level {letter:?} at {x},{y}"),
                    "levels are `0` to `9`, and then `a` to `z`".to_owned(),
                );
                break;
            };
            *level = digit as u8;
        }
    }
    levels
}

/// Returns the brushes, of which the first is plain floor, and the index of each character's brush.
fn read_legend(reader: &mut Reader, art: &Art, legend: &Legend) -> (Vec<Brush>, FxHashMap<char, u32>) {
    let floor = Brush { terrain: art.terrains.find("plain"), ..Brush::default() };
    let wall = Brush {
        terrain: art.terrains.find("plain_dark"),
        props: art.plain_wall().into_iter().collect(),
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
            face: entry.face.or(terrain.map(|terrain| art.terrains[terrain].face)).unwrap_or_default(),
            tiles: Vec::new(),
        });
    }
    by_letter.entry('.').or_insert(0);
    by_letter.entry('#').or_insert(1);
    (brushes, by_letter)
}
