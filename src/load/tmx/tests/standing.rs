//! Which tiles stand, which lie flat, and in what order. The tests draw their own tiles.

use std::io::Cursor;

use glam::Vec2;
use image::{Rgba, RgbaImage};

use super::{Files, files, layer, load_cleanly, map, properties, scene, walls};
use crate::{iso::Ground, load::Loaded, world::GameWorld};

const GRASS: &str = "10,10,10,10, 10,10,10,10, 10,10,10,10";

/// A tile 64 px wide, opaque where `is_opaque` says.
fn png(height: u32, is_opaque: impl Fn(f32, f32) -> bool) -> Vec<u8> {
    let pixel = |x, y| Rgba([200, 100, 50, 255 * u8::from(is_opaque(x as f32 + 0.5, y as f32 + 0.5))]);
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(64, height, pixel).write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A box that is `rise` px tall, at the bottom of an image that is `height` px tall.
fn cube(height: u32, rise: f32) -> Vec<u8> {
    png(height, |x, y| {
        let (inset, y) = ((x - 32.0).abs() / 2.0, height as f32 - y);
        inset < y && y < 32.0 + rise - inset
    })
}

/// A world whose tiles from id 10 on have these images, and are walls if marked `true`.
fn world_files(tiles: &[(Vec<u8>, bool)], body: &str) -> Files {
    let tile = |(id, &(_, is_wall)): (usize, &(_, bool))| {
        let wall = if is_wall { properties("wall=true") } else { String::new() };
        format!(r#"<tile id="{id}">{wall}<image source="{id}.png"/></tile>"#)
    };
    let tileset: String = tiles.iter().enumerate().map(tile).collect();
    let mut files = files(map(&format!(r#"<tileset firstgid="10">{tileset}</tileset>{body}"#)), (0, 0));
    files.extend(tiles.iter().enumerate().map(|(id, (image, _))| (format!("{id}.png"), image.clone())));
    files
}

fn load(tiles: &[(Vec<u8>, bool)], body: &str) -> GameWorld {
    load_cleanly(world_files(tiles, body))
}

/// The bottom and top of each part that stands on a cell, in half units.
fn heights(world: &GameWorld, u: i32, v: i32) -> Vec<[i32; 2]> {
    let props = &scene(world).brush(Ground::new(u, v)).unwrap().props;
    let parts = props.iter().flat_map(|&prop| &world.art.props[prop].parts);
    parts.map(|part| [part.bounds.min.z, part.bounds.max.z].map(|z| (2.0 * z).round() as i32)).collect()
}

fn flat_levels(world: &GameWorld, u: i32, v: i32) -> Vec<u16> {
    scene(world).brush(Ground::new(u, v)).unwrap().tiles.iter().map(|(rank, _)| rank.layer).collect()
}

#[test]
fn a_doorway_stands_in_line_with_its_walls() {
    let tiles = [(cube(32, 0.0), false), (cube(96, 64.0), true), (cube(96, 64.0), false)];
    let world = load(&tiles, &(layer("", GRASS) + &layer("", "0,0,0,0, 11,12,11,11, 0,0,0,0")));
    assert_eq!(walls(&world), ".... #.## ....");
    assert_eq!([heights(&world, 0, 1), heights(&world, 1, 1)], [[[0, 4]], [[0, 4]]]);
}

#[test]
fn upper_storeys_and_lintels_stand_at_their_layers_offset() {
    let tiles = [(cube(32, 0.0), false), (cube(64, 32.0), true), (cube(64, 32.0), false)];
    let body = layer("", GRASS)
        + &layer("", "0,0,0,0, 11,0,11,0, 0,0,0,0")
        + &layer(r#"offsety="-32""#, "0,0,0,0, 12,0,12,0, 0,0,0,0")
        + &layer(r#"offsety="-64""#, "0,0,0,0, 12,12,12,0, 0,0,0,0");
    let world = load(&tiles, &body);
    assert_eq!(heights(&world, 0, 1), [[0, 2], [2, 4], [4, 6]]);
    assert_eq!(heights(&world, 1, 1), [[4, 6]]);
}

#[test]
fn a_pond_that_is_a_cube_like_the_ground_lies_flat() {
    let tiles = [(cube(64, 32.0), false), (cube(64, 32.0), true)];
    let world = load(&tiles, &layer("", "10,10,10,10, 10,11,10,10, 10,10,10,10"));
    assert_eq!((walls(&world).as_str(), heights(&world, 1, 1).len()), (".... .#.. ....", 0));
}

#[test]
fn a_padded_ground_tile_under_a_tree_lies_flat() {
    let tiles = [(cube(64, 0.0), false), (cube(128, 96.0), true)];
    let world = load(
        &tiles,
        &(layer("", "10,10,10,11, 10,10,10,10, 10,10,10,10") + &layer("", "0,0,0,0, 0,11,0,0, 0,0,0,0")),
    );
    assert_eq!((heights(&world, 1, 1), flat_levels(&world, 1, 1)), (vec![[0, 6]], vec![0]));
}

#[test]
fn a_crown_that_is_cut_into_tiles_stands_on_its_trunk() {
    let trunk = png(32, |x, y| (x - 32.0).abs() < 3.0 && y < 20.0);
    let tiles = [(cube(32, 0.0), false), (trunk, true), (png(32, |_, _| true), false)];
    let body = layer("", GRASS)
        + &layer("", "0,0,0,0, 0,0,0,0, 0,0,11,0")
        + &layer("", "12,0,12,0, 0,12,0,0, 0,0,0,0");
    let world = load(&tiles, &body);
    let placed: Vec<_> = scene(&world).scenery.placed.values().flat_map(|placed| &placed.props).collect();
    let [&(prop, foot)] = placed[..] else { panic!("{placed:?}") };
    let parts = world.art.props[prop]
        .parts
        .iter()
        .map(|part| (part.bounds.min.to_array(), part.picture.offset.to_array()));
    let expected = [
        ([0.0, 0.0, 0.0], [-32.0, 0.0]),
        ([0.0, 0.0, 1.0], [-32.0, -32.0]),
        ([0.0, 0.0, 2.0], [-32.0, -64.0]),
        ([1.0, -1.0, 1.0], [32.0, -32.0]),
    ];
    assert_eq!((foot, parts.collect::<Vec<_>>()), (Ground::new(2, 2), expected.to_vec()));
    assert_eq!(flat_levels(&world, 1, 1), [0]);
}

#[test]
fn flat_tiles_behind_a_wall_are_not_taken_for_a_crown() {
    let tiles = [(cube(32, 0.0), false), (cube(32, 0.0), true)];
    let world = load(&tiles, &(layer("", GRASS) + &layer("", "10,0,0,0, 0,10,0,0, 0,0,11,0")));
    assert!(scene(&world).scenery.placed.is_empty());
}

#[test]
fn flat_objects_and_image_layers_keep_their_layers_place() {
    let backdrop =
        format!(r#"<objectgroup>{}<object gid="10" x="64" y="64"/></objectgroup>"#, properties("height=0"));
    // Tiled's image layers start at the left corner of the map, which is 3 cells or 96 px left of cell 0,0.
    let image = r#"<imagelayer offsetx="64" offsety="32"><image source="0.png"/></imagelayer>"#;
    let world = load(&[(cube(32, 0.0), false)], &(layer("", GRASS) + &backdrop + &layer("", GRASS) + image));
    let scenery = &scene(&world).scenery;
    let flats = scenery.placed.values().flat_map(|placed| &placed.props).map(|&(prop, at)| {
        (scenery.decal_rank(prop, at).layer, at, world.art.props[prop].decal.unwrap().offset)
    });
    assert_eq!(flat_levels(&world, 1, 1), [0, 2]);
    assert_eq!(
        flats.collect::<Vec<_>>(),
        [1, 3].map(|layer| (layer, Ground::new(1, 1), Vec2::new(-32.0, 0.0)))
    );
}

#[test]
fn a_higher_layer_is_lifted_only_where_it_would_be_hidden() {
    let tuft = png(48, |x, y| (x - 32.0).abs() < 24.0 && y < 36.0);
    let tiles = [(cube(32, 0.0), false), (cube(96, 64.0), true), (tuft, false)];
    let rug = format!(
        r#"<objectgroup><object gid="10" x="88" y="48">{}</object></objectgroup>"#,
        properties("height=0")
    );
    let body = layer("", GRASS)
        + &layer("", "0,0,0,0, 0,11,0,0, 0,0,0,0")
        + &layer("", "10,0,0,10, 0,0,10,0, 0,12,0,0");
    let world = load(&tiles, &body);
    assert_eq!(heights(&world, 0, 0), [[4, 4]], "a tile behind the wall is over it");
    assert_eq!(heights(&world, 1, 2), [[0, 0]], "one in front is over the wall, and under the hero");
    assert_eq!([flat_levels(&world, 2, 1), flat_levels(&world, 3, 0)], [[0, 2], [0, 2]]);

    let world = load(&tiles, &(layer("", GRASS) + &layer("", "0,0,0,0, 0,11,0,0, 0,0,0,0") + &rug));
    let placed = scene(&world).scenery.placed.values().flat_map(|placed| &placed.props);
    assert!(
        placed.map(|&(prop, _)| world.art.props[prop].decal.is_some()).eq([true]),
        "a rug may run behind it"
    );
}

#[test]
fn the_decal_of_a_prop_keeps_its_layers_place() {
    let rug = r#"<objectgroup><object type="prop" name="rug" x="48" y="48"/></objectgroup>"#;
    let mut files = world_files(&[(cube(32, 0.0), false)], &(layer("", GRASS) + rug + &layer("", GRASS)));
    super::edit(
        &mut files,
        "art.ron",
        "props: [",
        r#"props: [(id: "rug", solid: [], decal: (image: "0.png", origin: (32, 0))),"#,
    );
    let world = load_cleanly(files);
    let rank = scene(&world).scenery.decal_rank(world.art.props.find("rug").unwrap(), Ground::new(1, 1));
    assert_eq!((rank.layer, flat_levels(&world, 1, 1)), (1, vec![0, 2]));
}

#[test]
fn a_tint_and_a_transparent_colour_change_the_pixels() {
    let body =
        format!(r##"<group tintcolor="#80ff80ff">{}</group>"##, layer(r##"tintcolor="#ffff00""##, GRASS));
    let middle = |files| {
        let world = load_cleanly(files);
        let (_, picture) = scene(&world).brush(Ground::new(0, 0)).unwrap().tiles[0];
        (
            world.art.images[picture.image].decode().unwrap()[(32, 16)].0,
            (picture.opacity * 255.0).round() as u8,
        )
    };
    let mut files = world_files(&[(cube(32, 0.0), false)], &body);
    assert_eq!(middle(files.clone()), ([200, 50, 0, 255], 128));
    super::edit(&mut files, "map.tmx", r#"source="0.png""#, r#"source="0.png" trans="c86432""#);
    assert_eq!(middle(files).0[3], 0);
}

#[test]
fn a_map_with_no_walls_gets_one_warning_that_names_the_likely_layer() {
    let tiles = [(cube(32, 0.0), false), (cube(96, 64.0), false)];
    for (name, gid) in [("Walls", 10), ("Trees", 11)] {
        let upper = layer(&format!(r#"name="{name}""#), &format!("0,0,0,0, {gid},0,0,0, 0,0,0,0"));
        let report = Loaded::from_files(world_files(&tiles, &(layer("", GRASS) + &upper))).report;
        assert!(
            report.warnings() == 1 && report.to_string().contains(&format!("layer is `{name}`")),
            "{report}"
        );
        let marked = upper.replace("<data", &(properties("wall=true") + "<data"));
        assert_eq!(walls(&load(&tiles, &(layer("", GRASS) + &marked))), ".... #... ....");
    }
}
