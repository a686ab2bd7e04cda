//! The world map. A click on a scene, or on a name in its list, travels there.

mod canvas;
mod layout;
mod picture;
mod search;

use bevy::prelude::*;
use picture::MapPicture;
use search::SearchText;

use super::{
    Action, Localization, Menu, UiSet,
    theme::{FAINT, GOLD, HEADING, SMALL, WELL, column, covering, panel, replace_children, row},
};
use crate::{
    play::{CurrentScene, LoadedWorld, Route, WorldFlags, story::Seen},
    view::{Viewport, to_asset},
};

const MARGIN: f32 = 14.0;
const LIST_WIDTH: f32 = 270.0;
const HEADER_HEIGHT: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((
        Name::new("World map"),
        WorldMapSlot,
        covering(default()),
        Pickable::IGNORE,
        GlobalZIndex(2),
    ));
    app.add_plugins((canvas::plugin, search::plugin)).add_systems(Update, show_world_map.in_set(UiSet::Show));
}

#[derive(Component)]
struct WorldMapSlot;

fn show_world_map(
    mut commands: Commands,
    slot: Single<Entity, With<WorldMapSlot>>,
    camera: Single<&Camera>,
    menu: Res<State<Menu>>,
    search: Res<SearchText>,
    world: Res<LoadedWorld>,
    current_scene: Res<CurrentScene>,
    locale: Res<Localization>,
    flags: Res<WorldFlags>,
    (route, seen): (Res<Route>, Res<Seen>),
    viewport: Res<Viewport>,
    scale: Res<UiScale>,
    mut images: ResMut<Assets<Image>>,
    mut drawn_for: Local<Option<Vec2>>,
) {
    let window = (*menu == Menu::WorldMap).then(|| viewport.window / scale.0);
    if std::mem::replace(&mut *drawn_for, window) == window
        && !current_scene.is_changed()
        && !locale.is_changed()
    {
        return;
    }
    replace_children(&mut commands, *slot, |slot| {
        let Some(window) = window else { return };
        let room = window - Vec2::new(LIST_WIDTH, HEADER_HEIGHT) - 5.0 * MARGIN - 4.0;
        let map = MapPicture::new(&world, &seen, room);
        let density = scale.0 * camera.target_scaling_factor().unwrap_or(1.0);
        let picture =
            images.add(to_asset(map.draw(&world, &flags, &route, current_scene.0, density.max(1.5))));

        slot.spawn((covering(Node { padding: UiRect::all(px(MARGIN)), ..default() }), BackgroundColor(WELL)))
            .with_children(|overlay| {
                overlay.spawn(panel(MARGIN, Node { width: percent(100), ..column(MARGIN) })).with_children(
                    |frame| {
                        frame.spawn((
                            Node { height: px(HEADER_HEIGHT), flex_shrink: 0.0, ..row(18.0) },
                            children![
                                (
                                    locale.text(locale.get("world-map"), HEADING - 4.0, GOLD),
                                    TextLayout::no_wrap()
                                ),
                                (
                                    locale.text(locale.get("world-map-legend"), SMALL, FAINT),
                                    Node { flex_grow: 1.0, flex_basis: px(0), ..default() }
                                ),
                                locale.button(locale.get("button-close"), SMALL, Action::Back),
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
                                canvas::show(body, &world, current_scene.0, &locale, &map, picture, room);
                                body.spawn(Node { width: px(LIST_WIDTH), flex_shrink: 0.0, ..column(8.0) })
                                    .with_children(|panel| search::show(panel, &locale, &search));
                            });
                    },
                );
            });
    });
}
