//! The part of the world map that scrolls: its picture, and a named area to click for each scene.

use bevy::{picking::hover::Hovered, prelude::*};

use super::picture::{BACKGROUND, MapPicture};
use crate::{
    nav::Goal,
    play::{
        CurrentScene,
        story::{Errand, Intent},
    },
    ui::{
        Action, Localization, UiSet,
        theme::{BODY, GOLD, PAPER, SMALL, column, scroll_by},
    },
    world::{GameWorld, SceneId},
};

/// A press that moves further than this many pixels is a drag.
const DRAG_THRESHOLD: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PressedScene>()
        .add_systems(PreUpdate, travel_on_release.in_set(UiSet::Input))
        .add_systems(Update, highlight_on_hover.in_set(UiSet::Show));
}

#[derive(Component)]
#[require(Hovered)]
struct Destination(SceneId);

/// Unlike a button, a scene acts on release, since its press may turn out to begin a drag.
#[derive(Resource, Default)]
struct PressedScene(Option<SceneId>);

pub(super) fn show(
    body: &mut ChildSpawnerCommands,
    world: &GameWorld,
    here: SceneId,
    locale: &Localization,
    map: &MapPicture,
    picture: Handle<Image>,
    room: Vec2,
) {
    let viewport = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        overflow: Overflow::scroll(),
        ..default()
    };
    let around_hero = ScrollPosition((map.middle(here) - room / 2.0).max(Vec2::ZERO));
    let mut viewport = body.spawn((viewport, around_hero, BackgroundColor(BACKGROUND)));
    viewport.observe(press).observe(drag).with_children(|viewport| {
        let spare = ((room - map.size) / 2.0).max(Vec2::ZERO);
        let margin = UiRect { left: px(spare.x), top: px(spare.y), ..default() };
        let node =
            Node { width: px(map.size.x), height: px(map.size.y), flex_shrink: 0.0, margin, ..default() };
        let mut canvas = viewport.spawn((node, ImageNode::new(picture)));
        let size = if map.slot_size.x > 130.0 { BODY - 1.0 } else { SMALL - 2.0 };
        for (id, scene) in world.scenes().filter(|&(id, _)| map.shows(id)) {
            let name = locale.floating(locale.of(&scene.name), size, if id == here { GOLD } else { PAPER });
            canvas.with_child((
                area(map, id),
                Destination(id),
                children![(name, BackgroundColor(BACKGROUND.with_alpha(0.9)))],
            ));
        }
    });
}

/// Covers a scene's slot, with its contents under the thumbnail.
fn area(map: &MapPicture, scene: SceneId) -> Node {
    let corner = map.corner(scene);
    Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(map.slot_size.x),
        height: px(map.slot_size.y),
        padding: UiRect::top(px(map.middle(scene).y - corner.y + map.thumbnail_size().y / 2.0)),
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(8)),
        ..column(0.0)
    }
}

fn press(press: On<Pointer<Press>>, scenes: Query<&Destination>, mut pressed: ResMut<PressedScene>) {
    let scene =
        scenes.get(press.original_event_target()).ok().filter(|_| press.button == PointerButton::Primary);
    pressed.0 = scene.map(|scene| scene.0);
}

fn drag(
    drag: On<Pointer<Drag>>,
    scale: Res<UiScale>,
    mut viewports: Query<(&ComputedNode, &mut ScrollPosition)>,
    mut pressed: ResMut<PressedScene>,
) {
    if let Ok((node, mut position)) = viewports.get_mut(drag.entity) {
        scroll_by(&mut position, node, drag.delta / scale.0);
    }
    pressed.0.take_if(|_| drag.distance.length() > DRAG_THRESHOLD);
}

fn travel_on_release(
    buttons: Res<ButtonInput<MouseButton>>,
    current_scene: Res<CurrentScene>,
    mut pressed: ResMut<PressedScene>,
    mut actions: MessageWriter<Action>,
) {
    // The world may have been reloaded while the button was down.
    pressed.0.take_if(|_| current_scene.is_changed());
    if let Some(scene) = pressed.0.take_if(|_| !buttons.pressed(MouseButton::Left)) {
        actions.write(Action::Play(Intent::Pursue(Errand::Go(Goal::Scene(scene)))));
    }
}

fn highlight_on_hover(
    mut scenes: Query<(&Hovered, &mut BackgroundColor), (With<Destination>, Changed<Hovered>)>,
) {
    for (hovered, mut colour) in &mut scenes {
        colour.0 = if hovered.get() { GOLD.with_alpha(0.06) } else { Color::NONE };
    }
}
