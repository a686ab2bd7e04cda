//! The HUD. This file lays out the slots; each module fills one.

mod bag;
mod banner;
mod choices;
mod cinema;
mod diagnostics;
mod dialogue_box;
mod fade;
mod fight;
mod floating_text;
mod gains;
mod hint;
mod minimap;
mod nameplates;
mod pins;
mod portal_labels;
mod status;
mod toasts;
mod tracker;

use super::{
    UiSet,
    screens::is_playing,
    widgets::{column, covering},
};
use crate::{
    play::Dialogue,
    view::{Viewport, shown_if},
};
use bevy::prelude::*;
pub(crate) use diagnostics::WorldProblems;
pub(super) use minimap::Minimap;
#[cfg(test)]
pub(crate) use pins::SceneLabel;

/// The gap between panels, and between a panel and the window's edge.
const GAP: f32 = 12.0;
/// The width of the minimap, and of the tracker under it.
const SIDE_WIDTH: f32 = 250.0;
const DIALOGUE_WIDTH: f32 = 720.0;
/// The least width of the middle column, usually and during a conversation.
const LEAST_MIDDLE: [f32; 2] = [240.0, 440.0];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, lay_out)
        .add_systems(Update, make_room.after(UiSet::Show))
        .add_systems(Update, is_playing.pipe(hide_behind_menus).in_set(UiSet::Show))
        .add_plugins((
            pins::plugin,
            nameplates::plugin,
            portal_labels::plugin,
            floating_text::plugin,
            status::plugin,
            bag::plugin,
            fight::plugin,
            banner::plugin,
            toasts::plugin,
        ))
        .add_plugins((
            minimap::plugin,
            tracker::plugin,
            dialogue_box::plugin,
            fade::plugin,
            cinema::plugin,
            gains::plugin,
            diagnostics::plugin,
        ));
}

/// On what is hidden behind a menu.
#[derive(Component)]
pub(super) struct Hud;

/// The node that lays out the panels.
#[derive(Component)]
pub(super) struct HudColumns;

/// A column at the side. Those with lower numbers give way first.
#[derive(Component, PartialEq, Eq, PartialOrd, Ord)]
struct SideColumn(u8);

/// A node that holds panels and lets clicks through between them.
fn slot(marker: impl Bundle, node: Node) -> impl Bundle {
    (marker, node, Pickable::IGNORE)
}

fn lay_out(mut commands: Commands) {
    let side = |align_items| Node { width: px(SIDE_WIDTH), flex_shrink: 0.0, align_items, ..column(GAP) };
    let middle = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        align_items: AlignItems::Center,
        ..column(8.0)
    };
    let at_bottom = |node| Node { margin: UiRect::top(Val::Auto), ..node };
    let centred = || Node { width: percent(100), align_items: AlignItems::Center, ..column(6.0) };
    commands.spawn((slot((Name::new("Labels"), Hud, pins::PinBoard), covering(default())), GlobalZIndex(-2)));
    commands.spawn((
        slot(
            (Name::new("HUD"), Hud, HudColumns),
            covering(Node { padding: UiRect::all(px(GAP)), column_gap: px(GAP), ..default() }),
        ),
        children![
            (
                slot(SideColumn(0), side(AlignItems::Start)),
                children![
                    slot(status::HeroSlot, default()),
                    slot(status::TimerSlot, Node { align_items: AlignItems::Start, ..column(6.0) }),
                    slot(status::UnsavedSlot, default()),
                    slot(gains::GainSlot, Node { width: px(200), flex_shrink: 0.0, ..default() }),
                    slot(diagnostics::FrameSlot, default()),
                    slot(bag::BagSlot, at_bottom(Node { min_height: px(0), ..column(0.0) })),
                    slot(status::JournalSlot, Node { column_gap: px(6), ..default() }),
                ],
            ),
            (
                slot((), middle),
                children![
                    slot(diagnostics::ProblemSlot, centred()),
                    slot(banner::BannerSlot, centred()),
                    slot(fight::BossSlot, centred()),
                    slot(toasts::ToastSlot, centred()),
                    slot(dialogue_box::DialogueSlot, at_bottom(Node { min_height: px(0), ..centred() })),
                    slot(fight::KeySlot, centred()),
                ],
            ),
            (
                slot(SideColumn(1), side(AlignItems::Stretch)),
                children![
                    slot(minimap::MinimapSlot, Node { flex_shrink: 0.0, ..column(0.0) }),
                    slot(tracker::TrackerSlot, Node { min_height: px(0), ..column(0.0) }),
                    slot(
                        status::ButtonSlot,
                        at_bottom(Node {
                            column_gap: px(6),
                            justify_content: JustifyContent::End,
                            ..default()
                        })
                    ),
                ],
            ),
        ],
    ));
}

/// With large text in a small window, the side columns give way to the middle one.
fn make_room(
    viewport: Res<Viewport>,
    scale: Res<UiScale>,
    dialogue: Res<Dialogue>,
    hud: Single<&Node, With<HudColumns>>,
    mut sides: Query<(&SideColumn, &mut Node, &mut Visibility), Without<HudColumns>>,
    speech: Single<&mut Node, (With<dialogue_box::DialogueSlot>, Without<SideColumn>, Without<HudColumns>)>,
) {
    let Val::Px(left) = hud.padding.left else { return };
    let mut middle = viewport.window.x / scale.0 - left - GAP - 2.0 * (SIDE_WIDTH + GAP);
    for (_, side, mut visibility) in sides.iter_mut().sort::<&SideColumn>() {
        let gives_way = dialogue.hides_interface() || middle < LEAST_MIDDLE[usize::from(dialogue.is_open())];
        side.map_unchanged(|side| &mut side.display).set_if_neq(if gives_way {
            Display::None
        } else {
            Display::Flex
        });
        visibility.set_if_neq(shown_if(!gives_way));
        middle += if gives_way { SIDE_WIDTH + GAP } else { 0.0 };
    }
    // Text is measured before a `max_width` applies, so the box is given its very width.
    speech.into_inner().map_unchanged(|node| &mut node.width).set_if_neq(px(middle.min(DIALOGUE_WIDTH)));
}

/// The labels over the scene are also hidden in a staged scene that hides the interface.
fn hide_behind_menus(
    In(is_playing): In<bool>,
    dialogue: Res<Dialogue>,
    mut huds: Query<(&mut Visibility, Has<pins::PinBoard>), With<Hud>>,
) {
    for (mut visibility, has_labels) in &mut huds {
        let is_shown = is_playing && !(has_labels && dialogue.hides_interface());
        visibility.set_if_neq(shown_if(is_shown));
    }
}
