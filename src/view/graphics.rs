//! How much work a frame's pixels may take.

use bevy::{prelude::*, render::renderer::RenderAdapterInfo};
use serde::{Deserialize, Serialize};
use wgpu::DeviceType;

use super::{ViewSet, shown_if};

/// On `Low`, the world is never drawn with fewer rows of pixels than this, unless the window has fewer.
const LEAST_ROWS: u32 = 360;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Graphics>()
        .add_systems(PreStartup, choose_by_device.run_if(not(resource_exists::<Graphics>)))
        .add_systems(Update, hide_shadows.after(ViewSet::Animate));
}

/// How finely the world is drawn. Unless your app inserts it, it begins as `Low` on a software driver, and as `Full` on
/// a GPU. The player can change it in the settings.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[reflect(Resource)]
pub enum Graphics {
    /// The world is drawn at half the window's width and height, and props cast no shadows. The interface stays sharp.
    Low,
    /// The world is drawn at the window's own size.
    Full,
}

impl Graphics {
    /// The size in pixels at which the world is drawn for a window of this size.
    pub(super) fn picture_size(self, window: UVec2) -> UVec2 {
        match self {
            Self::Low if window.y > LEAST_ROWS => {
                (window * (window.y / 2).max(LEAST_ROWS) / window.y).max(UVec2::ONE)
            }
            _ => window,
        }
    }
}

fn choose_by_device(mut commands: Commands, adapter: Option<Res<RenderAdapterInfo>>) {
    let is_slow =
        adapter.is_some_and(|it| matches!(it.device_type, DeviceType::Cpu | DeviceType::VirtualGpu));
    commands.insert_resource(if is_slow { Graphics::Low } else { Graphics::Full });
}

#[derive(Component)]
pub(super) struct PropShadow;

fn hide_shadows(graphics: Res<Graphics>, mut shadows: Query<(Ref<PropShadow>, &mut Visibility)>) {
    for (_, mut visibility) in
        shadows.iter_mut().filter(|(shadow, _)| shadow.is_added() || graphics.is_changed())
    {
        *visibility = shown_if(*graphics != Graphics::Low);
    }
}
