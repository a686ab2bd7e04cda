//! Finds fonts. The game ships none: it uses the world's, or the system's, or else Bevy's own.

use bevy::{prelude::*, text::FontCx, ui::UiSystems};
use fontique::{Blob, GenericFamily, QueryFamily, QueryStatus, Script, SourceCache};

use super::UiSet;
use crate::{play::LoadedWorld, world::limits};

/// Asked for by name, since a system's fallback for Han characters may draw their Japanese forms.
const SIMPLIFIED_CHINESE: [&str; 6] = [
    "Noto Serif CJK SC",
    "Source Han Serif SC",
    "Songti SC",
    "Noto Sans CJK SC",
    "PingFang SC",
    "Microsoft YaHei",
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>()
        .init_resource::<KeptFontFiles>()
        .add_systems(First, swap_font_files)
        .add_systems(PostUpdate, swap_font_files.after(UiSystems::PostLayout))
        .add_systems(Update, find_fonts.run_if(resource_changed::<LoadedWorld>).in_set(UiSet::Settings));
}

/// The cache of open font files, which is kept here during `Last` so that Bevy cannot prune it.
///
/// In `Last`, Bevy closes any that no text was laid out in for two frames. Opened again, a file has
/// a new id and so gets new glyph atlases, and the old ones are never freed.
#[derive(Resource, Default)]
struct KeptFontFiles(SourceCache);

fn swap_font_files(mut context: ResMut<FontCx>, mut kept: ResMut<KeptFontFiles>) {
    std::mem::swap(&mut context.bypass_change_detection().context.source_cache, &mut kept.0);
}

#[derive(Resource, Default)]
pub(super) struct Fonts {
    pub usual: FontSource,
    /// Absent when no font on this machine can draw Chinese.
    pub chinese: Option<FontSource>,
}

pub(super) fn find_fonts(world: Res<LoadedWorld>, mut context: ResMut<FontCx>, mut fonts: ResMut<Fonts>) {
    let context = &mut context.context;
    let own = world.font.as_ref().and_then(|file| {
        let bytes = file.read(limits::BINARY_BYTES).ok()?.into_owned();
        let family =
            context.collection.register_fonts(Blob::from(bytes), None).first().map(|&(family, _)| family);
        if family.is_none() {
            warn!("{file} is not a font");
        }
        Some(context.collection.family_name(family?)?.to_owned())
    });

    let mut first_to_draw = |letter: char, families: Vec<QueryFamily>| {
        let mut found = None;
        let mut query = context.collection.query(&mut context.source_cache);
        query.set_families(families);
        query.set_fallbacks((Script::from_bytes(*b"Hani"), "zh-Hans"));
        query.matches_with(|font| {
            found = font
                .charmap()
                .and_then(|charmap| charmap.map(letter))
                .filter(|&glyph| glyph != 0)
                .map(|_| font.family.0);
            if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
        });
        drop(query);
        Some(FontSource::Family(context.collection.family_name(found?)?.into()))
    };
    let own = || own.as_deref().map(QueryFamily::Named).into_iter();
    let serif = QueryFamily::Generic(GenericFamily::Serif);
    *fonts = Fonts {
        usual: first_to_draw('a', own().chain([serif]).collect()).unwrap_or_default(),
        chinese: first_to_draw(
            '汉',
            own().chain(SIMPLIFIED_CHINESE.map(QueryFamily::Named)).chain([serif]).collect(),
        ),
    };
}
