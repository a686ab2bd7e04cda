//! Characters who walk: companions, escorts, those who keep rounds, and those who move house.
//!
//! Each is a [`Traveller`]. His goal is worked out from the flags and the current steps, also after a load.

use bevy::prelude::*;
use pathfinding::prelude::bfs_reach;

use super::{HURRY, spawning::spawn_nearby_actors};
use crate::{
    iso::Ground,
    nav::local_path,
    play::{
        Attacking, Errands, Hero, Journey, Progress, Stage, Traveller, Walker, WorldFlags,
        dialogue::Staging,
        reset::DespawnOnReset,
        schedule::StorySet,
        travel::{TRAVELLER_SPEED, TravellersById, Waiting},
    },
    story::StoryRules,
    world::{Actor, ActorId, Flags, GameWorld, Place},
};

/// A follower who is farther from the hero than this many cells is put beside him.
const FARTHEST: u32 = 16;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Follower>().register_type::<Routine>().register_type::<Round>();
    let review = review_company.run_if(resource_changed::<Progress>).before(spawn_nearby_actors);
    let is_free = |staging: Res<Staging>| !staging.has_moved_someone;
    app.add_systems(FixedUpdate, review.in_set(StorySet::Spawn)).add_systems(
        FixedUpdate,
        (follow_hero, keep_rounds).chain().run_if(is_free).in_set(StorySet::Stroll),
    );
}

/// On a traveller who follows the hero. It holds the hero's place when the path to him was last found.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub(crate) struct Follower(Option<Place>);

/// On a traveller who goes home, and then keeps his rounds if he has any.
#[derive(Component, Reflect)]
#[reflect(Component)]
#[require(Round)]
struct Routine {
    actor: ActorId,
    home: Place,
    has_set_out: bool,
}

/// How far someone has got on his rounds.
#[derive(Component, Reflect, Default)]
#[reflect(Component)]
pub(crate) struct Round {
    /// Zero for his home, and then one for each stop.
    pub stop: usize,
    pub seconds_rested: f32,
}

/// Gives each character who walks an entity and a job, or takes them away. One whom a program has
/// spawned is left to that program.
fn review_company(
    mut commands: Commands,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    by_id: Res<TravellersById>,
    hero: Single<&Walker, With<Hero>>,
    ours: Query<(Option<&Routine>, Has<Follower>), With<DespawnOnReset>>,
) {
    for (actor, _) in stage.story.actors.iter().filter(|(_, actor)| actor.walks) {
        let id = stage.actor_name(actor);
        let home = stage.homes(actor, &flags).next().map(|who| stage.place_at(who.scene, who.home));
        let follows = progress.rules(&stage, &flags).is_followed_by(actor);
        let (mut entity, routine, is_following) = match by_id.get(id) {
            Some(&entity) => {
                let Ok((routine, is_following)) = ours.get(entity) else { continue };
                (commands.entity(entity), routine, is_following)
            }
            None if home.is_none() && !follows => continue,
            None => {
                let traveller = Traveller::new(id).starting_at(home.unwrap_or(hero.place(&stage)));
                (commands.spawn((traveller, DespawnOnReset)), None, false)
            }
        };
        match home {
            _ if follows => {
                entity
                    .remove::<(Routine, Round)>()
                    .insert_if((Follower::default(), Journey::default()), || !is_following);
            }
            Some(home) if routine.is_none_or(|routine| routine.home != home) => {
                // A new home begins his rounds afresh. Someone who has just been loaded goes on with them.
                entity
                    .remove::<Follower>()
                    .insert(Routine { actor, home, has_set_out: false })
                    .insert_if(Round::default(), || routine.is_some());
            }
            Some(_) => {}
            None => entity.despawn(),
        }
    }
}

fn follow_hero(
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    hero: Single<&Walker, With<Hero>>,
    attacks: Query<&Attacking>,
    mut followers: Query<(&mut Follower, &mut Walker), (Without<Hero>, Without<Waiting>)>,
) {
    let in_danger: Vec<_> = attacks.iter().flat_map(|attack| attack.cells.iter().copied()).collect();
    for (mut follower, walker) in &mut followers {
        follower.0.take_if(|_| in_danger.contains(&walker.path().last().unwrap_or(walker.cell())));
    }
    // The cells on which followers stand, or will. Those who are about to find a new path have none.
    let settled = followers.iter().filter(|(follower, _)| follower.0 == Some(hero.place(&stage)));
    let mut taken: Vec<_> =
        settled.map(|(_, walker)| walker.path().last().unwrap_or(walker.cell())).collect();
    taken.extend(in_danger);
    for (seat, (mut follower, mut walker)) in (1..).zip(&mut followers) {
        if walker.crossing.is_some() {
            follower.0 = None;
            if hero.crossing.is_none() {
                walker.cancel_warp();
            }
        } else if let Some(crossing) = hero.crossing.as_ref().filter(|_| walker.scene() == hero.scene()) {
            walker.stop();
            walker.crossing = Some(crossing.shared(seat));
        } else if follower.0.replace(hero.place(&stage)) != follower.0 {
            let places = places_behind(&stage, &flags, &hero, &taken);
            let distance = walker.next_cell().steps_to(hero.cell());
            let is_near = |cell| hero.cell().steps_to(cell) <= FARTHEST;
            let path = (walker.scene() == hero.scene() && distance <= FARTHEST)
                .then(|| local_path(&stage[hero.scene()], &flags, walker.next_cell(), &places, is_near));
            walker.speed = hero.speed * if distance > 2 { 1.3 } else { 0.9 };
            match path.flatten() {
                Some(path) => walker.follow(path),
                None => walker.put_at(hero.scene(), places[0]),
            }
            taken.push(walker.path().last().unwrap_or(walker.cell()));
        }
    }
}

/// The cells one step behind or beside the hero that are not `taken`, and if possible not straight above or below him on
/// screen. Failing those, the nearest other one behind him, then any other, and then his own.
fn places_behind(world: &GameWorld, flags: &Flags, hero: &Walker, taken: &[Ground]) -> Vec<Ground> {
    let (scene, centre) = (&world[hero.scene()], hero.cell());
    let steps = move |from: Ground, turns: &'static [usize]| {
        let cells =
            turns.iter().map(move |turn| from + Ground::STEPS[(usize::from(hero.facing.0) + turn) % 8]);
        cells.filter(move |&to| scene.can_roam(from, to, flags))
    };
    let (backwards, any_way) = (&[4, 3, 5, 2, 6], &[4, 3, 5, 2, 6, 1, 7, 0]);
    let is_free = |cell: &Ground| *cell != centre && !taken.contains(cell);
    let nearest = |turns: &'static [usize]| bfs_reach(centre, |&from| steps(from, turns)).find(is_free);
    let mut beside: Vec<_> = steps(centre, backwards).filter(is_free).collect();
    let is_to_one_side = |cell: &Ground| cell.u - centre.u != cell.v - centre.v;
    if beside.iter().any(is_to_one_side) {
        beside.retain(is_to_one_side);
    }
    if beside.is_empty() {
        vec![nearest(backwards).or_else(|| nearest(any_way)).unwrap_or(centre)]
    } else {
        beside
    }
}

fn keep_rounds(
    stage: Res<Stage>,
    time: Res<Time>,
    errands: Res<Errands>,
    flags: Res<WorldFlags>,
    mut travellers: Query<(&mut Routine, &mut Round, &mut Walker, &mut Journey), Without<Waiting>>,
) {
    for (mut routine, mut round, mut walker, mut journey) in &mut travellers {
        let rounds = &stage[routine.actor].rounds;
        let (home, called_to) = (routine.home, errands.site_for(routine.actor));
        // A stop whose condition does not hold is `None`. His home is never that.
        let stops = || {
            let rounds = rounds.iter().map(|it| it.condition.is_met(&flags).then_some((it.place, it.rest)));
            std::iter::once(Some((home, Actor::USUAL_REST))).chain(rounds)
        };

        if let Some(stop) = stops().position(|it| it.is_some_and(|(place, _)| Some(place) == called_to)) {
            routine.has_set_out &= round.stop == stop;
            (*round, walker.speed) = (Round { stop, seconds_rested: 0.0 }, HURRY * stage.hero_numbers.speed);
        }
        let next = Round { stop: (round.stop + 1) % (rounds.len() + 1), seconds_rested: 0.0 };
        let Some((place, rest)) = stops().nth(round.stop).flatten() else {
            (*round, routine.has_set_out) = (next, false);
            continue;
        };
        if !std::mem::replace(&mut routine.has_set_out, true) {
            walker.speed = TRAVELLER_SPEED;
            *journey = Journey::to(place.into(), stage.policy);
        } else if journey.goal().is_none() && !walker.is_walking() {
            // A stop that no route leads to is passed over, but he must get to where the hero looks for him.
            let is_expected = round.stop == 0 || called_to.is_some();
            if is_expected && round.seconds_rested == 0.0 && walker.place(&stage) != place {
                walker.put_at(place.scene, stage.ground(place));
            }
            round.seconds_rested += time.delta_secs();
            if round.seconds_rested >= rest && (!rounds.is_empty() || walker.place(&stage) != place) {
                (*round, routine.has_set_out) = (next, false);
            }
        }
    }
}
