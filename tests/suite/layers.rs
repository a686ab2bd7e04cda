//! Imports point down the layers, and no files import each other in a circle.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

/// From the bottom up.
const LAYERS: [&str; 19] = [
    "iso", "limits", "source", "world", "load", "nav", "story", "check", "prove", "starter", "play", "save",
    "playtest", "view", "audio", "ui", "game", "cli", "lib",
];

/// Each file's path under `src`, and its code without tests and comments.
fn sources(folder: &Path, files: &mut BTreeMap<String, String>) {
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.to_string_lossy().replace('\\', "/").rsplit_once("/src/").unwrap().1.to_owned();
        if ["test", "monkey", "main.rs"].iter().any(|word| name.replace("playtest", "").contains(word)) {
        } else if path.is_dir() {
            sources(&path, files);
        } else if let Some(name) = name.strip_suffix(".rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            files.insert(
                name.to_owned(),
                code.filter(|line| !line.trim().starts_with("//")).collect::<Vec<_>>().join("\n"),
            );
        }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The names that a file defines for others.
fn definitions(code: &str) -> impl Iterator<Item = &str> {
    let kinds = ["struct", "enum", "fn", "const", "trait", "type"];
    code.lines().filter(|line| line.starts_with("pub")).filter_map(move |line| {
        words(line).skip_while(|word| !kinds.contains(word)).find(|word| !kinds.contains(word))
    })
}

/// The words of a file's `use crate::` and `use super::` items.
fn imports(code: &str, root: &str) -> BTreeSet<String> {
    let start = format!("use {root}::");
    code.split(&start)
        .skip(1)
        .flat_map(|rest| words(rest.split(';').next().unwrap()))
        .map(String::from)
        .collect()
}

#[test]
fn imports_point_down_the_layers_and_make_no_circle() {
    let mut files = BTreeMap::new();
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &mut files);
    let layer = |file: &str| LAYERS.iter().position(|&layer| file.split('/').next() == Some(layer)).unwrap();
    let folder = |file: &str| file.rsplit_once('/').unwrap_or_default().0.to_owned();
    let mut edges = BTreeMap::<&String, Vec<&String>>::new();
    // A `mod.rs` names all of its files, so it counts only for the layers.
    for (file, code) in &files {
        let (far, near) = (imports(code, "crate"), imports(code, "super"));
        let upwards = LAYERS[layer(file) + 1..].iter().find(|&&above| {
            let items = code.split("use crate::").skip(1).map(|rest| rest.split(';').next().unwrap());
            code.contains(&format!("crate::{above}::"))
                || items.into_iter().any(|item| item.contains(&format!("\n    {above}::")))
        });
        assert_eq!(upwards, None, "{file}");
        let is_imported = |(other, text): &(&String, &String)| {
            let names = if folder(other) == folder(file) { &near } else { &far };
            *other != file
                && layer(other) == layer(file)
                && definitions(text).any(|name| name != "plugin" && names.contains(name))
        };
        if !file.ends_with("mod") {
            edges.insert(file, files.iter().filter(is_imported).map(|(other, _)| other).collect());
        }
    }
    let nodes: Vec<_> = edges.keys().copied().collect();
    let mut circles = pathfinding::prelude::strongly_connected_components(&nodes, |file| {
        edges.get(file).cloned().unwrap_or_default()
    });
    circles.retain(|files| files.len() > 1);
    assert!(files.len() > 200 && circles.is_empty(), "{circles:#?}");
}
