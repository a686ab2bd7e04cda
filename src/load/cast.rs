//! Resolves items, characters, monsters and objects. The last three share one set of ids.

use super::{
    fights,
    format::{Name, story::StoryFile},
    reader::{Declared, Reader},
};
use crate::{
    limits,
    source::At,
    world::{
        Actor, Art, Condition, Conditional, Gain, Gear, Id, Item, Look, Monster, Phrase, Reward, Role, Story,
        Table,
    },
};

pub(super) fn load(reader: &mut Reader, art: &Art, story: &mut Story, files: &[StoryFile]) {
    load_items(reader, art, story, files);
    load_actors(reader, art, story, files);
}

fn load_items(reader: &mut Reader, art: &Art, story: &mut Story, files: &[StoryFile]) {
    let mut declared = Declared::default();
    for entry in files.iter().flat_map(|file| &file.items.0) {
        reader.declare(&mut declared, &entry.id, "item");
        let icon = match &entry.icon {
            Some(name) => reader.find(&art.icons, name, "icon"),
            None => art.icons.find(&entry.id).or_else(|| art.icons.find("bundle")),
        };
        let name = reader.name(entry.name.as_ref(), "item", &entry.id);
        let [damage, health, armour] = [entry.damage, entry.health, entry.armour].map(u32::from);
        let gain = Gain { damage, health, armour };
        let gear = entry.slot.map(|slot| Gear { slot, gain });
        let is_counter = entry.counter || entry.level_choice;
        reader.require(
            gear.is_some() || entry.level_choice || gain == Gain::default(),
            entry.id.span,
            || "`damage`, `health` and `armour` need a `slot`: `Weapon` or `Charm`".into(),
        );
        reader.require(gear.is_none() || entry.heals == 0, entry.id.span, || {
            "an item cannot be both food and gear".into()
        });
        reader.require(!is_counter || (gear.is_none() && entry.heals == 0), entry.id.span, || {
            "a counter stays out of the bag, so it cannot be food or gear".into()
        });
        let about = entry
            .about
            .as_ref()
            .map(|text| reader.phrase(text, &format!("item {}: description", entry.id.value)));
        let looks = entry.looks.iter().map(|look| (&look.icon, &look.requires[..], &look.unless[..]));
        let mut icons = load_looks(reader, &art.icons, "icon", looks);
        icons.extend(icon.map(|value| Conditional { condition: Condition::default(), value }));
        let item = Item {
            id: entry.id.value.clone(),
            name,
            icons,
            about,
            heals: entry.heals.into(),
            gear,
            is_counter,
            level_gain: entry.level_choice.then_some(gain),
        };
        story.items.insert(&entry.id, item);
    }
}

fn load_actors(reader: &mut Reader, art: &Art, story: &mut Story, files: &[StoryFile]) {
    let mut declared = Declared::default();
    let mut add = |reader: &mut Reader, id: &Name, actor: Actor| {
        reader.declare(&mut declared, id, actor.role.noun());
        reader.require(id.value != "hero", id.span, || "`hero` is the player's own id".into());
        let sound = actor.roams <= limits::RADIUS && (1..=limits::RADIUS).contains(&actor.reach);
        let within_limits = reader.require(sound, id.span, || {
            format!(
                "`strolls`, `roams` and `reach` may be at most {}, and `reach` at least 1",
                limits::RADIUS
            )
        });
        story
            .actors
            .insert(id, if within_limits.is_some() { actor } else { Actor { roams: 0, reach: 1, ..actor } });
    };
    let figure = |reader: &mut Reader, name| {
        reader.find(&art.figures, name, "figure").map_or(Look::Missing, Look::Figure)
    };

    for file in files {
        for entry in &file.characters.0 {
            let look = figure(reader, &entry.figure);
            let plain = plain_actor(reader, &entry.id, entry.name.as_ref(), look, Role::Character);
            let says = reader.texts(&entry.says, &format!("character {0}: {0} says", entry.id.value));
            let follows = entry.follows.as_ref().map(|when| reader.condition(&when.requires, &when.unless));
            let help = entry.helps.as_ref().and_then(|help| fights::help(reader, art, help));
            let walks = entry.walks || follows.is_some() || !entry.rounds.is_empty();
            add(
                reader,
                &entry.id,
                Actor {
                    says,
                    walks,
                    is_extra: entry.extra,
                    help,
                    follows,
                    roams: entry.strolls,
                    reach: entry.reach,
                    ..plain
                },
            );
        }
        for entry in &file.monsters.0 {
            reader
                .require(entry.health > 0, entry.id.span, || "a monster needs a health of 1 or more".into());
            let drops = entry.drops.iter().filter_map(|(item, chance)| {
                reader.require((0.0..=1.0).contains(chance), item.span, || {
                    "a chance must be from 0 to 1".into()
                });
                Some((reader.find(&story.items, item, "item")?, *chance))
            });
            let role = Role::Monster(Box::new(Monster {
                drops: drops.collect(),
                health: entry.health.into(),
                damage: entry.damage.into(),
                xp: entry.xp.into(),
                fierce: entry.fierce,
                reward: Reward::default(),
                phases: fights::phases(reader, art, entry),
                flees: entry.flees,
                weakness: None,
                is_boss: entry.boss,
            }));
            let look = figure(reader, &entry.figure);
            let plain = plain_actor(reader, &entry.id, entry.name.as_ref(), look, role);
            let scale = reader.number_in(entry.scale, limits::SCALE, "a `scale`").unwrap_or(1.0);
            add(
                reader,
                &entry.id,
                Actor { roams: entry.roams, scale, respawn_seconds: entry.respawns.into(), ..plain },
            );
        }
        for entry in &file.objects.0 {
            let gives = entry.gives.as_ref().and_then(|item| reader.find(&story.items, item, "item"));
            let look = reader.find(&art.props, &entry.prop, "prop").map_or(Look::Missing, Look::Prop);
            let plain = plain_actor(reader, &entry.id, entry.name.as_ref(), look, Role::Object { gives });
            let says = reader.texts(&entry.says, &format!("object {}: narration", entry.id.value));
            let looks = entry.looks.iter().map(|look| (&look.prop, &look.requires[..], &look.unless[..]));
            let looks = load_looks(reader, &art.props, "prop", looks);
            add(
                reader,
                &entry.id,
                Actor { says, looks, reach: entry.reach, respawn_seconds: entry.regrows.into(), ..plain },
            );
        }
    }
}

/// Each of `entries` is a name in `table`, with its `requires` and `unless`.
fn load_looks<'a, I: Id, T>(
    reader: &mut Reader,
    table: &Table<I, T>,
    noun: &str,
    entries: impl Iterator<Item = (&'a Name, &'a [Name], &'a [Name])> + Clone,
) -> Vec<Conditional<I>> {
    let warning = "this look is never drawn, because an earlier one holds whenever it does";
    let lists = entries.clone().map(|(name, requires, unless)| (requires, unless, name.span));
    let conditions = reader.first_that_holds(lists, warning).into_iter();
    let looks = conditions.zip(entries);
    looks
        .filter_map(|(condition, (name, ..))| {
            Some(Conditional { condition, value: reader.find(table, name, noun)? })
        })
        .collect()
}

fn plain_actor(reader: &mut Reader, id: &Name, name: Option<&At<Phrase>>, look: Look, role: Role) -> Actor {
    let name = reader.name(name, role.noun(), id);
    Actor {
        name,
        look,
        role,
        scale: 1.0,
        help: None,
        looks: Vec::new(),
        says: Vec::new(),
        topics: Vec::new(),
        walks: false,
        is_extra: false,
        follows: None,
        rounds: Vec::new(),
        roams: 0,
        reach: 1,
        respawn_seconds: 0,
        homes: Vec::new(),
        span: id.span,
    }
}
