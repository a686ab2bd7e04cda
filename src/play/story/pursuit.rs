//! Carrying out an errand: pick the nearest target by route, follow it, and act once in reach.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Absences, Awake, Deed, Dialogue, Down, Errand, Errands, Fighter, Neighbourhood, Notice, Progress,
    errand::{Aim, Want},
};
use crate::{
    iso::Ground,
    nav::Goal,
    play::{Arrived, Crossing, Hero, Route, Stage, TravelFailed, TravelOrder, Walker, WorldFlags},
    world::{ActorId, Place, Resident, Role, SceneId},
};

/// Finds where residents are, whether they are awake or not.
#[derive(SystemParam)]
pub(super) struct Whereabouts<'w, 's> {
    stage: Res<'w, Stage>,
    flags: Res<'w, WorldFlags>,
    route: Res<'w, Route>,
    absences: Res<'w, Absences>,
    neighbourhood: Res<'w, Neighbourhood>,
    walkers: Query<'w, 's, &'static Walker>,
}

impl Whereabouts<'_, '_> {
    fn cell(&self, scene: SceneId, resident: Resident) -> Ground {
        let walker =
            self.neighbourhood.entity(scene, resident).and_then(|entity| self.walkers.get(entity).ok());
        walker.map_or(resident.home, Walker::next_cell)
    }

    fn goal_beside(&self, scene: SceneId, resident: Resident, at: Ground) -> Goal {
        Goal::AnyOf(self.stage.world().places_beside(resident.actor, scene, at).collect())
    }

    /// The one to go for: the nearest by route that is there, or else the nearest to wait for.
    /// With no route to any, it is the first, so that the journey fails and says why.
    fn choose(&self, from: Place, actors: &[ActorId]) -> Option<(SceneId, Resident)> {
        let world = self.stage.world();
        let homes = |&actor: &ActorId| {
            world[actor].homes.iter().map(move |&(scene, home)| (scene, Resident { actor, home }))
        };
        let (present, absent): (Vec<_>, Vec<_>) = actors
            .iter()
            .flat_map(homes)
            .partition(|&(scene, resident)| !self.absences.contains(scene, resident));
        let places = |&(scene, resident): &(SceneId, Resident)| {
            world.places_beside(resident.actor, scene, self.cell(scene, resident))
        };
        let nearest = |candidates: &[(SceneId, Resident)]| {
            let goal = Goal::AnyOf(candidates.iter().flat_map(places).collect());
            let end =
                *self.stage.planner().plan(from, goal, self.route.policy, &self.flags).ok()?.legs.last()?;
            let end = Place { scene: end.scene, cell: end.to };
            candidates.iter().find(|candidate| places(candidate).any(|place| place == end)).copied()
        };
        nearest(&present).or_else(|| nearest(&absent)).or_else(|| present.first().or(absent.first()).copied())
    }
}

/// Keeps the hero's journey aimed at whatever the errand wants now.
pub(super) fn aim(
    whereabouts: Whereabouts,
    progress: Res<Progress>,
    hero: Single<&Walker, (With<Hero>, Without<Crossing>)>,
    mut errands: ResMut<Errands>,
    mut orders: MessageWriter<TravelOrder>,
    mut notices: MessageWriter<Notice>,
) {
    let (stage, world) = (&whereabouts.stage, whereabouts.stage.world());
    if errands.paused().is_some_and(|errand| errand.is_stale(world, &progress)) {
        errands.forget_paused();
    }
    let Some(errand) = errands.current() else { return };
    if errand.is_stale(world, &progress) {
        errands.end();
        orders.write(TravelOrder::Stop);
        return;
    }

    let target = match (errands.aim, errands.target()) {
        (Some(Aim::Goal), _) => return,
        (_, Some(target)) if !progress.is_changed() => Some(target),
        // What he carries decides whether a delivery needs gathering first.
        (_, kept) => match errand.want(world, &progress) {
            Want::Goal(goal) => {
                orders.write(TravelOrder::To(goal));
                errands.aim = Some(Aim::Goal);
                return;
            }
            Want::This(scene, resident) => Some((scene, resident)),
            Want::AnyOf(actors) => kept
                .filter(|(_, resident)| actors.contains(&resident.actor))
                .or_else(|| whereabouts.choose(stage.place(hero.next_cell()), &actors)),
        },
    };
    let Some((scene, resident)) = target else {
        errands.end();
        notices.write(Notice::NowhereToFind);
        return;
    };

    let by_home =
        errands.target() == target && matches!(errands.aim, Some(Aim::Target { by_home: true, .. }));
    let at = if by_home { resident.home } else { whereabouts.cell(scene, resident) };
    let aim = Some(Aim::Target { scene, resident, at, by_home });
    if errands.aim != aim {
        errands.aim = aim;
        orders.write(TravelOrder::To(whereabouts.goal_beside(scene, resident, at)));
    }
}

pub(super) fn hear_journey_end(
    mut arrivals: MessageReader<Arrived>,
    mut failures: MessageReader<TravelFailed>,
    route: Res<Route>,
    mut errands: ResMut<Errands>,
    mut notices: MessageWriter<Notice>,
) {
    let (has_arrived, failure) = (arrivals.read().count() > 0, failures.read().last());
    // A failure is old news if another journey has begun since.
    match failure.filter(|_| !has_arrived && route.goal().is_none()) {
        Some(failure) => match &mut errands.aim {
            Some(Aim::Target { resident, at, by_home, .. }) if *at != resident.home => *by_home = true,
            _ => {
                errands.end();
                notices.write(Notice::CannotGo(failure.clone()));
            }
        },
        None if has_arrived && errands.aim == Some(Aim::Goal) => errands.end(),
        None => {}
    }
}

/// Talks to, gathers or strikes the target, once the hero stands in reach of it.
pub(super) fn act(
    stage: Res<Stage>,
    time: Res<Time>,
    route: Res<Route>,
    dialogue: Res<Dialogue>,
    neighbourhood: Res<Neighbourhood>,
    hero: Single<(&mut Walker, &mut Fighter), (With<Hero>, Without<Down>, Without<Crossing>)>,
    mut residents: Query<&mut Walker, (With<Awake>, Without<Hero>)>,
    mut errands: ResMut<Errands>,
    mut absences: ResMut<Absences>,
    mut progress: ResMut<Progress>,
    mut deeds: MessageWriter<Deed>,
    mut notices: MessageWriter<Notice>,
) {
    let (mut walker, mut fighter) = hero.into_inner();
    let Some(Aim::Target { scene, resident, at, .. }) = errands.aim else { return };
    let actor = &stage.world()[resident.actor];
    let is_there =
        route.goal().is_none() && !walker.is_walking() && walker.cell().steps_to(at) <= actor.reach;
    let Some(entity) = neighbourhood.entity(scene, resident).filter(|_| is_there && !dialogue.is_open())
    else {
        return;
    };
    if absences.contains(scene, resident) {
        absences.hasten(scene, resident);
        // Wait for it, but look once a second for another that is back sooner.
        if time.elapsed().subsec_nanos() < time.delta().subsec_nanos() {
            errands.aim = None;
        }
        return;
    }

    walker.face(at);
    match actor.role {
        Role::Monster(_) => return fighter.swing_at(entity),
        Role::Object { gives: Some(item) } => {
            absences.begin(scene, resident, actor.absence);
            progress.add(item, 1);
            notices.write(Notice::Gained(item, 1));
        }
        Role::Object { gives: None } => {}
        Role::Character => {
            if let Ok(mut character) = residents.get_mut(entity) {
                character.face(walker.cell());
            }
        }
    }
    deeds.write(Deed::Visited(resident.actor));
    errands.done_with_target();
}

impl Errands {
    /// A quest's step may need further targets; any other errand is over.
    pub(super) fn done_with_target(&mut self) {
        if matches!(self.current(), Some(Errand::Step { .. })) {
            self.aim = None;
        } else {
            self.end();
        }
    }
}
