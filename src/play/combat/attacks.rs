//! Monsters' attacks: each is shown on the ground, and then lands on whoever is still there.

use bevy::prelude::*;

use super::{Arena, Attacking, Blow, BlowKind, Difficulty, Down, Fighter, Tactics, fighter::Stunned};
use crate::{
    iso::Ground,
    play::{
        Asides, Dialogue, Errand, Errands, Hero, Route, SpawnedActor, Stage, Walker, WorldFlags,
        schedule::StorySet,
    },
    story::{attack_cells, can_strike, crashes_at},
    world::{AttackShape, Line, Speaker, Trick},
};

/// Cells a second.
const CHARGE_SPEED: f32 = 14.0;
/// A hero who has stepped aside goes back to a monster that is at most this many cells away.
const REJOIN_DISTANCE: u32 = 6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        FixedUpdate,
        (land_attacks, begin_attacks, rejoin_fight)
            .chain()
            .before(super::monsters::hunt)
            .in_set(StorySet::Hunt),
    );
}

fn begin_attacks(
    mut commands: Commands,
    time: Res<Time>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    mut monsters: Query<
        (Entity, &SpawnedActor, &mut Walker, &mut Fighter, &mut Tactics),
        (Without<Hero>, Without<Down>, Without<Attacking>, Without<Stunned>),
    >,
    mut asides: ResMut<Asides>,
) {
    for (entity, who, mut walker, mut fighter, mut tactics) in &mut monsters {
        let Some(monster) = stage[who.actor].monster() else { continue };
        let share = fighter.health as f32 / fighter.max_health as f32;
        let phase = monster.phases.iter().rposition(|phase| share <= phase.below).unwrap_or(0);
        if !fighter.is_hostile || dialogue.is_open() {
            *tactics = Tactics { phase, ..default() };
            continue;
        }
        if phase > tactics.phase {
            *tactics = Tactics { phase, ..default() };
            if let Some(words) = monster.phases[phase].says.clone() {
                asides.interject(Line { speaker: Speaker::Actor(who.actor), words });
            }
        }
        tactics.seconds_until_ready -= time.delta_secs();
        if tactics.seconds_until_ready > 0.0 {
            continue;
        }
        let (attacks, aim) = (&monster.phases[phase].attacks, Ground::containing(hero.position()));
        let in_range = (tactics.turn..tactics.turn + attacks.len()).find_map(|turn| {
            let attack = attacks[turn % attacks.len()];
            Some((
                turn,
                attack,
                attack_cells(&stage[who.scene], &flags, attack.shape, walker.next_cell(), aim)?,
            ))
        });
        if let Some((turn, attack, mut cells)) = in_range {
            let can_crash = matches!(attack.shape, AttackShape::Charge(_))
                && monster.weakness.as_ref().is_some_and(|it| it.trick == Trick::Crash);
            let mut past_hero = cells.iter().enumerate().skip_while(|&(_, &cell)| cell != aim);
            let crash = past_hero.find(|&(_, &cell)| {
                can_crash && crashes_at(&stage, &stage[who.scene], walker.next_cell(), cell)
            });
            let crash = crash.map(|(index, _)| index);
            cells.truncate(crash.map_or(cells.len(), |index| index + 1));
            (tactics.turn, tactics.seconds_until_ready, fighter.swing) = (turn + 1, attack.rest, None);
            walker.stop();
            walker.face(aim);
            commands.entity(entity).insert(Attacking {
                attack,
                cells,
                aim,
                crashes: crash.is_some(),
                seconds: 0.0,
            });
        }
    }
}

fn land_attacks(
    mut commands: Commands,
    time: Res<Time>,
    difficulty: Res<Difficulty>,
    dialogue: Res<Dialogue>,
    arena: Arena,
    hero: Single<(Entity, &Walker, &mut Fighter, Has<Down>), With<Hero>>,
    mut monsters: Query<
        (Entity, &SpawnedActor, &mut Walker, &mut Attacking, Has<Fighter>, Has<Down>, Has<Stunned>),
        Without<Hero>,
    >,
    mut blows: MessageWriter<Blow>,
) {
    let (hero, hero_walker, mut fighter, is_hero_down) = hero.into_inner();
    for (entity, who, mut walker, mut attacking, can_fight, is_down, is_stunned) in &mut monsters {
        let had_landed = attacking.has_landed();
        attacking.seconds += time.delta_secs();
        let is_over = attacking.seconds > attacking.attack.warning + Attacking::RECOVERY_SECONDS
            && !walker.is_walking();
        if is_over || is_down || is_stunned || !can_fight || dialogue.is_open() {
            commands.entity(entity).remove::<Attacking>();
        } else if attacking.has_landed() && !had_landed {
            if !is_hero_down
                && arena.may_fight(who.0)
                && attacking.cells.contains(&Ground::containing(hero_walker.position()))
            {
                let damage = fighter.hurt(attacking.attack.damage, *difficulty);
                blows.write(Blow { on: hero, from: walker.cell(), damage, kind: BlowKind::Plain });
                attacking.crashes = false;
            }
            if matches!(attacking.attack.shape, AttackShape::Charge(_)) {
                walker.speed = CHARGE_SPEED;
                walker.follow(attacking.cells.iter().copied());
            }
        }
    }
}

/// A hero who stands idle near a monster with attacks takes up the fight again, once nothing is about to land. If its
/// guard is up he keeps his place, which may be part of a trick, and strikes whenever it is beside him.
fn rejoin_fight(
    stage: Res<Stage>,
    route: Res<Route>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, (With<Hero>, Without<Down>)>,
    monsters: Query<(&SpawnedActor, &Walker, &Fighter), (With<Tactics>, Without<Down>)>,
    attacks: Query<&Attacking>,
    mut errands: ResMut<Errands>,
) {
    if errands.current().is_some() || route.goal().is_some() || hero.is_walking() || dialogue.is_open() {
        return;
    }
    let coming = || attacks.iter().filter(|attack| !attack.has_landed());
    let may_rejoin = |walker: &Walker, fighter: &Fighter| match fighter.guard {
        Some(_) => {
            can_strike(&stage[hero.scene()], hero.cell(), walker.next_cell(), 1)
                && coming().all(|it| {
                    !it.cells.contains(&hero.cell()) && !matches!(it.attack.shape, AttackShape::Charge(_))
                })
        }
        None => coming().next().is_none() && walker.cell().steps_to(hero.cell()) <= REJOIN_DISTANCE,
    };
    let foes =
        monsters.iter().filter(|(_, walker, fighter)| fighter.is_hostile && may_rejoin(walker, fighter));
    if let Some((_, who)) = foes.map(|(who, walker, _)| (walker.cell().steps_to(hero.cell()), who.0)).min() {
        errands.begin(Errand::Approach(who));
    }
}
