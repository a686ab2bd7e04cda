//! The hero's skills, and their cooldowns.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Arena, Blow, BlowKind, Difficulty, Down, Fighter, Stunned};
use crate::{
    play::{
        Dialogue, Errands, Hero, Intent, Notice, SpawnedActor, Stage, Walker, WorldFlags,
        reset::GameStateApp, schedule::StorySet,
    },
    story::disc,
    world::{Flags, GameWorld, SkillId},
};

pub(super) fn plugin(app: &mut App) {
    app.init_game_resource::<Cooldowns>()
        .add_game_message::<SkillUsed>()
        .add_systems(FixedUpdate, use_skills.after(StorySet::Act).before(StorySet::Hunt))
        .add_systems(FixedUpdate, count_down.in_set(StorySet::Fight));
}

/// The seconds until each skill that has been used is ready again.
#[derive(Resource, Default, Deref)]
pub(crate) struct Cooldowns(pub BTreeMap<SkillId, f32>);

#[derive(Message, Clone, Copy, Debug)]
pub(crate) struct SkillUsed(pub SkillId);

/// The skills whose conditions hold, in order.
pub(crate) fn known_skills(world: &GameWorld, flags: &Flags) -> impl Iterator<Item = SkillId> {
    world.story.skills.iter().filter(|(_, skill)| skill.condition.is_met(flags)).map(|(id, _)| id)
}

pub(super) fn use_skills(
    mut commands: Commands,
    mut intents: MessageReader<Intent>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    arena: Arena,
    hero: Single<(&Walker, &mut Fighter, Has<Down>), With<Hero>>,
    mut monsters: Query<(Entity, &SpawnedActor, &mut Walker, &mut Fighter), (Without<Hero>, Without<Down>)>,
    mut cooldowns: ResMut<Cooldowns>,
    mut blows: MessageWriter<Blow>,
    mut used: MessageWriter<SkillUsed>,
    mut notices: MessageWriter<Notice>,
) {
    let (hero, mut hero_fighter, is_down) = hero.into_inner();
    for intent in intents.read().filter(|_| !is_down && !dialogue.is_open()) {
        let Intent::Skill(slot) = *intent else { continue };
        let Some(id) = known_skills(&stage, &flags).nth(slot).filter(|id| !cooldowns.contains_key(id)) else {
            continue;
        };
        let skill = &stage.story.skills[id];
        let cells: Vec<_> = disc(&stage[hero.scene()], hero.cell(), skill.radius).collect();
        let damage = skill.damage(hero_fighter.damage);
        let mut has_hit = false;
        for (entity, who, mut walker, mut fighter) in &mut monsters {
            let is_enemy = fighter.is_hostile || errands.target() == Some(who.0);
            if is_enemy
                && arena.may_fight(who.0)
                && [walker.cell(), walker.next_cell()].iter().any(|cell| cells.contains(cell))
            {
                (has_hit, fighter.is_hostile) = (true, true);
                blows.write(Blow {
                    on: entity,
                    from: hero.cell(),
                    damage: fighter.hurt(damage, Difficulty::Normal),
                    kind: BlowKind::Skill,
                });
                if skill.stuns > 0.0 {
                    walker.stop();
                    fighter.swing = None;
                    commands.entity(entity).insert(Stunned(skill.stuns));
                }
            }
        }
        if has_hit {
            // This swing is only to be seen: it has no target.
            hero_fighter.swing = Some((Entity::PLACEHOLDER, 0.0));
            cooldowns.0.insert(id, skill.cooldown);
            used.write(SkillUsed(id));
        } else {
            notices.write(Notice::NoEnemy);
        }
    }
}

fn count_down(
    mut commands: Commands,
    time: Res<Time>,
    mut cooldowns: ResMut<Cooldowns>,
    mut stunned: Query<(Entity, &mut Stunned)>,
) {
    cooldowns.0.retain(|_, seconds| {
        *seconds -= time.delta_secs();
        *seconds > 0.0
    });
    for (entity, mut stunned) in &mut stunned {
        stunned.0 -= time.delta_secs();
        if stunned.0 <= 0.0 {
            commands.entity(entity).remove::<Stunned>();
        }
    }
}
