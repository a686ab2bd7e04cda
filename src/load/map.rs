//! Builds a scene from a map of either format: puts everything on it, and works out its floor.

use std::collections::BTreeSet;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::{
    block_index::BlockIndex,
    format::{
        map::{BlockEntry, DoorEntry, PlacedEntry, SpawnEntry, TriggerEntry},
        world::SceneEntry,
    },
    reader::{Declared, Reader},
};
use crate::{
    iso::{Bounds, Cell, Ground, MapShape},
    limits,
    source::Span,
    world::{
        Art, Beyond, Block, Brush, CellCost, Chunk, Condition, Conditional, HERO_HEIGHT, LEVEL_HEIGHT, Look,
        NORMAL_COST, PropId, Rank, Resident, Scene, Scenery, Story,
    },
};

/// A map as read from RON or TMX. Its shape has passed [`Reader::admit_map`].
pub(super) struct MapDraft {
    pub shape: MapShape,
    pub brushes: Vec<Brush>,
    /// An index into `brushes` for each cell, row by row.
    pub cells: Vec<u32>,
    /// The cost of each cell, row by row. It may be empty if all are normal.
    pub costs: Vec<CellCost>,
    /// The level of each cell, row by row. It may be empty if all are 0.
    pub levels: Vec<u8>,
    pub beyond: Beyond,
    pub furnishings: Furnishings,
}

/// What a map places on its cells, not yet checked.
#[derive(Default)]
pub(super) struct Furnishings {
    pub triggers: Vec<TriggerEntry>,
    pub doors: Vec<DoorEntry>,
    pub blocks: Vec<BlockEntry>,
    pub props: Vec<(PropId, Cell, Span)>,
    pub conditional_props: Vec<Conditional<(PropId, Cell, Span)>>,
    pub decal_ranks: FxHashMap<(PropId, Ground), Rank>,
    pub characters: Vec<PlacedEntry>,
    pub objects: Vec<PlacedEntry>,
    pub spawns: Vec<SpawnEntry>,
}

impl Furnishings {
    pub fn add_prop(&mut self, value: (PropId, Cell, Span), condition: Condition) {
        if condition.is_always_met() {
            self.props.push(value);
        } else {
            self.conditional_props.push(Conditional { condition, value });
        }
    }
}

/// A scene, and what its map has for the caller to finish.
pub(super) struct Built {
    pub scene: Scene,
    pub triggers: Vec<TriggerEntry>,
    pub blockers: Vec<Blocker>,
    /// Its characters and objects, each kind in the order of the file.
    pub residents: Vec<Resident>,
}

/// The caller adds doors, portals and monsters, and surveys the scenery.
pub(super) fn build(
    reader: &mut Reader,
    art: &Art,
    story: &Story,
    entry: &SceneEntry,
    draft: MapDraft,
) -> Built {
    let MapDraft { shape, brushes, cells, mut costs, mut levels, beyond, mut furnishings } = draft;
    let floor: Vec<_> = cells.iter().map(|&brush| !brushes[brush as usize].wall).collect();
    if costs.iter().all(|&cost| cost == NORMAL_COST) {
        costs = Vec::new();
    }
    if levels.iter().all(|&level| level == 0) {
        levels = Vec::new();
    }
    let scene = Scene {
        id: entry.id.value.clone(),
        name: reader.name(entry.name.as_ref(), "scene", &entry.id),
        shape,
        floor,
        least_cost: costs.iter().copied().min().unwrap_or(NORMAL_COST),
        costs,
        top_level: levels.iter().copied().max().unwrap_or(0),
        levels,
        doors: Vec::new(),
        door_cells: FxHashMap::default(),
        allows_warps: entry.warps.unwrap_or(true),
        portals: Vec::new(),
        portal_cells: FxHashMap::default(),
        residents: FxHashMap::default(),
        presence: FxHashMap::default(),
        areas: Vec::new(),
        actors: BTreeSet::new(),
        scenery: Scenery {
            brushes,
            cells,
            beyond,
            placed: FxHashMap::default(),
            decal_ranks: furnishings.decal_ranks,
            spread: Default::default(),
            images: BTreeSet::new(),
        },
        mood: entry.mood,
        moods: Vec::new(),
        effects: entry.effects.clone(),
        music: None,
        ambience: None,
        haven: None,
        chart: entry.chart,
        span: entry.id.span,
    };
    let mut builder =
        SceneBuilder { reader, art, story, scene, blocks: BlockIndex::default(), blockers: Vec::new() };

    for cell in shape.cells().map(|cell| shape.layout.ground(cell)) {
        if let Some(prop) = builder.scene.brush(cell).and_then(|brush| brush.prop_at(cell)) {
            // The prop's own cell already counts towards the limit, as a cell of the map.
            let other_cells = art.props[prop].solid.len().saturating_sub(1) as u64;
            if other_cells == 0 || builder.reader.cover(other_cells, entry.map.span).is_some() {
                builder.make_solid(prop, cell);
            }
        }
    }
    for &(prop, at, span) in &furnishings.props {
        builder.place_prop((prop, at, span), Condition::default());
    }
    for Conditional { condition, value } in furnishings.conditional_props {
        builder.place_prop(value, condition);
    }
    for block in &furnishings.blocks {
        builder.place_block(block);
    }
    // Objects can turn floor into wall, so they are placed before characters and monsters.
    let mut residents: Vec<_> =
        furnishings.objects.iter().filter_map(|it| builder.place_one(it, "object")).collect();
    builder.wall_up_shared_cells();
    residents.extend(furnishings.characters.iter().filter_map(|it| builder.place_one(it, "character")));

    let SceneBuilder { scene, blockers, .. } = builder;
    let mut declared = Declared::default();
    furnishings.triggers.retain(|trigger| {
        let admitted = reader.admit_area(trigger.at, trigger.size, trigger.id.span).is_some();
        if !admitted {
            reader.excuse(&trigger.id);
        }
        reader.declare(&mut declared, &trigger.id, "trigger") && admitted
    });
    Built { scene, triggers: furnishings.triggers, blockers, residents }
}

/// The floor cells in a rectangle of columns and rows. The rectangle must have passed [`Reader::admit_area`].
pub(super) fn floor_within(scene: &Scene, first: Cell, (columns, rows): (u32, u32)) -> Vec<Ground> {
    let area = MapShape { first, columns, rows, ..scene.shape };
    area.cells().map(|cell| scene.ground(cell)).filter(|&cell| scene.is_floor(cell)).collect()
}

/// Reads the cost of a cell to the nearest hundredth. A bad one is reported and counts as normal.
pub(super) fn read_cell_cost(reader: &mut Reader, cost: f64, span: Span) -> CellCost {
    let (least, most) = (f64::from(*limits::CELL_COST.start()), f64::from(*limits::CELL_COST.end()));
    let problem = || format!("the cost of a cell must be from {least} to {most}, and this is {cost}");
    match reader.require((least..=most).contains(&cost), span, problem) {
        Some(()) => (cost * f64::from(NORMAL_COST)).round() as CellCost,
        None => NORMAL_COST,
    }
}

/// Checks that someone can stand at `cell`.
pub(super) fn require_floor(
    reader: &mut Reader,
    scene: &Scene,
    cell: Cell,
    span: Span,
    what: &str,
) -> Option<()> {
    require_on_map(reader, scene, cell, span, what)?;
    reader.require(scene.is_floor(scene.ground(cell)), span, || {
        format!("{what} is on a wall: {}:{cell}", scene.id)
    })
}

pub(super) fn require_on_map(
    reader: &mut Reader,
    scene: &Scene,
    cell: Cell,
    span: Span,
    what: &str,
) -> Option<()> {
    reader.require(scene.shape.contains(cell), span, || {
        format!(
            "{what} is off the map: {} runs from {} to {}",
            scene.id,
            scene.shape.first,
            scene.shape.last()
        )
    })
}

/// A scene while things are being put on it.
struct SceneBuilder<'a> {
    reader: &'a mut Reader,
    art: &'a Art,
    story: &'a Story,
    scene: Scene,
    blocks: BlockIndex,
    blockers: Vec<Blocker>,
}

impl SceneBuilder<'_> {
    fn make_wall(&mut self, cell: Ground) {
        if let Some(index) = self.scene.shape.index(self.scene.cell(cell)) {
            self.scene.floor[index] = false;
        }
    }

    fn make_solid(&mut self, prop: PropId, at: Ground) {
        for &cell in &self.art.props[prop].solid {
            self.make_wall(at + cell);
        }
    }

    /// Makes a prop's solid cells walls or, if it comes and goes, a blocker.
    fn make_solid_if(&mut self, prop: PropId, at: Ground, condition: &Condition, id: &str, span: Span) {
        if condition.is_always_met() {
            return self.make_solid(prop, at);
        }
        let cells = self.art.props[prop].solid.iter().map(|&cell| at + cell).collect();
        self.blockers.push(Blocker { id: id.into(), cells, condition: condition.clone(), span });
    }

    /// Makes a wall of each cell that two blockers share. They are assumed to take each other's place, so
    /// that one of them is always there.
    fn wall_up_shared_cells(&mut self) {
        let mut seen = BTreeSet::new();
        let cells = self.blockers.iter().flat_map(|blocker| &blocker.cells).copied();
        for cell in cells.filter(|&cell| !seen.insert(cell)).collect::<Vec<_>>() {
            self.make_wall(cell);
        }
    }

    fn place_prop(&mut self, (prop, at, span): (PropId, Cell, Span), condition: Condition) -> Option<()> {
        self.reader.admit_cell(at, span)?;
        self.reader.cover(self.art.props[prop].solid.len() as u64, span)?;
        let at = self.scene.ground(at);
        self.make_solid_if(prop, at, &condition, self.art.props.name(prop), span);
        let placed = self.scene.scenery.placed.entry(Chunk::containing(at)).or_default();
        if condition.is_always_met() {
            placed.props.push((prop, at));
        } else {
            placed.conditional_props.push(Conditional { condition, value: (prop, at) });
        }
        Some(())
    }

    fn place_block(&mut self, entry: &BlockEntry) -> Option<()> {
        let (span, (along_u, along_v), (bottom, top)) = (entry.at.span, entry.size, entry.height);
        self.reader.admit_area(*entry.at, entry.size, span)?;
        self.reader.require(bottom >= 0.0 && top - bottom >= 0.01 && top <= limits::HEIGHT, span, || {
            format!("a block's height is (bottom, top), rising, from 0 to {}", limits::HEIGHT)
        })?;
        let first = self.scene.ground(*entry.at);
        let end = first + Ground::new(along_u as i32, along_v as i32);
        let ground_height = |scene: &Scene, cell| f32::from(scene.level(cell)) * LEVEL_HEIGHT;
        let (is_wall, base) = (bottom == 0.0, ground_height(&self.scene, first));
        let (bottom, top) = (base + bottom, base + top);
        let bounds = Bounds::new(first.corner().extend(bottom), end.corner().extend(top));

        let mut hangs_low = false;
        for cell in first.rectangle(along_u, along_v) {
            if is_wall {
                self.make_wall(cell);
            }
            let ground = ground_height(&self.scene, cell);
            hangs_low |= self.scene.is_floor(cell) && bottom < ground + HERO_HEIGHT && top > ground;
        }
        let mut clash = None;
        for chunk in Chunk::covering(first, end - Ground::new(1, 1)) {
            let corner = chunk.first().corner().extend(0.0);
            let far = corner + Vec3::new(Chunk::SIDE as f32, Chunk::SIDE as f32, top);
            let part = Block {
                bounds: Bounds::new(bounds.min.max(corner), bounds.max.min(far)),
                colour: entry.colour.into(),
            };
            if !self.blocks.insert(chunk, part.bounds, span) {
                clash = Some(chunk);
            }
            self.scene.scenery.placed.entry(chunk).or_default().blocks.push(part);
        }

        let report = &mut self.reader.report;
        if let Some(chunk) = clash {
            let other = (!report.is_full()).then(|| self.blocks.find(chunk, bounds)).flatten();
            let help = other.map(|other| format!("the other is at {}", report.location(other)));
            report.error_with_help(span, "this block intersects another", help);
        } else if hangs_low {
            let help = "start it at 0 to make it a wall, or at 2 to walk under it".to_owned();
            report.warn(span, "this block hangs lower than the hero is tall", help);
        }
        Some(())
    }

    fn place_one(&mut self, entry: &PlacedEntry, noun: &str) -> Option<Resident> {
        let actor = self.reader.find_actor(self.story, &entry.id, noun)?;
        let what = format!("`{}`", entry.id.value);
        if noun == "object" {
            require_on_map(self.reader, &self.scene, entry.at, entry.id.span, &what)?;
        } else {
            require_floor(self.reader, &self.scene, entry.at, entry.id.span, &what)?;
        }
        let home = self.scene.ground(entry.at);
        let condition = self.reader.condition(&entry.requires, &entry.unless);
        if let Look::Prop(prop) = self.story.actors[actor].look {
            self.make_solid_if(prop, home, &condition, &entry.id, entry.id.span);
        }
        Some(add_resident(&mut self.scene, Resident { actor, home }, &condition))
    }
}

pub(super) fn add_resident(scene: &mut Scene, resident: Resident, condition: &Condition) -> Resident {
    scene.actors.insert(resident.actor);
    scene.residents.entry(Chunk::containing(resident.home)).or_default().push(resident);
    if !condition.is_always_met() {
        scene.presence.entry(resident).or_default().push(condition.clone());
    }
    resident
}

/// The solid cells of a prop or an object that is there only while a condition holds.
pub(super) struct Blocker {
    pub id: String,
    pub cells: Vec<Ground>,
    pub condition: Condition,
    pub span: Span,
}
