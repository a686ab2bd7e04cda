//! Warns of art that is drawn far larger or smaller than the box that it is said to fill. The usual cause is its
//! file's `scale`.

use glam::Vec2;

use super::format::Name;
use crate::{
    iso::{Bounds, CELL_SIZE},
    source::Report,
    world::{Part, Picture},
};

/// A picture may overhang its box, but not by this factor.
const TOO_LARGE: f32 = 1.5;

pub(super) fn check_prop(report: &mut Report, id: &Name, parts: &[Part], scale: f32) {
    let around = |a: Bounds, b: Bounds| Bounds { min: a.min.min(b.min), max: a.max.max(b.max) };
    let Some(bounds) = parts.iter().map(|part| part.bounds).reduce(around) else { return };
    let extent = bounds.max - bounds.min;
    let height = extent.z * CELL_SIZE.y;
    let outline = (extent.x + extent.y) * CELL_SIZE / 2.0 + Vec2::new(0.0, height);
    let size = parts.iter().fold(Vec2::ZERO, |size, part| size.max(part.picture.size));
    let ratio = size / outline;
    // A thin or low prop is no mistake, unless it would fill its footprint if it were not scaled.
    let is_shrunk = parts.len() == 1
        && ratio.max_element() * TOO_LARGE <= 1.0
        && size.y <= height
        && (0.9..=1.2).contains(&(ratio.x * scale));

    let (problem, factor) = if ratio.x >= TOO_LARGE {
        (format!("is {} its footprint's width", times(ratio.x)), ratio.x)
    } else if ratio.y >= TOO_LARGE {
        (format!("is {} as tall as its box", times(ratio.y)), ratio.y)
    } else if is_shrunk {
        ("is drawn much smaller than its box".to_owned(), 1.0 / scale)
    } else {
        return;
    };
    let wanted = (scale * factor * 2.0).round() / 2.0;
    let question = if scale.total_cmp(&1.0).is_eq() {
        format!("is `scale: {wanted:.1}` missing?")
    } else {
        format!("does it belong in a file with `scale: {wanted:.1}`?")
    };
    let help = format!("{question} If not, give it a `footprint` and `height`, or `parts`, that fit it");
    report.warn(id.span, format!("the image of `{}` {problem}", id.value), help);
}

pub(super) fn check_figure(report: &mut Report, id: &Name, frame: &Picture, height: f32) {
    /// A lower figure often has a frame that was sized for a person.
    const PERSON_HEIGHT: f32 = 1.4;
    let ratio = -frame.offset.y / (height.max(PERSON_HEIGHT) * CELL_SIZE.y);
    // Frames leave room for a raised weapon.
    if ratio >= 1.9 {
        let message = format!("the frames of `{}` are {} as tall as its `height`", id.value, times(ratio));
        report.warn(id.span, message, "is the file's `scale` missing, or too small?".to_owned());
    }
}

fn times(ratio: f32) -> String {
    if (ratio - 2.0).abs() < 0.05 { "twice".to_owned() } else { format!("{ratio:.1} times") }
}
