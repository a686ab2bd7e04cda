//! The interface's colours. A node names the part of the world's theme that it takes, and is painted from that.

use bevy::{prelude::*, ui::UiSystems};

use crate::{
    play::{Stage, WorldReloaded},
    world::{GameWorld, Theme},
};

pub(super) const PANEL: Tone = Tone(ThemePart::Panel, 1.0);
pub(super) const WELL: Tone = Tone(ThemePart::Well, 0.7);
pub(super) const EDGE: Tone = Tone(ThemePart::Edge, 1.0);
pub(super) const BUTTON: Tone = Tone(ThemePart::Button, 1.0);
pub(super) const HOVERED: Tone = Tone(ThemePart::Hovered, 1.0);
pub(super) const ACCENT: Tone = Tone(ThemePart::Accent, 1.0);
pub(super) const HEADING: Tone = Tone(ThemePart::Heading, 1.0);
pub(super) const TEXT: Tone = Tone(ThemePart::Text, 1.0);
pub(super) const FAINT: Tone = Tone(ThemePart::Faint, 1.0);
pub(super) const LINK: Tone = Tone(ThemePart::Link, 1.0);
pub(super) const NOTE: Tone = Tone(ThemePart::Note, 1.0);
pub(super) const WARNING: Tone = Tone(ThemePart::Warning, 1.0);
pub(super) const HEALTH: Tone = Tone(ThemePart::Health, 1.0);
pub(super) const CLEAR: Tone = Tone(ThemePart::Panel, 0.0);
/// Over the scene, behind a menu.
pub(super) const DIMMING: BackgroundColor = BackgroundColor(Color::srgba(0.0, 0.0, 0.0, 0.7));

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, paint.before(UiSystems::Content));
}

/// A part of the theme, and its opacity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tone(ThemePart, f32);

#[derive(Clone, Copy, Debug, PartialEq)]
enum ThemePart {
    Panel,
    Well,
    Edge,
    Button,
    Hovered,
    Accent,
    Heading,
    Text,
    Faint,
    Link,
    Note,
    Warning,
    Health,
}

impl Tone {
    pub fn with_alpha(self, alpha: f32) -> Self {
        Self(self.0, alpha)
    }

    pub fn colour(self, world: &GameWorld) -> Color {
        let Theme { panel, well, edge, button, accent, heading, text, faint, link, note, warning } =
            world.presentation.theme;
        let (red, green, blue) = match self.0 {
            ThemePart::Hovered => return BUTTON.colour(world).mix(&ACCENT.colour(world), 0.35),
            ThemePart::Health => (184, 46, 33),
            ThemePart::Panel => panel,
            ThemePart::Well => well,
            ThemePart::Edge => edge,
            ThemePart::Button => button,
            ThemePart::Accent => accent,
            ThemePart::Heading => heading,
            ThemePart::Text => text,
            ThemePart::Faint => faint,
            ThemePart::Link => link,
            ThemePart::Note => note,
            ThemePart::Warning => warning,
        };
        Color::srgb_u8(red, green, blue).with_alpha(self.1)
    }
}

/// The colour of a node's background, and of any outline that is flush with it.
#[derive(Component, Clone, PartialEq)]
#[require(BackgroundColor)]
pub(super) struct Fill(pub Tone);

/// The colour of a node's border.
#[derive(Component, Clone, PartialEq)]
#[require(BorderColor)]
pub(super) struct Rim(pub Tone);

/// The colour of text. Any shadow takes the panel's, so that the text can be read on it.
#[derive(Component, Clone, PartialEq)]
#[require(TextColor)]
pub(super) struct Ink(pub Tone);

/// A background that fades from left to right, with the opacity at each percentage of the width.
#[derive(Component, Clone, PartialEq)]
#[require(BackgroundGradient)]
pub(super) struct Shading(pub Tone, pub [(f32, f32); 3]);

fn paint(
    stage: Res<Stage>,
    reloaded: Res<WorldReloaded>,
    mut fills: Query<(Ref<Fill>, &mut BackgroundColor, Option<&mut Outline>)>,
    mut rims: Query<(Ref<Rim>, &mut BorderColor)>,
    mut inks: Query<(Ref<Ink>, &mut TextColor, Option<&mut TextShadow>)>,
    mut shadings: Query<(Ref<Shading>, &mut BackgroundGradient)>,
) {
    let is_stale = |tone: &dyn DetectChanges| tone.is_changed() || reloaded.is_changed();
    for (fill, mut background, outline) in fills.iter_mut().filter(|(fill, ..)| is_stale(fill)) {
        background.0 = fill.0.colour(&stage);
        if let Some(mut outline) = outline.filter(|outline| outline.offset == px(0)) {
            outline.color = background.0;
        }
    }
    for (rim, mut border) in rims.iter_mut().filter(|(rim, _)| is_stale(rim)) {
        *border = BorderColor::all(rim.0.colour(&stage));
    }
    for (ink, mut text, shadow) in inks.iter_mut().filter(|(ink, ..)| is_stale(ink)) {
        text.0 = ink.0.colour(&stage);
        if let Some(mut shadow) = shadow {
            shadow.color = PANEL.with_alpha(0.9).colour(&stage);
        }
    }
    for (shading, mut gradient) in shadings.iter_mut().filter(|(shading, _)| is_stale(shading)) {
        let stops =
            shading.1.map(|(at, alpha)| ColorStop::percent(shading.0.with_alpha(alpha).colour(&stage), at));
        *gradient = LinearGradient::to_right(stops.into()).into();
    }
}
