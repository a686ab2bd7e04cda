//! Checks a map's doors and adds them to its scene.

use rustc_hash::FxHashMap;

use super::{
    flags::FlagTable,
    map::{floor_within, require_on_map},
    reader::{Declared, Reader},
};
use crate::{
    iso::{Cell, Ground, MapShape},
    world::{
        Art, Door, Scene,
        format::{
            Name,
            map::{DoorEntry, TriggerEntry},
        },
        source::Span,
    },
};

/// Adds the doors that have no errors. The scene's floor must be final.
pub(super) fn add_doors(
    reader: &mut Reader,
    art: &Art,
    flags: &mut FlagTable,
    scene: &mut Scene,
    entries: &[DoorEntry],
    triggers: &[TriggerEntry],
) {
    if entries.is_empty() {
        return;
    }
    let mut trigger_at = FxHashMap::default();
    for trigger in triggers {
        let cells = floor_within(scene, trigger.at, trigger.size);
        trigger_at.extend(cells.into_iter().map(|cell| (cell, trigger.id.as_str())));
    }

    let (mut declared, mut groups) = (Declared::default(), Vec::new());
    for entry in entries {
        let is_new = reader.declare(&mut declared, &entry.id, "door");
        let condition = flags.condition(reader, &entry.requires, &entry.unless);
        let mut prop = |name: Option<&Name>| reader.find(&art.props, name?, "prop");
        let (open_prop, shut_prop) = (prop(entry.open_prop.as_ref()), prop(entry.shut_prop.as_ref()));
        let locked = entry.locked.as_ref().map(|text| reader.phrase(text));
        let Some(cells) = door_cells(reader, scene, entry, &trigger_at).filter(|_| is_new) else { continue };

        let (id, span) = (entry.id.value.clone(), entry.id.span);
        let group = groups.iter().position(|other| *other == condition).unwrap_or(groups.len());
        if group == Door::MAX_GROUPS {
            let message = format!("the doors of one map may have at most {group} different conditions");
            reader.report.error(span, message);
            continue;
        }
        if group == groups.len() {
            groups.push(condition.clone());
        }
        let (at, group) = (back_corner(scene, entry), group as u8);
        scene.door_cells.extend(cells.iter().map(|&cell| (cell, scene.doors.len())));
        scene.doors.push(Door { id, at, cells, condition, group, open_prop, shut_prop, locked, span });
    }
}

/// The floor that a door covers, or `None` after reporting that the door is misplaced.
fn door_cells(
    reader: &mut Reader,
    scene: &Scene,
    entry: &DoorEntry,
    trigger_at: &FxHashMap<Ground, &str>,
) -> Option<Vec<Ground>> {
    let (what, span) = (format!("the door `{}`", entry.id.value), entry.id.span);
    reader.admit_area(entry.at, entry.size, span)?;
    require_on_map(reader, scene, entry.at, span, &what)?;
    let cells = floor_within(scene, entry.at, entry.size);
    for &cell in &cells {
        let other = match (trigger_at.get(&cell), scene.door_at(cell)) {
            (Some(trigger), _) => format!("the trigger `{trigger}`"),
            (None, Some(door)) => format!("the door `{}`", door.id),
            (None, None) => continue,
        };
        reader.report.error(span, format!("{what} is on {other}: they share {}", scene.cell(cell)));
        return None;
    }
    if cells.is_empty() {
        reader.report.warn(span, format!("{what} has no floor, so nobody can pass it"), None);
    }
    Some(cells)
}

/// The least `u` and `v` of a door's rectangle. In a staggered map that need not be its `at`.
fn back_corner(scene: &Scene, entry: &DoorEntry) -> Ground {
    let (columns, rows) = entry.size;
    MapShape { first: entry.at, columns, rows, ..scene.shape }.ground_rectangle().0
}

/// Checks that no door can shut on a cell where the hero is put down. The cell must be on the map.
pub(super) fn require_no_door(
    reader: &mut Reader,
    scene: &Scene,
    cell: Cell,
    span: Span,
    what: &str,
) -> Option<()> {
    let Some(door) = scene.door_at(scene.ground(cell)) else { return Some(()) };
    let report = &mut reader.report;
    let help = (!report.is_full()).then(|| format!("the door is at {}", report.location(door.span)));
    report.error_with_help(span, format!("{what} is on the door `{}`: {}:{cell}", door.id, scene.id), help);
    None
}
