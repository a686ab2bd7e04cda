//! Checks what a world's files say and resolves their names to ids.
//!
//! Loading carries on past an error wherever it can, so that one run reports them all. Each part
//! needs the ones before it: art, then the cast, then the maps, then portals, monsters,
//! conversations and quests.

mod art;
mod art_scale;
mod block_index;
mod cast;
mod catalogue;
mod conditions;
mod doors;
mod fights;
mod flag_table;
pub(crate) mod format;
mod interface;
mod interface_references;
mod jumps;
mod languages;
mod links;
mod map;
mod presentation;
mod quests;
mod reader;
mod rows;
mod scripts;
mod sounds;
mod spawns;
mod texts;
mod timers;
mod tmx;
mod topics;
mod triggers;

use std::{collections::BTreeMap, path::Path};

use crate::{
    source::{FileRef, Report, parse_ron},
    world::{Art, GameWorld, LoadError, Story, Translations, language},
};
use catalogue::WorldText;
pub(crate) use catalogue::{Catalogue, Updated};
use format::{
    story::StoryFile,
    world::{VERSION, Versioned, WorldFile},
};
use reader::Reader;
use texts::Texts;
pub(crate) use tmx::tiled_project;

/// The outcome of loading.
pub(crate) struct Loaded {
    /// Present if every scene, portal and warp loaded, even if the report has other errors.
    pub world: Option<GameWorld>,
    pub report: Report,
}

impl Loaded {
    /// Loads the world in `folder`, or the built-in one.
    pub fn from_folder(folder: Option<&Path>) -> Self {
        Self::new(&world_file(folder), |entries| entries).0
    }

    /// Loads a world and lists its texts. It leaves out the PO files, which need not exist yet.
    pub fn with_texts(folder: Option<&Path>) -> (Self, Vec<WorldText>) {
        let file = world_file(folder);
        let (loaded, texts) =
            Self::new(&file, |entries| WorldFile { translations: BTreeMap::new(), ..entries });
        let texts = texts.into_list(&loaded.report, file.to_string().trim_end_matches("world.ron"));
        (loaded, texts)
    }

    pub fn from_files(files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>) -> Self {
        Self::from_files_at(files, "world.ron")
    }

    /// Loads the world whose world file is `path` among `files`.
    pub fn from_files_at(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>,
        path: &str,
    ) -> Self {
        let files = files.into_iter().map(|(path, bytes)| (path.as_ref().to_owned(), bytes.into()));
        Self::new(&FileRef::in_memory(files.collect(), path), |entries| entries).0
    }

    /// A world of release 2 may have Tiled properties that were not read then, and that are errors now. If it loads
    /// without them, it is played that way.
    fn new(file: &FileRef, edit: fn(WorldFile) -> WorldFile) -> (Self, Texts) {
        let read = |first_try| {
            let mut reader = Reader::default();
            reader.report.first_try = first_try;
            let world =
                read_world_file(&mut reader, file).and_then(|it| load_world(&mut reader, file, edit(it)));
            let (report, texts) = reader.finish();
            (Self { world, report }, texts)
        };
        let (first, first_texts) = read(None);
        if first.report.errors() == 0 || !first.report.has_newer_properties {
            return (first, first_texts);
        }
        let (mut second, texts) = read(Some(Box::new(first.report)));
        let has_errors = second.report.errors() > 0;
        match second.report.first_try.take_if(|_| has_errors) {
            Some(report) => (Self { world: first.world, report: *report }, first_texts),
            None => (second, texts),
        }
    }

    /// Turns on the errors that are waived for worlds of earlier releases. `check` and hot reload use this.
    pub fn strictly(mut self) -> Self {
        if let Some(report) = self.report.first_try.take() {
            self = Self { world: None, report: *report };
        }
        self.report.report_tolerated();
        self
    }

    pub fn into_result(self) -> Result<GameWorld, LoadError> {
        match self.world {
            Some(world) if self.report.errors() == 0 => Ok(world),
            _ => Err(LoadError(Box::new(self.report))),
        }
    }
}

impl GameWorld {
    /// Loads the world in a folder.
    ///
    /// # Errors
    /// If any of its files has an error. Warnings do not count.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, LoadError> {
        Loaded::from_folder(Some(folder.as_ref())).into_result()
    }

    /// Loads a world from `(path, contents)` pairs, one of which is `world.ron`.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>,
    ) -> Result<Self, LoadError> {
        Loaded::from_files(files).into_result()
    }

    /// The world that the game comes with.
    #[expect(clippy::missing_panics_doc, reason = "a test loads the same bytes")]
    pub fn built_in() -> Self {
        Loaded::from_folder(None).into_result().expect("the built-in world has no errors")
    }
}

impl Art {
    /// The art that every world has.
    pub fn built_in() -> Self {
        let mut art = Self::default();
        art::load_built_in(&mut Reader::default(), &mut art);
        art
    }
}

fn world_file(folder: Option<&Path>) -> FileRef {
    match folder {
        // Accept the path of `world.ron` itself as well as its folder.
        Some(path) if path.ends_with("world.ron") && path.is_file() => FileRef::on_disk(path),
        Some(folder) => FileRef::on_disk(folder.join("world.ron")),
        None => FileRef::built_in("maps/world.ron"),
    }
}

fn read_world_file(reader: &mut Reader, file: &FileRef) -> Option<WorldFile> {
    let source = reader.report.read_text(file, None)?;
    let entries: Option<WorldFile> = reader.parse(source);
    let version = match &entries {
        Some(entries) => entries.version,
        None => parse_ron::<Versioned>(&mut reader.report, source, &mut Vec::new())?.version,
    };
    if *version != VERSION {
        let message =
            format!("this world is in format version {}, and this farwalk reads {VERSION}", *version);
        let help = (*version > VERSION).then(|| "install a newer farwalk".to_owned());
        reader.report.error_with_help(version.span, message, help);
        return None;
    }
    entries
}

/// Reads the PO files. This comes before any text, so that each can be given its translations.
fn read_translations(reader: &mut Reader, file: &FileRef, entries: &WorldFile) {
    let Reader { report, languages, texts, .. } = reader;
    if let Some(tag) = &entries.language {
        languages.add_tag(report, tag, tag.span);
        texts.language = Some(tag.value.clone());
    }
    for (tag, name) in &entries.translations {
        languages.add_tag(report, tag, name.span);
        if entries.language.is_none() && language::are_same(tag, "en") {
            let help = r#"say which it is written in, as in `language: "fr"`"#.to_owned();
            report.error_with_help(
                name.span,
                "this is a translation into English, which a world is taken to be in",
                help,
            );
        }
        let Some(catalogue) = Catalogue::read(report, &file.sibling(name), Some(name.span)) else { continue };
        if let Some(other) = catalogue.language().filter(|other| !language::are_same(other, tag)) {
            report.warn(name.span, format!("{} says that it is in `{other}`, not `{tag}`", name.value), None);
        }
        texts.catalogues.insert(tag.clone(), (name.clone(), catalogue));
    }
}

fn load_world(reader: &mut Reader, file: &FileRef, entries: WorldFile) -> Option<GameWorld> {
    read_translations(reader, file, &entries);

    let mut art = Art::default();
    art::load_built_in(reader, &mut art);
    art::load_own(reader, &mut art, file, &entries.art);
    let hero = match &entries.hero {
        Some(name) => reader.find(&art.figures, name, "figure"),
        None => art.figures.find("hero"),
    };
    let font = entries.font.as_ref().and_then(|name| {
        let font = file.sibling(name);
        art::check_font(reader, &font, name.span).map(|()| font)
    });

    let icon = entries.icon.as_ref().and_then(|name| art::image(&mut reader.report, &mut art, file, name));
    let presentation = presentation::load(reader, &mut art, file, &entries);
    let hero_numbers = presentation::hero_numbers(reader, &entries);
    let interface = interface::load(reader, file, &entries.interface);
    for name in &entries.credit_files {
        reader.report.read_bytes(&file.sibling(name), super::limits::BINARY_BYTES, Some(name.span));
    }

    let listed = reader.listed_files(file, &entries.story);
    let mut story_files: Vec<StoryFile> =
        listed.iter().filter_map(|(file, span)| reader.read(file, Some(*span))).collect();
    let quest_entries: Vec<_> =
        story_files.iter_mut().flat_map(|file| std::mem::take(&mut file.quests.0)).collect();
    let mut story = Story::default();
    cast::load(reader, &art, &mut story, &story_files);
    fights::load_skills(reader, &art, &mut story, &story_files);

    quests::load_clues(reader, &art, &mut story, &story_files);
    let mut atlas = links::Atlas::load(reader, &mut art, &story, file, &entries.scenes.0);
    atlas.add_warps(reader, &entries.warps.0);
    let start = atlas.arrival_place(reader, &entries.start.scene, entries.start.at, "the start");
    atlas.add_residents(reader, &mut story, start);
    let jumps = jumps::Jumps::new(reader, &story_files, &quest_entries);
    let mut loader = topics::StoryLoader {
        reader,
        art: &art,
        story: &mut story,
        hero,
        atlas: &mut atlas,
        jumps,
        owner: String::new(),
    };
    quests::load(&mut loader, &quest_entries);
    for file in &story_files {
        loader.load_file(file);
    }
    loader.load_timers(&story_files, entries.day.as_ref());
    loader.check_unused_topics(&story_files);
    for (id, actor) in story.actors.iter().filter(|(_, actor)| actor.walks && actor.homes.is_empty()) {
        if !reader.has_skipped() {
            let message = format!("`{}` walks or follows the hero, but is on no map", story.actors.name(id));
            reader.report.error_with_help(
                actor.span,
                message,
                "place him somewhere, with a condition if need be".to_owned(),
            );
        }
    }
    reader.resolve_conditions(&mut story);

    let id = entries.id.filter(|id| reader.check_id(id)).map(|id| id.value);
    let name = entries.name.as_ref().map(|name| reader.phrase(name, "world: name"));
    let (tags, progress) = (reader.languages.tags(), reader.texts.measure(&mut reader.report));
    let show_counters = reader.texts.showing_counters(&mut reader.report, &story);
    let (scenes, portals, warps) = atlas.finish(reader)?;
    Some(GameWorld {
        id,
        folder_name: file.folder_name(),
        edition: reader.report.checksum(),
        name,
        font,
        icon,
        translations: Translations { tags, interface, show_counters, progress },
        presentation,
        hero,
        hero_numbers,
        start: start?,
        routing: entries.routing,
        is_explored: entries.exploring,
        scenes,
        portals,
        warps,
        flags: std::mem::take(&mut reader.flag_table.names),
        art,
        story,
    })
}
