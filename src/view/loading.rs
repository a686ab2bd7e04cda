//! Whether the view is still being filled.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{chunks::MissingChunks, image_cache::CachedImages};

#[derive(SystemParam)]
pub(crate) struct ViewLoading<'w> {
    images: Res<'w, CachedImages>,
    chunks: Res<'w, MissingChunks>,
}

impl ViewLoading<'_> {
    /// Whether something in view has yet to appear.
    pub fn is_loading(&self) -> bool {
        self.chunks.0 > 0 || self.images.is_loading()
    }
}
