//! The world map. A click on a scene, or on a name in its list, travels there.

mod canvas;
mod layout;
mod search;
mod sheet;

use bevy::prelude::*;
pub(super) use search::Search;
use sheet::Sheet;

use super::{
    Action, Screen, Screens, UiSet, Words,
    theme::{FAINT, GOLD, HEADING, SMALL, WELL, column, covering, panel, refill, row},
};
use crate::{
    play::{Route, Stage, WorldFlags},
    view::{Sight, to_asset},
};

const MARGIN: f32 = 14.0;
const LIST_WIDTH: f32 = 270.0;
const HEADER_HEIGHT: f32 = 34.0;

pub(super) fn plugin(app: &mut App) {
    app.world_mut().spawn((ChartSlot, covering(default()), Pickable::IGNORE, GlobalZIndex(2)));
    app.add_plugins(canvas::plugin)
        .init_resource::<Search>()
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
                                canvas::show(body, &stage, &words, &sheet, picture, room);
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
