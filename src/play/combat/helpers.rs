//! Companions who throw things at the monster that the hero is fighting.

use bevy::prelude::*;

use super::{Arena, Blow, BlowKind, Down, Fighter};
use crate::{
    play::{Dialogue, Errands, Follower, SpawnedActor, SpawnedActors, Stage, Walker, schedule::StorySet},
    story::can_strike,
};

/// In cells.
const THROW_RANGE: u32 = 7;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, throw.after(StorySet::Hunt).before(StorySet::Fight));
}

/// A throw ignores a guard. It never finishes a monster off, so each defeat is still the hero's own deed.
fn throw(
    time: Res<Time>,
    stage: Res<Stage>,
    errands: Res<Errands>,
    dialogue: Res<Dialogue>,
    spawned: Res<SpawnedActors>,
    arena: Arena,
    followers: Query<(&SpawnedActor, &Walker), With<Follower>>,
    mut monsters: Query<(&Walker, &mut Fighter), Without<Down>>,
    mut blows: MessageWriter<Blow>,
) {
    let Some(who) = errands.target() else { return };
    let Some(on) = spawned.entity(who) else { return };
    let Ok((monster, mut fighter)) = monsters.get_mut(on) else { return };
    for (follower, walker) in followers.iter().filter(|(_, walker)| walker.scene() == who.scene) {
        let Some(help) = stage[follower.actor].help else { continue };
        let is_due = time.elapsed_secs_f64() % f64::from(help.seconds) < time.delta_secs_f64();
        let damage = help.damage.min(fighter.health.saturating_sub(1));
        if is_due
            && damage > 0
            && fighter.is_hostile
            && !dialogue.is_open()
            && arena.may_fight(who)
            && can_strike(&stage[who.scene], walker.cell(), monster.cell(), THROW_RANGE)
        {
            fighter.health -= damage;
            blows.write(Blow { on, from: walker.cell(), damage, kind: BlowKind::Thrown(help.missile) });
        }
    }
}
