//! Finds the credits and licences that a world does not name in its `credit_files`.
//!
//! A file's name is only a hint, and a wrong guess would publish a private file. So a file is taken only if
//! it has a customary name and lies in the world's own folder. The other likely ones are pointed out.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use super::data::with_slashes;
use crate::cli::print_error;

/// The customary names, without an extension.
const NAMES: [&str; 6] = ["license", "licence", "copying", "credits", "attribution", "ofl"];
/// The extensions of the files that may be taken.
const TEXT: [&str; 4] = ["", "txt", "md", "html"];
/// The extensions of further files that may be pointed out. A PDF is as often a receipt.
const DOCUMENTS: [&str; 7] = ["htm", "rst", "rtf", "pdf", "doc", "docx", "odt"];
/// A name with one of these words in it is about a purchase, so it is not even suggested.
const PRIVATE_WORDS: [&str; 6] = ["key", "serial", "password", "activation", "receipt", "invoice"];

/// Paths from the world's folder.
#[derive(Default)]
pub(super) struct Credits {
    pub taken: Vec<PathBuf>,
    left: Vec<PathBuf>,
}

impl Credits {
    /// Looks in each folder on the way from `folder`, which is canonical, to one of the `used` files.
    pub fn find(folder: &Path, used: &BTreeSet<PathBuf>) -> Self {
        let real_path =
            |path: &Path| dunce::canonicalize(folder.join(path)).ok().filter(|real| real.is_file());
        let mut seen: BTreeSet<_> = used.iter().filter_map(|path| real_path(path)).collect();
        let beside: BTreeSet<_> = used.iter().filter_map(|path| path.parent()).collect();
        let on_the_way: BTreeSet<_> = beside.iter().flat_map(|path| path.ancestors()).collect();

        let mut credits = Self::default();
        for place in on_the_way {
            let entries = fs::read_dir(folder.join(place)).into_iter().flatten().flatten();
            for path in entries.map(|entry| place.join(entry.file_name())).collect::<BTreeSet<_>>() {
                let Some(likeness) = Likeness::of(&path) else { continue };
                let Some(real) = real_path(&path).filter(|real| seen.insert(real.clone())) else { continue };
                let is_own = real.starts_with(folder) && !folder.join(&path).is_symlink();
                if is_own && likeness == Likeness::CustomaryText {
                    credits.taken.push(path);
                } else if is_own || beside.contains(place) || likeness != Likeness::Loose {
                    credits.left.push(path);
                }
            }
        }
        credits
    }

    pub fn point_out_those_left(&self) {
        if !self.left.is_empty() {
            let paths: Vec<_> = self.left.iter().map(|path| with_slashes(path)).collect();
            print_error("warning: some files that look like credits or licences were left out");
            print_error("  help: read them, and name in world.ron those that players should get:");
            print_error(format_args!("  credit_files: [\"{}\"],", paths.join("\", \"")));
        }
    }
}

/// How much a file's name looks like that of credits.
#[derive(PartialEq)]
enum Likeness {
    /// Such as `LICENSE` or `Credits.txt`.
    CustomaryText,
    /// Such as `License.pdf`, `LICENSE-MIT` or `NOTICE`.
    Strong,
    /// Such as `music credits.txt`.
    Loose,
}

impl Likeness {
    fn of(path: &Path) -> Option<Self> {
        let written = path.file_stem()?.to_string_lossy();
        let stem = written.to_lowercase();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_text = TEXT.contains(&extension.as_str());
        let mut words = stem.split(|letter: char| !letter.is_alphabetic());
        // The words may be joined, as in `licensekey`.
        let is_private = |word: &str| {
            let rest = NAMES.iter().find_map(|name| word.strip_prefix(name)).unwrap_or(word);
            PRIVATE_WORDS.contains(&rest.trim_end_matches('s'))
        };
        if !(is_text || DOCUMENTS.contains(&extension.as_str())) || words.clone().any(is_private) {
            return None;
        }
        let is_customary = NAMES.contains(&stem.as_str());
        let mut names = NAMES.iter().chain(&["notice", "copyright", "authors"]);
        if is_customary && is_text {
            Some(Self::CustomaryText)
        } else if names.any(|name| stem == *name || written.starts_with(&name.to_uppercase())) {
            Some(Self::Strong)
        } else {
            words.any(|word| NAMES.iter().any(|name| word.starts_with(name))).then_some(Self::Loose)
        }
    }
}
