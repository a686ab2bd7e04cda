//! Loads the scenes, and the portals and warps that lead between them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    doors,
    flags::FlagTable,
    map::{self, MapDraft},
    reader::{Declared, Reader},
    rows, spawns, tmx,
};
use crate::{
    iso::Cell,
    world::{
        Art, FlagId, Id, Place, Portal, PortalId, Scene, SceneId, Story, Table, Warp,
        format::{
            Name,
            map::{SpawnEntry, TriggerEntry},
            world::{PortalEntry, SceneEntry, WarpEntry},
        },
        limits,
        source::{At, FileRef, Span},
    },
};

/// The scenes, portals and warps that have loaded without errors.
#[derive(Default)]
pub(super) struct Atlas {
    pub scenes: Table<SceneId, Scene>,
    portals: Vec<Portal>,
    warps: Vec<Warp>,
    flags: FlagTable,
    /// The spawns of each scene that has any, until their monsters are placed.
    spawns: Vec<(SceneId, Vec<SpawnEntry>)>,
    /// Whether a scene, portal or warp was left out for an error. If so, routes cannot be checked.
    has_gaps: bool,
}

impl Atlas {
    pub fn load(
        reader: &mut Reader,
        art: &mut Art,
        story: &Story,
        world: &FileRef,
        entries: &[SceneEntry],
    ) -> Self {
        let mut atlas = Self::default();
        let mut declared = Declared::default();
        let mut loaded = Vec::new();
        for entry in entries {
            let is_new = reader.declare(&mut declared, &entry.id, "scene");
            let draft = (is_new && !reader.is_past_total()).then(|| read_map(reader, art, world, &entry.map));
            let Some(mut draft) = draft.flatten() else {
                reader.excuse(&entry.id);
                loaded.push(None);
                continue;
            };
            let door_entries = std::mem::take(&mut draft.furnishings.doors);
            let spawns = std::mem::take(&mut draft.furnishings.spawns);
            let (mut scene, triggers) = map::build(reader, art, story, entry, draft);
            doors::add_doors(reader, art, &mut atlas.flags, &mut scene, &door_entries, &triggers);
            let door_props = scene
                .doors
                .iter()
                .flat_map(|door| [door.open_prop, door.shut_prop.or(art.plain_wall())])
                .flatten();
            scene.scenery.survey(art, &door_props.collect::<Vec<_>>());
            scene.haven = entry.haven.and_then(|haven| {
                map::require_floor(reader, &scene, *haven, haven.span, "the haven")?;
                doors::require_no_door(reader, &scene, *haven, haven.span, "the haven").map(|()| *haven)
            });
            let id = atlas.scenes.insert(&entry.id, scene);
            atlas.spawns.extend((!spawns.is_empty()).then_some((id, spawns)));
            loaded.push(Some((id, triggers)));
        }

        atlas.has_gaps = reader.has_skipped();
        for (entry, loaded) in entries.iter().zip(loaded) {
            atlas.link(reader, entry, loaded);
        }
        atlas
    }

    /// Joins the portals of one scene to its map's triggers. `loaded` is `None` if the map had errors.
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
        let to = self.arrival_place(reader, &entry.to, entry.at, "the landing");
        let cost = read_cost(reader, entry.cost);
        let condition = self.flags.condition(reader, &entry.requires, &entry.unless);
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
        map.add_portal(id, &cells);
        let (at, trigger, requires) = (trigger.at, trigger.id.value.clone(), condition.requires.clone());
        self.portals.push(Portal {
            scene,
            trigger,
            at,
            to,
            cost,
            requires,
            condition,
            cells,
            name,
            locked,
            span,
        });
        Some(())
    }

    pub fn add_warps(&mut self, reader: &mut Reader, entries: &[WarpEntry]) {
        let mut declared = Declared::default();
        for entry in entries {
            let is_new = reader.declare(&mut declared, &entry.id, "warp");
            let to = self.arrival_place(reader, &entry.to, entry.at, "the landing");
            let cost = read_cost(reader, entry.cost);
            let condition = self.flags.condition(reader, &entry.requires, &entry.unless);
            let name = reader.name(entry.name.as_ref(), &entry.id);
            let (id, span) = (entry.id.value.clone(), entry.id.span);
            match to.zip(cost).filter(|_| is_new) {
                Some((to, cost)) => self.warps.push(Warp { id, to, cost, condition, name, span }),
                None => self.has_gaps = true,
            }
        }
    }

    /// Places the monsters, and tells each actor of its homes.
    pub fn add_residents(&mut self, reader: &mut Reader, story: &mut Story, start: Option<Place>) {
        let mut entrances = vec![Vec::new(); self.scenes.len()];
        let landings =
            self.portals.iter().map(|portal| portal.to).chain(self.warps.iter().map(|warp| warp.to));
        for place in landings.chain(start) {
            entrances[place.scene.index()].push(place.cell);
        }
        for (id, spawns) in std::mem::take(&mut self.spawns) {
            spawns::place_monsters(reader, story, self.scenes.get_mut(id), &spawns, &entrances[id.index()]);
        }
        for (id, scene) in self.scenes.iter() {
            for resident in scene.residents.values().flatten() {
                story.actors.get_mut(resident.actor).homes.push((id, resident.home));
            }
        }
    }

    /// Resolves a place where the hero is put down. It must be floor, and no door may shut on it.
    pub fn arrival_place(
        &self,
        reader: &mut Reader,
        scene: &Name,
        at: At<Cell>,
        what: &str,
    ) -> Option<Place> {
        let place = self.standing_place(reader, scene, at, what)?;
        doors::require_no_door(reader, &self.scenes[place.scene], place.cell, at.span, what)?;
        Some(place)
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

    /// The ids of the named flags.
    pub fn flags(&mut self, reader: &mut Reader, names: &[Name]) -> Vec<FlagId> {
        self.flags.resolve(reader, names)
    }

    pub fn finish(self) -> Option<(Table<SceneId, Scene>, Vec<Portal>, Vec<Warp>, Table<FlagId, Span>)> {
        (!self.has_gaps).then_some((self.scenes, self.portals, self.warps, self.flags.0))
    }
}

/// The cost of a portal or a warp, which is 0 if none is given.
fn read_cost(reader: &mut Reader, cost: Option<At<f64>>) -> Option<f64> {
    let Some(cost) = cost else { return Some(0.0) };
    reader.require(!cost.is_nan(), cost.span, || "this cost is not a number".into())?;
    reader.require(*cost >= 0.0, cost.span, || "a cost cannot be negative".into())?;
    reader.require(*cost <= limits::COST, cost.span, || format!("a cost may be at most {}", limits::COST))?;
    Some(*cost)
}

fn read_map(reader: &mut Reader, art: &mut Art, world: &FileRef, path: &Name) -> Option<MapDraft> {
    let file = world.sibling(path);
    if tmx::is_tiled(&file) {
        tmx::read(reader, art, &file, path.span)
    } else {
        rows::read(reader, art, &file, path.span)
    }
}
