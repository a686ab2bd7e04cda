//! Finds fonts. The game ships none: it uses the world's, or the system's, or else Bevy's own.

use std::collections::BTreeMap;

use bevy::{prelude::*, text::FontCx, ui::UiSystems};
use fontique::{Blob, FamilyId, GenericFamily, QueryFamily, QueryStatus, Script, SourceCache};

use super::{UiSet, languages};
use crate::{
    limits,
    play::{Stage, WorldReloaded},
    world::language::maximized,
};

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
        .add_systems(Update, find_fonts.run_if(resource_changed::<WorldReloaded>).in_set(UiSet::Settings));
}

/// The cache of open font files, which is kept here during `Last` so that Bevy cannot prune it.
///
/// In `Last`, Bevy closes each font file that no text was laid out in for two frames. Opened again, a file
/// has a new id and so gets new glyph atlases, and the old ones are never freed.
#[derive(Resource, Default)]
struct KeptFontFiles(SourceCache);

fn swap_font_files(mut context: ResMut<FontCx>, mut kept: ResMut<KeptFontFiles>) {
    std::mem::swap(&mut context.bypass_change_detection().context.source_cache, &mut kept.0);
}

/// The font for each language that is offered, by its tag. A language that no font can draw is left out.
#[derive(Resource, Default)]
pub(super) struct Fonts(BTreeMap<String, FontSource>);

impl Fonts {
    pub fn of(&self, tag: &str) -> Option<&FontSource> {
        self.0.get(tag)
    }
}

pub(super) fn find_fonts(
    stage: Res<Stage>,
    mut context: ResMut<FontCx>,
    mut fonts: ResMut<Fonts>,
    mut registered: Local<Option<(Blob<u8>, Option<FamilyId>)>>,
) {
    let context = &mut context.context;
    let own = stage.font.as_ref().and_then(|file| {
        let bytes = file.read(limits::BINARY_BYTES).ok()?.into_owned();
        // A font is never freed, so a reload registers it again only if it has changed.
        registered.take_if(|(old, _)| old.data() != bytes);
        let &mut (_, family) = registered.get_or_insert_with(|| {
            let blob = Blob::from(bytes);
            let families = context.collection.register_fonts(blob.clone(), None);
            (blob, families.first().map(|&(family, _)| family))
        });
        if family.is_none() {
            warn!("{file} is not a font");
        }
        Some(context.collection.family_name(family?)?.to_owned())
    });

    let own = own.as_deref().map(QueryFamily::Named);
    let font_for = |tag: &str| {
        let [name, _] = languages::names(tag);
        let letter = name.chars().next()?;
        let id = maximized(tag).unwrap_or_default();
        // `Hans`, `Hant`, `Jpan` and `Kore` name variants or mixtures of scripts, which fonts do not list.
        let (script, usual) = match id.script.as_ref().map_or("Latn", |script| script.as_str()) {
            "Hans" => ("Hani", &SIMPLIFIED_CHINESE[..]),
            "Hant" | "Jpan" => ("Hani", &[][..]),
            "Kore" => ("Hang", &[][..]),
            script => (script, &[][..]),
        };
        let named = usual.iter().copied().map(QueryFamily::Named);
        let mut query = context.collection.query(&mut context.source_cache);
        query.set_families(own.into_iter().chain(named).chain([QueryFamily::Generic(GenericFamily::Serif)]));
        query
            .set_fallbacks((Script::from_bytes(script.as_bytes().try_into().ok()?), id.to_string().as_str()));
        let mut found = None;
        query.matches_with(|font| {
            let glyph = font.charmap().and_then(|charmap| charmap.map(letter));
            found = glyph.filter(|&glyph| glyph != 0).map(|_| font.family.0);
            if found.is_some() { QueryStatus::Stop } else { QueryStatus::Continue }
        });
        drop(query);
        let family = found.and_then(|family| context.collection.family_name(family));
        // Bevy's own font has only ASCII.
        let font = family.map(|name| FontSource::Family(name.into())).or(letter.is_ascii().then(default))?;
        Some((tag.to_owned(), font))
    };
    fonts.0 = languages::offered(&stage.translations).into_iter().filter_map(font_for).collect();
}
