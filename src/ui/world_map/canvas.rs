//! The part of the world map that scrolls: its painted tiles, and a named area to click for each scene.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui_widgets::{Button, ScrollArea},
};

use super::{
    drawings::INK,
    painting::{self, PAPER},
    scroll::Scroll,
};
use crate::{
    nav::Goal,
    play::{Errand, Intent, Seen, Stage},
    story::{Objective, StoryState},
    ui::{
        Action, Localization, UiSet,
        buttons::OnPaper,
        pointed_route::LeadsTo,
        scrolling::scroll_by,
        tones::{ACCENT, EDGE, Fill, HEADING, NOTE, PANEL, Rim, TEXT},
        widgets::{BODY, SMALL, column, edged, pill},
    },
    view::to_asset,
    world::{Flags, GameWorld, QuestId, SceneId},
};

pub(super) const ROLLER_WIDTH: f32 = 14.0;
/// The map is painted at the screen's resolution, in square tiles of this many physical pixels. Only the
/// tiles in view are painted.
const TILE_PIXELS: f32 = 512.0;
/// No more quests than this are named under one scene.
const MOST_QUESTS: usize = 2;
/// A press that moves further than this many pixels is a drag.
const DRAG_THRESHOLD: f32 = 8.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PressedScene>()
        .add_systems(PreUpdate, travel_on_release.in_set(UiSet::Input))
        .add_systems(
            Update,
            (highlight_on_hover, paint_tiles_in_view.after(super::show_world_map)).in_set(UiSet::Show),
        );
}

#[derive(Component)]
#[require(Hovered)]
struct Destination(SceneId);

/// The scene on which the mouse button is being held. Its press may turn out to begin a drag.
#[derive(Resource, Default)]
struct PressedScene(Option<SceneId>);

/// A painted tile, by its column and row.
#[derive(Component)]
struct Tile(IVec2);

/// The scene that each quest's link leads to.
pub(super) fn quest_scenes(
    world: &GameWorld,
    flags: &Flags,
    seen: &Seen,
    state: &StoryState,
) -> Vec<(SceneId, QuestId)> {
    let steps = state.tracked_steps(world).into_iter().filter(|&step| world[step].has_link);
    let scene_of = |step| match state.rules(world, flags).objective(step) {
        Objective::Goal(Goal::Scene(scene)) => Some(scene),
        Objective::Goal(Goal::AnyOf(places)) => places.first().map(|place| place.scene),
        Objective::Goal(_) => None,
        Objective::Actors(actors) => {
            let homes = actors.into_iter().flat_map(|actor| world.homes(actor, flags));
            homes.map(|who| who.scene).find(|&scene| seen.knows_scene(world, scene))
        }
    };
    steps.filter_map(|step| Some((scene_of(step)?, step.quest))).collect()
}

pub(super) fn filling() -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), ..default() }
}

pub(super) fn show(
    frame: &mut ChildSpawnerCommands,
    world: &GameWorld,
    locale: &Localization,
    scroll: Scroll,
    picture: Option<Handle<Image>>,
    quests: &[(SceneId, QuestId)],
    room: Vec2,
) {
    let is_painted = picture.is_none();
    if is_painted {
        frame.spawn(roller());
    }
    let around_hero =
        ScrollPosition((scroll.middle(scroll.here) - room / 2.0).clamp(Vec2::ZERO, scroll.size - room));
    let mut viewport = frame.spawn((
        Node { overflow: Overflow::scroll(), ..filling() },
        around_hero,
        ScrollArea,
        BackgroundColor(if is_painted { PAPER } else { Color::NONE }),
    ));
    viewport.observe(press).observe(drag).with_children(|viewport| {
        let mut canvas = viewport.spawn(Node {
            width: px(scroll.size.x),
            height: px(scroll.size.y),
            flex_shrink: 0.0,
            ..default()
        });
        if let Some((picture, area)) = picture.zip(scroll.picture_area()) {
            canvas.with_child((
                covering_area(area),
                ImageNode::new(picture).with_mode(NodeImageMode::Stretch),
                ZIndex(-3),
            ));
        }
        for scene in scroll.scenes() {
            canvas.with_children(|canvas| show_scene(canvas, world, locale, &scroll, scene, quests));
        }
        canvas.insert(scroll);
    });
    if is_painted {
        frame.spawn(roller());
    }
}

/// The wooden rod at either end of the scroll.
fn roller() -> impl Bundle {
    let [dark, light] = [Color::srgb(0.2, 0.1, 0.06), Color::srgb(0.62, 0.38, 0.2)];
    let node = Node {
        width: px(ROLLER_WIDTH),
        margin: UiRect::vertical(px(-7)),
        flex_shrink: 0.0,
        border: UiRect::vertical(px(5)),
        ..edged(4.0)
    };
    (
        node,
        Rim(EDGE),
        BackgroundGradient::from(LinearGradient::to_right(vec![dark.into(), light.into(), dark.into()])),
    )
}

/// An area to click, with the scene's name and its quests under the middle.
fn show_scene(
    canvas: &mut ChildSpawnerCommands,
    world: &GameWorld,
    locale: &Localization,
    scroll: &Scroll,
    scene: SceneId,
    quests: &[(SceneId, QuestId)],
) {
    let size = scroll.slot_size * 0.78;
    let corner = scroll.middle(scene) - size * Vec2::new(0.5, 0.4);
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(size.x),
        height: px(size.y),
        padding: UiRect::top(px(0.4 * size.y + 10.0)),
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(24)),
        ..column(2.0)
    };
    canvas.spawn((node, Destination(scene), LeadsTo(Errand::Go(Goal::Scene(scene))))).with_children(|area| {
        let (paper, ink) = if scene == scroll.here {
            (ACCENT.colour(world), TEXT.colour(world))
        } else {
            (PAPER.lighter(0.08), INK)
        };
        let errand = Errand::Go(Goal::Scene(scene));
        // The pointer works the area around it, which may be dragged. The name is a button only for the focus.
        area.spawn((
            (Button, OnPaper, LeadsTo(errand.clone()), Action::Play(Intent::Pursue(errand))),
            Node { padding: UiRect::axes(px(6), px(1)), flex_shrink: 0.0, ..edged(2.0) },
            (BackgroundColor(paper), BorderColor::all(INK.with_alpha(0.7)), Pickable::IGNORE),
            children![(
                Text::new(locale.of(&world[scene].name)),
                locale.font(BODY - 2.0).with_font_weight(FontWeight::BOLD),
                TextColor(ink),
                Pickable::IGNORE,
                TextLayout::no_wrap()
            )],
        ));
        for &(_, quest) in quests.iter().filter(|&&(target, _)| target == scene).take(MOST_QUESTS) {
            let (name, colour) = (
                format!("! {}", locale.of(&world[quest].name)),
                if world[quest].side { NOTE } else { HEADING },
            );
            area.spawn((
                pill(Node { flex_shrink: 0.0, ..default() }),
                children![(locale.line(name, SMALL - 1.5, colour), Pickable::IGNORE)],
            ))
            .insert(Fill(PANEL));
        }
    });
}

fn paint_tiles_in_view(
    mut commands: Commands,
    stage: Res<Stage>,
    canvas: Single<(Entity, &Scroll, &ChildOf)>,
    viewports: Query<&ComputedNode>,
    tiles: Query<(Entity, &Tile)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (canvas, scroll, child_of) = *canvas;
    let Some(viewport) = viewports.get(child_of.parent()).ok().filter(|node| !node.is_empty()) else {
        return;
    };
    let [first, last] = [viewport.scroll_position, viewport.scroll_position + viewport.size()]
        .map(|pixel| (pixel / TILE_PIXELS).as_ivec2());
    for (entity, _) in
        tiles.iter().filter(|(_, tile)| tile.0.cmplt(first - 1).any() || tile.0.cmpgt(last + 1).any())
    {
        commands.entity(entity).despawn();
    }
    let side = TILE_PIXELS * viewport.inverse_scale_factor();
    for tile in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))) {
        let area = Rect { min: tile.as_vec2() * side, max: ((tile + 1).as_vec2() * side).min(scroll.size) };
        if area.is_empty() || tiles.iter().any(|(_, painted)| painted.0 == tile) {
            continue;
        }
        let picture = images.add(to_asset(painting::paint(scroll, &stage, area, TILE_PIXELS / side)));

        commands.spawn((
            Tile(tile),
            covering_area(area),
            ImageNode::new(picture).with_mode(NodeImageMode::Stretch),
            ZIndex(-2),
            ChildOf(canvas),
        ));
    }
}

fn covering_area(area: Rect) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(area.min.x),
        top: px(area.min.y),
        width: px(area.width()),
        height: px(area.height()),
        ..default()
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
    stage: Res<Stage>,
    mut pressed: ResMut<PressedScene>,
    mut actions: MessageWriter<Action>,
) {
    // The world may have been reloaded while the button was down.
    pressed.0.take_if(|_| stage.is_changed());
    if let Some(scene) = pressed.0.take_if(|_| !buttons.pressed(MouseButton::Left)) {
        actions.write(Action::Play(Intent::Pursue(Errand::Go(Goal::Scene(scene)))));
    }
}

fn highlight_on_hover(
    mut scenes: Query<(&Hovered, &mut BackgroundColor), (With<Destination>, Changed<Hovered>)>,
) {
    for (hovered, mut colour) in &mut scenes {
        colour.0 = if hovered.get() { Color::WHITE.with_alpha(0.2) } else { Color::NONE };
    }
}
