//! Loads the scenes, and the portals and warps that lead between them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    doors,
    format::{
        Name,
        map::{SpawnEntry, TriggerEntry},
        world::{PortalEntry, RideEntry, SceneEntry, WarpEntry},
    },
    map::{self, MapDraft},
    reader::{Declared, Reader},
    rows, spawns, tmx,
};
use crate::{
    iso::Cell,
    limits,
    source::{At, FileRef},
    world::{
        Art, Conditional, Id, Place, Portal, PortalId, Resident, Ride, Scene, SceneId, Story, Table, Warp,
    },
};

/// The scenes, portals and warps that have loaded without errors.
#[derive(Default)]
pub(super) struct Atlas {
    pub scenes: Table<SceneId, Scene>,
    pub portals: Vec<Portal>,
    warps: Vec<Warp>,
    pub spare_triggers: SpareTriggers,
    /// Every resident, in the order of the files.
    residents: Vec<(SceneId, Vec<Resident>)>,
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
            let map::Built { mut scene, triggers, blockers, residents } =
                map::build(reader, art, story, entry, draft);
            doors::add_doors(reader, art, &mut scene, &door_entries, blockers, &triggers);
            let warning = "this mood is never used, because an earlier one holds whenever it does";
            let lists = entry.moods.iter().map(|it| (&it.requires[..], &it.unless[..], entry.id.span));
            let moods = reader.first_that_holds(lists, warning).into_iter().zip(&entry.moods);
            scene.moods = moods.map(|(condition, it)| Conditional { condition, value: it.mood }).collect();
            super::sounds::add_to_scene(reader, art, &mut scene, entry);
            let door_props = scene
                .doors
                .iter()
                .flat_map(|door| [door.open_prop, door.shut_prop.or(art.plain_wall())])
                .flatten();
            let rides = entry
                .portals
                .0
                .iter()
                .filter_map(|portal| art.props.find(&portal.ride.as_ref()?.prop.as_ref()?.0));
            scene.scenery.survey(art, &door_props.chain(rides).collect::<Vec<_>>());
            scene.haven = entry.haven.and_then(|haven| {
                map::require_floor(reader, &scene, *haven, haven.span, "the haven")?;
                doors::require_no_door(reader, &scene, *haven, haven.span, "the haven").map(|()| *haven)
            });
            let id = atlas.scenes.insert(&entry.id, scene);
            atlas.residents.push((id, residents));
            atlas.spawns.extend((!spawns.is_empty()).then_some((id, spawns)));
            loaded.push(Some((id, triggers)));
        }

        atlas.has_gaps = reader.has_skipped();
        for (entry, loaded) in entries.iter().zip(loaded) {
            atlas.link(reader, art, story, entry, loaded);
        }
        atlas
    }

    /// Joins the portals of one scene to its map's triggers. `loaded` is `None` if the map had errors.
    fn link(
        &mut self,
        reader: &mut Reader,
        art: &Art,
        story: &Story,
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
            self.has_gaps |= self.add_portal(reader, art, story, portal, scene.zip(trigger)).is_none();
        }
        let spare = triggers.into_iter().filter(|trigger| !used.contains(trigger.id.as_str()));
        let spare = spare.map(|trigger| (trigger.id.value.clone(), (trigger, false))).collect();
        self.spare_triggers.extend(scene.map(|scene| (scene, spare)));
    }

    fn add_portal(
        &mut self,
        reader: &mut Reader,
        art: &Art,
        story: &Story,
        entry: &PortalEntry,
        from: Option<(SceneId, &TriggerEntry)>,
    ) -> Option<()> {
        let to = self.arrival_place(reader, &entry.to, entry.at, "the landing");
        let cost = read_cost(reader, entry.cost);
        let mut condition = reader.condition(&entry.requires, &entry.unless);
        let toll = entry.toll.as_ref().filter(|(_, count)| *count > 0).and_then(|(name, count)| {
            let item = reader.find(&story.items, name, "item")?;
            condition.requires.push(reader.has_item(name, (*count).into()));
            Some((item, u32::from(*count)))
        });
        let [name, locked] = [(&entry.name, "name"), (&entry.locked, "while shut")].map(|(text, what)| {
            Some(reader.phrase(
                text.as_ref()?,
                &format!("portal {} to {}: {what}", entry.trigger.value, entry.to.value),
            ))
        });

        let (scene, trigger) = from?;
        let span = entry.trigger.span;
        let map = self.scenes.get_mut(scene);
        let ride = entry.ride.as_ref().and_then(|ride| read_ride(reader, art, story, map, ride));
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
        let (at, trigger) = (trigger.at, trigger.id.value.clone());
        self.portals.push(Portal {
            scene,
            trigger,
            at,
            to,
            cost,
            condition,
            cells,
            name,
            locked,
            toll,
            ride,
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
            let condition = reader.condition(&entry.requires, &entry.unless);
            let name = reader.name(entry.name.as_ref(), "warp", &entry.id);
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
            let monsters = spawns::place_monsters(
                reader,
                story,
                self.scenes.get_mut(id),
                &spawns,
                &entrances[id.index()],
            );
            self.residents.push((id, monsters));
        }
        for (id, residents) in std::mem::take(&mut self.residents) {
            for resident in residents {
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

    pub fn finish(self, reader: &mut Reader) -> Option<(Table<SceneId, Scene>, Vec<Portal>, Vec<Warp>)> {
        self.warn_of_unused_triggers(reader);
        (!self.has_gaps).then_some((self.scenes, self.portals, self.warps))
    }
}

fn read_ride(
    reader: &mut Reader,
    art: &Art,
    story: &Story,
    scene: &Scene,
    entry: &RideEntry,
) -> Option<Ride> {
    let span = entry.to.span;
    reader.admit_cell(*entry.to, span)?;
    reader.require((0.0..=limits::HEIGHT).contains(&entry.arc), span, || {
        format!("an `arc` must be from 0 to {}", limits::HEIGHT)
    })?;
    let prop = match &entry.prop {
        Some((name, at)) => {
            map::require_on_map(reader, scene, *at, name.span, "this prop")?;
            Some((reader.find(&art.props, name, "prop")?, scene.ground(*at)))
        }
        None => None,
    };
    let seconds = reader.seconds_or(entry.seconds, 1.5)?;
    let pilot = entry.pilot.as_ref().and_then(|name| {
        reader.require(prop.is_some(), name.span, || "a `pilot` needs a `prop` to ride on".into())?;
        reader.find_actor(story, name, "character")
    });
    Some(Ride { to: scene.ground(*entry.to), seconds, arc: entry.arc, prop, pilot })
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

/// For each scene, its triggers with no portal by id, each with whether an area uses it.
type SpareTriggers =
    std::collections::BTreeMap<SceneId, std::collections::BTreeMap<String, (TriggerEntry, bool)>>;
