//! Resolves what `world.ron` says of the game's look, and of its hero.

use super::{art, format::world::WorldFile, reader::Reader};
use crate::{
    limits,
    source::{At, FileRef},
    world::{Art, HeroNumbers, ImageId, Presentation, Rgb, Theme},
};

/// The ratio of brightness below which text is hard to read on its background.
const LEAST_CONTRAST: f32 = 2.5;

pub(super) fn load(reader: &mut Reader, art: &mut Art, file: &FileRef, entries: &WorldFile) -> Presentation {
    let [title_picture, map_picture] = [&entries.title.picture, &entries.map_picture]
        .map(|name| art::image(&mut reader.report, art, file, name.as_ref()?));
    if let Some(picture) = map_picture {
        check_charts(reader, art, picture, entries);
    }
    entries.theme.iter().for_each(|theme| check_contrast(reader, theme));
    Presentation {
        theme: entries.theme.unwrap_or_default().value,
        title_picture,
        title_music: entries.title.music.as_ref().and_then(|name| reader.find(&art.sounds, name, "sound")),
        credits: entries.credits.iter().map(|text| reader.phrase(text, "world: credits")).collect(),
        map_picture,
    }
}

pub(super) fn hero_numbers(reader: &mut Reader, entries: &WorldFile) -> HeroNumbers {
    let is_valid = |numbers: &At<HeroNumbers>| {
        let speeds = limits::HERO_SPEED;
        let is_sound = numbers.health > 0 && numbers.damage > 0 && speeds.contains(&numbers.speed);
        let problem = || {
            format!(
                "the hero needs a `health` and a `damage` of 1 or more, and a `speed` from {} to {}",
                speeds.start(),
                speeds.end()
            )
        };
        reader.require(is_sound, numbers.span, problem).is_some()
    };
    entries.hero_numbers.filter(is_valid).unwrap_or_default().value
}

fn check_charts(reader: &mut Reader, art: &Art, picture: ImageId, entries: &WorldFile) {
    let size = art.images[picture].size;
    let is_within = |pixel: i16, side| u32::try_from(pixel).is_ok_and(|pixel| pixel < side);
    for scene in &entries.scenes.0 {
        let is_on_picture = scene.chart.is_some_and(|(x, y)| is_within(x, size.x) && is_within(y, size.y));
        reader.require(is_on_picture, scene.id.span, || {
            format!(
                "`{}` needs a `chart` that is a pixel of the `map_picture`, which is {}×{}",
                scene.id.value, size.x, size.y
            )
        });
    }
}

fn check_contrast(reader: &mut Reader, theme: &At<Theme>) {
    let brightness = |(red, green, blue): Rgb| {
        let [red, green, blue] = [red, green, blue].map(|part| (f32::from(part) / 255.0).powf(2.2));
        0.05 + 0.2126 * red + 0.7152 * green + 0.0722 * blue
    };
    let Theme { panel, well, button, accent, heading, text, faint, link, note, warning, .. } = theme.value;
    let inks = [
        ("heading", heading),
        ("text", text),
        ("faint", faint),
        ("link", link),
        ("note", note),
        ("warning", warning),
    ];
    let under_text =
        [("well", well), ("button", button), ("accent", accent)].map(|back| (("text", text), back));
    for ((ink, a), (back, b)) in inks.map(|ink| (ink, ("panel", panel))).into_iter().chain(under_text) {
        let ratio = brightness(a) / brightness(b);
        if ratio.max(ratio.recip()) < LEAST_CONTRAST {
            let help =
                "make one of them lighter or darker; a colour that is left out suits a dark panel".to_owned();
            reader.report.warn(
                theme.span,
                format!("the theme's `{ink}` is hard to read on its `{back}`"),
                help,
            );
        }
    }
}
