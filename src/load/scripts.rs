//! Resolves lines and stage directions.

use std::collections::BTreeMap;

use super::{
    format::{
        Name,
        conversation::{DirectionEntry, LineEntry},
    },
    map::require_on_map,
    topics::StoryLoader,
};
use crate::{
    iso::Cell,
    limits,
    source::At,
    world::{Beat, Condition, Conditional, FigureId, Float, Line, Place, Script, Sight, Speaker},
};

impl StoryLoader<'_> {
    pub fn script(&mut self, entries: &[LineEntry]) -> Script {
        let mut script = Vec::new();
        for entry in entries {
            let beat = match entry {
                LineEntry::Direction(DirectionEntry::If { requires, unless, say }) => {
                    let outer = self.reader.condition(requires, unless);
                    script.extend(self.script(say).into_iter().map(|mut beat| {
                        beat.condition = Condition::all([&beat.condition, &outer]);
                        beat
                    }));
                    None
                }
                LineEntry::Direction(direction) => self.direction(direction),
                LineEntry::Speech((who, words)) => self.speaker(who).map(|speaker| {
                    let what =
                        if who.is_empty() { "narration".to_owned() } else { format!("{} says", who.value) };
                    Beat::Line(Line { speaker, words: self.phrase(words, &what) })
                }),
            };
            script.extend(beat.map(|value| Conditional { condition: Condition::default(), value }));
        }
        script
    }

    fn direction(&mut self, entry: &DirectionEntry) -> Option<Beat> {
        let art = self.art;
        Some(match entry {
            DirectionEntry::If { .. } => return None,
            DirectionEntry::Walk(who, scene, at) => {
                let is_monster = self
                    .story
                    .actors
                    .find(who)
                    .is_some_and(|actor| self.story.actors[actor].monster().is_some());
                let actor =
                    self.reader.find_actor(self.story, who, if is_monster { "monster" } else { "character" });
                let place = self.atlas.standing_place(self.reader, scene, *at, "the end of this walk");
                Beat::Walk(actor?, place?)
            }
            DirectionEntry::Wait(seconds) => Beat::Wait(self.reader.seconds(*seconds)?),
            DirectionEntry::Sound(name) => Beat::Sound(self.reader.find(&art.sounds, name, "sound")?),
            DirectionEntry::Caption(seconds, words) => {
                let line = Line { speaker: Speaker::Narrator, words: self.phrase(words, "narration") };
                Beat::Caption(line, self.reader.seconds(*seconds)?)
            }
            DirectionEntry::Look(scene, at) => Beat::Show(Sight::Look(self.place_on_map(scene, *at)?)),
            DirectionEntry::HideInterface => Beat::Show(Sight::HideInterface),
            DirectionEntry::Zoom(zoom) => {
                Beat::Show(Sight::Zoom(self.reader.number_in(Some(*zoom), limits::SCALE, "a zoom")?))
            }
            DirectionEntry::Picture(name) => {
                let picture = given(name).and_then(|name| self.reader.find(&art.pictures, name, "picture"));
                Beat::Show(Sight::Picture(picture.map(|picture| art.pictures[picture])))
            }
            DirectionEntry::Hold(who, item) => {
                let item = given(item).and_then(|name| self.reader.find(&self.story.items, name, "item"));
                Beat::Show(Sight::Hold(self.figure(who)?.0, item))
            }
            DirectionEntry::Pose(who, name) => {
                let (speaker, figure) = self.figure(who)?;
                Beat::Show(Sight::Pose(speaker, self.named(&art.figures[figure].poses, name, "pose")))
            }
            DirectionEntry::Expression(who, name) => {
                let (speaker, figure) = self.figure(who)?;
                Beat::Show(Sight::Expression(
                    speaker,
                    self.named(&art.figures[figure].expressions, name, "expression"),
                ))
            }
            DirectionEntry::Float { item, scene, from, to, seconds, among } => {
                let among = among.as_ref().and_then(|(icon, count)| {
                    let problem = || format!("at most {} things may float along", limits::FLOATING);
                    self.reader.require(*count <= limits::FLOATING, icon.span, problem)?;
                    Some((self.reader.find(&art.icons, icon, "icon")?, *count))
                });
                let (from, to) = (self.place_on_map(scene, *from)?, self.place_on_map(scene, *to)?);
                Beat::Show(Sight::Float(Float {
                    item: self.reader.find(&self.story.items, item, "item")?,
                    from,
                    to: self.atlas.scenes[to.scene].ground(to.cell),
                    seconds: self.reader.seconds(*seconds)?,
                    among,
                }))
            }
        })
    }

    fn speaker(&mut self, who: &Name) -> Option<Speaker> {
        Some(match who.as_str() {
            "hero" => Speaker::Hero,
            "" => Speaker::Narrator,
            _ => Speaker::Actor(self.reader.find(&self.story.actors, who, "speaker")?),
        })
    }

    /// Someone who has a figure, and that figure.
    fn figure(&mut self, who: &Name) -> Option<(Speaker, FigureId)> {
        let speaker = self.speaker(who)?;
        let figure = self.story.figure_of(speaker, self.hero);
        self.reader
            .require(figure.is_some(), who.span, || "this needs the hero, a character or a monster".into());
        Some((speaker, figure?))
    }

    /// One of a figure's poses or expressions.
    fn named<T: Copy>(&mut self, known: &BTreeMap<String, T>, name: &Name, noun: &str) -> Option<T> {
        let found = known.get(given(name)?.as_str()).copied();
        if found.is_none() {
            self.reader.unknown(name, noun, known.keys().map(String::as_str));
        }
        found
    }

    fn place_on_map(&mut self, scene: &Name, at: At<Cell>) -> Option<Place> {
        let scene = self.reader.find(&self.atlas.scenes, scene, "scene")?;
        require_on_map(self.reader, &self.atlas.scenes[scene], *at, at.span, "this cell")?;
        Some(Place { scene, cell: *at })
    }
}

/// An empty name takes back an earlier direction.
fn given(name: &Name) -> Option<&Name> {
    (!name.is_empty()).then_some(name)
}
