//! Travellers: characters other than the hero who can be sent anywhere in the world.

use bevy::prelude::*;
use rustc_hash::FxHashMap;

use super::{Journey, Walker};
use crate::{
    play::{Stage, reset::ResetGame},
    world::{FigureId, GameWorld, Place},
};

/// Cells a second. It is less than the hero's slowest setting, so that he can catch up.
pub(crate) const TRAVELLER_SPEED: f32 = 3.0;
const USUAL_FIGURE: &str = "merchant";

pub(super) fn plugin(app: &mut App) {
    app.register_type::<StartedAt>();
    app.init_resource::<TravellersById>()
        .add_observer(set_up)
        .add_observer(forget)
        .add_systems(ResetGame, return_to_start);
}

/// Spawn this to add someone who travels as the hero does, whether or not he is in view.
///
/// He is given a [`Walker`] and a [`Journey`]. Send him off with a
/// [`TravellerOrder`](super::TravellerOrder), and read [`TravellerEvent`](super::TravellerEvent)s.
///
/// He pays no tolls, and takes a warp only where there is no other way. If many travellers are ordered at once,
/// they set out a few on each tick, so that no tick is slow.
///
/// Saves know him by his id. Loading one puts him where it says, and spawns him if he is missing.
/// A new game, or a save that does not have him, puts him back where he started with no journey.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component)]
#[require(Journey)]
pub struct Traveller {
    id: String,
    start: Option<Place>,
    pub(crate) figure: Option<String>,
    speed: f32,
}

impl Traveller {
    /// A traveller with this id. If another has the same id, this one takes his place.
    ///
    /// If the id is that of a character on one of the world's maps, the traveller is that
    /// character: he starts at home, can be talked to on the road, and quests' links follow him.
    /// Anyone else starts at the world's start.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), start: None, figure: None, speed: TRAVELLER_SPEED }
    }

    /// Starts him at another place. It is ignored if the place is not floor.
    #[must_use]
    pub fn starting_at(self, start: Place) -> Self {
        Self { start: Some(start), ..self }
    }

    /// Draws him as the figure that has this id in the world's art.
    #[must_use]
    pub fn with_figure(self, figure: impl Into<String>) -> Self {
        Self { figure: Some(figure.into()), ..self }
    }

    /// Sets his first [`Walker::speed`], in cells a second. It is 3 by default.
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// His id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The figure that was asked for, or else the character's own, or else the usual one.
    pub(crate) fn figure(&self, world: &GameWorld) -> Option<FigureId> {
        let asked_for = self.figure.as_ref().and_then(|figure| world.art.figures.find(figure));
        let own = || world[world.character(&self.id)?.actor].look.figure();
        asked_for.or_else(own).or_else(|| world.art.figures.find(USUAL_FIGURE))
    }

    fn home(&self, world: &GameWorld) -> Place {
        world.character(&self.id).map_or(world.start(), |who| world.place_at(who.scene, who.home))
    }
}

/// The entity of every traveller.
#[derive(Resource, Default, Deref)]
pub(crate) struct TravellersById(FxHashMap<String, Entity>);

/// Where a traveller started, as `SCENE:X,Y`. Unlike a [`Place`], this outlasts a reload of the world.
#[derive(Component, Reflect)]
#[reflect(Component)]
struct StartedAt(String);

fn set_up(
    added: On<Add, Traveller>,
    mut commands: Commands,
    stage: Res<Stage>,
    travellers: Query<&Traveller>,
    walkers: Query<&Walker>,
    mut by_id: ResMut<TravellersById>,
) -> Result {
    let traveller = travellers.get(added.entity)?;
    if let Some(figure) = traveller.figure.as_ref().filter(|figure| stage.art.figures.find(figure).is_none())
    {
        warn!("the traveller {:?} asks for the figure {figure:?}, which this world lacks", traveller.id);
    }
    let start = traveller.start.filter(|&start| stage.is_floor(start));
    let replaced = by_id.0.insert(traveller.id.clone(), added.entity);
    let taken_over = replaced.and_then(|old| walkers.get(old).ok()).map(|old| old.settled_place(&stage));
    if let Some(old) = replaced {
        commands.entity(old).despawn();
    }
    let place = start.or(taken_over).unwrap_or_else(|| traveller.home(&stage));
    commands.entity(added.entity).insert_if_new(Name::new(traveller.id.clone())).insert((
        Walker::new(place.scene, stage.ground(place), traveller.speed),
        StartedAt(start.map(|start| stage.place_name(start)).unwrap_or_default()),
    ));
    Ok(())
}

fn forget(removed: On<Remove, Traveller>, travellers: Query<&Traveller>, mut by_id: ResMut<TravellersById>) {
    if let Ok(traveller) = travellers.get(removed.entity)
        && by_id.get(&traveller.id) == Some(&removed.entity)
    {
        by_id.0.remove(&traveller.id);
    }
}

fn return_to_start(
    stage: Res<Stage>,
    mut travellers: Query<(&Traveller, &StartedAt, &mut Walker, &mut Journey)>,
) {
    for (traveller, started_at, mut walker, mut journey) in &mut travellers {
        let start = stage.world().place(&started_at.0).ok().filter(|&start| stage.is_floor(start));
        let place = start.unwrap_or_else(|| traveller.home(&stage));
        walker.put_at(place.scene, stage.ground(place));
        *journey = Journey::default();
    }
}
