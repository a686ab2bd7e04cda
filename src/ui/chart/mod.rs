//! The world map. A click on a scene, or on a name in its list, travels there.

mod layout;
mod search;
mod sheet;

use bevy::prelude::*;
pub(super) use search::Search;
use sheet::Sheet;

use super::{
    Action, Screen, Screens, UiSet, Words,
    theme::{
        BODY, FAINT, GOLD, HEADING, PAPER, SMALL, WELL, column, covering, panel, refill, row, scroll_by,
    },
};
use crate::{
    nav::Goal,
    play::{
        Route, Stage, WorldFlags,
        story::{Errand, Intent},
    },
    view::{Sight, to_asset},
};

const MARGIN: f32 = 14.0;
const LIST_WIDTH: f32 = 270.0;
const HEADER_HEIGHT: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((ChartSlot, covering(default()), Pickable::IGNORE, GlobalZIndex(2)));
    app.init_resource::<Search>()
        .add_systems(PreUpdate, search::take_typing.before(super::keys::press_keys).in_set(UiSet::Listen))
        .add_systems(Update, (show_chart, search::show_list).chain().in_set(UiSet::Show));
}

#[derive(Component)]
struct ChartSlot;

fn show_chart(
    mut commands: Commands,
    slot: Single<Entity, With<ChartSlot>>,
    camera: Single<&Camera>,
    screens: Res<Screens>,
    stage: Res<Stage>,
    words: Res<Words>,
    flags: Res<WorldFlags>,
    route: Res<Route>,
    sight: Res<Sight>,
    scale: Res<UiScale>,
    mut images: ResMut<Assets<Image>>,
    mut drawn_for: Local<Option<Vec2>>,
) {
    let window = (screens.top() == Some(Screen::Chart)).then(|| sight.window / scale.0);
    if std::mem::replace(&mut *drawn_for, window) == window && !stage.is_changed() && !words.is_changed() {
        return;
    }
    refill(&mut commands, *slot, |slot| {
        let Some(window) = window else { return };
        let room = window - Vec2::new(LIST_WIDTH, HEADER_HEIGHT) - 5.0 * MARGIN - 4.0;
        let sheet = Sheet::new(stage.world(), room);
        let density = scale.0 * camera.target_scaling_factor().unwrap_or(1.0);
        let picture =
            images.add(to_asset(sheet.draw(stage.world(), &flags, &route, stage.scene(), density.max(1.5))));

        slot.spawn((covering(Node { padding: UiRect::all(px(MARGIN)), ..default() }), BackgroundColor(WELL)))
            .with_children(|veil| {
                veil.spawn(panel(MARGIN, Node { width: percent(100), ..column(MARGIN) })).with_children(
                    |frame| {
                        frame.spawn((
                            Node { height: px(HEADER_HEIGHT), flex_shrink: 0.0, ..row(18.0) },
                            children![
                                (words.text(words.get("chart"), HEADING - 4.0, GOLD), TextLayout::no_wrap()),
                                (
                                    words.text(words.get("chart-legend"), SMALL, FAINT),
                                    Node { flex_grow: 1.0, flex_basis: px(0), ..default() }
                                ),
                                words.button(words.get("button-close"), SMALL, Action::Back),
                            ],
                        ));
                        frame
                            .spawn(Node {
                                flex_grow: 1.0,
                                min_height: px(0),
                                column_gap: px(MARGIN),
                                ..default()
                            })
                            .with_children(|body| {
                                show_sheet(body, &stage, &words, &sheet, picture, room);
                                body.spawn((
                                    search::SearchSlot,
                                    Node { width: px(LIST_WIDTH), flex_shrink: 0.0, ..column(8.0) },
                                ));
                            });
                    },
                );
            });
    });
}

fn show_sheet(
    body: &mut ChildSpawnerCommands,
    stage: &Stage,
    words: &Words,
    sheet: &Sheet,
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
    let around_hero = ScrollPosition((sheet.middle(stage.scene()) - room / 2.0).max(Vec2::ZERO));
    body.spawn((viewport, around_hero, BackgroundColor(sheet::BACKGROUND))).observe(drag).with_children(
        |viewport| {
            let spare = ((room - sheet.size) / 2.0).max(Vec2::ZERO);
            let margin = UiRect { left: px(spare.x), top: px(spare.y), ..default() };
            let node = Node {
                width: px(sheet.size.x),
                height: px(sheet.size.y),
                flex_shrink: 0.0,
                margin,
                ..default()
            };
            viewport.spawn((node, ImageNode::new(picture))).with_children(|canvas| {
                let size = if sheet.slot_size.x > 130.0 { BODY - 1.0 } else { SMALL - 2.0 };
                for (id, scene) in stage.world().scenes() {
                    let corner = sheet.corner(id);
                    let node = Node {
                        position_type: PositionType::Absolute,
                        left: px(corner.x),
                        top: px(corner.y),
                        width: px(sheet.slot_size.x),
                        height: px(sheet.slot_size.y),
                        padding: UiRect::top(px(
                            sheet.middle(id).y - corner.y + sheet.thumbnail_size().y / 2.0
                        )),
                        align_items: AlignItems::Center,
                        border_radius: BorderRadius::all(px(8)),
                        ..column(0.0)
                    };
                    let name = words.floating(
                        words.of(&scene.name),
                        size,
                        if id == stage.scene() { GOLD } else { PAPER },
                    );
                    canvas
                        .spawn((
                            node,
                            Destination(Errand::Go(Goal::Scene(id))),
                            children![(name, BackgroundColor(sheet::BACKGROUND.with_alpha(0.8)))],
                        ))
                        .observe(travel)
                        .observe(|press: On<Pointer<Press>>, mut commands: Commands| {
                            commands.entity(press.entity).try_remove::<Dragged>();
                        })
                        .observe(|over: On<Pointer<Over>>, mut commands: Commands| {
                            commands.entity(over.entity).try_insert(BackgroundColor(GOLD.with_alpha(0.06)));
                        })
                        .observe(|out: On<Pointer<Out>>, mut commands: Commands| {
                            commands.entity(out.entity).try_insert(BackgroundColor(Color::NONE));
                        });
                }
            });
        },
    );
}

/// On a scene of the map. Unlike a button it acts on release, since a press may begin a drag.
#[derive(Component)]
struct Destination(Errand);

/// On a scene that the map is being dragged by.
#[derive(Component)]
struct Dragged;

fn travel(
    click: On<Pointer<Click>>,
    scenes: Query<&Destination, Without<Dragged>>,
    mut actions: MessageWriter<Action>,
) {
    if let Ok(Destination(errand)) = scenes.get(click.entity)
        && click.button == PointerButton::Primary
    {
        actions.write(Action::Play(Intent::Pursue(errand.clone())));
    }
}

fn drag(
    drag: On<Pointer<Drag>>,
    mut commands: Commands,
    scale: Res<UiScale>,
    mut viewports: Query<(&ComputedNode, &mut ScrollPosition)>,
) {
    const WOBBLE: f32 = 8.0;
    if let Ok((node, mut position)) = viewports.get_mut(drag.entity) {
        scroll_by(&mut position, node, drag.delta / scale.0);
    }
    if drag.distance.length() > WOBBLE {
        commands.entity(drag.original_event_target()).try_insert(Dragged);
    }
}
