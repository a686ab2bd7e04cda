//! Where a game's settings and saves are kept, and where its saves may have been kept before.

use std::path::{Path, PathBuf};

use super::folder::SaveFolder;
use crate::world::GameWorld;

/// The folder for the saves of a program's world that has no id.
pub(crate) const NAMELESS: &str = "game";
/// A packed game's data folder is named by this and its id.
const PACKED: &str = "farwalk-";

pub(crate) struct DataFolder {
    pub path: PathBuf,
    /// The name of the world's own folder under `saves`. Without one, only settings are kept.
    pub saves: Option<String>,
    /// Where the world is, if a designer is playing it from there.
    pub world_folder: Option<PathBuf>,
}

impl DataFolder {
    /// The platform's folder for this program, or for the packed game with this id.
    pub fn of_platform(packed_id: Option<&str>) -> Option<PathBuf> {
        let name = packed_id.map_or("farwalk".into(), |id| format!("{PACKED}{id}"));
        directories::ProjectDirs::from("", "", &name).map(|folders| folders.data_dir().to_owned())
    }

    pub fn save_folder(&self, world: &GameWorld) -> Option<SaveFolder> {
        let path = self.path.join("saves").join(self.saves.as_ref()?);
        let mut data_folders = vec![self.path.clone()];
        // Each id of a packed game has a data folder of its own, beside the others.
        if Self::of_platform(self.saves.as_deref()).as_ref() == Some(&self.path) {
            let own = self.path.ancestors().find(|folder| name_of(folder).starts_with(PACKED));
            let others = own.and_then(Path::parent).into_iter().flat_map(children);
            let ids = others.filter_map(|other| Some(name_of(&other).strip_prefix(PACKED)?.to_owned()));
            data_folders = ids.filter_map(|id| Self::of_platform(Some(&id))).collect();
        }
        let others = data_folders.into_iter().flat_map(|folder| children(&folder.join("saves")));
        let world_folder = self.world_folder.as_deref().and_then(canonical_folder);
        Some(SaveFolder::of_world(&path, world, world_folder, others.filter(|it| is_without_id(name_of(it)))))
    }
}

/// The name of the folder for a world's saves: the world's id, or else the name of the world's folder and a
/// hash of its path.
pub(crate) fn save_name(world: &GameWorld, folder: Option<&Path>) -> String {
    if let Some(id) = &world.id {
        return id.clone();
    }
    let folder = folder.and_then(canonical_folder).unwrap_or_default();
    // A CRC, since std's hashes may change from one release to the next.
    let mut hash = flate2::Crc::new();
    hash.update(folder.as_os_str().as_encoded_bytes());
    format!("{}-{:08x}", folder.file_name().unwrap_or_default().to_string_lossy(), hash.sum())
}

/// Whether `name` may be what [`save_name`] gives for a world with no id.
fn is_without_id(name: &str) -> bool {
    let is_hash = |text: &str| text.len() == 8 && u32::from_str_radix(text, 16).is_ok();
    name == NAMELESS || name.rsplit_once('-').is_some_and(|(_, hash)| is_hash(hash))
}

/// `path` is that of a world's folder, or of its `world.ron`.
#[expect(clippy::disallowed_methods, reason = "folders of saves are named for a checksum of this form")]
fn canonical_folder(path: &Path) -> Option<PathBuf> {
    let mut path = path.canonicalize().ok()?;
    if path.is_file() {
        path.pop();
    }
    Some(path)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

fn children(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}
