//! The trait that terrains, props, figures and icons all implement.

use std::path::Path;

use crate::error::Result;

/// How many pixels of a model may fall outside its boxes before it is worth a warning.
pub const CLIPPED_PIXELS_ALLOWED: usize = 40;

/// Something that renders to images and to one entry of the catalog.
pub trait Design: Sync {
    type Entry: Clone + Send + Sync;

    fn id(&self) -> &str;
    fn id_of(entry: &Self::Entry) -> &str;
    /// Writes the images under `folder`.
    fn render(&self, folder: &Path) -> Result<Self::Entry>;
}
