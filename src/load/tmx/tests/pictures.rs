//! Compares each fixture with the picture that Tiled draws of it. The fixtures' `render.sh` makes those
//! pictures.

use glam::{IVec2, UVec2, Vec2};
use image::{Pixel, RgbaImage, imageops};

use super::{files, fixture, load_cleanly, scene, walls};
use crate::{
    iso::{Cell, DrawOrder, Ground, project},
    world::{GameWorld, Picture},
};

/// The scene's pictures in the order that the game draws them, with their offsets from the screen's origin.
fn drawing(world: &GameWorld) -> Vec<Picture> {
    let scene = scene(world);
    let on = |cell: Ground, picture: Picture| Picture {
        offset: picture.offset + project(cell.corner().extend(0.0)),
        ..picture
    };
    let mut flat = Vec::new();
    let placed = scene.scenery.placed.values();
    let mut props: Vec<_> = placed.clone().flat_map(|placed| placed.props.clone()).collect();
    props.extend(placed.flat_map(|placed| &placed.conditional_props).map(|prop| prop.value));
    for cell in scene.shape.cells().map(|cell| scene.ground(cell)) {
        let brush = scene.brush(cell).unwrap();
        flat.extend(brush.tiles.iter().map(|&(rank, picture)| (rank, cell, picture)));
        props.extend(brush.prop_at(cell).map(|prop| (prop, cell)));
    }
    let (mut order, mut standing) = (DrawOrder::default(), Vec::new());
    for (id, cell) in props {
        let prop = &world.art.props[id];
        flat.extend(prop.decal.map(|decal| (scene.scenery.decal_rank(id, cell), cell, decal)));
        for part in &prop.parts {
            order.insert(part.bounds.moved(scene.prop_origin(cell)));
            standing.push(on(cell, part.picture));
        }
    }
    flat.sort_by_key(|&(rank, cell, _)| (rank, cell.u + cell.v, cell.u));
    let standing = order.pieces().iter().map(|piece| standing[piece.id.index()]);
    flat.into_iter().map(|(_, cell, picture)| on(cell, picture)).chain(standing).collect()
}

fn render(world: &GameWorld, zoom: f32) -> RgbaImage {
    let pictures = drawing(world);
    let min = pictures.iter().fold(Vec2::MAX, |min, picture| min.min(picture.offset));
    let max = pictures.iter().fold(Vec2::MIN, |max, picture| max.max(picture.offset + picture.size));
    let whole = |length: Vec2| (length * zoom).round().as_uvec2();
    let mut canvas = RgbaImage::new(whole(max - min).x, whole(max - min).y);
    for picture in pictures {
        let image = world.art.images[picture.image].decode().unwrap();
        let (corner, size) = (whole(picture.offset - min), whole(picture.size));
        for at in (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))) {
            let mut share = (at.as_vec2() + 0.5) / size.as_vec2();
            share = Vec2::select([picture.flip.x, picture.flip.y].into(), 1.0 - share, share);
            if picture.flip.diagonal {
                share = Vec2::new(share.y, share.x);
            }
            let from = picture.corner + (share * picture.pixels.as_vec2()).as_uvec2();
            let mut colour = image[from.into()];
            colour[3] = (f32::from(colour[3]) * picture.opacity).round() as u8;
            canvas[(corner + at).into()].blend(&colour);
        }
    }
    canvas
}

/// The image without its empty margins, which the two renderers choose differently.
fn trimmed(image: &RgbaImage) -> RgbaImage {
    let painted =
        image.enumerate_pixels().filter(|(.., pixel)| pixel[3] > 0).map(|(x, y, _)| UVec2::new(x, y));
    let (min, max) = painted.fold((UVec2::MAX, UVec2::ZERO), |(min, max), at| (min.min(at), max.max(at)));
    imageops::crop_imm(image, min.x, min.y, max.x - min.x + 1, max.y - min.y + 1).to_image()
}

#[track_caller]
fn assert_drawn_as_in_tiled(name: &str, zoom: f32) -> GameWorld {
    let world = load_cleanly(files(fixture(&format!("{name}.tmx")), (0, 0)));
    let ours = trimmed(&render(&world, zoom));
    let tileds =
        trimmed(&image::load_from_memory(&fixture(&format!("expected/{name}.png"))).unwrap().into_rgba8());
    assert_eq!(ours.dimensions(), tileds.dimensions(), "{name}");
    // Blending rounds differently by a step or two.
    let differs = |(a, b): &(&image::Rgba<u8>, _)| a.0.into_iter().zip(*b).any(|(a, b)| a.abs_diff(b) > 3);
    assert_eq!(
        ours.pixels().zip(tileds.pixels().map(|pixel| pixel.0)).filter(differs).count(),
        0,
        "pixels differ in {name}"
    );
    world
}

#[test]
fn image_collection_objects_and_templates_on_a_map_that_is_not_square() {
    assert_drawn_as_in_tiled("oblong", 1.0);
}

#[test]
fn infinite_maps_with_negative_chunks() {
    for (name, first, last) in [("infinite", (-5, -3), (2, 3)), ("staggered-infinite", (-3, -7), (1, 3))] {
        let shape = scene(&assert_drawn_as_in_tiled(name, 1.0)).shape;
        assert_eq!((shape.first, shape.last()), (Cell::from(first), Cell::from(last)));
    }
}

#[test]
fn tiles_taller_than_the_grid_with_a_tile_offset() {
    assert_drawn_as_in_tiled("tall", 1.0);
}

#[test]
fn all_eight_flips() {
    assert_drawn_as_in_tiled("flips", 1.0);
}

#[test]
fn groups_with_offsets_opacity_and_hidden_layers() {
    assert_drawn_as_in_tiled("groups", 1.0);
}

#[test]
fn every_object_alignment() {
    assert_drawn_as_in_tiled("alignments", 1.0);
}

#[test]
fn staggered_rows_and_columns() {
    for name in ["staggered-x-odd", "staggered-x-even", "staggered-y-odd", "staggered-y-even"] {
        assert_drawn_as_in_tiled(name, 1.0);
    }
}

#[test]
fn any_tile_size_fills_the_games_cell() {
    for (name, zoom) in [("small", 0.5), ("large", 2.0)] {
        let world = assert_drawn_as_in_tiled(name, zoom);
        let (_, tile) = scene(&world).brush(Ground::new(3, 2)).unwrap().tiles[0];
        assert_eq!((tile.offset.as_ivec2(), tile.size.as_ivec2()), (IVec2::new(-32, 0), IVec2::new(64, 32)));
    }
}

#[test]
fn flat_objects_in_either_draw_order() {
    assert_drawn_as_in_tiled("flat-order", 1.0);
}

#[test]
fn higher_layers_over_what_stands_in_front_of_them() {
    assert_drawn_as_in_tiled("top-layers", 1.0);
}

#[test]
fn art_on_a_visible_collision_layer() {
    assert_eq!(walls(&assert_drawn_as_in_tiled("collision-art", 1.0)), "..... ..#.. .#..#");
}
