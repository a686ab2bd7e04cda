//! What is wrong with a map is named, with its file and line.

use std::io::Write;

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};

use super::{Files, edit, files, ground, layer, map, properties};
use crate::{limits, load::Loaded, world::Art};

/// Asserts that the errors are these, in order: each is the start of its line. Paths are compared with `/`.
#[track_caller]
fn assert_errors(files: Files, expected: &[&str]) {
    let lines: Vec<String> =
        Loaded::from_files(files).report.error_lines().map(|line| line.replace('\\', "/")).collect();
    let matches = lines.len() == expected.len()
        && lines.iter().zip(expected).all(|(line, start)| line.starts_with(start));
    assert!(matches, "{lines:#?}\nare not\n{expected:#?}");
}

#[track_caller]
fn assert_refused(map: &str, error: &str) {
    assert_errors(files(map, (0, 0)), &[error]);
}

fn plain(path: &str, from: &str, to: &str) -> Files {
    let mut files = files(map(&ground()), (0, 0));
    edit(&mut files, path, from, to);
    files
}

fn infinite(chunks: &str) -> String {
    map(&format!(r#"<layer><data encoding="csv">{chunks}</data></layer>"#))
        .replace("<map", r#"<map infinite="1""#)
}

#[test]
fn unsupported_maps_come_with_what_to_do() {
    for kind in ["orthogonal", "hexagonal"] {
        let error = format!("map.tmx:1: {kind} maps are not supported (in Map > Map Properties");
        assert_errors(plain("map.tmx", "isometric", kind), &[&error]);
    }
    assert_errors(
        plain("world.ron", "map.tmx", "art/ground.tsx"),
        &["art/ground.tsx:2: this file holds a <tileset>"],
    );
    assert_refused(r#"{ "maps": [], "type": "world" }"#, "map.tmx:1: this file holds a <world>");
}

#[test]
fn missing_and_foreign_files_are_named_where_they_are_asked_for() {
    let error = "map.tmx:2: art/grond.tsx does not exist (did you mean `ground.tsx`?)";
    assert_errors(plain("map.tmx", "ground.tsx", "grond.tsx"), &[error]);
    assert_errors(
        plain("art/ground.tsx", "ground.png", "gone.png"),
        &["art/ground.tsx:3: art/gone.png does not exist"],
    );
    assert_errors(
        plain("art/ground.tsx", "ground.png", "mast.tx"),
        &["art/ground.tsx:3: art/mast.tx is not a PNG image"],
    );
}

#[test]
fn a_layer_must_have_a_tile_for_each_cell() {
    assert_refused(
        &map(&layer("", "1,1,1")),
        "map.tmx:3: this layer has too few tiles: 3, where 4×3 cells need 12",
    );
    assert_refused(&map(&layer("", &"1,".repeat(13))), "map.tmx:3: this layer has too many tiles");
    assert_refused(
        &infinite(r#"<chunk x="0" y="0" width="2" height="2">1</chunk>"#),
        "map.tmx:3: this layer has too few",
    );
    assert_refused(
        &map(&ground().replace("\"4\"", "\"6\"")),
        "map.tmx:3: this layer is 6×3 cells, and the map is 4×3",
    );
}

#[test]
fn one_run_finds_every_problem_on_its_own_line() {
    let body = format!(
        "{}\n<objectgroup>\n<object gid=\"77\"/>\n<object type=\"character\" name=\"mai\"/>\n<object type=\"trigger\"/>\n\
         <object>{}</object>\n<object gid=\"1\">{}</object></objectgroup>",
        layer("", "1,1,1,1,\n1,1,2147483653,1,\n1,1,1,1"),
        properties("prop=pale"),
        properties("height=tall"),
    );
    let expected = [
        "map.tmx:4: unknown tile id 5 at 2,1",
        "map.tmx:7: unknown tile id 77",
        "map.tmx:8: unknown character `mai` (did you mean `mei`?)",
        "map.tmx:9: this object has no name",
        "map.tmx:10: unknown prop `pale` (did you mean `pole`?)",
        "map.tmx:11: `height` must be a number from 0 to 64",
    ];
    assert_errors(files(map(&body), (0, 0)), &expected);
}

#[test]
fn a_tileset_that_two_maps_share_is_blamed_once() {
    let mut files = plain("art/ground.tsx", "\"true\"", "\"yes\"");
    edit(&mut files, "world.ron", "scenes: [", r#"scenes: [(id: "t", map: "map.tmx"), "#);
    assert_errors(files, &["art/ground.tsx:6: `wall` must be one of: true, false"]);
}

#[test]
fn templates_cannot_go_round_in_circles() {
    let mut files =
        files(map(&(ground() + r#"<objectgroup><object template="art/mast.tx"/></objectgroup>"#)), (0, 0));
    edit(&mut files, "art/mast.tx", "<object", r#"<object template="mast.tx""#);
    assert_errors(files, &["art/mast.tx:4: a template cannot itself use a template"]);
}

#[test]
fn a_decompression_bomb_is_not_unpacked() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(&vec![0; 1 << 20]).unwrap();
    // Cut short, so that unpacking all of it would end in another error.
    let bomb = packer.finish().unwrap();
    let data = layer("", &BASE64.encode(&bomb[..bomb.len() - 20]))
        .replace("\"csv\"", r#""base64" compression="gzip""#);
    assert_refused(&map(&data), "map.tmx:3: this layer has too many tiles");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert_errors(
        plain("map.tmx", "\"4\"", "\"4000000000\""),
        &["map.tmx:1: `width` must be a whole number from 1 to 4096"],
    );
    let deep = "<group>".repeat(50_000) + &"</group>".repeat(50_000);
    assert_refused(&map(&deep), "map.tmx:3: groups are nested deeper than the limit");
    assert_refused(&map(&"<objectgroup/>".repeat(1001)), "map.tmx:3: a map may have at most 1000 layers");
    let chunk = |x| format!(r#"<chunk x="{x}" y="0" width="1" height="1">1</chunk>"#);
    assert_refused(&infinite(&(chunk(0) + &chunk(16_000))), "map.tmx:1: this map is 16001×1 cells");
    assert_refused(&infinite(&chunk(i32::MAX)), "map.tmx:3: `x` must be a whole number from -16384");
    let huge = r#"<objectgroup><object gid="1" width="900000" height="32"/></objectgroup>"#;
    assert_refused(&map(&(ground() + huge)), "map.tmx:3: a tile here is drawn past the limit");
    assert_refused(
        &format!("<!DOCTYPE map [<!ENTITY a 'b'>]>{}", map("")),
        "map.tmx:1: XML entities are not supported",
    );
}

#[test]
fn a_saved_tile_count_is_not_believed() {
    assert_errors(plain("art/ground.tsx", "tilecount=\"4\"", "tilecount=\"4000000000\""), &[]);
}

#[test]
fn broken_xml_has_its_line() {
    assert_refused(&map("<layer>\n</group>"), "map.tmx:4: this is not well-formed XML");
    assert_refused(&map(&ground()).replace("</map>", "<group>"), "map.tmx:4: this is not well-formed XML");
}

#[test]
fn what_the_game_would_draw_differently_is_a_warning() {
    let tile = |inside: &str| format!(r#"<tileset firstgid="9"><tile id="0">{inside}</tile></tileset>"#);
    let object = |attributes: &str| format!("<objectgroup><object {attributes}/></objectgroup>");
    let stand_in =
        tile(&(properties("prop=weed origin_x=0 origin_y=0") + r#"<image source="art/post.png"/>"#));
    for (body, warning) in [
        (r#"<group parallaxx="0.5"/>"#.into(), "the game ignores `parallaxx`"),
        (r#"<group mode="multiply"/>"#.into(), "the game ignores `mode`"),
        (r#"<imagelayer repeatx="1"/>"#.into(), "the game ignores `repeatx`"),
        (
            r#"<imagelayer><image source="sky.jpg"/></imagelayer>"#.into(),
            "the image layer sky.jpg is left out",
        ),
        (tile(r#"<animation><frame tileid="99" duration="1"/></animation>"#), "is not a tile of its tileset"),
        (tile(&properties("Wall=true")), "did you mean `wall`?"),
        (tile(&properties("collides=true")), "a bool property called `wall`"),
        (object(r#"gid="1" rotation="45""#), "does not rotate"),
        (object(r#"type="triger""#), "did you mean `trigger`?"),
        (object(""), "has no class"),
        (
            tile("").replace("<tile ", r#"<tile type="spawn" "#) + &layer("", "9,0,0,0, 0,0,0,0, 0,0,0,0"),
            "place it on an object layer",
        ),
        (stand_in + &object(r#"gid="2147483657""#), "flipped, resized or faded"),
    ] {
        let report = Loaded::from_files(files(map(&(body + &ground())), (0, 0))).report;
        let text = report.to_string();
        assert!(
            (report.errors(), report.warnings()) == (0, 1)
                && text.contains(warning)
                && text.contains("map.tmx:3"),
            "{text}"
        );
    }
}

#[test]
fn large_props_painted_on_every_cell_count_towards_a_limit() {
    let tiles = format!(r#"<tileset firstgid="9"><tile id="0">{}</tile></tileset>"#, properties("prop=pole"));
    let body = tiles + &layer("", &"9,".repeat(64 * 64));
    let map = map(&body).replace(r#"width="4" height="3""#, r#"width="64" height="64""#);
    let mut files = files(map, (0, 0));
    edit(&mut files, "art.ron", "height: 1.0", "height: 1.0, solid: [(1, 1, 64, 64)]");
    assert_errors(files, &["world.ron:2: here the world passes the limit of 8388608 cells under"]);
}

#[test]
fn what_is_exactly_at_a_limit_loads() {
    let nested = |depth| map(&("<group>".repeat(depth) + &ground() + &"</group>".repeat(depth)));
    assert_errors(files(nested(limits::NESTING), (0, 0)), &[]);
    assert_refused(&nested(limits::NESTING + 1), "map.tmx:3: groups are nested deeper than the limit of 64");

    // `art.ron` has two terrains already. Replacing a built-in one needs no room.
    let room = limits::TERRAINS - Art::built_in().terrains.len() - 2;
    let with_last = |last: &str| {
        let ids = (0..room).map(|number| format!("t{number}")).chain([last.to_owned()]);
        let entries = ids.map(|id| format!(r#"(id: "{id}", image: "art/ground.png", colour: (1, 2, 3)),"#));
        let end = "solid: true),";
        plain("art.ron", end, &(end.to_owned() + &entries.collect::<Vec<_>>().concat()))
    };
    assert_errors(with_last("grass"), &[]);
    assert_errors(with_last("one_more"), &["art.ron:4: a world may have 64 terrains"]);
}
