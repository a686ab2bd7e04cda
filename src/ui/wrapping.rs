//! Makes text wrap where it was measured to.
//!
//! Bevy measures a text's height at its node's exact width, but breaks its lines at that width rounded to a
//! pixel. A line that only just fits can then break, and run into the text below. So each node has its exact
//! width while the lines are broken.

use bevy::{
    prelude::*,
    ui::{UiSystems, widget::text_system},
};

pub(super) fn plugin(app: &mut App) {
    let widen = widen_texts.after(UiSystems::Layout).before(text_system);
    app.init_resource::<RoundedWidths>().add_systems(PostUpdate, (widen, restore_widths.after(text_system)));
}

#[derive(Resource, Default)]
struct RoundedWidths(Vec<(Entity, f32)>);

fn widen_texts(
    mut nodes: Query<(Entity, &mut ComputedNode), With<Text>>,
    mut rounded: ResMut<RoundedWidths>,
) {
    for (entity, mut node) in nodes.iter_mut().filter(|(_, node)| node.size.x < node.unrounded_size.x) {
        let node = node.bypass_change_detection();
        rounded.0.push((entity, std::mem::replace(&mut node.size.x, node.unrounded_size.x)));
    }
}

/// If the width stayed changed, Bevy would lay the text out again on every frame.
fn restore_widths(mut nodes: Query<&mut ComputedNode>, mut rounded: ResMut<RoundedWidths>) {
    for (entity, width) in rounded.0.drain(..) {
        if let Ok(mut node) = nodes.get_mut(entity) {
            node.bypass_change_detection().size.x = width;
        }
    }
}
