//! The trait that terrains, props, figures, icons and stills all implement.

use std::path::Path;

use crate::error::Result;

/// How many pixels of a model may be clipped by its boxes before a warning is printed.
pub const CLIPPED_PIXELS_ALLOWED: usize = 40;

/// Something that renders to images and to one entry of the catalog.
pub trait Design: Sync {
    type Entry: Clone + Send + Sync;

    fn id(&self) -> &str;
    fn id_of(entry: &Self::Entry) -> &str;
    /// Writes the images under `folder`, and returns their catalog entry.
    fn render(&self, folder: &Path) -> Result<Self::Entry>;
}
