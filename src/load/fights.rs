//! Resolves monsters' attacks and phases, and the hero's skills.

use super::{
    format::story::{AttackEntry, MonsterEntry, StoryFile},
    reader::{Declared, Reader},
};
use crate::{
    limits,
    source::At,
    world::{Art, Attack, AttackShape, Phase, Skill, Story},
};

/// A monster's own attacks as a first phase, and then its other phases. Empty if it has no attacks.
pub(super) fn phases(reader: &mut Reader, entry: &MonsterEntry) -> Vec<Phase> {
    if entry.attacks.is_empty() && entry.phases.is_empty() {
        return Vec::new();
    }
    let mut phases = vec![Phase { below: 1.0, says: None, attacks: attacks(reader, &entry.attacks) }];
    for phase in &entry.phases {
        let above = phases[phases.len() - 1].below;
        reader.require(*phase.below > 0.0 && *phase.below < above, phase.below.span, || {
            format!("`below` is a share of the monster's health, and here must be between 0 and {above}")
        });
        let says = phase
            .says
            .as_ref()
            .map(|text| reader.phrase(text, &format!("monster {0}: {0} says", entry.id.value)));
        phases.push(Phase { below: *phase.below, says, attacks: attacks(reader, &phase.attacks) });
    }
    phases
}

fn attacks(reader: &mut Reader, entries: &[AttackEntry]) -> Vec<Attack> {
    let attack = |entry: &AttackEntry| {
        let (AttackShape::Charge(size) | AttackShape::Bolt(size) | AttackShape::Sweep(size)) = *entry.shape;
        require_cells(reader, At { value: size, span: entry.shape.span })?;
        let [warning, rest] = [(entry.warning, 1.2), (entry.rest, 3.0)]
            .map(|(seconds, usual)| reader.seconds_or(seconds, usual));
        Some(Attack { shape: *entry.shape, damage: entry.damage.into(), warning: warning?, rest: rest? })
    };
    entries.iter().filter_map(attack).collect()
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
