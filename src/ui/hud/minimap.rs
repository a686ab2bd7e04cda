//! The minimap: the scene, its portals and residents, and the hero's path. A click walks there.

use bevy::{prelude::*, ui::UiGlobalTransform};
use image::{RgbaImage, imageops};

use super::SIDE_WIDTH;
use crate::{
    iso::{Ground, project},
    play::{
        CurrentScene, Hero, LoadedWorld, Walker, WorldFlags,
        story::{Down, Intent, Progress, SpawnedActor},
    },
    ui::{
        Action, Localization, UiSet, language_or_scene_changed,
        pen::{Pen, blank},
        theme::{
            BODY, EMBER, FAINT, GOLD, JADE, LACQUER, SKY, SMALL, VERMILION, WELL, column, panel,
            replace_children, row,
        },
    },
    view::to_asset,
    world::{Overview, Role},
};

const SIZE: Vec2 = Vec2::new(SIDE_WIDTH - 12.0, 140.0);
/// Image pixels per UI pixel.
const DENSITY: f32 = 2.0;
/// A map that would have to shrink more than this is shown in part, around the hero.
const MOST_SHRINK: f32 = 11.0;
/// Residents' dots move this often. The hero's moves with each step.
const REDRAW_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Minimap>().add_systems(
        Update,
        (show_frame.run_if(language_or_scene_changed), redraw).chain().in_set(UiSet::Show),
    );
}

#[derive(Component)]
pub(super) struct MinimapSlot;

#[derive(Component)]
struct Coordinates;

#[derive(Resource)]
struct Minimap {
    image: Handle<Image>,
    /// The part of the scene that is shown, and its picture with nothing on it.
    backdrop: Option<(Overview, RgbaImage)>,
    /// The hero's cell and the end of his path.
    hero: (Ground, Option<Ground>),
    dots: Vec<(Ground, f32, Color)>,
    checked_at: f32,
}

impl FromWorld for Minimap {
    fn from_world(world: &mut World) -> Self {
        let image =
            world.resource_mut::<Assets<Image>>().add(to_asset(blank((SIZE * DENSITY).as_uvec2(), LACQUER)));
        Self { image, backdrop: None, hero: default(), dots: Vec::new(), checked_at: 0.0 }
    }
}

fn show_frame(
    mut commands: Commands,
    slot: Single<Entity, With<MinimapSlot>>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    locale: Res<Localization>,
    mut minimap: ResMut<Minimap>,
) {
    minimap.backdrop = None;
    replace_children(&mut commands, *slot, |slot| {
        slot.spawn(panel(5.0, column(4.0))).with_children(|frame| {
            frame.spawn((
                Node {
                    overflow: Overflow::clip(),
                    justify_content: JustifyContent::SpaceBetween,
                    padding: UiRect::horizontal(px(6)),
                    ..row(6.0)
                },
                children![
                    (
                        locale.text(locale.of(&world[current_scene.0].name), BODY - 1.0, GOLD),
                        TextLayout::no_wrap()
                    ),
                    (Coordinates, locale.text("", SMALL - 1.0, FAINT))
                ],
            ));
            let node = Node {
                width: px(SIZE.x),
                height: px(SIZE.y),
                border_radius: BorderRadius::all(px(3)),
                ..default()
            };
            frame.spawn((node, ImageNode::new(minimap.image.clone()))).observe(walk_to_click);
        });
    });
}

fn walk_to_click(
    press: On<Pointer<Press>>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    minimap: Res<Minimap>,
    mut actions: MessageWriter<Action>,
) {
    let (Ok((node, transform)), Some((overview, _))) = (nodes.get(press.entity), &minimap.backdrop) else {
        return;
    };
    let from_middle =
        (press.pointer_location.position * window.scale_factor() - transform.translation) / node.size();
    let cell = Ground::containing(overview.ground((from_middle + 0.5) * overview.size.as_vec2()));
    // A cell is too small here to hit exactly, so a portal's dot is given some room.
    let portal = cell.within(1).find(|&near| world[current_scene.0].portal_at(near).is_some());
    if press.button == PointerButton::Primary {
        actions.write(Action::Play(Intent::WalkTo(portal.unwrap_or(cell))));
    }
}

fn redraw(
    time: Res<Time>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    hero: Single<&Walker, With<Hero>>,
    residents: Query<(&SpawnedActor, &Walker), Without<Down>>,
    mut coordinates: Single<&mut Text, With<Coordinates>>,
    mut minimap: ResMut<Minimap>,
    mut images: ResMut<Assets<Image>>,
) {
    let scene = &world[current_scene.0];
    let hero_path = (hero.cell(), hero.path().last());
    let must_draw =
        std::mem::replace(&mut minimap.hero, hero_path) != hero_path || minimap.backdrop.is_none();
    if !must_draw && time.elapsed_secs() - minimap.checked_at < REDRAW_SECONDS {
        return;
    }
    minimap.checked_at = time.elapsed_secs();

    let portals =
        scene.portals.iter().map(|&portal| &world[portal]).filter_map(|portal| {
            Some((portal.middle()?, 3.6, if portal.is_open(&flags) { SKY } else { EMBER }))
        });
    let residents = residents.iter().map(|(resident, walker)| match world[resident.actor].role {
        Role::Monster(_) => (walker.cell(), 1.8, EMBER),
        _ if progress.marked_step(&world, resident.actor).is_some() => (walker.cell(), 3.4, GOLD),
        Role::Character => (walker.cell(), 1.8, GOLD),
        Role::Object { .. } => (walker.cell(), 1.6, JADE),
    });
    let shut_doors = scene.doors().iter().filter(|door| !door.is_open(&flags) && !door.is_obstacle);
    let shut_doors =
        shut_doors.filter_map(|door| Some((*door.cells.get(door.cells.len() / 2)?, 2.4, VERMILION)));
    let dots: Vec<_> = shut_doors.chain(portals).chain(residents).collect();
    if !must_draw && dots == minimap.dots {
        return;
    }
    minimap.dots = dots;
    coordinates.set_if_neq(Text(scene.cell(hero.cell()).to_string()));

    let whole = Overview::whole(scene, (SIZE * DENSITY).as_uvec2());
    let is_near_middle = |overview: &Overview| {
        (overview.pixel(hero.position()) / DENSITY / SIZE - 0.5).abs().max_element() < 0.25
    };
    minimap.backdrop.take_if(|(overview, _)| *overview != whole && !is_near_middle(overview));
    let Minimap { backdrop, dots, image, .. } = &mut *minimap;
    let (overview, backdrop) = backdrop.get_or_insert_with(|| {
        let part = Overview { centre: project(hero.position().extend(0.0)), shrink: MOST_SHRINK, ..whole };
        let overview = if whole.shrink <= MOST_SHRINK { whole } else { part };
        let mut picture = blank(overview.size, LACQUER.darker(0.004));
        imageops::overlay(&mut picture, &overview.draw(scene, &world.art), 0, 0);
        (overview, picture)
    });

    let mut picture = backdrop.clone();
    let Some(mut pen) = Pen::new(&mut picture, DENSITY) else { return };
    let place = |cell: Ground| overview.pixel(cell.centre()) / DENSITY;
    for (width, colour) in [(3.2, WELL), (1.6, GOLD)] {
        pen.line(std::iter::once(hero.cell()).chain(hero.path()).map(place), width, colour, false);
    }
    for &(cell, radius, colour) in dots.iter() {
        pen.dot(place(cell), radius, colour);
    }
    pen.dot(place(hero.cell()), 3.8, Color::WHITE);
    pen.dot(place(hero.cell()), 1.4, VERMILION);
    let _ = images.insert(&*image, to_asset(picture));
}
