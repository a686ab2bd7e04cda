//! The checks that every kind of file needs: ids, references, translations and limits.

use std::{collections::BTreeSet, ops::RangeInclusive};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::de::DeserializeOwned;

use super::{flag_table::FlagTable, format::Name, languages::Languages, texts::Texts, tmx::AlphaMasks};
use crate::{
    iso::{Cell, MapShape},
    limits,
    source::{At, FileRef, Report, SourceId, Span, parse_ron},
    world::{ActorId, Id, Phrase, Story, Table},
};

/// The state of one load.
#[derive(Default)]
pub(super) struct Reader {
    pub report: Report,
    pub alpha_masks: AlphaMasks,
    pub flag_table: FlagTable,
    pub languages: Languages,
    pub texts: Texts,
    /// Names in entries that were left out for an error. References to them are not reported as unknown.
    excused: FxHashSet<String>,
    /// Where an unknown name has been reported. Thousands of objects may inherit one name from their tile.
    reported_unknown: BTreeSet<Span>,
    parsed_bytes: LimitedTotal,
    total_cells: u64,
    covered_cells: LimitedTotal,
    layer_cells: LimitedTotal,
    pictures: LimitedTotal,
    objects: LimitedTotal,
}

/// The ids of one kind that have been declared, and where.
pub(super) type Declared = FxHashMap<String, Span>;

impl Reader {
    pub fn read<T: DeserializeOwned>(&mut self, file: &FileRef, asked_at: Option<Span>) -> Option<T> {
        let source = self.report.read_text(file, asked_at)?;
        self.parse(source)
    }

    /// The files that a list in `world` names, each with its place in the list. A repeat is left out.
    pub fn listed_files(&mut self, world: &FileRef, names: &[Name]) -> Vec<(FileRef, Span)> {
        let (mut files, mut seen) = (Vec::new(), FxHashSet::default());
        for name in names {
            let file = world.sibling(name);
            if seen.insert(file.real_path()) {
                files.push((file, name.span));
            } else {
                let help = "it is read only once, so take this one out".to_owned();
                self.report.warn(name.span, format!("the file `{}` is listed twice", name.value), help);
            }
        }
        files
    }

    pub fn parse<T: DeserializeOwned>(&mut self, source: SourceId) -> Option<T> {
        self.count_text(source)?;
        let mut skipped = Vec::new();
        let parsed = parse_ron(&mut self.report, source, &mut skipped);
        if parsed.is_none() {
            skipped.push(self.report.text(source).to_owned());
        }
        // A quote may be missing, so the text on either side of each one may be a name.
        let quoted = skipped.iter().flat_map(|text| text.split('"').skip(1));
        self.excused.extend(quoted.map(str::to_owned));
        parsed
    }

    /// Returns true if any entry was left out for an error.
    pub fn has_skipped(&self) -> bool {
        !self.excused.is_empty()
    }

    /// Records that the entry `name` was left out for an error, so that references to it are not reported
    /// too.
    pub fn excuse(&mut self, name: &str) {
        self.excused.insert(name.to_owned());
    }

    pub fn is_excused(&self, name: &str) -> bool {
        self.excused.contains(name)
    }

    pub fn check_id(&mut self, id: &Name) -> bool {
        let stray = id.chars().find(|&letter| letter != '-' && !unicode_ident::is_xid_continue(letter));
        let problem = match stray {
            Some(letter) => format!("an id cannot contain {letter:?}"),
            None if id.is_empty() => "an id cannot be empty".into(),
            None => return true,
        };
        self.report.error_with_help(
            id.span,
            problem,
            "use letters of any script, digits, `_` and `-`".to_owned(),
        );
        false
    }

    /// Checks a new id and adds it to `declared`. Returns false if it is a duplicate.
    pub fn declare(&mut self, declared: &mut Declared, id: &Name, noun: &str) -> bool {
        self.check_id(id);
        if let Some(&first) = declared.get(&id.value) {
            let help =
                (!self.report.is_full()).then(|| format!("the first is at {}", self.report.location(first)));
            self.report.error_with_help(id.span, format!("duplicate {noun} id `{}`", id.value), help);
            return false;
        }
        declared.insert(id.value.clone(), id.span);
        true
    }

    pub fn find<I: Id, T>(&mut self, table: &Table<I, T>, name: &Name, noun: &str) -> Option<I> {
        let found = table.find(name);
        if found.is_none() {
            self.unknown(name, noun, table.names());
        }
        found
    }

    pub fn unknown<'a>(&mut self, name: &Name, noun: &str, known: impl Iterator<Item = &'a str>) {
        if !self.is_excused(name) && self.reported_unknown.insert(name.span) {
            let help = if self.report.is_full() { None } else { self.report.suggest(name, known) };
            let is_file = [".ogg", ".png"].iter().any(|ending| name.to_lowercase().ends_with(ending));
            let help =
                is_file.then(|| "this takes an id; give the file one in an art file".to_owned()).or(help);
            self.report.error_with_help(name.span, format!("unknown {noun} `{}`", name.value), help);
        }
    }

    /// Reports `problem` as an error and returns `None`, unless `holds` is true.
    pub fn require(&mut self, holds: bool, span: Span, problem: impl FnOnce() -> String) -> Option<()> {
        if !holds {
            self.report.error(span, problem());
        }
        holds.then_some(())
    }

    /// `text` with its translations. `context` tells a translator where it is shown, and what it is there.
    pub fn phrase(&mut self, text: &At<Phrase>, context: &str) -> Phrase {
        self.languages.add_text(&mut self.report, text);
        self.texts.add(text, context)
    }

    pub fn seconds_or(&mut self, seconds: Option<At<f32>>, usual: f32) -> Option<f32> {
        seconds.map_or(Some(usual), |seconds| self.seconds(seconds))
    }

    pub fn seconds(&mut self, seconds: At<f32>) -> Option<f32> {
        let problem = || format!("a time must be from 0 to {} seconds", limits::SECONDS);
        self.require((0.0..=limits::SECONDS).contains(&*seconds), seconds.span, problem).map(|()| *seconds)
    }

    /// Finds an actor whose role is called `noun`.
    pub fn find_actor(&mut self, story: &Story, name: &Name, noun: &str) -> Option<ActorId> {
        let Some(id) = story.actors.find(name) else {
            let of_this_role = story.actors.iter().filter(|(_, actor)| actor.role.noun() == noun);
            self.unknown(name, noun, of_this_role.map(|(id, _)| story.actors.name(id)));
            return None;
        };
        let role = story.actors[id].role.noun();
        self.require(role == noun, name.span, || {
            format!("`{}` is among the {role}s, not the {noun}s", name.value)
        })?;
        Some(id)
    }

    /// `number`, if it is given and within `range`. `what` names it in the error.
    pub fn number_in(
        &mut self,
        number: Option<At<f32>>,
        range: RangeInclusive<f32>,
        what: &str,
    ) -> Option<f32> {
        let problem = || format!("{what} must be from {} to {}", range.start(), range.end());
        self.require(range.contains(&*number?), number?.span, problem)?;
        Some(*number?)
    }

    /// The name that was given, or one made from the id.
    pub fn name(&mut self, name: Option<&At<Phrase>>, noun: &str, id: &Name) -> Phrase {
        let context = format!("{noun} {}: name", id.value);
        match name {
            Some(name) => self.phrase(name, &context),
            None => self.texts.add(&At { value: Phrase::from_id(id), span: id.span }, &context),
        }
    }

    /// Checks a map's size against the limits, before its cells are allocated.
    pub fn admit_map(&mut self, shape: &MapShape, span: Span) -> Option<()> {
        let MapShape { columns, rows, first, .. } = *shape;
        self.require(columns > 0 && rows > 0, span, || "this map has no cells".into())?;
        self.require(columns.max(rows) <= limits::MAP_SIDE, span, || {
            format!("this map is {columns}×{rows} cells, and the limit is {} a side", limits::MAP_SIDE)
        })?;
        self.admit_cell(first, span)?;
        let (_, along_u, along_v) = shape.ground_rectangle();
        self.total_cells += u64::from(along_u) * u64::from(along_v);
        self.require(!self.is_past_total(), span, || {
            format!("with this map the world passes the limit of {} cells", limits::TOTAL_CELLS)
        })
    }

    pub fn is_past_total(&self) -> bool {
        self.total_cells > limits::TOTAL_CELLS
    }

    pub fn admit_cell(&mut self, cell: Cell, span: Span) -> Option<()> {
        let far = cell.x.unsigned_abs().max(cell.y.unsigned_abs()) > limits::COORDINATE as u32;
        self.require(!far, span, || {
            format!("{cell} is past the limit of {} cells from 0,0", limits::COORDINATE)
        })
    }

    /// Checks a rectangle on a map against the limits, before its cells are visited.
    pub fn admit_area(&mut self, at: Cell, (width, height): (u32, u32), span: Span) -> Option<()> {
        self.admit_cell(at, span)?;
        self.require(width.min(height) > 0 && width.max(height) <= limits::MAP_SIDE, span, || {
            format!("the size is {width}×{height}, and each side must be from 1 to {}", limits::MAP_SIDE)
        })?;
        self.cover(u64::from(width) * u64::from(height), span)
    }

    /// Adds `cells` to the total that [`limits::COVERED_CELLS`] limits.
    pub fn cover(&mut self, cells: u64, span: Span) -> Option<()> {
        let what = "cells under triggers, blocks, props and spawns";
        self.covered_cells.add(cells, limits::COVERED_CELLS, what, &mut self.report, span)
    }

    /// Adds a file's size to the total. It counts each time it is parsed, because many scenes may share it.
    pub fn count_text(&mut self, source: SourceId) -> Option<()> {
        let (bytes, what) =
            (self.report.text(source).len() as u64, "bytes of text, counting each use of a file");
        self.parsed_bytes.add(bytes, limits::TOTAL_TEXT_BYTES, what, &mut self.report, source.span(0..0))
    }

    pub fn count_tiles(&mut self, cells: u64, span: Span) -> Option<()> {
        self.layer_cells.add(cells, limits::LAYER_CELLS, "cells in tile layers", &mut self.report, span)
    }

    pub fn count_pictures(&mut self, tiles: u64, span: Span) -> Option<()> {
        self.pictures.add(tiles, limits::PICTURES, "tiles in stacks that differ", &mut self.report, span)
    }

    pub fn count_objects(&mut self, objects: u64, span: Span) -> Option<()> {
        self.objects.add(objects, limits::OBJECTS, "objects in Tiled maps", &mut self.report, span)
    }

    /// Warns of missing translations. This comes last, when all of the world's languages are known.
    pub fn finish(mut self) -> (Report, Texts) {
        self.languages.warn_of_gaps(&mut self.report, &self.texts);
        (self.report, self.texts)
    }
}

/// A running total over the whole world, which has a limit.
#[derive(Default)]
struct LimitedTotal(u64);

impl LimitedTotal {
    /// Returns `None` once the total is over `limit`. Only the call that takes it over reports an error.
    fn add(&mut self, amount: u64, limit: u64, what: &str, report: &mut Report, span: Span) -> Option<()> {
        let was_within = self.0 <= limit;
        self.0 += amount;
        if was_within && self.0 > limit {
            report.error(span, format!("here the world passes the limit of {limit} {what}"));
        }
        (self.0 <= limit).then_some(())
    }
}
