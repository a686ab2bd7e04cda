//! Bevy shades a node's whole rectangle to draw its border, and again for its outline. This clips each to four strips,
//! which gives the same picture from a fraction of the pixels.

use bevy::{
    prelude::*,
    render::{Render, RenderApp, RenderSystems, sync_world::TemporaryRenderEntity},
    ui_render::{ExtractedUiItem, ExtractedUiNode, ExtractedUiNodes, NodeType},
};

/// A node with fewer pixels than this inside its border is left whole.
const LEAST_SAVING: f32 = 2000.0;

pub(super) fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Render, clip_borders.in_set(RenderSystems::PrepareViews));
    }
}

fn clip_borders(mut commands: Commands, mut nodes: ResMut<ExtractedUiNodes>) {
    let mut strips = Vec::new();
    nodes.uinodes.retain(|node| {
        let ExtractedUiItem::Node {
            color,
            rect,
            border_radius,
            border,
            node_type: node_type @ NodeType::Border(_),
            ..
        } = node.item
        else {
            return true;
        };
        let width = Vec4::from_array(border_radius.into())
            .max_element()
            .max(border.min_inset.max(border.max_inset).max_element());
        let whole = Rect::from_center_size(node.transform.translation, rect.size());
        let (outer, inner) = (whole.inflate(1.0), whole.inflate(-width.ceil() - 1.0));
        if node.transform.matrix2 != Mat2::IDENTITY || inner.size().element_product() < LEAST_SAVING {
            return true;
        }
        let sides = [
            Rect::new(outer.min.x, outer.min.y, outer.max.x, inner.min.y),
            Rect::new(outer.min.x, inner.max.y, outer.max.x, outer.max.y),
            Rect::new(outer.min.x, inner.min.y, inner.min.x, inner.max.y),
            Rect::new(inner.max.x, inner.min.y, outer.max.x, inner.max.y),
        ];
        let clips = sides.into_iter().map(|side| side.intersect(node.clip.unwrap_or(outer)));
        strips.extend(clips.filter(|clip| !clip.is_empty()).map(|clip| ExtractedUiNode {
            clip: Some(clip),
            render_entity: commands.spawn(TemporaryRenderEntity).id(),
            item: ExtractedUiItem::Node {
                color,
                rect,
                border_radius,
                border,
                node_type,
                atlas_scaling: None,
                flip_x: false,
                flip_y: false,
            },
            ..*node
        }));
        false
    });
    nodes.uinodes.append(&mut strips);
}
