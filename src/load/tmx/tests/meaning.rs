//! What layers, objects and properties mean to the game.

use glam::Vec2;

use super::{Files, edit, files, fixture, ground, layer, load_cleanly, map, properties, scene, walls};
use crate::{
    iso::{Cell, Ground},
    load::Loaded,
    world::{Beyond, GameWorld},
};

fn load(body: &str) -> GameWorld {
    load_cleanly(files(map(body), (0, 0)))
}

fn homes(world: &GameWorld, id: &str) -> Vec<(i32, i32)> {
    let homes = &world[world.story.actors.find(id).unwrap()].homes;
    homes.iter().map(|&(_, home)| scene(world).cell(home).into()).collect()
}

fn placed(world: &GameWorld) -> Vec<(&str, (i32, i32))> {
    let props = scene(world).scenery.placed.values().flat_map(|placed| &placed.props);
    props.map(|&(prop, at)| (world.art.props.name(prop), (at.u, at.v))).collect()
}

/// A tileset from id 10 on, with a 24×40 tile for each pair of attributes and properties.
fn posts(tiles: &[(&str, &str)]) -> String {
    let tile = |(id, (attributes, pairs)): (usize, &(&str, &str))| {
        format!(r#"<tile id="{id}" {attributes}>{}<image source="art/post.png"/></tile>"#, properties(pairs))
    };
    format!(r#"<tileset firstgid="10">{}</tileset>"#, tiles.iter().enumerate().map(tile).collect::<String>())
}

fn objects(objects: &str) -> String {
    format!("{}<objectgroup>{objects}</objectgroup>", ground())
}

fn with_portal(mut files: Files) -> GameWorld {
    edit(&mut files, "world.ron", "portals: []", r#"portals: [(trigger: "gate", to: "s", at: (0, 0))]"#);
    load_cleanly(files)
}

fn portal_cells(world: &GameWorld) -> Vec<(i32, i32)> {
    world.portals[0].cells.iter().map(|&cell| scene(world).cell(cell).into()).collect()
}

#[test]
fn empty_cells_and_wall_tiles_are_walls_and_the_top_tile_that_says_decides() {
    let body = layer("", "1,0,3,3, 1,1,3,3, 4,1,1,1") + &layer("", "0,0,0,2, 0,0,4,0, 3,0,0,0");
    assert_eq!(walls(&load(&body)), ".### ...# #...");
}

#[test]
fn a_collision_layer_of_flat_marks_overrules_the_tiles_and_is_not_drawn() {
    for (attributes, warnings) in
        [(r#"name="Collision""#, 1), (r#"name="collisions" visible="0""#, 0), (r#"class="collision""#, 1)]
    {
        let body = layer(attributes, "0,1,0,0, 0,0,4,0, 0,0,0,0") + &layer("", "1,4,1,1, 1,3,3,3, 1,1,1,1");
        let loaded = Loaded::from_files(files(map(&body), (0, 0)));
        assert_eq!(loaded.report.warnings(), warnings, "a visible one says why it is not drawn");
        let world = loaded.into_result().unwrap();
        assert_eq!(walls(&world), ".#.. .#.# ....");
        assert!(scene(&world).scenery.brushes.iter().all(|brush| brush.tiles.len() == 1));
    }
}

#[test]
fn a_visible_collision_layer_draws_its_terrain_and_never_its_markers() {
    let markers = posts(&[("", "wall=true")]).replace(r#""10""#, r#""20" name="markers""#);
    let tiles = posts(&[("", "terrain=lawn")]) + &markers + &ground();
    let world = load(&(tiles + &layer(r#"name="collision""#, "0,10,20,0, 0,0,0,0, 0,0,0,0")));
    let brush = |u| scene(&world).brush(Ground::new(u, 0)).unwrap();
    assert_eq!(walls(&world), ".##. .... ....");
    assert!(brush(1).terrain.is_some() && brush(2).props.is_empty() && brush(2).tiles.len() == 1);
}

#[test]
fn a_hidden_layer_is_left_out_unless_it_has_a_wall_property() {
    let hidden = layer(r#"visible="0""#, "0,3,0,0, 0,1,0,0, 0,0,0,0");
    assert_eq!(walls(&load(&(ground() + &hidden))), ".... .... ....");
    let group = format!("<group>{}{hidden}</group>", properties("wall=true"));
    assert_eq!(walls(&load(&(ground() + &group))), ".#.. .#.. ....");
}

#[test]
fn shapes_make_walls_and_floor() {
    let wall = r#"<object type="wall" x="32" y="0" width="96" height="64"/>"#;
    let floor = r#"<object class="Floor" x="80" y="48"><point/></object>"#;
    assert_eq!(walls(&load(&objects(&format!("{wall}{floor}")))), ".### .#.# ....");
    for (shape, expected) in [
        (r#"x="128" y="0"><polygon points="0,0 0,96 -112,0"/>"#, ".### ..## ...#"),
        (r#"x="16" y="80"><polyline points="0,0 64,0 64,-64"/>"#, "..#. ..#. ###."),
        (r#"x="0" y="0" width="128" height="96"><ellipse/>"#, ".##. #### .##."),
    ] {
        let body =
            format!(r#"{}<objectgroup name="collision"><object {shape}</object></objectgroup>"#, ground());
        assert_eq!(walls(&load(&body)), expected, "{shape}");
    }
}

#[test]
fn tiles_stand_for_terrains_and_props() {
    let tiles = posts(&[("", "terrain=lawn"), ("", "terrain=pond"), ("", "prop=pole"), ("", "prop=weed")]);
    let layers = [
        "1,1,1,1, 1,1,1,1, 1,1,1,1",
        "10,11,11,10, 10,10,0,0, 0,0,0,0",
        "0,0,4,12, 13,13,0,0, 0,0,0,0",
        "0,0,0,0, 0,12,0,0, 0,0,0,0",
    ];
    let world = load(&(tiles + &layers.map(|csv| layer("", csv)).concat()));
    assert_eq!(walls(&world), ".#.# .#.. ....");
    let brush = |u, v| scene(&world).brush(Ground::new(u, v)).unwrap();
    assert_eq!((brush(0, 0).terrain, brush(0, 0).tiles.len()), (world.art.terrains.find("lawn"), 0));
    assert_eq!((brush(2, 0).terrain, brush(2, 0).tiles.len()), (world.art.terrains.find("pond"), 1));
    assert_eq!(brush(1, 1).props, [world.art.props.find("weed").unwrap()]);
    assert_eq!(placed(&world), [("pole", (1, 1))]);
}

#[test]
fn a_prop_stands_where_its_origin_is_drawn() {
    // The tile hangs from the bottom left of its cell, so this origin is the back corner of the next cell
    // along u.
    let tiles = posts(&[("", "prop=pole origin_x=64 origin_y=24")]);
    assert_eq!(
        placed(&load(&(tiles + &ground() + &layer("", "0,0,0,0, 0,10,0,0, 0,0,0,0")))),
        [("pole", (2, 1))]
    );
    let tiles = posts(&[("", "prop=pole origin_x=12 origin_y=-24")]);
    assert_eq!(
        placed(&load(&(tiles + &objects(r#"<object gid="10" x="125" y="99"/>"#)))),
        [("pole", (2, 1))]
    );
}

#[test]
fn tall_tiles_stand_on_walls_or_when_given_a_height() {
    let tiles = posts(&[("", "note=plain"), ("", "height=2"), ("", "height=0")]);
    let world = load(
        &(tiles
            + &layer("", "1,3,1,3, 3,3,1,1, 1,1,1,1")
            + &layer("", "10,10,11,12, 0,11,0,0, 0,0,0,0")
            + &layer("", "0,0,0,0, 0,1,0,0, 0,0,0,0")),
    );
    let tops = |u, v| -> Vec<f32> {
        let props = &scene(&world).brush(Ground::new(u, v)).unwrap().props;
        props.iter().flat_map(|&prop| &world.art.props[prop].parts).map(|part| part.bounds.max.z).collect()
    };
    assert_eq!(
        [tops(0, 0), tops(1, 0), tops(2, 0), tops(3, 0), tops(0, 1)],
        [vec![], vec![0.25], vec![2.0], vec![], vec![]]
    );
    assert_eq!(tops(1, 1), [1.0, 2.0], "a flat tile over a standing one stands with it");
}

#[test]
fn a_tile_object_stands_on_the_cell_above_its_foot() {
    let tiles = posts(&[("", "wall=true"), ("", "height=0")]);
    let world =
        load(&(tiles + &objects(r#"<object gid="10" x="96" y="64"/><object gid="11" x="32" y="96"/>"#)));
    assert_eq!(walls(&world), ".... ..#. ....");
    let props: Vec<_> = placed(&world)
        .iter()
        .map(|(name, _)| &world.art.props[world.art.props.find(name).unwrap()])
        .collect();
    assert_eq!(props[0].parts[0].bounds.max.truncate(), Vec2::ONE);
    assert!(props[1].parts.is_empty() && props[1].decal.is_some());
}

#[test]
fn objects_place_triggers_characters_spawns_and_props() {
    let body = objects(&format!(
        r#"<object name="gate" type="trigger" x="97" y="-2" width="30" height="70"/>
        <object name="老王" type="character" x="40" y="70"><point/></object>
        <object name="herb" class="object" x="64" y="64" width="32" height="32"/>
        <object name="pole" type="prop" x="64" y="0"/>
        <object name="rat" type="spawn" x="0" y="32" width="64" height="32">{}</object>
        <object x="0" y="0"><text>A note</text></object>"#,
        properties("count=2")
    ));
    let world = with_portal(files(map(&body), (0, 0)));
    assert_eq!(portal_cells(&world), [(3, 0), (3, 1)]);
    assert_eq!((homes(&world, "老王"), homes(&world, "herb")), (vec![(1, 2)], vec![(2, 2)]));
    assert_eq!(placed(&world), [("pole", (2, 0))]);
    let mut rats = homes(&world, "rat");
    rats.sort_unstable();
    assert_eq!(rats, [(0, 1), (1, 1)]);
}

#[test]
fn objects_inherit_from_their_tile_and_their_template() {
    let body = posts(&[(r#"type="character""#, "id=mei")])
        + &objects(
            r#"<object gid="10" x="64" y="32"/> <object gid="10" name="老王" x="96" y="32"/>
            <object template="den.tx" x="0" y="64"/> <object template="den.tx" class="trigger" name="gate" x="64" y="32"/>"#,
        );
    let mut files = files(map(&body), (0, 0));
    let den = format!(
        r#"<template><object name="rat" type="spawn" width="64" height="32">{}</object></template>"#,
        properties("count=2")
    );
    files.insert("den.tx".into(), den.into());
    let world = with_portal(files);
    assert_eq!((homes(&world, "mei"), homes(&world, "老王")), (vec![(1, 0)], vec![(2, 0)]));
    assert_eq!((homes(&world, "rat").len(), portal_cells(&world)), (2, vec![(2, 1), (3, 1)]));
}

#[test]
fn a_snapped_rectangle_on_a_staggered_map_is_one_cell() {
    for (name, x, y) in [("x-odd", 32, 48), ("x-even", 32, 32), ("y-odd", 96, 16), ("y-even", 64, 16)] {
        let mut files = files(fixture(&format!("staggered-{name}.tmx")), (0, 0));
        let object =
            |class| format!(r#"<object name="gate" type="{class}" x="{x}" y="{y}" width="64" height="32"/>"#);
        edit(
            &mut files,
            "map.tmx",
            "</objectgroup>",
            &(object("floor") + &object("trigger") + "</objectgroup>"),
        );
        assert_eq!(portal_cells(&with_portal(files)), [(1, 1)], "{name}");
    }
}

#[test]
fn a_map_property_says_what_lies_beyond() {
    assert_eq!(scene(&load(&ground())).scenery.beyond, Beyond::Nothing);
    assert_eq!(scene(&load(&(properties("beyond=Scenery") + &ground()))).scenery.beyond, Beyond::Scenery);
}

#[test]
fn tiles_can_be_fitted_to_the_grid() {
    for (mode, offset, size) in
        [("stretch", [-32.0, 0.0], [64.0, 32.0]), ("preserve-aspect-fit", [-9.6, 0.0], [19.2, 32.0])]
    {
        let tiles = posts(&[("", "note=plain")]).replacen(
            '>',
            &format!(r#" tilerendersize="grid" fillmode="{mode}">"#),
            1,
        );
        let world = load(&(tiles + &layer("", "10,0,0,0, 0,0,0,0, 0,0,0,0")));
        let (_, picture) = scene(&world).brush(Ground::new(0, 0)).unwrap().tiles[0];
        assert!(
            picture.offset.abs_diff_eq(offset.into(), 0.01) && picture.size.abs_diff_eq(size.into(), 0.01),
            "{picture:?}"
        );
    }
}

#[test]
fn files_as_people_save_them_load_from_disk_and_are_watched() {
    let text = map(&layer("", "1,3,1,1,\n1,1,1,1,\n1,1,1,3,\n"))
        .replace("art/ground", r"图 块\ground")
        .replace('\n', "\r\n");
    let text = format!("\u{feff}<?xml version=\"1.0\"?><!DOCTYPE map SYSTEM \"map.dtd\"><!-- 村 -->{text}");
    for bytes in [text.clone().into_bytes(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        let folder = tempfile::tempdir().unwrap();
        let mut files = files(bytes, (0, 0));
        for name in ["ground.tsx", "ground.png"] {
            files.insert(format!("图 块/{name}"), fixture(&format!("art/{name}")));
        }
        for (path, bytes) in files {
            std::fs::create_dir_all(folder.path().join(&path).parent().unwrap()).unwrap();
            std::fs::write(folder.path().join(path), bytes).unwrap();
        }
        let loaded = Loaded::from_folder(Some(folder.path()));
        for path in ["map.tmx", "图 块/ground.tsx", "图 块/ground.png"] {
            assert!(loaded.report.paths.contains(&folder.path().join(path)), "{path}");
        }
        let world = loaded.into_result().unwrap();
        assert_eq!((walls(&world).as_str(), world.start().cell), (".#.. .... ...#", Cell::new(0, 0)));
    }
}

#[test]
fn the_bit_that_turns_a_hexagon_is_ignored() {
    assert_eq!(
        walls(&load(&layer("", "1,1,268435459,268435457, 1,1,1,1, 1,1,1,268435456"))),
        "..#. .... ...#"
    );
}

#[test]
fn tiles_of_any_proportions_fill_the_games_cell() {
    let tiles = posts(&[("", "note=plain")]) + &layer("", &"10,".repeat(12));
    let body =
        tiles + r#"<objectgroup><object type="wall" x="80" y="40" width="80" height="40"/></objectgroup>"#;
    let map = map(&body).replace(r#"tilewidth="64" tileheight="32""#, r#"tilewidth="24" tileheight="40""#);
    let world = load_cleanly(files(map, (0, 0)));
    assert_eq!(walls(&world), ".... ..## ....");
    let (_, picture) = scene(&world).brush(Ground::new(1, 1)).unwrap().tiles[0];
    assert!(picture.offset.abs_diff_eq(Vec2::new(-32.0, 0.0), 0.01), "{picture:?}");
    assert!(picture.size.abs_diff_eq(Vec2::new(64.0, 32.0), 0.01), "{picture:?}");
}

#[test]
fn a_missing_image_is_an_error_only_if_it_is_drawn() {
    let tilesets = r#"<tileset firstgid="10"><tile id="0"><image source="gone.png"/></tile></tileset>
        <tileset firstgid="20" tilewidth="64" tileheight="32"><image source="lost.png"/></tileset>"#;
    for (gid, problems) in [(1, (0, 1)), (10, (1, 1)), (25, (1, 1))] {
        let body = tilesets.to_owned() + &layer("", &format!("1,1,1,1, 1,1,1,1, 1,1,1,{gid}"));
        let report = Loaded::from_files(files(map(&body), (0, 0))).report;
        assert_eq!((report.errors(), report.warnings()), problems, "{report}");
        assert!(report.to_string().contains("this image does not exist"));
    }
}

#[test]
fn a_tile_with_a_collision_shape_is_a_wall_unless_it_says_otherwise() {
    let shape = r#"<objectgroup><object width="9" height="9"/></objectgroup><image"#;
    let tiles = posts(&[("", "note=plain"), ("", "wall=false")]).replace("<image", shape);
    let body =
        tiles + &objects(r#"<object gid="10" x="128" y="96"/>"#) + &layer("", "0,10,11,0, 0,0,0,0, 0,0,0,0");
    assert_eq!(walls(&load(&body)), ".#.. .... ...#");
}

/// A 12×12 map of floor with one wall object.
fn open_field(object: &str) -> GameWorld {
    let body =
        layer("", &"1,".repeat(144)) + &format!(r#"<objectgroup><object type="wall" {object}</objectgroup>"#);
    load_cleanly(files(map(&body).replace(r#"width="4" height="3""#, r#"width="12" height="12""#), (0, 0)))
}

#[test]
fn a_capsule_has_round_ends() {
    let world = open_field(r#"x="32" y="32" width="320" height="192"><capsule/></object>"#);
    let is_floor = |(u, v)| scene(&world).is_floor(Ground::new(u, v));
    assert_eq!([(1, 1), (10, 6), (1, 3), (3, 1), (8, 6)].map(is_floor), [true, true, false, false, false]);
}

#[test]
fn a_thin_wall_across_the_map_never_leaks() {
    let mut rng = fastrand::Rng::with_seed(1);
    for round in 0..40 {
        let (left, right) = (rng.i32(64..320), rng.i32(64..320));
        let thickness = rng.i32(1..30);
        let shape = match round % 4 {
            0 => format!(r#"x="0" y="{left}" width="384" height="{}"/>"#, thickness * (round % 8) / 4),
            1 => {
                format!(r#"x="-64" y="{}" width="600" height="{thickness}" rotation="-9"/>"#, 200 + left / 4)
            }
            _ => format!(
                r#"><polygon points="0,{left} 384,{right} 384,{} 0,{}"/></object>"#,
                right + thickness,
                left + thickness
            ),
        };
        let world = open_field(&shape);
        // A diagonal step needs floor on both sides, so straight steps reach all that can be reached.
        let steps = |&(u, v): &(i32, i32)| {
            let next = [(u + 1, v), (u - 1, v), (u, v + 1), (u, v - 1)];
            next.into_iter().filter(|&(u, v)| scene(&world).is_floor(Ground::new(u, v)))
        };
        assert!(pathfinding::prelude::bfs_reach((0, 0), steps).all(|cell| cell != (11, 11)), "{shape}");
    }
}

#[test]
fn a_tileset_that_one_map_draws_stays_in_use_although_a_later_map_only_lists_it() {
    let mut files = files(map(&ground()), (0, 0));
    files.insert("bare.tmx".into(), map(&layer("", "0,0,0,0, 0,0,0,0, 0,0,0,0")).into());
    edit(&mut files, "world.ron", "portals: [])", r#"portals: []), (id: "bare", map: "bare.tmx")"#);
    edit(&mut files, "art.ron", "ground.png", "post.png");
    edit(&mut files, "art/ground.tsx", "<image ", r#"<image trans="ff00ff" "#);
    let world = Loaded::from_files(files).into_result().unwrap();
    let (_, tile) = scene(&world).brush(Ground::new(0, 0)).unwrap().tiles[0];
    assert!(world.art.images[tile.image].is_used);
}

#[test]
fn a_prop_that_comes_and_goes_leaves_no_wall_where_its_solid_parts_overlap() {
    let mut files =
        files(r#"(rows: ["...", "..."], props: [(prop: "weed", at: (1, 0), unless: ["cut"])])"#, (0, 0));
    let map = files.remove("map.tmx").unwrap();
    files.insert("map.ron".into(), map);
    edit(&mut files, "world.ron", "map.tmx", "map.ron");
    edit(&mut files, "art.ron", "solid: []", "solid: [(0, 0, 2, 1), (0, 0, 1, 2)]");
    assert_eq!(walls(&Loaded::from_files(files).into_result().unwrap()), "... ...");
}
