//! Chooses the images to decode ahead: those of this scene, and of the scenes that the hero may enter next.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use rustc_hash::FxHashSet;

use super::{ViewSet, image_cache::CachedImages};
use crate::{
    play::{Dialogue, Hero, Route, Stage, Traveller, Walker},
    world::{Art, Beat, FigureId, GameWorld, ImageKey, Look, SceneId, Sight},
};

/// The hero moves and his route changes, so the choice is made again this often.
const INTERVAL: Duration = Duration::from_millis(500);
/// How many scenes are taken from the route, and how many from the nearest portals.
const SCENES_ON_ROUTE: usize = 2;
const SCENES_NEARBY: usize = 4;

pub(super) fn plugin(app: &mut App) {
    let is_due =
        on_real_timer(INTERVAL).or_eager(resource_changed::<Stage>).or_eager(resource_changed::<Dialogue>);
    app.add_systems(Update, choose_images.run_if(is_due).in_set(ViewSet::Stream));
}

fn choose_images(
    stage: Res<Stage>,
    route: Res<Route>,
    dialogue: Res<Dialogue>,
    hero: Single<&Walker, With<Hero>>,
    travellers: Query<(&Traveller, &Walker)>,
    mut cache: ResMut<CachedImages>,
) {
    let art = &stage.art;
    let mut wanted: Vec<ImageKey> = art.icons.iter().map(|(_, &icon)| icon.into()).collect();
    wanted.extend(dialogue.beats().filter_map(|beat| match *beat {
        Beat::Show(Sight::Picture(image) | Sight::Expression(_, image)) => image.map(ImageKey::from),
        _ => None,
    }));
    wanted.extend(stage.hero.into_iter().flat_map(|figure| figure_images(art, figure)));
    for scene in likely_scenes(&stage, &route, &hero) {
        let visitors = travellers.iter().filter(|(_, walker)| walker.scene() == scene);
        let figures = visitors.filter_map(|(traveller, _)| traveller.figure(&stage));
        wanted.extend(scene_images(&stage, scene));
        wanted.extend(figures.flat_map(|figure| figure_images(art, figure)));
    }
    cache.want(art, wanted);
}

/// The hero's scene, then the next ones on his route, and then those behind the nearest portals.
fn likely_scenes(world: &GameWorld, route: &Route, hero: &Walker) -> impl Iterator<Item = SceneId> {
    let mut portals: Vec<_> = world[hero.scene()].portals.iter().map(|&portal| &world[portal]).collect();
    portals.sort_by_cached_key(|portal| portal.middle().map(|cell| cell.steps_to(hero.cell())));
    let on_route = route.legs().skip(1).take(SCENES_ON_ROUTE).map(|leg| leg.scene);
    let nearby = portals.into_iter().map(|portal| portal.to.scene);
    let mut seen = FxHashSet::default();
    let scenes = [hero.scene()].into_iter().chain(on_route).chain(nearby);
    scenes.filter(move |&scene| seen.insert(scene)).take(1 + SCENES_ON_ROUTE + SCENES_NEARBY)
}

fn scene_images(world: &GameWorld, scene: SceneId) -> Vec<ImageKey> {
    let (art, scene) = (&world.art, &world[scene]);
    let mut images: Vec<_> = scene.scenery.images.iter().copied().collect();
    for actor in scene.actors.iter().map(|&actor| &world[actor]) {
        let other_looks = actor.looks.iter().map(|prop| Look::Prop(prop.value));
        for look in [actor.look].into_iter().chain(other_looks) {
            match look {
                Look::Figure(figure) => images.extend(figure_images(art, figure)),
                Look::Prop(prop) => images.extend(art.props[prop].pictures().flat_map(|it| it.images(art))),
                Look::Missing => {}
            }
        }
    }
    images
}

fn figure_images(art: &Art, figure: FigureId) -> impl Iterator<Item = ImageKey> {
    let figure = &art.figures[figure];
    [figure.sheet()].into_iter().chain(figure.portrait.map(ImageKey::from))
}
