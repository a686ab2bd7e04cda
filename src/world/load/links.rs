//! Loads the scenes, and joins their triggers to the world's portals to make the link table.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    map::{self, MapDraft},
    reader::{Declared, Reader},
    rows, tmx,
};
use crate::{
    iso::Cell,
    world::{
        Art, FlagId, Id, Place, Portal, PortalId, Scene, SceneId, Story, Table,
        format::{
            Name,
            map::TriggerEntry,
            world::{PortalEntry, SceneEntry},
        },
        limits,
        source::{At, FileRef, Span},
    },
};

/// The scenes and portals that are sound so far.
#[derive(Default)]
pub(super) struct Atlas {
    pub scenes: Table<SceneId, Scene>,
    portals: Vec<Portal>,
    flags: Table<FlagId, Span>,
    /// Whether a scene or portal was left out, so that nothing can be said about routes.
    has_gaps: bool,
}

impl Atlas {
    pub fn load(
        reader: &mut Reader,
        art: &mut Art,
        story: &mut Story,
        world: &FileRef,
        entries: &[SceneEntry],
    ) -> Self {
        let mut atlas = Self::default();
        let mut declared = Declared::default();
        let mut loaded = Vec::new();
        for entry in entries {
            let is_new = reader.declare(&mut declared, &entry.id, "scene");
            let draft = (is_new && !reader.is_past_total()).then(|| read_map(reader, art, world, &entry.map));
            let Some(draft) = draft.flatten() else {
                reader.excuse(&entry.id);
                loaded.push(None);
                continue;
            };
            let (mut scene, triggers) = map::build(reader, art, story, entry, draft);
            scene.haven = entry.haven.and_then(|haven| {
                map::require_floor(reader, &scene, *haven, haven.span, "the haven").map(|()| *haven)
            });
            let id = atlas.scenes.insert(&entry.id, scene);
            for resident in atlas.scenes[id].residents.values().flatten() {
                story.actors.get_mut(resident.actor).homes.push((id, resident.home));
            }
            loaded.push(Some((id, triggers)));
        }

        atlas.has_gaps = reader.has_skipped();
        for (entry, loaded) in entries.iter().zip(loaded) {
            atlas.link(reader, entry, loaded);
        }
        atlas
    }

    fn link(
        &mut self,
        reader: &mut Reader,
        entry: &SceneEntry,
        loaded: Option<(SceneId, Vec<TriggerEntry>)>,
    ) {
        let (scene, triggers) = loaded.unzip();
        let triggers = triggers.unwrap_or_default();
        let by_id: FxHashMap<&str, &TriggerEntry> =
            triggers.iter().map(|trigger| (trigger.id.as_str(), trigger)).collect();
        let mut used = FxHashSet::default();
        for portal in &entry.portals.0 {
            let name = &portal.trigger;
            let mut trigger = by_id.get(name.as_str()).copied();
            if trigger.is_none() && scene.is_some() {
                reader.unknown(name, "trigger", by_id.keys().copied());
            }
            if !used.insert(name.as_str()) {
                reader.report.error(name.span, format!("two portals on the trigger `{}`", name.value));
                trigger = None;
            }
            self.has_gaps |= self.add_portal(reader, portal, scene.zip(trigger)).is_none();
        }
        for trigger in triggers.iter().filter(|trigger| !used.contains(trigger.id.as_str())) {
            if !reader.is_excused(&trigger.id) {
                let message =
                    format!("the trigger `{}` has no portal in {}", trigger.id.value, entry.id.value);
                reader.report.warn(
                    trigger.id.span,
                    message,
                    "it is plain floor until world.ron gives it one".to_owned(),
                );
            }
        }
    }

    fn add_portal(
        &mut self,
        reader: &mut Reader,
        entry: &PortalEntry,
        from: Option<(SceneId, &TriggerEntry)>,
    ) -> Option<()> {
        let to = self.standing_place(reader, &entry.to, entry.at, "the landing");
        let cost = entry.cost.map_or(Some(0.0), |cost| {
            reader.require(!cost.is_nan(), cost.span, || "this cost is not a number".into())?;
            reader.require(*cost >= 0.0, cost.span, || "a cost cannot be negative".into())?;
            reader.require(*cost <= limits::COST, cost.span, || {
                format!("a cost may be at most {}", limits::COST)
            })?;
            Some(*cost)
        });
        let requires = self.flags(reader, &entry.requires);
        let [name, locked] =
            [&entry.name, &entry.locked].map(|text| text.as_ref().map(|text| reader.phrase(text)));

        let (scene, trigger) = from?;
        let span = entry.trigger.span;
        let map = self.scenes.get_mut(scene);
        let cells = map::floor_within(map, trigger.at, trigger.size);
        if let Some((cell, other)) =
            cells.iter().find_map(|&cell| Some((map.cell(cell), map.portal_at(cell)?)))
        {
            let (this, other) = (&trigger.id.value, &self.portals[other.index()].trigger);
            reader.report.error(
                trigger.id.span,
                format!("two portals on one cell: `{this}` and `{other}` share {cell}"),
            );
            return None;
        }
        if cells.is_empty() {
            let message =
                format!("the trigger `{}` has no floor, so its portal cannot be taken", trigger.id.value);
            reader.report.warn(trigger.id.span, message, None);
        }

        let (to, cost, id) = (to?, cost?, PortalId::new(self.portals.len()));
        map.portals.push(id);
        map.portal_cells.extend(cells.iter().map(|&cell| (cell, id)));
        let (at, trigger) = (trigger.at, trigger.id.value.clone());
        self.portals.push(Portal { scene, trigger, at, to, cost, requires, cells, name, locked, span });
        Some(())
    }

    /// Resolves a place where the hero must be able to stand.
    pub fn standing_place(
        &self,
        reader: &mut Reader,
        scene: &Name,
        at: At<Cell>,
        what: &str,
    ) -> Option<Place> {
        let scene = reader.find(&self.scenes, scene, "scene")?;
        map::require_floor(reader, &self.scenes[scene], *at, at.span, what)?;
        Some(Place { scene, cell: *at })
    }

    /// Flags need no declaring: the first mention makes one.
    pub fn flags(&mut self, reader: &mut Reader, names: &[Name]) -> Vec<FlagId> {
        let mut flag = |name: &Name| {
            reader.check_id(name);
            self.flags.find(name).unwrap_or_else(|| self.flags.insert(name, name.span))
        };
        names.iter().map(&mut flag).collect()
    }

    pub fn finish(self) -> Option<(Table<SceneId, Scene>, Vec<Portal>, Table<FlagId, Span>)> {
        (!self.has_gaps).then_some((self.scenes, self.portals, self.flags))
    }
}

fn read_map(reader: &mut Reader, art: &mut Art, world: &FileRef, path: &Name) -> Option<MapDraft> {
    let file = world.sibling(path);
    if tmx::is_tiled(&file) {
        tmx::read(reader, art, &file, path.span)
    } else {
        rows::read(reader, art, &file, path.span)
    }
}
