//! Random orders, saves, loads and edits of the story, with the rules checked at every tick. The
//! story must still be finishable afterwards.
//!
//! `FARWALK_MONKEY_TICKS` sets how long it runs.

use bevy::prelude::*;
use fastrand::Rng;

use super::{
    Errand, Errands, Hero, Intent, Notice, Progress, SceneChanged, SpawnedActor, Stage, StoryEvent,
    TravelPlugin, Walker, headless::Inspect, testing::Game,
};
use crate::{
    iso::Ground,
    nav::{Goal, Planner},
    save::{LoadedSave, Snapshot},
    world::{GameWorld, NORMAL_COST, SceneId, Step, Task},
};

const TICKS_A_GAME: u32 = 50_000;
/// Any errand, left alone, is over in ten minutes.
const LONGEST_JOURNEY: u32 = 64 * 600;

/// Checks the rules of movement from one tick to the next.
#[derive(Resource, Default)]
pub(crate) struct Watchdog {
    last: Option<(SceneId, Vec2)>,
    may_teleport: bool,
}

impl Watchdog {
    pub fn install(app: &mut App) {
        app.init_resource::<Self>().add_systems(FixedPostUpdate, Self::check);
    }

    pub fn excuse_a_teleport(app: &mut World) {
        app.resource_mut::<Self>().may_teleport = true;
    }

    fn check(
        mut watchdog: ResMut<Self>,
        time: Res<Time>,
        stage: Res<Stage>,
        hero: Single<&Walker, With<Hero>>,
        loaded: Option<Res<LoadedSave>>,
        mut changes: MessageReader<SceneChanged>,
        mut notices: MessageReader<Notice>,
        mut events: MessageReader<StoryEvent>,
    ) {
        let (scene, position) = (stage.scene(), hero.position());
        assert_eq!(scene, hero.scene());
        assert!(
            stage[scene].is_floor(hero.cell()) && stage[scene].is_floor(hero.next_cell()),
            "off the floor at {position}"
        );
        watchdog.last.take_if(|_| loaded.is_some_and(|loaded| loaded.is_changed()));
        watchdog.may_teleport |=
            events.read().filter(|event| matches!(event, StoryEvent::HeroMoved(_))).count() > 0;
        let change = changes.read().last();
        match (watchdog.last.replace((scene, position)), change) {
            (None, _) => {}
            (Some((before, from)), None) => {
                assert_eq!(before, scene, "the scene changed for no reason");
                let speed = hero.speed * f32::from(NORMAL_COST) / f32::from(stage[scene].least_cost);
                assert!(
                    from.distance(position) <= speed * time.delta_secs() + 1e-3,
                    "a jump from {from} to {position}"
                );
            }
            (Some((before, from)), Some(&SceneChanged { portal: Some(portal), .. })) => {
                assert_eq!(stage[before].portal_at(Ground::containing(from)), Some(portal));
                assert_eq!(stage[portal].to, hero.place(&stage));
            }
            (Some((before, _)), Some(&SceneChanged { warp: Some(warp), .. })) => {
                assert!(stage[before].allows_warps);
                assert_eq!(stage[warp].to, hero.place(&stage));
            }
            (Some(_), Some(_)) => {
                assert!(std::mem::take(&mut watchdog.may_teleport), "moved with no portal, load or defeat");
            }
        }
        watchdog.may_teleport |= notices.read().filter(|&notice| *notice == Notice::Defeated).count() > 0;
    }
}

pub(crate) fn random_intent(app: &mut World, rng: &mut Rng) -> Option<Intent> {
    let world = &app.resource::<Stage>().clone();
    let near = app.hero().cell() + Ground::new(rng.i32(-14..=14), rng.i32(-14..=14));
    let errand = match rng.u32(..15) {
        0 | 1 => return Some(Intent::WalkTo(near)),
        2 => return Some(Intent::Steer(near)),
        3 => return Some(Intent::Stop),
        4 => return Some(Intent::Resume),
        5 => {
            return rng.choice([
                Intent::ReadOn,
                Intent::Leave,
                Intent::DismissEnding,
                Intent::Eat,
                Intent::Skill(0),
                Intent::Skill(1),
            ]);
        }
        11 => return Some(Intent::Choose(rng.usize(..4))),
        6 => return Some(Intent::Use(rng.choice(world.story.items.iter())?.0)),
        7 => Errand::Meet(rng.choice(world.story.actors.iter())?.0),
        8 => Errand::Go(Goal::Scene(rng.choice(world.scenes())?.0)),
        9 => Errand::Go(Goal::Portal(*rng.choice(&world[world.scene()].portals)?)),
        12 => Errand::Go(Goal::Warp(rng.choice(world.warps())?.0)),
        10 => {
            let residents: Vec<_> = app.query::<&SpawnedActor>().iter(app).map(|actor| actor.0).collect();
            Errand::Approach(rng.choice(residents)?)
        }
        _ => Errand::Step(rng.choice(app.resource::<Progress>().current_steps(world))?),
    };
    Some(Intent::Pursue(errand))
}

/// The built-in world after a designer has added and cut a few steps of some quests.
/// A new game of it can still be finished: only talks that give nothing are touched.
fn edited_world(rng: &mut Rng) -> Stage {
    let mut world = GameWorld::built_in();
    world.edition = rng.u32(..);
    for quest in world.quests().map(|(quest, _)| quest).collect::<Vec<_>>() {
        let steps = &mut world.story.quests.get_mut(quest).steps;
        for _ in 0..rng.u32(..3) {
            let at = rng.usize(..steps.len());
            let Task::Visit(actor) = steps[at].task else { continue };
            let gives_nothing = steps[at].reward.is_empty() && steps[at].replies.is_empty();
            if rng.bool() {
                let say = steps[at].say.iter().take(rng.usize(..2)).cloned().collect();
                let talk = Step {
                    task: Task::Visit(actor),
                    hint: None,
                    has_link: true,
                    search: None,
                    nudges: Vec::new(),
                    condition: default(),
                    replies: Vec::new(),
                    afterwards: Vec::new(),
                    say,
                    reward: default(),
                    span: steps[at].span,
                };
                steps.insert(at, talk);
            } else if gives_nothing && steps.len() > 1 {
                steps.remove(at);
            }
        }
    }
    Stage::new(Planner::new(world))
}

/// Cuts any one step from the running game for a moment, and puts it back.
fn cut_a_step_briefly(game: &mut Game, rng: &mut Rng) {
    let mut edited = GameWorld::built_in();
    edited.edition = rng.u32(..);
    let (quest, _) = rng.choice(edited.quests()).unwrap();
    let steps = &mut edited.story.quests.get_mut(quest).steps;
    if steps.len() > 1 {
        steps.remove(rng.usize(..steps.len()));
    }
    let whole = game.get::<Stage>().clone();
    Snapshot::reload(game.app.world_mut(), &Stage::new(Planner::new(edited)));
    game.ticks(4);
    Snapshot::reload(game.app.world_mut(), &whole);
}

fn play_at_random(travel: &TravelPlugin, seed: u64) {
    let (mut game, mut rng) = (Game::with(travel.clone()), Rng::with_seed(seed));
    Watchdog::install(&mut game.app);
    let mut saved = Snapshot::take(game.app.world_mut());
    let mut ticks = 0;
    while ticks < TICKS_A_GAME {
        match rng.u32(..40) {
            0..=3 => saved = Snapshot::take(game.app.world_mut()),
            4 => saved.clone().restore(game.app.world_mut()),
            5 => Snapshot::reload(game.app.world_mut(), &edited_world(&mut rng)),
            6 => cut_a_step_briefly(&mut game, &mut rng),
            7 | 8 => _ = game.app.world_mut().write_message(Intent::Head(rng.choice(Ground::STEPS))),
            _ => {
                _ = random_intent(game.app.world_mut(), &mut rng)
                    .map(|intent| game.app.world_mut().write_message(intent));
            }
        }
        // Mostly the next order comes at once, often during a fade. Sometimes he is left to finish.
        let is_left_alone = rng.u32(..8) == 0;
        let (wait, waits_for_fade) =
            (if is_left_alone { LONGEST_JOURNEY } else { rng.u32(..120) }, rng.bool());
        for waited in 1..=wait {
            game.ticks(1);
            ticks += 1;
            let world = game.app.world_mut();
            let is_fading = world.hero().crossing.is_some();
            let is_idle = world.resource::<super::Route>().goal().is_none()
                && world.resource::<Errands>().current().is_none();
            if if is_left_alone { is_idle } else { is_fading && waits_for_fade } {
                break;
            }
            // A dialogue that opens on the way waits for the player.
            if is_left_alone && waited % 64 == 0 {
                world.write_message(
                    rng.choice([Intent::ReadOn, Intent::Choose(0), Intent::Choose(1), Intent::Leave])
                        .unwrap(),
                );
            }
            assert!(
                waited < LONGEST_JOURNEY,
                "seed {seed}: at {}, {:?} never ends",
                game.place(),
                game.get::<Errands>()
            );
        }
    }
    game.finish_story();
}

#[test]
fn no_random_play_breaks_a_rule_or_the_story() {
    let ticks =
        std::env::var("FARWALK_MONKEY_TICKS").map_or(2 * TICKS_A_GAME, |ticks| ticks.parse().unwrap());
    let travel = TravelPlugin::new(GameWorld::built_in());
    for seed in 0..ticks.div_ceil(TICKS_A_GAME) {
        play_at_random(&travel, seed.into());
    }
}
