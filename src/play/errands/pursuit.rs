//! Carrying out an errand: pick the nearest target by route, follow it, and act once in reach.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Errand, Errands, errand::Target};
use crate::{
    iso::Ground,
    nav::Goal,
    play::{
        Choice, Dialogue, Down, Fighter, Hero, Notice, Progress, RespawnTimers, Route, SpawnedActors, Stage,
        TravelFailed, Walker, WorldFlags,
        progress::Deeds,
        schedule::{OrderSet, StorySet, TakeOrders},
        travel::HeroTravel,
    },
    story::{Deed, Objective, StoryRules},
    world::{ActorId, GameWorld, Place, Placement, Role, SceneId, StepId},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeOrders, aim.in_set(OrderSet::Story))
        .add_systems(FixedUpdate, act.in_set(StorySet::Act));
}

/// The scene and cell of a target. `walker` is its own, if it has been spawned.
fn locate(world: &GameWorld, target: Target, walker: Option<&Walker>) -> (SceneId, Ground) {
    match walker.filter(|_| !target.by_home) {
        None => (target.who.scene, target.who.home),
        Some(walker) if walker.crossing.is_some() => {
            let landing = walker.settled_place(world);
            (landing.scene, world.ground(landing))
        }
        Some(walker) => (walker.scene(), walker.next_cell()),
    }
}

/// Whether a hero who stands at `place` can act on a target.
fn is_in_reach(stage: &Stage, target: Target, walker: Option<&Walker>, place: Place) -> bool {
    let (scene, at) = locate(stage, target, walker);
    place.scene == scene && stage.reach().allows(stage, target.who, scene, at, stage.ground(place))
}

/// Whether a hero on `cell` is to one side of `who` on screen, so that neither hides the other.
fn is_beside(world: &GameWorld, who: Placement, at: Ground, cell: Ground) -> bool {
    let width = world[who.actor].look.figure().map_or(0.0, |figure| world.art.figures[figure].width);
    let offset = cell - at;
    offset.u.abs_diff(offset.v) as f32 > width
}

/// Finds targets, wherever they are and whether or not they have been spawned.
#[derive(SystemParam)]
pub(crate) struct Targets<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    respawns: Res<'w, RespawnTimers>,
    spawned: Res<'w, SpawnedActors>,
    walkers: Query<'w, 's, &'static Walker, Without<Hero>>,
}

impl Targets<'_, '_> {
    fn walker(&self, target: Target) -> Option<&Walker> {
        self.walkers.get(self.spawned.entity(target.who)?).ok()
    }

    fn is_present(&self, who: Placement) -> bool {
        self.spawned.is_present(&self.stage, &self.flags, who)
    }

    fn is_in_reach(&self, target: Target, place: Place) -> bool {
        is_in_reach(&self.stage, target, self.walker(target), place)
    }

    /// The present target of `errand` that a hero at `place` could act on.
    pub(super) fn in_reach_of(&self, errand: &Errand, actors: &[ActorId], place: Place) -> Option<Target> {
        let present = self.candidates(errand, actors).into_iter().filter(|&who| self.is_present(who));
        present.map(|who| Target { who, by_home: false }).find(|&target| self.is_in_reach(target, place))
    }

    /// Everyone whom `errand` could lead to, given the kinds of actor that it is for.
    pub(super) fn candidates(&self, errand: &Errand, actors: &[ActorId]) -> Vec<Placement> {
        match *errand {
            Errand::Approach(who) => vec![who],
            _ => actors.iter().flat_map(|&actor| self.stage.placements(actor)).collect(),
        }
    }

    /// The candidate that is nearest by route. `go` plans a route to a goal, and returns where it ends. This takes one
    /// plan if a candidate that is present can be reached. Failing that, he goes to wait for one that
    /// will respawn, and failing that, to the home of one that has strolled out of his reach.
    pub(super) fn nearest(
        &self,
        candidates: &[Placement],
        mut go: impl FnMut(Goal) -> Result<Option<Place>, TravelFailed>,
    ) -> Option<Result<Target, TravelFailed>> {
        let world = &*self.stage;
        let targets =
            candidates.iter().filter(|&&who| self.is_present(who)).map(|&who| Target { who, by_home: false });
        let (absent, present): (Vec<_>, Vec<_>) =
            targets.partition(|target| self.respawns.contains(target.who));
        let has_strolled = |target: &&Target| {
            !self.spawned.is_traveller(target.who)
                && self.walker(**target).is_some_and(|walker| walker.next_cell() != target.who.home)
        };
        let homes =
            present.iter().filter(has_strolled).map(|&target| Target { by_home: true, ..target }).collect();

        let mut first_failure = None;
        for group in [present, absent, homes].into_iter().filter(|group| !group.is_empty()) {
            let places = |only_beside: bool| {
                let places = group.iter().flat_map(move |&target| {
                    let (scene, at) = locate(world, target, self.walker(target));
                    let places = world.reach().places(world, target.who, scene, at);
                    places.filter(move |&place| {
                        !only_beside || is_beside(world, target.who, at, world.ground(place))
                    })
                });
                Goal::AnyOf(places.collect())
            };
            match go(places(true)).or_else(|_| go(places(false))) {
                Ok(end) => {
                    let end = end?;
                    return group.into_iter().find(|&target| self.is_in_reach(target, end)).map(Ok);
                }
                Err(failure) => _ = first_failure.get_or_insert(failure),
            }
        }
        first_failure.map(Err)
    }
}

/// Keeps the hero's route aimed at whatever the errand needs now.
pub(crate) fn aim(
    stage: Res<Stage>,
    progress: Res<Progress>,
    targets: Targets,
    mut hero: HeroTravel,
    dialogue: Res<Dialogue>,
    mut errands: ResMut<Errands>,
    mut failures: MessageWriter<TravelFailed>,
    mut notices: MessageWriter<Notice>,
) {
    if errands.paused().is_some_and(|errand| errand.is_stale(&stage, &progress)) {
        errands.forget_paused();
    }
    let Some(errand) = errands.current() else { return };
    // A step is held once the player has left its conversation, which the errand must not open again.
    if errand.is_stale(&stage, &progress) || matches!(*errand, Errand::Step(step) if dialogue.is_held(step)) {
        errands.end();
        return hero.stop();
    }
    if dialogue.halts_hero() {
        return;
    }
    // All that is left of the step is its conversation.
    if let Errand::Step(step) = *errand
        && (dialogue.step() == Some(step)
            || progress.rules(&stage, &targets.flags).is_met(step, hero.walker().place(&stage)))
    {
        return hero.stop();
    }
    let Some(resting_place) = hero.resting_place() else {
        return;
    };

    let candidates: Vec<_> = match (
        errand.objective(&stage, &targets.flags, &progress),
        errands.target.filter(|target| targets.is_present(target.who)),
    ) {
        (Objective::Goal(goal), _) => {
            if hero.route().goal().is_none() {
                failures.write_batch(hero.go(goal, stage.policy).err());
            }
            return;
        }
        (Objective::Actors(actors), Some(target)) if actors.contains(&target.who.actor) => {
            if targets.is_in_reach(target, resting_place) {
                return;
            }
            vec![target.who]
        }
        (Objective::Actors(actors), _) => targets.candidates(errand, &actors),
    };
    // The nearest target is known only from a finished plan.
    if !stage.is_ready_to_plan(&targets.flags) {
        return;
    }
    match targets.nearest(&candidates, |goal| hero.go(goal, stage.policy).map(|()| hero.resting_place())) {
        Some(Ok(target)) => errands.target = Some(target),
        Some(Err(failure)) => _ = failures.write(failure),
        None => {
            errands.give_up();
            hero.stop();
            notices.write(Notice::NowhereToFind);
        }
    }
}

/// Talks to, gathers or strikes the target, once the hero stands in reach of it.
fn act(
    stage: Res<Stage>,
    time: Res<Time>,
    route: Res<Route>,
    spawned: Res<SpawnedActors>,
    hero: Single<(&mut Walker, &mut Fighter), (With<Hero>, Without<Down>)>,
    mut actors: Query<&mut Walker, Without<Hero>>,
    mut dialogue: ResMut<Dialogue>,
    mut errands: ResMut<Errands>,
    mut respawns: ResMut<RespawnTimers>,
    mut deeds: Deeds,
) {
    let (mut hero, mut fighter) = hero.into_inner();
    let Some(target @ Target { who, .. }) = errands.target else { return };
    let Some(entity) = spawned.entity(who) else { return };
    let Ok(mut walker) = actors.get_mut(entity) else { return };
    let is_busy =
        route.goal().is_some() || hero.is_walking() || hero.crossing.is_some() || dialogue.is_open();
    // A step onto a portal cannot be stopped, so the target is about to leave the scene.
    let is_leaving = walker.portal_ahead(&stage, deeds.flags()).is_some();
    if is_busy || is_leaving || !is_in_reach(&stage, target, Some(&walker), hero.place(&stage)) {
        return;
    }
    if respawns.contains(who) {
        respawns.shorten(who);
        // Wait for it, but look once a second for another that is back sooner.
        if time.elapsed().subsec_nanos() < time.delta().subsec_nanos() {
            errands.target = None;
        }
        return;
    }

    hero.face(walker.next_cell());
    deeds.meet(who.actor);
    match stage[who.actor].role {
        Role::Monster(_) => return fighter.swing_at(entity),
        Role::Object { gives: Some(_) } => {
            respawns.start(who, stage[who.actor].respawn_seconds);
            deeds.apply(&Deed::Gather(who.actor));
        }
        Role::Object { gives: None } => {}
        Role::Character => walker.face(hero.cell()),
    }
    visit(&stage, who.actor, errands.current(), &mut dialogue, &mut deeds);
    // If the errand went on after a choice, it would open a conversation that the player has just left.
    if dialogue.halts_hero() || !dialogue.choices().is_empty() {
        errands.end();
    } else {
        errands.done_with_target();
    }
}

/// Opens what the errand came for, or else the one thing that there is to do, or else a menu.
fn visit(
    world: &GameWorld,
    actor: ActorId,
    errand: Option<&Errand>,
    dialogue: &mut Dialogue,
    deeds: &mut Deeds,
) {
    let waiting = deeds.rules().waiting_for(actor);
    let came_for = waiting.iter().find(|&&step| errand == Some(&Errand::Step(step)));
    let topic = world
        .open_topic(actor, deeds.flags())
        .filter(|&topic| waiting.is_empty() || !world[topic].is_small_talk());
    // Steps that are simply finished need no menu, since the next visit reaches the next of them.
    let may_stay = |&step: &StepId| {
        !world[step].replies.is_empty() || deeds.state().rival_for_delivery(world, step).is_some()
    };
    let needs_menu =
        if topic.is_some() { !waiting.is_empty() } else { waiting.len() > 1 && waiting.iter().any(may_stay) };
    match (came_for.or(waiting.first().filter(|_| !needs_menu)), topic) {
        (Some(&step), _) => dialogue.open_step(step, deeds),
        (None, _) if needs_menu => dialogue
            .open_menu(waiting.into_iter().map(Choice::Step).chain(topic.map(Choice::Topic)).collect()),
        (None, Some(topic)) => dialogue.open_topic(topic, deeds),
        (None, None) if matches!(world[actor].role, Role::Object { gives: Some(_) }) => {}
        (None, None) => dialogue.make_small_talk(actor, deeds),
    }
}
