//! The built-in story asks something of its player.

use std::collections::BTreeSet;

use super::*;
use crate::{
    playtest::{Reflex, reflex},
    save::Snapshot,
    world::{ActorId, GameWorld, StepId},
};

const MINUTE: u32 = 64 * 60;

fn main_step(game: &Game) -> Option<StepId> {
    let world = game.world();
    game.get::<Progress>().tracked_steps(&world).into_iter().find(|step| !world[step.quest].side)
}

/// Does what a skilled fighter would on this tick. Returns false if there is nothing to do.
fn fight_well(game: &mut Game) -> bool {
    match (!game.get::<Dialogue>().is_open()).then(|| reflex(game.app.world_mut())).flatten() {
        Some(Reflex::Do(intent)) => game.send(intent),
        Some(Reflex::Wait) => game.ticks(1),
        None => return false,
    }
    true
}

/// How a fight with one monster went.
#[derive(Debug, Default)]
struct Fight {
    is_won: bool,
    seconds: f32,
    damage_taken: u32,
    throws: u32,
    /// How often an attack landed on the companion's cell.
    companion_hit: u32,
}

fn fight(game: &mut Game, monster: ActorId, uses_trick: bool) -> Fight {
    let mut fight = Fight::default();
    game.notices.clear();
    while !fight.is_won && !game.notices.contains(&Notice::Defeated) && fight.seconds < 120.0 {
        if !(uses_trick && fight_well(game)) {
            game.play_on();
        }
        let app = game.app.world_mut();
        fight.is_won = app
            .just_sent::<crate::story::Deed>()
            .iter()
            .any(|deed| matches!(deed, crate::story::Deed::Defeat { monster: it, .. } if *it == monster));
        fight.seconds += f32::from(app.query::<&Fighter>().iter(app).any(|it| it.is_hostile)) / 64.0;
        for blow in app.just_sent::<Blow>() {
            fight.damage_taken += blow.damage * u32::from(app.entity(blow.on).contains::<Hero>());
            fight.throws += u32::from(matches!(blow.kind, BlowKind::Thrown(_)));
        }
        let cells: Vec<_> =
            app.query_filtered::<&Walker, With<Follower>>().iter(app).map(Walker::cell).collect();
        let mut attacks = app.query::<&Attacking>();
        let landing =
            attacks.iter(app).filter(|it| it.has_landed() && it.seconds - it.attack.warning < 1.0 / 64.0);
        fight.companion_hit +=
            landing.filter(|it| cells.iter().any(|cell| it.cells.contains(cell))).count() as u32;
    }
    fight
}

#[test]
fn each_fight_goes_clearly_better_with_its_trick() {
    let mut game = Game::new(GameWorld::built_in());
    let (world, mut met, mut faults) = (game.world(), BTreeSet::new(), Vec::new());
    game.app.insert_resource(Difficulty::Story);
    while let Some(step) = main_step(&game) {
        let gain = game
            .get::<Progress>()
            .gains_on_offer(&world)
            .min_by_key(|&it| game.get::<Progress>().carried(it));
        if let Some(gain) = gain {
            game.send(Intent::Use(gain));
        }
        let foe = world[step].task.demands().defeats.map(|(monster, _)| monster);
        if let Some(monster) = foe.filter(|&monster| !game.get::<Dialogue>().is_open() && met.insert(monster))
        {
            assert!(!game.notices.contains(&Notice::Defeated));
            let before = Snapshot::take(game.app.world_mut());
            game.app.insert_resource(Difficulty::Normal);
            let [skilled, standing] = [true, false].map(|uses_trick| {
                let fight = fight(&mut game, monster, uses_trick);
                before.clone().restore(game.app.world_mut());
                fight
            });
            let report = format!("{}: {skilled:?} against {standing:?}", world.actor_name(monster));
            println!("{report}");
            let is_quicker = !standing.is_won || standing.seconds > 1.4 * skilled.seconds;
            let is_better = skilled.is_won && is_quicker && standing.damage_taken > 3 * skilled.damage_taken;
            let is_helped = skilled.throws > 0 && standing.companion_hit == 0;
            faults.extend(
                (!(is_better && is_helped && (15.0..=25.0).contains(&skilled.seconds))).then_some(report),
            );
            game.app.insert_resource(Difficulty::Story);
            game.notices.clear();
        }
        game.play_on();
    }
    assert_eq!((met.len(), faults), (8, Vec::<String>::new()));
    assert!(!game.notices.contains(&Notice::Defeated));
}

#[test]
fn following_hints_finishes_the_story_on_normal() {
    let mut game = Game::new(GameWorld::built_in());
    for _ in 0..60 * MINUTE {
        if game.get::<Progress>().ending.is_some() {
            return;
        } else if !fight_well(&mut game) {
            game.follow_hint();
        }
    }
    panic!("stuck at {} on {:?}", game.place(), main_step(&game));
}
