//! Resolves an art file's sounds, and the effects and sounds that it gives to props.

use super::{
    format::{Name, art::ArtFile, world::SceneEntry},
    reader::{Declared, Reader},
};
use crate::{
    limits,
    source::FileRef,
    world::{Art, Scene, Sound},
};

pub(super) fn load_sounds(
    reader: &mut Reader,
    art: &mut Art,
    file: &FileRef,
    entries: &ArtFile,
    declared: &mut Declared,
) {
    for entry in &entries.sounds.0 {
        reader.declare(declared, &entry.id, "sound");
        let read = |path: &Name| {
            let file = file.sibling(path);
            let is_ogg =
                reader.report.read_bytes(&file, limits::BINARY_BYTES, Some(path.span))?.starts_with(b"OggS");
            reader.require(is_ogg, path.span, || {
                format!("{file} is not an Ogg file; export it as Ogg Vorbis")
            })?;
            Some((file, path.span))
        };
        let files = entry.files.iter().filter_map(read).collect();
        art.sounds.insert(&entry.id, Sound { files });
    }
}

pub(super) fn load_effects(reader: &mut Reader, art: &mut Art, entries: &ArtFile) {
    for entry in &entries.effects.0 {
        let sound = entry.sound.as_ref().and_then(|name| reader.find(&art.sounds, name, "sound"));
        for name in &entry.props {
            let Some(prop) = reader.find(&art.props, name, "prop") else { continue };
            let prop = art.props.get_mut(prop);
            prop.effects.extend(entry.effect.map(|effect| (effect, entry.at.map(Into::into))));
            prop.sound = sound.or(prop.sound);
        }
    }
}

/// Gives a scene the music and ambience that it names.
pub(super) fn add_to_scene(reader: &mut Reader, art: &Art, scene: &mut Scene, entry: &SceneEntry) {
    let mut find = |name: &Name| reader.find(&art.sounds, name, "sound");
    scene.music = entry.music.as_ref().and_then(&mut find);
    scene.ambience = entry.ambience.as_ref().map(|names| names.iter().filter_map(find).collect());
}
