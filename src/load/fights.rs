//! Resolves monsters' attacks and phases, and the hero's skills.

use super::{
    format::story::{AttackEntry, HelpEntry, MonsterEntry, StoryFile, TrickEntry},
    reader::{Declared, Reader},
};
use crate::{
    limits,
    source::At,
    world::{Art, Attack, AttackShape, Help, Phase, Skill, Story, Trick, Weakness},
};

/// A monster's own attacks as a first phase, and then its other phases. Empty if it has no attacks.
pub(super) fn phases(reader: &mut Reader, art: &Art, entry: &MonsterEntry) -> Vec<Phase> {
    if entry.attacks.is_empty() && entry.phases.is_empty() {
        return Vec::new();
    }
    let mut phases = vec![Phase { below: 1.0, says: None, attacks: attacks(reader, art, &entry.attacks) }];
    for phase in &entry.phases {
        let above = phases[phases.len() - 1].below;
        reader.require(*phase.below > 0.0 && *phase.below < above, phase.below.span, || {
            format!("`below` is a share of the monster's health, and here must be between 0 and {above}")
        });
        let says = phase
            .says
            .as_ref()
            .map(|text| reader.phrase(text, &format!("monster {0}: {0} says", entry.id.value)));
        phases.push(Phase { below: *phase.below, says, attacks: attacks(reader, art, &phase.attacks) });
    }
    phases
}

fn attacks(reader: &mut Reader, art: &Art, entries: &[AttackEntry]) -> Vec<Attack> {
    let attack = |entry: &AttackEntry| {
        let (AttackShape::Charge(size)
        | AttackShape::Bolt(size)
        | AttackShape::Sweep(size)
        | AttackShape::Cone(size)) = *entry.shape;
        require_cells(reader, At { value: size, span: entry.shape.span })?;
        let [warning, rest] = [(entry.warning, 1.2), (entry.rest, 3.0)]
            .map(|(seconds, usual)| reader.seconds_or(seconds, usual));
        let missile = entry.missile.as_ref().and_then(|name| {
            let is_bolt = matches!(*entry.shape, AttackShape::Bolt(_));
            reader.require(is_bolt, name.span, || "only a `Bolt` can have a `missile`".into())?;
            reader.find(&art.icons, name, "icon")
        });
        Some(Attack {
            missile,
            shape: *entry.shape,
            damage: entry.damage.into(),
            warning: warning?,
            rest: rest?,
        })
    };
    entries.iter().filter_map(attack).collect()
}

/// A monster's weakness. Every object must have its id by now.
pub(super) fn weakness(reader: &mut Reader, story: &Story, monster: &MonsterEntry) -> Option<Weakness> {
    let entry = monster.weakness.as_ref()?;
    let mut attacks = monster.attacks.iter().chain(monster.phases.iter().flat_map(|phase| &phase.attacks));
    let (trick, is_possible, need) = match &entry.trick.value {
        TrickEntry::Crash => (
            Trick::Crash,
            attacks.any(|it| matches!(*it.shape, AttackShape::Charge(_))),
            "a `Charge` among the monster's `attacks`",
        ),
        TrickEntry::Use(name) => (Trick::Use(reader.find_actor(story, name, "object")?), true, ""),
        TrickEntry::Interrupt => (
            Trick::Interrupt,
            attacks.next().is_some() && story.skills.len() > 0,
            "`attacks` on the monster, and `skills`",
        ),
        TrickEntry::Behind => (
            Trick::Behind,
            attacks.next().is_some(),
            "`attacks` on the monster, since it stops turning only for those",
        ),
    };
    reader.require(is_possible, entry.trick.span, || format!("this trick needs {need}"));
    Some(Weakness {
        trick,
        lesson: reader.phrase(&entry.lesson, &format!("monster {}: lesson", monster.id.value)),
        gets_through: reader.number_in(entry.gets_through, 0.0..=1.0, "`gets_through`").unwrap_or(0.3),
        opacity: reader.number_in(entry.opacity, 0.1..=1.0, "`opacity`").unwrap_or(1.0),
        seconds: reader.seconds_or(entry.seconds, 4.5)?,
    })
}

pub(super) fn help(reader: &mut Reader, art: &Art, entry: &HelpEntry) -> Option<Help> {
    Some(Help {
        damage: entry.damage.into(),
        seconds: reader.number_in(Some(entry.seconds), 0.5..=60.0, "`seconds`")?,
        missile: reader.find(&art.icons, &entry.missile, "icon")?,
    })
}

fn require_cells(reader: &mut Reader, cells: At<u32>) -> Option<()> {
    reader.require((1..=limits::RADIUS).contains(&*cells), cells.span, || {
        format!("this must be from 1 to {} cells", limits::RADIUS)
    })
}

pub(super) fn load_skills(reader: &mut Reader, art: &Art, story: &mut Story, files: &[StoryFile]) {
    let mut declared = Declared::default();
    for entry in files.iter().flat_map(|file| &file.skills.0) {
        reader.declare(&mut declared, &entry.id, "skill");
        require_cells(reader, At { value: entry.radius, span: entry.id.span });
        reader.require((0.0..=100.0).contains(&entry.power), entry.id.span, || {
            "a skill's `power` must be from 0 to 100".into()
        });
        let skill = Skill {
            name: reader.name(entry.name.as_ref(), "skill", &entry.id),
            icon: entry
                .icon
                .as_ref()
                .map_or_else(|| art.icons.find("whirl"), |name| reader.find(&art.icons, name, "icon")),
            condition: reader.condition(&entry.requires, &entry.unless),
            power: entry.power,
            radius: entry.radius,
            stuns: reader.seconds_or(entry.stuns, 0.0).unwrap_or_default(),
            cooldown: reader.seconds(entry.cooldown).unwrap_or_default(),
        };
        story.skills.insert(&entry.id, skill);
    }
}
