//! How a world is presented: the interface's colours, the title screen, the credits and the world map's picture.

use serde::Deserialize;

use super::{ImageId, Phrase, SoundId};

#[derive(Debug, Default)]
pub(crate) struct Presentation {
    pub theme: Theme,
    pub title_picture: Option<ImageId>,
    pub title_music: Option<SoundId>,
    /// Paragraphs.
    pub credits: Vec<Phrase>,
    /// With this, each scene's `chart` is a pixel of it.
    pub map_picture: Option<ImageId>,
}

/// Red, green and blue in sRGB.
pub(crate) type Rgb = (u8, u8, u8);

/// The interface's colours.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Theme {
    pub panel: Rgb,
    /// Behind replies, items and the search field.
    pub well: Rgb,
    pub edge: Rgb,
    pub button: Rgb,
    /// What is chosen, and the journey on the world map.
    pub accent: Rgb,
    pub heading: Rgb,
    pub text: Rgb,
    pub faint: Rgb,
    /// Links and gains.
    pub link: Rgb,
    /// Narration, side quests and open portals.
    pub note: Rgb,
    pub warning: Rgb,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            panel: (24, 27, 33),
            well: (0, 0, 0),
            edge: (110, 121, 138),
            button: (48, 57, 73),
            accent: (52, 96, 168),
            heading: (255, 219, 133),
            text: (238, 240, 244),
            faint: (172, 180, 192),
            link: (133, 237, 173),
            note: (158, 222, 255),
            warning: (255, 133, 110),
        }
    }
}
