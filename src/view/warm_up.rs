//! Compiles shaders while the game starts, so that the first scene to need one does not wait for it.

use bevy::{camera::visibility::NoFrustumCulling, prelude::*, sprite_render::Material2d};

/// How many frames a warm-up mesh is drawn for. Pipelines are compiled in the background, and some drivers
/// finish the job only at the first draw.
const FRAMES: u32 = 120;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Last, count_down);
}

/// The frames for which an entity has still to be drawn.
#[derive(Component)]
struct WarmUp(u32);

/// Draws `mesh` for `FRAMES` frames. The mesh should have no area, and the same vertex attributes as the real
/// meshes that use `material`.
pub(super) fn warm_up<M: Material2d>(mesh: Handle<Mesh>, material: Handle<M>) -> impl Bundle {
    (Name::new("Warm-up"), WarmUp(FRAMES), Mesh2d(mesh), MeshMaterial2d(material), NoFrustumCulling)
}

fn count_down(mut commands: Commands, mut warming: Query<(Entity, &mut WarmUp)>) {
    for (entity, mut warm_up) in &mut warming {
        warm_up.0 -= 1;
        if warm_up.0 == 0 {
            commands.entity(entity).despawn();
        }
    }
}
