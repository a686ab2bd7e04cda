//! Recognises the names of properties that the game does not have, but that look meant for it.

use crate::{load::tmx::properties::KEYS, source::did_you_mean};

/// The element that a hint is for, if not for all; the names, of which one that ends in `*` is the start of a
/// name; and what to do instead.
const HINTS: [(Option<&str>, &str, &str); 8] = [
    (
        None,
        "wall colli* solid block blocked blocking blocks obstacle walkable passable impassable",
        "a bool property called `wall` makes walls",
    ),
    (
        None,
        "level cost face elevation",
        "for the ground's, write `ground_level`, `ground_cost` or `ground_face`",
    ),
    (None, "requir* unless* needs condition conditions", "write a condition as `requires` or `unless`"),
    (
        None,
        "lockedtext*",
        r#"write `locked_text`, and for several languages {"en": "Shut.", "fr": "Fermé."}"#,
    ),
    (
        Some("map"),
        "name start music mood moods ambience effects haven chart warps portals",
        "this belongs in world.ron",
    ),
    (
        Some("object"),
        "to at target destination scene portal toll ride",
        "a portal is a `trigger` here, and world.ron says where it leads and what it costs",
    ),
    (
        Some("object"),
        "name class type trigger door character monster object item spawn",
        "an object's Class says what it is, and its Name says which",
    ),
    (
        Some("object"),
        "flag flags key text lines dialogue topics reward quest figure health damage respawn",
        "a door opens by `requires` and has a `locked_text`; the rest of a story belongs in a story file",
    ),
];

/// What to do instead of putting the property `name` on an element called `owner`. `None` if the property
/// seems to be a note, or to be meant for another program.
pub(super) fn help(name: &str, owner: &str) -> Option<String> {
    let letters: String = name.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
    let keys = KEYS.map(|(_, name, _)| name);
    if let Some(key) = keys.iter().find(|key| key.replace('_', "") == letters) {
        return did_you_mean(key, keys);
    }
    let word = letters.strip_prefix("is").unwrap_or(&letters);
    let matches =
        |known: &str| known.strip_suffix('*').map_or(known == word, |start| word.starts_with(start));
    let hint = HINTS
        .iter()
        .find(|(element, names, _)| element.is_none_or(|it| it == owner) && names.split(' ').any(matches));
    hint.map(|&(.., help)| help.to_owned()).or_else(|| did_you_mean(name, keys))
}
