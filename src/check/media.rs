//! Images and sounds that are damaged past the point to which loading reads them.

use crate::{
    source::{Report, verify_sound},
    world::GameWorld,
};

/// Loading reads only the images' headers.
pub(super) fn check_images(world: &GameWorld, report: &mut Report) {
    for (_, image) in world.art.images.iter().filter(|(_, image)| image.file.disk_path().is_some()) {
        if let Err(problem) = image.decode() {
            report.error(image.span, problem);
        }
    }
}

/// Loading reads only the sounds' signatures.
pub(super) fn check_sounds(world: &GameWorld, report: &mut Report) {
    let files = world.art.sounds.iter().flat_map(|(_, sound)| &sound.files);
    for (file, span) in files.filter(|(file, _)| file.disk_path().is_some()) {
        if let Err(problem) = verify_sound(file) {
            report.error(*span, problem);
        }
    }
}
