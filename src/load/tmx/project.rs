//! A Tiled project file that declares the game's classes, so that Tiled offers them and their properties in lists.

use serde_json::{Value, json};

use super::{
    objects::CLASSES,
    parse::FACES,
    properties::{KEYS, Key},
};
use crate::world::Art;

const PROP_LIST: &str = "prop id";
const FACE_LIST: &str = "face";

/// The file's text. Its lists have the props of `art`.
pub(crate) fn tiled_project(art: &Art) -> String {
    let classes = CLASSES.map(|(name, keys)| {
        let members = KEYS.iter().filter(|(key, ..)| keys.contains(key)).map(|&(key, name, _)| member(key, name));
        json!({"type": "class", "name": name, "useAs": ["object", "tile"], "members": members.collect::<Vec<_>>()})
    });
    let mut props: Vec<_> = art.props.names().collect();
    props.sort_unstable();
    let lists = [(PROP_LIST, props), (FACE_LIST, FACES.map(|(name, _)| name).into())].map(|(name, values)| {
        let values = [vec![""], values].concat();
        json!({"type": "enum", "name": name, "storageType": "string", "values": values, "valuesAsFlags": false})
    });
    let mut types: Vec<_> = classes.into_iter().chain(lists).collect();
    for (id, entry) in (1..).zip(&mut types) {
        entry["id"] = json!(id);
    }
    format!("{:#}\n", json!({"folders": ["."], "propertyTypes": types}))
}

/// Tiled leaves out of a map any member that is at its default, so each default must mean "not set".
fn member(key: Key, name: &str) -> Value {
    let choice = |list| json!({"name": name, "type": "string", "propertyType": list, "value": ""});
    match key {
        Key::Count => json!({"name": name, "type": "int", "value": 1}),
        Key::OpenProp | Key::ShutProp => choice(PROP_LIST),
        Key::GroundFace => choice(FACE_LIST),
        // A level or a cost is a string here, because no number means "as the layers below say".
        _ => json!({"name": name, "type": "string", "value": ""}),
    }
}
