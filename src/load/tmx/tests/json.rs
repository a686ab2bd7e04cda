//! Tiled's JSON maps, tilesets and templates mean the same as their XML.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use super::{Files, edit, files, layer, load_cleanly, map, properties, scene, walls};
use crate::{load::Loaded, world::GameWorld};

const MAP: &str = r#"{ "type": "map", "orientation": "isometric", "infinite": false,
 "width": 4, "height": 3, "tilewidth": 64, "tileheight": 32,
 "tilesets": [{ "firstgid": 1, "source": "art\/ground.tsx" }, { "firstgid": 10, "source": "art\/posts.tsj" }],
 "layers": [
  { "type": "tilelayer", "name": "地", "width": 4, "height": 3, "visible": true,
    "data": [1, 1, 1, 3, 1, 1, 1, 1, 1, 2147483650, 1, 1] },
  { "type": "group", "offsetx": 0.5, "opacity": 0.5, "layers": [
    { "type": "objectgroup", "objects": [
      { "template": "art\/post.tj", "x": 64, "y": 32 },
      { "type": "wall", "x": 16, "y": 80, "polyline": [{ "x": 0, "y": 0 }, { "x": 32, "y": 0 }] },
      { "type": "character", "name": "老王", "x": 80, "y": 48, "point": true, "ellipse": false }
    ] }
  ] }
 ] }"#;
const TILESET: &str = r#"{ "type": "tileset", "tileoffset": { "x": 2, "y": -1 }, "tiles": [
  { "id": 0, "image": "post.png", "properties": [{ "name": "wall", "type": "bool", "value": true }] }] }"#;
const TEMPLATE: &str = r#"{ "type": "template", "tileset": { "firstgid": 1, "source": "posts.tsj" },
  "object": { "gid": 1, "width": 24, "height": 40 } }"#;

pub(super) fn world() -> Files {
    let mut files = files("", (0, 0));
    edit(&mut files, "world.ron", "map.tmx", "map.tmj");
    let json = [("map.tmj", MAP), ("art/posts.tsj", TILESET), ("art/post.tj", TEMPLATE)];
    files.extend(json.map(|(path, text)| (path.into(), text.into())));
    files
}

fn edited(from: &str, to: &str) -> Files {
    let mut files = world();
    edit(&mut files, "map.tmj", from, to);
    files
}

/// Everything that a map adds to a world.
fn summary(world: &GameWorld) -> String {
    let scene = scene(world);
    let props: Vec<_> = world.art.props.iter().map(|(_, prop)| prop).collect();
    format!("{} {:?} {:?} {:?}", walls(world), scene.scenery, scene.residents, props.last())
}

#[test]
fn json_gives_the_same_scene_as_xml() {
    let xml = map(&format!(
        r#"<tileset firstgid="10"><tileoffset x="2" y="-1"/><tile id="0">{}<image source="art/post.png"/></tile></tileset>
        {}<group offsetx="0.5" opacity="0.5"><objectgroup>
        <object gid="10" x="64" y="32" width="24" height="40"/>
        <object type="wall" x="16" y="80"><polyline points="0,0 32,0"/></object>
        <object type="character" name="老王" x="80" y="48"><point/></object>
        </objectgroup></group>"#,
        properties("wall=true"),
        layer("", "1,1,1,3, 1,1,1,1, 1,2147483650,1,1"),
    ));
    let from_json = load_cleanly(world());
    assert_eq!(walls(&from_json), ".#.# .... ##..");
    assert_eq!(summary(&from_json), summary(&load_cleanly(files(xml, (0, 0)))));
}

#[test]
fn json_from_tiled_1_1_has_its_tiles_and_properties_in_objects() {
    let tiles = r#""tiles": { "0": { "image": "post.png" } }"#;
    let properties =
        r#""tileproperties": { "0": { "wall": true } }, "tilepropertytypes": { "0": { "wall": "bool" } }"#;
    // Before Tiled 0.16, every value is a string.
    let untyped = r#""tileproperties": { "0": { "wall": "true" } }"#;
    let beyond = |properties: &str| edited(r#""infinite": false"#, properties);
    let expected = load_cleanly(beyond(r#""properties": [{ "name": "beyond", "value": "scenery" }]"#));
    assert_ne!(summary(&expected), summary(&load_cleanly(world())));
    for fields in [[tiles, properties], [properties, tiles], [untyped, tiles]] {
        let mut files =
            beyond(r#""properties": { "beyond": "scenery" }, "propertytypes": { "beyond": "string" }"#);
        let tileset = format!(
            r#"{{ "tileoffset": {{ "x": 2, "y": -1 }}, "properties": {{}}, {} }}"#,
            fields.join(", ")
        );
        edit(&mut files, "art/posts.tsj", TILESET, &tileset);
        assert_eq!(summary(&load_cleanly(files)), summary(&expected));
    }
}

#[test]
fn json_layers_may_be_compressed_or_in_chunks() {
    let expected = summary(&load_cleanly(world()));
    let data = r#""data": [1, 1, 1, 3, 1, 1, 1, 1, 1, 2147483650, 1, 1]"#;
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder
        .write_all(&[1_u32, 1, 1, 3, 1, 1, 1, 1, 1, 0x8000_0002, 1, 1].map(u32::to_le_bytes).concat())
        .unwrap();
    let packed = BASE64.encode(encoder.finish().unwrap());
    let compressed =
        edited(data, &format!(r#""data": "{packed}", "encoding": "base64", "compression": "zlib""#));
    let mut infinite =
        edited(data, &format!(r#""chunks": [{{ "x": 0, "y": 0, "width": 4, "height": 3, {data} }}]"#));
    edit(&mut infinite, "map.tmj", r#""infinite": false"#, r#""infinite": true"#);
    for files in [compressed, infinite] {
        assert_eq!(summary(&load_cleanly(files)), expected);
    }
}

#[test]
fn errors_in_json_have_their_line() {
    for (from, to, expected) in [
        ("2147483650", "9", "map.tmj:6: unknown tile id 9 at 1,2"),
        (r#""opacity": 0.5"#, r#""opacity": 5"#, "map.tmj:7: `opacity` must be a number from 0 to 1"),
        ("老王", "老张", "map.tmj:11: unknown character `老张`"),
        (r#""y": 32 },"#, r#""y": 32, },"#, "map.tmj:9: this JSON cannot be read: trailing comma"),
        (r#""infinite": false"#, r#""properties": { "beyond": 1 }"#, "map.tmj:1: `beyond` must be one of"),
    ] {
        let lines: Vec<String> = Loaded::from_files(edited(from, to)).report.error_lines().collect();
        assert!(lines.len() == 1 && lines[0].starts_with(expected), "{lines:?}");
    }
}
