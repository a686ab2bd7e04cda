//! Checks a map's doors and adds them to its scene.

use rustc_hash::FxHashMap;

use super::{
    format::{
        Name,
        map::{DoorEntry, TriggerEntry},
    },
    map::{Blocker, floor_within, require_on_map},
    reader::{Declared, Reader},
};
use crate::{
    iso::{Cell, Ground},
    source::Span,
    world::{Art, Condition, Door, Scene},
};

/// Adds the doors that have no errors. The scene's floor must be final.
pub(super) fn add_doors(
    reader: &mut Reader,
    art: &Art,
    scene: &mut Scene,
    entries: &[DoorEntry],
    blockers: Vec<Blocker>,
    triggers: &[TriggerEntry],
) {
    if entries.is_empty() && blockers.is_empty() {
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
        let condition = reader.condition(&entry.requires, &entry.unless);
        let mut prop = |name: Option<&Name>| reader.find(&art.props, name?, "prop");
        let (open_prop, shut_prop) = (prop(entry.open_prop.as_ref()), prop(entry.shut_prop.as_ref()));
        let locked = entry
            .locked
            .as_ref()
            .map(|text| reader.phrase(text, &format!("door {}: while shut", entry.id.value)));
        let Some(cells) = door_cells(reader, scene, entry, &trigger_at).filter(|_| is_new) else { continue };

        let (id, at, span) = (entry.id.value.clone(), entry.at, entry.id.span);
        let door = Door {
            id,
            at,
            cells,
            condition,
            group: 0,
            is_blocker: false,
            open_prop,
            shut_prop,
            locked,
            span,
        };
        add_door(reader, scene, &mut groups, door);
    }
    for blocker in blockers {
        if let Some(door) = blocker_door(reader, scene, blocker, &trigger_at) {
            add_door(reader, scene, &mut groups, door);
        }
    }
}

/// Gives a door its group, and adds it. `groups` are the scene's distinct conditions so far.
fn add_door(reader: &mut Reader, scene: &mut Scene, groups: &mut Vec<Condition>, door: Door) {
    let group = groups.iter().position(|other| *other == door.condition).unwrap_or(groups.len());
    if group == Door::MAX_GROUPS {
        let message = format!("the doors of one map may have at most {group} different conditions");
        return reader.report.error(door.span, message);
    }
    if group == groups.len() {
        groups.push(door.condition.clone());
    }
    scene.door_cells.extend(door.cells.iter().map(|&cell| (cell, scene.doors.len())));
    scene.doors.push(Door { group: group as u8, ..door });
}

/// A door that is open while a blocker is away. There is none if the blocker stands only on walls.
fn blocker_door(
    reader: &mut Reader,
    scene: &Scene,
    blocker: Blocker,
    trigger_at: &FxHashMap<Ground, &str>,
) -> Option<Door> {
    let Blocker { id, mut cells, condition: Condition { requires, any_of, unless, written_at }, span } =
        blocker;
    cells.retain(|&cell| scene.is_floor(cell));
    let at = scene.cell(*cells.first()?);
    // The door needs the opposite condition, and a `Condition` can only negate a single name.
    if requires.len() + unless.len() > 1 || !any_of.is_empty() {
        let message =
            format!("`{id}` blocks the way while it is there, so its condition must be a single name");
        reader.report.error_with_help(span, message, "let the story set one flag for it".to_owned());
        return None;
    }
    require_free(reader, scene, &cells, trigger_at, &format!("`{id}`, which comes and goes,"), span)?;
    let condition = Condition { requires: unless, any_of, unless: requires, written_at };
    Some(Door {
        id,
        at,
        cells,
        condition,
        group: 0,
        is_blocker: true,
        open_prop: None,
        shut_prop: None,
        locked: None,
        span,
    })
}

/// Checks that no trigger or door has any of `cells`.
fn require_free(
    reader: &mut Reader,
    scene: &Scene,
    cells: &[Ground],
    trigger_at: &FxHashMap<Ground, &str>,
    what: &str,
    span: Span,
) -> Option<()> {
    for &cell in cells {
        let other = match (trigger_at.get(&cell), scene.door_at(cell)) {
            (Some(trigger), _) => format!("the trigger `{trigger}`"),
            (None, Some(door)) => format!("the door `{}`", door.id),
            (None, None) => continue,
        };
        reader.report.error(span, format!("{what} is on {other}: they share {}", scene.cell(cell)));
        return None;
    }
    Some(())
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
    require_free(reader, scene, &cells, trigger_at, &what, span)?;
    if cells.is_empty() {
        reader.report.warn(span, format!("{what} has no floor, so nobody can pass it"), None);
    }
    Some(cells)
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
