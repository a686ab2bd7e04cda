//! The interface's font sizes and shared widgets.

use bevy::{input::mouse::MouseScrollUnit, prelude::*, ui::UiSystems};

use super::{
    Action, Localization,
    buttons::clickable,
    tones::{BUTTON, EDGE, FAINT, Fill, Ink, PANEL, Rim, Shading, TEXT, Tone},
};

/// Font sizes.
pub(super) const SMALL: f32 = 13.5;
pub(super) const BODY: f32 = 16.0;
pub(super) const LARGE: f32 = 19.0;
pub(super) const HUGE: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, keep_borders_visible.before(UiSystems::Content));
}

impl Localization {
    pub(super) fn font(&self, size: f32) -> TextFont {
        TextFont { font: self.font.clone(), font_size: size.into(), ..default() }
    }

    /// Text that wraps, within a word if it must.
    pub(super) fn text<T: Into<String>>(&self, text: T, size: f32, colour: Tone) -> impl Bundle + use<T> {
        self.laid_out(text, size, colour, TextLayout::linebreak(LineBreak::WordOrCharacter))
    }

    /// Text that never wraps.
    pub(super) fn line<T: Into<String>>(&self, text: T, size: f32, colour: Tone) -> impl Bundle + use<T> {
        self.laid_out(text, size, colour, TextLayout::no_wrap())
    }

    pub(super) fn laid_out<T: Into<String>>(
        &self,
        text: T,
        size: f32,
        colour: Tone,
        layout: TextLayout,
    ) -> impl Bundle + use<T> {
        (Text::new(text), self.font(size), Ink(colour), layout)
    }

    /// One line of text within `node`. Text that may wrap is given too much height in a row.
    pub(super) fn label<T: Into<String>>(&self, text: T, colour: Tone, node: Node) -> impl Bundle + use<T> {
        (node, children![self.line(text, BODY, colour)])
    }

    /// Centred text with a shadow, which can be read over the scene and lets clicks through.
    pub(super) fn floating<T: Into<String>>(&self, text: T, size: f32, colour: Tone) -> impl Bundle + use<T> {
        let shadow = TextShadow { offset: Vec2::splat(1.0), ..default() };
        let layout = TextLayout::new(Justify::Center, LineBreak::WordOrCharacter);
        (self.laid_out(text, size, colour, layout), shadow, Pickable::IGNORE)
    }

    /// A count or a key, on a dark backing in the corner of an icon.
    pub(super) fn badge<T: Into<String>>(&self, text: T, colour: Tone, node: Node) -> impl Bundle + use<T> {
        let node =
            Node { padding: UiRect::horizontal(px(3)), border_radius: BorderRadius::all(px(4)), ..node };
        (node, Fill(PANEL), children![self.line(text, SMALL - 1.0, colour)])
    }

    pub(super) fn button<T: Into<String>>(
        &self,
        label: T,
        size: f32,
        action: Action,
    ) -> impl Bundle + use<T> {
        let padding = UiRect::axes(px(size * 0.8), px(size * 0.36));
        let node = Node { padding, justify_content: JustifyContent::Center, flex_shrink: 0.0, ..edged(4.0) };
        (node, Rim(EDGE), clickable(action, BUTTON), children![self.line(label, size, TEXT)])
    }
}

pub(super) fn edged(radius: f32) -> Node {
    Node { border: UiRect::all(px(1)), border_radius: BorderRadius::all(px(radius)), ..default() }
}

/// Makes `node` take the room that the others in its row leave, whatever its contents.
pub(super) fn filling(node: Node) -> Node {
    Node { flex_grow: 1.0, flex_basis: px(0), ..node }
}

pub(super) fn column(gap: f32) -> Node {
    Node { flex_direction: FlexDirection::Column, row_gap: px(gap), ..default() }
}

pub(super) fn row(gap: f32) -> Node {
    Node { column_gap: px(gap), align_items: AlignItems::Center, ..default() }
}

/// Covers its parent, and lays its own children out as `node` does.
pub(super) fn covering(node: Node) -> Node {
    Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..node }
}

pub(super) fn centred(node: Node) -> Node {
    Node { align_items: AlignItems::Center, justify_content: JustifyContent::Center, ..node }
}

pub(super) fn panel(padding: f32, node: Node) -> impl Bundle {
    let Node { border, border_radius, .. } = edged(6.0);
    (
        Node { border, border_radius, padding: UiRect::all(px(padding)), ..node },
        Fill(PANEL),
        Rim(EDGE),
        Outline::new(px(2), px(0), Color::NONE),
    )
}

/// A dark rounded backing for text that lies over the scene.
pub(super) fn pill(node: Node) -> impl Bundle {
    let node = Node { padding: UiRect::axes(px(7), px(1)), border_radius: BorderRadius::all(px(9)), ..node };
    (node, Fill(PANEL.with_alpha(0.85)), Pickable::IGNORE)
}

pub(super) fn portrait_node(image: Handle<Image>, side: f32) -> impl Bundle {
    let node = Node { width: px(side), height: px(side), flex_shrink: 0.0, ..edged(5.0) };
    (node, ImageNode::new(image), Fill(FAINT), Rim(EDGE))
}

/// A line across a panel.
pub(super) fn rule() -> impl Bundle {
    (
        Node { height: px(1), align_self: AlignSelf::Stretch, flex_shrink: 0.0, ..default() },
        Shading(EDGE, [(0.0, 0.0), (50.0, 1.0), (100.0, 0.0)]),
    )
}

/// A gauge that is `fraction` full.
pub(super) fn gauge(size: Vec2, fraction: f32, colour: Tone) -> impl Bundle {
    let filling = Node {
        width: percent(100.0 * fraction.clamp(0.0, 1.0)),
        border_radius: BorderRadius::all(px(2)),
        ..default()
    };
    (
        Node { width: px(size.x), height: px(size.y), ..edged(3.0) },
        BackgroundColor(Color::BLACK.with_alpha(0.7)),
        BorderColor::all(Color::BLACK),
        Pickable::IGNORE,
        children![(filling, Fill(colour), Pickable::IGNORE)],
    )
}

/// A turn of the wheel, in notches.
pub(super) fn notches(scroll: &Scroll) -> Vec2 {
    Vec2::new(scroll.x, scroll.y) / if scroll.unit == MouseScrollUnit::Pixel { 40.0 } else { 1.0 }
}

/// In a small window a thin border is less than a pixel, and some of its sides would round to nothing.
fn keep_borders_visible(scale: Res<UiScale>, mut nodes: Query<&mut Node, With<Rim>>) {
    for mut node in nodes.iter_mut().filter(|node| node.is_changed() || scale.is_changed()) {
        let UiRect { left, right, top, bottom } = &mut node.border;
        for side in [left, right, top, bottom] {
            if let Val::Px(width) = side
                && *width > 0.0
            {
                *width = width.max(scale.0.recip());
            }
        }
    }
}
