//! Lists that scroll: by the wheel, by their bar, by a key or a stick, and to wherever the focus goes.

use bevy::{
    prelude::*,
    ui::UiSystems,
    ui_widgets::{ControlOrientation, ScrollArea, Scrollbar, ScrollbarThumb},
};

use super::tones::{EDGE, Fill, WELL};

/// In UI pixels.
const BAR_WIDTH: f32 = 7.0;
pub(super) const BAR_ROOM: f32 = BAR_WIDTH + 4.0;
const NOTCH: f32 = 48.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (add_bars, show_bars).chain().before(UiSystems::Prepare));
}

#[derive(Component)]
#[require(ScrollArea)]
pub(super) struct List;

pub(super) fn scrolling(node: Node) -> impl Bundle {
    (Node { overflow: Overflow::scroll_y(), min_height: px(0), ..node }, List)
}

/// How far a node's contents can be scrolled, in UI pixels.
fn overflow(node: &ComputedNode) -> Vec2 {
    (node.content_size() - node.size()).max(Vec2::ZERO) * node.inverse_scale_factor()
}

/// Moves a scrolling node's contents by a distance in UI pixels.
pub(super) fn scroll_by(position: &mut ScrollPosition, node: &ComputedNode, by: Vec2) {
    position.0 = (position.0.min(overflow(node)) - by).clamp(Vec2::ZERO, overflow(node));
}

pub(super) fn scroll_page(
    In(notches): In<f32>,
    mut areas: Query<(&ComputedNode, &InheritedVisibility, &mut ScrollPosition), With<ScrollArea>>,
) {
    let full = areas.iter_mut().filter(|(node, visibility, _)| visibility.get() && overflow(node).y > 1.0);
    if let Some((node, _, mut position)) = full.max_by_key(|(node, ..)| node.size().element_product() as u32)
    {
        scroll_by(&mut position, node, Vec2::Y * NOTCH * notches);
    }
}

fn add_bars(mut commands: Commands, lists: Query<Entity, Added<List>>) {
    let border_radius = BorderRadius::all(px(BAR_WIDTH / 2.0));
    for list in &lists {
        let track = Node {
            display: Display::None,
            position_type: PositionType::Absolute,
            top: px(1),
            bottom: px(1),
            right: px(1),
            width: px(BAR_WIDTH),
            border_radius,
            ..default()
        };
        commands.spawn((
            (Scrollbar::new(list, ControlOrientation::Vertical, 24.0), IgnoreScroll(BVec2::TRUE)),
            (track, Fill(WELL), ChildOf(list)),
            children![(ScrollbarThumb { border_radius, ..default() }, Fill(EDGE))],
        ));
    }
}

/// A bar shows only while its list is too long, and the list then makes room for it.
fn show_bars(
    mut bars: Query<(&Scrollbar, &mut Node), Without<List>>,
    mut lists: Query<(&ComputedNode, &mut Node), With<List>>,
) {
    for (bar, track) in &mut bars {
        let Ok((computed, mut list)) = lists.get_mut(bar.target) else { continue };
        let is_full = overflow(computed).y > 2.0;
        track.map_unchanged(|track| &mut track.display).set_if_neq(if is_full {
            Display::Flex
        } else {
            Display::None
        });
        if is_full && matches!(list.padding.right, Val::Px(padding) if padding < BAR_ROOM) {
            list.padding.right = px(BAR_ROOM);
        }
    }
}
