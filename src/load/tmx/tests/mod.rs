//! Tests of Tiled maps, and the small worlds that they share.

mod animation;
mod custom;
mod damage;
mod ground;
mod json;
mod meaning;
mod pictures;
mod refusals;
mod standing;

use std::{collections::BTreeMap, fs, path::Path};

use crate::{
    load::Loaded,
    world::{GameWorld, Scene},
};

type Files = BTreeMap<String, Vec<u8>>;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/tiled");

/// Art and a cast for maps to name, so that the tests do not depend on what is built in.
const ART: &str = r#"(
    terrains: [
        (id: "lawn", image: "art/ground.png", colour: (0, 200, 0)),
        (id: "pond", image: "art/ground.png", colour: (0, 0, 200), solid: true),
    ],
    props: [
        (id: "pole", image: "art/post.png", height: 1.0),
        (id: "weed", image: "art/post.png", height: 0.5, solid: []),
    ],
    figures: [(id: "doll", image: "art/post.png", frame: (24, 5), origin: (12, 5), height: 1.5, idle: (0, 1))],
)"#;
const STORY: &str = r#"(
    characters: [(id: "mei", figure: "doll"), (id: "老王", figure: "doll")],
    monsters: [(id: "rat", figure: "doll", health: 5, damage: 1)],
    objects: [(id: "herb", prop: "weed")],
)"#;

/// A world whose one scene is `map`, with the fixtures' tilesets beside it.
fn files(map: impl Into<Vec<u8>>, start: (i32, i32)) -> Files {
    let world = format!(
        r#"(version: 1, start: (scene: "s", at: {start:?}), art: ["art.ron"], story: ["story.ron"],
            scenes: [(id: "s", map: "map.tmx", portals: [])])"#
    );
    let mut files = Files::from([("map.tmx".into(), map.into())]);
    files.extend(
        [("world.ron", &*world), ("art.ron", ART), ("story.ron", STORY)]
            .map(|(path, text)| (path.into(), text.into())),
    );
    add_folder(&mut files, &Path::new(FIXTURES).join("art"), "art/");
    files
}

fn add_folder(files: &mut Files, folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).unwrap().flatten() {
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            add_folder(files, &entry.path(), &(name + "/"));
        } else {
            files.insert(name, fs::read(entry.path()).unwrap());
        }
    }
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(FIXTURES).join(name)).unwrap()
}

/// Replaces `from`, which must be there, in one of the files.
fn edit(files: &mut Files, path: &str, from: &str, to: &str) {
    let text = str::from_utf8(&files[path]).unwrap();
    assert!(text.contains(from), "{path} has no {from}");
    files.insert(path.into(), text.replace(from, to).into());
}

/// A 4×3 isometric map with `art/ground.tsx`: 1 and 2 are plain, 3 is a wall and 4 is floor. `body` begins on
/// line 3.
fn map(body: &str) -> String {
    format!(
        "<map orientation=\"isometric\" width=\"4\" height=\"3\" tilewidth=\"64\" tileheight=\"32\">\n\
         <tileset firstgid=\"1\" source=\"art/ground.tsx\"/>\n{body}\n</map>"
    )
}

fn layer(attributes: &str, csv: &str) -> String {
    format!(r#"<layer {attributes} width="4" height="3"><data encoding="csv">{csv}</data></layer>"#)
}

fn ground() -> String {
    layer("", "1,1,1,1, 1,1,1,1, 1,1,1,1")
}

/// `<properties>`, from `name=value` words.
fn properties(pairs: &str) -> String {
    let property = |pair: &str| format!(r#"<property name="{}"/>"#, pair.replace('=', r#"" value=""#));
    format!("<properties>{}</properties>", pairs.split(' ').map(property).collect::<String>())
}

/// Loads a world that must have neither errors nor warnings.
#[track_caller]
fn load_cleanly(files: Files) -> GameWorld {
    let Loaded { world, report } = Loaded::from_files(files);
    assert_eq!(report.to_string(), "");
    world.unwrap()
}

fn scene(world: &GameWorld) -> &Scene {
    &world[world.start().scene]
}

/// The map as RON would write it, with spaces between its rows.
fn walls(world: &GameWorld) -> String {
    let scene = scene(world);
    let letters: Vec<char> = scene.floor.iter().map(|&floor| if floor { '.' } else { '#' }).collect();
    letters.chunks(scene.shape.columns as usize).map(String::from_iter).collect::<Vec<_>>().join(" ")
}
