//! The stage directions that change only what the player sees.

use super::{Clip, IconId, ImageId, ItemId, Place, Speaker};
use crate::iso::Ground;

/// A change to the picture. It lasts until another of its kind replaces it, or the conversation ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sight {
    /// The camera moves there.
    Look(Place),
    Zoom(f32),
    HideInterface,
    /// It covers the whole scene.
    Picture(Option<ImageId>),
    Hold(Speaker, Option<ItemId>),
    Pose(Speaker, Option<Clip>),
    /// It is shown in place of the speaker's portrait.
    Expression(Speaker, Option<ImageId>),
    Float(Float),
}

/// An item that drifts over the water, with the camera following it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Float {
    pub item: ItemId,
    pub from: Place,
    pub to: Ground,
    pub seconds: f32,
    /// What drifts along with it, and how many.
    pub among: Option<(IconId, u16)>,
}
