//! The minimap: the scene, its portals and actors, and the hero's path. A click walks there.
//!
//! Its picture is drawn in the background.

use std::sync::{Arc, OnceLock};

use bevy::window::PrimaryWindow;
use bevy::{
    asset::RenderAssetUsages,
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task},
    ui::UiGlobalTransform,
};
use image::{RgbaImage, imageops};

use super::SIDE_WIDTH;
use crate::{
    iso::{Ground, project},
    play::{Down, Hero, Intent, Progress, SpawnedActor, Stage, Walker, WorldFlags},
    ui::{
        Action, Localization, UiSet, language_or_scene_changed,
        pen::{Pen, blank},
        pointed_route::PointedRoute,
        refresh::refresh,
        tones::{ACCENT, DIMMING, HEADING, HEALTH, LINK, NOTE, PANEL, Tone, WARNING},
        widgets::{BODY, column, filling, panel, row},
    },
    view::{TaskPoller, to_asset},
    world::{GameWorld, Overview, Role, SceneId},
};

const SIZE: Vec2 = Vec2::new(SIDE_WIDTH - 12.0, 140.0);
/// Image pixels per UI pixel.
const DENSITY: f32 = 2.0;
/// A map that would have to shrink more than this is shown in part, around the hero.
const MOST_SHRINK: f32 = 11.0;
/// The seconds between updates of the actors' dots. The hero's dot is updated at each step.
const REDRAW_SECONDS: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Minimap>().add_systems(
        Update,
        (show_frame.run_if(language_or_scene_changed), redraw, show_picture).chain().in_set(UiSet::Show),
    );
}

#[derive(Component)]
pub(super) struct MinimapSlot;

#[derive(Resource)]
pub(in crate::ui) struct Minimap {
    image: Handle<Image>,
    backdrop: Option<Arc<MinimapGround>>,
    drawing: Option<Task<RgbaImage>>,
    /// The hero's cell and the end of his path.
    hero: (Ground, Option<Ground>),
    /// The cells of the route that is being pointed at.
    preview: Vec<Ground>,
    dots: Vec<Dot>,
    checked_at: f32,
}

/// A cell, a radius and a colour.
type Dot = (Ground, f32, Tone);

/// The part of the scene that is shown, and its picture without the path and the dots.
struct MinimapGround {
    overview: Overview,
    picture: OnceLock<RgbaImage>,
}

impl FromWorld for Minimap {
    fn from_world(world: &mut World) -> Self {
        let image = world
            .resource_mut::<Assets<Image>>()
            .add(to_asset(blank((SIZE * DENSITY).as_uvec2(), Color::BLACK)));
        Self {
            image,
            backdrop: None,
            drawing: None,
            hero: default(),
            preview: Vec::new(),
            dots: Vec::new(),
            checked_at: 0.0,
        }
    }
}

impl Minimap {
    /// A node that shows it.
    pub(in crate::ui) fn picture(&self) -> impl Bundle + use<> {
        let node = Node {
            width: px(SIZE.x),
            height: px(SIZE.y),
            flex_shrink: 0.0,
            align_self: AlignSelf::Center,
            border_radius: BorderRadius::all(px(3)),
            ..default()
        };
        (node, ImageNode::new(self.image.clone()))
    }
}

fn show_frame(
    mut commands: Commands,
    slot: Single<Entity, With<MinimapSlot>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    mut minimap: ResMut<Minimap>,
) {
    (minimap.backdrop, minimap.drawing) = (None, None);
    refresh(&mut commands, *slot, |slot| {
        slot.spawn(panel(5.0, column(4.0))).with_children(|frame| {
            frame.spawn((
                Node { width: px(SIZE.x), padding: UiRect::horizontal(px(6)), ..row(6.0) },
                children![(
                    locale.text(locale.of(&stage[stage.scene()].name), BODY - 1.0, HEADING),
                    filling(default())
                )],
            ));
            frame.spawn(minimap.picture()).observe(walk_to_click);
        });
    });
}

fn walk_to_click(
    press: On<Pointer<Press>>,
    nodes: Query<(&ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window, With<PrimaryWindow>>,
    stage: Res<Stage>,
    minimap: Res<Minimap>,
    mut actions: MessageWriter<Action>,
) {
    let (Ok((node, transform)), Some(MinimapGround { overview, .. })) =
        (nodes.get(press.entity), minimap.backdrop.as_deref())
    else {
        return;
    };
    let from_middle =
        (press.pointer_location.position * window.scale_factor() - transform.translation) / node.size();
    let cell = Ground::containing(overview.ground((from_middle + 0.5) * overview.size.as_vec2()));
    // A cell is too small here to hit exactly, so a portal's dot is given some room.
    let portal = cell.within(1).find(|&near| stage[stage.scene()].portal_at(near).is_some());
    if press.button == PointerButton::Primary {
        actions.write(Action::Play(Intent::WalkTo(portal.unwrap_or(cell))));
    }
}

fn redraw(
    time: Res<Time>,
    stage: Res<Stage>,
    flags: Res<WorldFlags>,
    progress: Res<Progress>,
    hero: Single<&Walker, With<Hero>>,
    residents: Query<(&SpawnedActor, &Walker), Without<Down>>,

    pointed: Res<PointedRoute>,
    mut minimap: ResMut<Minimap>,
) {
    if minimap.drawing.is_some() {
        return;
    }
    let preview = pointed.preview().map_or(&[][..], |preview| &preview.path);
    let scene = &stage[stage.scene()];
    let hero_path = (hero.cell(), hero.path().last());
    let must_draw = std::mem::replace(&mut minimap.hero, hero_path) != hero_path
        || minimap.backdrop.is_none()
        || minimap.preview != preview;
    if !must_draw && time.elapsed_secs() - minimap.checked_at < REDRAW_SECONDS {
        return;
    }
    minimap.checked_at = time.elapsed_secs();

    let portals = scene.portals.iter().map(|&portal| &stage[portal]).filter_map(|portal| {
        Some((portal.middle()?, 3.6, if portal.is_open(&flags) { NOTE } else { WARNING }))
    });
    let residents = residents.iter().map(|(resident, walker)| match stage[resident.actor].role {
        Role::Monster(_) => (walker.cell(), 1.8, WARNING),
        _ if progress.rules(&stage, &flags).marked_step(resident.actor).is_some() => {
            (walker.cell(), 3.4, HEADING)
        }
        Role::Character => (walker.cell(), 1.8, HEADING),
        Role::Object { .. } => (walker.cell(), 1.6, LINK),
    });
    let shut_doors = scene.doors().iter().filter(|door| !door.is_open(&flags) && !door.is_blocker);
    let shut_doors =
        shut_doors.filter_map(|door| Some((*door.cells.get(door.cells.len() / 2)?, 2.4, HEALTH)));
    let dots: Vec<_> = shut_doors.chain(portals).chain(residents).collect();
    if !must_draw && dots == minimap.dots {
        return;
    }
    (minimap.dots, minimap.preview) = (dots, preview.to_vec());

    let whole = Overview::whole(scene, (SIZE * DENSITY).as_uvec2());
    let is_near_middle = |overview: &Overview| {
        (overview.pixel(hero.position()) / DENSITY / SIZE - 0.5).abs().max_element() < 0.25
    };
    minimap.backdrop.take_if(|backdrop| backdrop.overview != whole && !is_near_middle(&backdrop.overview));
    let backdrop = minimap.backdrop.get_or_insert_with(|| {
        let part = Overview { centre: project(hero.position().extend(0.0)), shrink: MOST_SHRINK, ..whole };
        let overview = if whole.shrink <= MOST_SHRINK { whole } else { part };
        Arc::new(MinimapGround { overview, picture: OnceLock::new() })
    });

    let (backdrop, stage, scene, dots) =
        (backdrop.clone(), stage.clone(), stage.scene(), minimap.dots.clone());
    let path: Vec<_> = std::iter::once(hero.cell()).chain(hero.path()).collect();
    let preview: Vec<_> = std::iter::once(hero.cell()).chain(preview.iter().copied()).collect();
    let draw = async move { backdrop.draw(&stage, scene, [&path, &preview], &dots) };
    minimap.drawing = Some(AsyncComputeTaskPool::get().spawn(draw));
}

impl MinimapGround {
    /// Both paths begin at the hero.
    fn draw(
        &self,
        world: &GameWorld,
        scene: SceneId,
        [path, preview]: [&[Ground]; 2],
        dots: &[Dot],
    ) -> RgbaImage {
        let overview = &self.overview;
        let draw_scene = || {
            let mut picture = blank(overview.size, PANEL.colour(world).darker(0.004));
            imageops::overlay(&mut picture, &overview.draw(&world[scene], &world.art), 0, 0);
            picture
        };
        let mut picture = self.picture.get_or_init(draw_scene).clone();
        let Some(mut pen) = Pen::new(&mut picture, DENSITY) else { return picture };
        let place = |cell: Ground| overview.pixel(cell.centre()) / DENSITY;
        let [backing, bright] = [PANEL.with_alpha(0.7), HEADING].map(|tone| tone.colour(world));
        for (cells, width, colour) in [
            (path, 3.2, backing),
            (path, 1.6, bright),
            (preview, 4.2, DIMMING.0),
            (preview, 2.2, Color::WHITE),
        ] {
            pen.line(cells.iter().copied().map(place), width, colour, false);
        }
        let dots = dots.iter().map(|&(cell, radius, tone)| (cell, radius, tone.colour(world)));
        for (cell, radius, colour) in
            dots.chain([(path[0], 3.8, Color::WHITE), (path[0], 1.4, ACCENT.colour(world))])
        {
            pen.dot(place(cell), radius, colour);
        }
        picture
    }
}

fn show_picture(poller: TaskPoller, mut minimap: ResMut<Minimap>, mut images: ResMut<Assets<Image>>) {
    if let Some(picture) = minimap.drawing.as_mut().and_then(|task| poller.poll(task)) {
        minimap.drawing = None;
        let picture = Image { asset_usage: RenderAssetUsages::RENDER_WORLD, ..to_asset(picture) };
        _ = images.insert(&minimap.image, picture);
    }
}
