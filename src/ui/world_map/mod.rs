//! The world map. A click on a scene, or on a name in its list, travels there.

mod canvas;
mod drawings;
mod layout;
mod painting;
mod preview;
mod scroll;
mod search;

use super::{
    Action, Localization, Menu, UiSet,
    hud::Minimap,
    input::Control,
    refresh::refresh,
    tones::{DIMMING, FAINT, HEADING},
    widgets::{HUGE, SMALL, column, covering, filling, panel, row},
};
use crate::{
    play::{Progress, Route, Seen, Stage, WorldFlags},
    view::{ImageCache, Viewport},
};
use bevy::prelude::*;
use scroll::Scroll;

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
    app.add_plugins((canvas::plugin, preview::plugin, search::plugin))
        .add_systems(Update, show_world_map.in_set(UiSet::Show));
}

#[derive(Component)]
struct WorldMapSlot;

fn show_world_map(
    mut commands: Commands,
    slot: Single<Entity, With<WorldMapSlot>>,
    menu: Res<State<Menu>>,
    stage: Res<Stage>,
    locale: Res<Localization>,
    flags: Res<WorldFlags>,
    (route, seen): (Res<Route>, Res<Seen>),
    viewport: Res<Viewport>,
    scale: Res<UiScale>,
    progress: Res<Progress>,
    minimap: Res<Minimap>,
    mut images: ImageCache,
    mut drawn_for: Local<Option<Vec2>>,
    mut paintings: Local<u32>,
) {
    let window = (*menu == Menu::WorldMap).then(|| viewport.window / scale.0);
    if std::mem::replace(&mut *drawn_for, window) == window && !stage.is_changed() && !locale.is_changed() {
        return;
    }
    *paintings += 1;
    refresh(&mut commands, *slot, |slot| {
        let Some(window) = window else { return };
        let room = window
            - Vec2::new(LIST_WIDTH, HEADER_HEIGHT)
            - 5.0 * MARGIN
            - 4.0
            - Vec2::X * 2.0 * canvas::ROLLER_WIDTH;
        let scroll = Scroll::new(&stage, &flags, &seen, &route, stage.scene(), room);
        let picture = stage.presentation.map_picture.map(|picture| images.image(picture));
        let quests = canvas::quest_scenes(&stage, &flags, &seen, &progress);

        slot.spawn((covering(Node { padding: UiRect::all(px(MARGIN)), ..default() }), DIMMING))
            .with_children(|overlay| {
                overlay.spawn(panel(MARGIN, Node { width: percent(100), ..column(MARGIN) })).with_children(
                    |frame| {
                        frame.spawn((
                            Node { height: px(HEADER_HEIGHT), flex_shrink: 0.0, ..row(18.0) },
                            children![
                                locale.line(locale.get("world-map"), HUGE - 4.0, HEADING),
                                (
                                    preview::RouteCaption,
                                    locale.text(locale.get("world-map-legend"), SMALL, FAINT),
                                    filling(default())
                                ),
                                locale.button(
                                    locale.hint("button-close", Control::Back),
                                    SMALL,
                                    Action::Back
                                ),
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
                                // A new name makes it a new node, which is painted afresh. All around it stays.
                                let name = Name::new(format!("Painting {}", *paintings));
                                body.spawn((canvas::filling(), name)).with_children(|frame| {
                                    canvas::show(frame, &stage, &locale, scroll, picture, &quests, room);
                                });
                                body.spawn(Node { width: px(LIST_WIDTH), flex_shrink: 0.0, ..column(8.0) })
                                    .with_children(|panel| search::show(panel, &locale, &stage))
                                    .with_child(minimap.picture());
                            });
                    },
                );
            });
    });
}
