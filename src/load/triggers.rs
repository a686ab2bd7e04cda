//! The triggers that have no portal: areas use some, and the rest get a warning.

use super::{format::Name, links::Atlas, map, reader::Reader};
use crate::{iso::Ground, world::SceneId};

impl Atlas {
    /// The floor cells of a trigger that an area uses, sorted.
    pub fn area_cells(&mut self, reader: &mut Reader, scene: SceneId, name: &Name) -> Option<Vec<Ground>> {
        let (map, spare) = (&self.scenes[scene], self.spare_triggers.get_mut(&scene)?);
        let Some((trigger, is_used)) = spare.get_mut(name.as_str()) else {
            if map.portals.iter().any(|portal| self.portals[portal.index()].trigger == name.value) {
                reader.report.error(
                    name.span,
                    format!("the trigger `{}` has a portal, so it cannot be an area", name.value),
                );
            } else {
                reader.unknown(name, "trigger", spare.keys().map(String::as_str));
            }
            return None;
        };
        *is_used = true;
        reader.admit_area(trigger.at, trigger.size, name.span)?;
        let mut cells = map::floor_within(map, trigger.at, trigger.size);
        if cells.is_empty() {
            reader.report.warn(
                name.span,
                format!("the trigger `{}` has no floor, so this area cannot be entered", name.value),
                None,
            );
        }
        cells.sort_unstable();
        Some(cells)
    }

    pub fn warn_of_unused_triggers(&self, reader: &mut Reader) {
        for (&scene, triggers) in &self.spare_triggers {
            for (id, (trigger, _)) in triggers.iter().filter(|(_, (_, is_used))| !is_used) {
                if !reader.is_excused(id) {
                    let message = format!("the trigger `{id}` has no portal in {}", self.scenes[scene].id);
                    let help =
                        "it is plain floor until world.ron gives it one, or an area uses it".to_owned();
                    reader.report.warn(trigger.id.span, message, help);
                }
            }
        }
    }
}
