//! Carrying out an errand: pick the nearest target by route, follow it, and act once in reach.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Errand, Errands, errand::Target};
use crate::{
    iso::Ground,
    nav::Goal,
    play::{
        Dialogue, Down, Fighter, Hero, Notice, ObjectUsed, PendingMove, Progress, RespawnTimers, Route,
        SceneChanged, SpawnedActors, Stage, TravelFailed, Walker, WorldFlags,
        progress::Deeds,
        schedule::{OrderSet, StorySet, TakeOrders},
        travel::HeroTravel,
    },
    story::{Deed, Known, Objective, StoryRules, sites},
    world::{ActorId, Flags, GameWorld, Place, Placement, Role, SceneId},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(TakeOrders, aim.in_set(OrderSet::Story))
        .add_systems(FixedUpdate, act.in_set(StorySet::Act));
}

/// The scene and cell of a target. `walker` is its own, if it has been spawned.
fn locate(world: &GameWorld, target: Target, walker: Option<&Walker>) -> (SceneId, Ground) {
    if let Some(site) = target.site {
        return (site.scene, world.ground(site));
    }
    match walker {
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
    // A follower who has no room beside the hero stands on the hero's own cell.
    let shares_cell = at == stage.ground(place)
        && target.site.is_none()
        && stage[target.who.actor].walks
        && walker.is_some_and(|walker| !walker.is_walking());
    place.scene == scene
        && (shares_cell || stage.reach().allows(stage, target.who, scene, at, stage.ground(place)))
}

/// Whether the rules let a hero at `place` deal with `who`, once he is in reach.
fn may_deal_with(
    stage: &Stage,
    flags: &Flags,
    rules: Known,
    spawned: &SpawnedActors,
    who: Placement,
    place: Place,
) -> bool {
    match stage[who.actor].role {
        Role::Object { .. } => true,
        Role::Monster(_) => stage.reach().fighting_ground(stage, who).contains(&stage.ground(place)),
        Role::Character => {
            spawned.is_led_by_program(who)
                || rules.is_followed_by(who.actor)
                || !rules.has_business_with(who.actor)
                || stage.reach().is_near_site(stage.planner(), flags, who, place)
        }
    }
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
    progress: Res<'w, Progress>,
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

    fn can_act_on(&self, target: Target, place: Place) -> bool {
        let rules = self.progress.rules(&self.stage, &self.flags);
        self.is_in_reach(target, place)
            && may_deal_with(&self.stage, &self.flags, rules, &self.spawned, target.who, place)
    }

    /// The present target of `errand` that a hero at `place` could act on.
    pub(crate) fn in_reach_of(&self, errand: &Errand, actors: &[ActorId], place: Place) -> Option<Target> {
        let present = self.candidates(errand, actors).into_iter().filter(|&who| self.is_present(who));
        present.map(|who| Target { who, site: None }).find(|&target| self.can_act_on(target, place))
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
    /// will respawn, and failing that, to a site of one who is away from it.
    pub(super) fn nearest(
        &self,
        from: Place,
        candidates: &[Placement],
        mut go: impl FnMut(Goal) -> Result<Option<Place>, TravelFailed>,
    ) -> Option<Result<Target, TravelFailed>> {
        let world = &*self.stage;
        let targets =
            candidates.iter().filter(|&&who| self.is_present(who)).map(|&who| Target { who, site: None });
        let (absent, present): (Vec<_>, Vec<_>) =
            targets.partition(|target| self.respawns.contains(target.who));
        // A step aside, to stand beside the target, must not take him into a door or an area, or off the cell that
        // the player has picked in a fight.
        let (here, marks) = (world.ground(from), &world.reach().marks);
        if let Some(&target) = present.iter().find(|&&target| self.can_act_on(target, from))
            && (world.weakness(target.who.actor).is_some()
                || here.within(2).any(|cell| !marks.are_alike(world, from.scene, here, cell)))
            && go(from.into()).is_ok()
        {
            return Some(Ok(target));
        }
        let at_sites = std::iter::once_with(|| {
            let movers = present.iter().filter(|target| !self.spawned.is_led_by_program(target.who));
            let at_sites = movers.flat_map(|&target| {
                let (scene, at) = locate(world, target, self.walker(target));
                let sites = sites(world.planner(), &self.flags, target.who).into_iter();
                sites
                    .filter(move |&site| site != world.place_at(scene, at))
                    .map(move |site| Target { site: Some(site), ..target })
            });
            at_sites.collect()
        });

        let mut first_failure = None;
        for group in [present.clone(), absent].into_iter().chain(at_sites).filter(|group| !group.is_empty()) {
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
                    if let Some(&target) = group.iter().find(|&&target| self.can_act_on(target, end)) {
                        return Some(Ok(target));
                    }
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
    (dialogue, is_moving): (Res<Dialogue>, Res<PendingMove>),
    mut errands: ResMut<Errands>,
    mut failures: MessageWriter<TravelFailed>,
    mut notices: MessageWriter<Notice>,
    mut changes: MessageReader<SceneChanged>,
) {
    let mut teleports = changes.read().filter(|change| change.portal.is_none() && change.warp.is_none());
    if teleports.any(|change| errands.count_teleport(change.to)) {
        failures.write(TravelFailed::GoingInCircles);
        return hero.stop();
    }
    if errands.paused().is_some_and(|errand| errand.is_stale(&stage, &progress)) {
        errands.forget_paused();
    }
    let Some(errand) = errands.current() else { return };
    // A step is held once the player has left its conversation, which the errand must not open again.
    if errand.is_stale(&stage, &progress) || matches!(*errand, Errand::Step(step) if dialogue.is_held(step)) {
        errands.end();
        return hero.stop();
    }
    if dialogue.halts_hero() || **is_moving {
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
    let from = stage.place_at(hero.walker().scene(), hero.walker().next_cell());
    match targets
        .nearest(from, &candidates, |goal| hero.go(goal, stage.policy).map(|()| hero.resting_place()))
    {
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
    mut used: MessageWriter<ObjectUsed>,
    mut deeds: Deeds,
) {
    let (mut hero, mut fighter) = hero.into_inner();
    let Some(target @ Target { who, .. }) = errands.target else { return };
    let Some(entity) = spawned.entity(who) else { return };
    let Ok(mut walker) = actors.get_mut(entity) else { return };
    let is_busy =
        route.goal().is_some() || hero.is_walking() || !deeds.is_settled(&hero) || dialogue.is_open();
    // A step onto a portal cannot be stopped, so the target is about to leave the scene.
    let is_leaving = walker.portal_ahead(&stage, deeds.flags()).is_some();
    let place = hero.place(&stage);
    // A monster may end a charge on the very cell where he waits for it.
    let is_upon_him = stage[who.actor].monster().is_some() && walker.next_cell() == hero.cell();
    let is_near = is_upon_him || is_in_reach(&stage, Target { site: None, ..target }, Some(&walker), place);
    if is_busy || is_leaving || !is_near {
        return;
    }
    if !may_deal_with(&stage, deeds.flags(), deeds.rules(), &spawned, who, place) {
        errands.target = None;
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
    used.write_batch(matches!(stage[who.actor].role, Role::Object { .. }).then_some(ObjectUsed(who)));
    let came_for = if let Some(&Errand::Step(step)) = errands.current() { Some(step) } else { None };
    dialogue.visit = Some((who.actor, came_for));
    errands.done_with_target();
}
