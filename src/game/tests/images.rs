//! Images: when they are decoded, how many are kept, and which of their pixels take a click.

use std::io::Cursor;

use bevy::{
    ecs::system::RunSystemOnce,
    image::{ImageFilterMode, ImageSampler},
    sprite::Anchor,
};
use image::RgbaImage;

use super::*;
use crate::{
    iso::Bounds,
    nav::Goal,
    play::{Route, Stage, Teleport, TravelOrder, monkey::Watchdog},
    view::{CameraRig, IsoBox, Picker, WaitForTasks},
};

fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A row of scenes, `s0` and onwards, each with a prop whose image is its own and has this size.
fn gallery(scenes: usize, side: u32) -> GameWorld {
    let picture = png(&RgbaImage::new(side, side));
    let (mut files, mut list, mut props) = (Vec::new(), Vec::new(), Vec::new());
    for scene in 0..scenes {
        let map = format!(
            r#"(rows: ["...."], props: [(prop: "p{scene}", at: (0, 0))], triggers: [(id: "on", at: (3, 0))])"#
        );
        files.push((format!("s{scene}.ron"), map.into_bytes()));
        files.push((format!("p{scene}.png"), picture.clone()));
        let portal = format!(r#"(trigger: "on", to: "s{}", at: (1, 0))"#, (scene + 1) % scenes);
        list.push(format!(r#"(id: "s{scene}", map: "s{scene}.ron", portals: [{portal}])"#));
        props.push(format!(r#"(id: "p{scene}", image: "p{scene}.png", footprint: (1, 1), height: 2)"#));
    }
    let world = format!(
        r#"(version: 1, start: (scene: "s0", at: (1, 0)), art: ["art.ron"], scenes: [{}])"#,
        list.join(",")
    );
    files.push(("world.ron".into(), world.into_bytes()));
    files.push(("art.ron".into(), format!("(scale: 8.0, props: [{}])", props.join(",")).into_bytes()));
    GameWorld::from_files(files).unwrap()
}

fn images_of_size(game: &TestGame, side: u32) -> usize {
    game.get::<Assets<Image>>().iter().filter(|(_, image)| image.size() == UVec2::splat(side)).count()
}

#[test]
fn the_scenes_ahead_are_decoded_before_the_hero_comes_to_them() {
    let (mut game, _folder) = new_game(gallery(9, 77));
    game.app.world_mut().remove_resource::<WaitForTasks>();
    // Standing still, he needs this scene and the one behind its portal.
    game.until(|game| images_of_size(game, 77) == 2);

    let far = game.get::<Stage>().world().scene("s8").unwrap();
    game.app.world_mut().write_message(TravelOrder::To(Goal::Scene(far)));
    game.until(|game| game.get::<Stage>().scene().index() == 1);
    assert!(game.get::<Route>().goal().is_some());

    // With time stopped, the route alone brings the next two scenes, and no more.
    game.set_ticks_a_frame(0);
    game.until(|game| images_of_size(game, 77) == 4);
    game.frames(20);
    assert_eq!(images_of_size(&game, 77), 4);
}

#[test]
fn images_past_the_budget_are_dropped_and_come_back_when_needed() {
    // Sixteen of these fill the budget.
    let (mut game, _folder) = new_game(gallery(20, 2048));
    let mut most = 0;
    for scene in (0..20).chain([0]) {
        let place = game.get::<Stage>().world().place(&format!("s{scene}:1,0")).unwrap();
        Watchdog::excuse_a_teleport(game.app.world_mut());
        game.app.world_mut().write_message(Teleport(place));
        game.frames(3);
        most = most.max(images_of_size(&game, 2048));
        let mut sprites = game.app.world_mut().query_filtered::<&Sprite, With<IsoBox>>();
        let images = game.get::<Assets<Image>>();
        assert!(sprites.iter(game.app.world()).all(|sprite| images.contains(&sprite.image)), "s{scene}");
    }
    assert!((8..=16).contains(&most), "{most}");
}

#[test]
fn an_image_is_smoothed_while_it_is_finer_than_the_screen_and_is_whole_again_after_a_zoom() {
    let stripes = RgbaImage::from_fn(77, 77, |x, _| [200 * (x % 2) as u8, 0, 0, 255].into());
    let world = r#"(version: 1, start: (scene: "a", at: (1, 0)), art: ["art.ron"], scenes: [(id: "a", map: "a.ron")])"#;
    let art = r#"(scale: 2.0, props: [(id: "p", image: "p.png", footprint: (1, 1), height: 2)])"#;
    let files = [
        ("world.ron", world.into()),
        ("art.ron", art.into()),
        ("a.ron", r#"(rows: ["...."], props: [(prop: "p", at: (0, 0))])"#.into()),
        ("p.png", png(&stripes)),
    ];
    let (mut game, _folder) = new_game(GameWorld::from_files(files).unwrap());
    let (smoothed, whole) = (([100, 100], ImageFilterMode::Nearest), ([0, 200], ImageFilterMode::Linear));
    for (notches, expected) in [(0.0, smoothed), (5.0, whole), (-5.0, smoothed)] {
        game.app.world_mut().resource_mut::<CameraRig>().zoom_by(notches);
        game.frames(60);
        let (_, image) = game.get::<Assets<Image>>().iter().find(|(_, image)| image.width() == 77).unwrap();
        let ImageSampler::Descriptor(sampler) = &image.sampler else { panic!("it has no sampler") };
        let reds = [10, 11].map(|x| image.pixel_bytes(UVec3::new(x, 10, 0)).unwrap()[0]);
        assert_eq!((reds, sampler.min_filter), expected, "after {notches} notches");
    }
}

/// Two scenes, with a figure whose sheet is 2,048 pixels wide. The red of each pixel is the number of its row of frames.
fn with_sheet(row_height: u32, world_fields: &str) -> GameWorld {
    let sheet = RgbaImage::from_fn(2048, 8 * row_height, |_, y| [(y / row_height) as u8, 0, 0, 255].into());
    let art = format!(
        r#"(figures: [(id: "f", image: "f.png", frame: (32, {row_height}), origin: (16, {row_height}), height: {},
        facings: [Down, Up, Right, Left, DownRight, UpLeft, DownLeft, UpRight], idle: (0, 1))])"#,
        row_height as f32 / 32.0
    );
    let world = format!(
        r#"(version: 1, start: (scene: "a", at: (2, 2)), art: ["art.ron"], story: ["story.ron"], {world_fields}
        scenes: [(id: "a", map: "a.ron", portals: [(trigger: "on", to: "b", at: (0, 0))]), (id: "b", map: "b.ron")])"#
    );
    let files = [
        ("world.ron", world.into()),
        ("art.ron", art.into()),
        ("story.ron", r#"(characters: [(id: "ann", figure: "f")])"#.into()),
        ("a.ron", r#"(rows: ["......", "......", "......", "......", "......"], triggers: [(id: "on", at: (5, 0))])"#.into()),
        ("b.ron", r#"(rows: ["..."], characters: [(id: "ann", at: (2, 0))])"#.into()),
        ("f.png", png(&sheet)),
    ];
    GameWorld::from_files(files).unwrap()
}

#[test]
fn a_figure_whose_sheet_is_cut_into_bands_shows_the_row_that_he_faces() {
    // A band holds three of these rows.
    let (mut game, _folder) = new_game(with_sheet(40, r#"hero: "f","#));
    let cells = [(3, 3), (2, 2), (3, 1), (2, 2), (3, 2), (2, 2), (2, 3), (2, 2)];
    for (row, (u, v)) in (0..).zip(cells) {
        game.walk_to(u, v);
        game.frames(10);
        let mut sprites = game.app.world_mut().query_filtered::<&Sprite, With<IsoBox>>();
        let sprite = sprites.single(game.app.world()).unwrap();
        let (band, rect) = (game.get::<Assets<Image>>().get(&sprite.image).unwrap(), sprite.rect.unwrap());
        assert!(band.height() <= 3 * 40);
        for corner in [rect.min, rect.max - 1.0] {
            assert_eq!(band.pixel_bytes(corner.as_uvec2().extend(0)).unwrap()[0], row);
        }
    }
}

#[test]
fn a_large_sheet_that_is_decoded_ahead_goes_to_the_gpu_a_band_at_a_time() {
    let (mut game, _folder) = new_game(with_sheet(128, ""));
    game.app.world_mut().remove_resource::<WaitForTasks>();
    let mut sent = 0;
    game.until(|game| {
        let bands = game.get::<Assets<Image>>().iter().filter(|(_, image)| image.width() == 2048);
        let rows: u32 = bands.map(|(_, band)| band.height()).sum();
        assert!(rows - sent <= 128, "{sent} rows, and then {rows}");
        sent = rows;
        rows == 8 * 128
    });
}

/// A child behind a standing tile, whose id has these flags.
fn behind_tile(tile: &RgbaImage, flags: u32) -> (TestGame, TempDir) {
    let ids: Vec<_> = (0..64).map(|cell| if cell == 5 * 8 + 5 { 1 | flags } else { 0 }.to_string()).collect();
    let map = format!(
        r#"<map orientation="isometric" width="8" height="8" tilewidth="64" tileheight="32">
        <tileset firstgid="1"><tile id="0"><image source="tile.png"/></tile>
        <tile id="1"><image source="ground.png"/></tile></tileset>
        <layer><data encoding="csv">{}</data></layer><layer><data encoding="csv">{}</data></layer>
        <objectgroup><object type="character" name="child" x="144" y="144"><point/></object></objectgroup></map>"#,
        ["2"; 64].join(","),
        ids.join(",")
    );
    let world = r#"(version: 1, start: (scene: "a", at: (7, 1)), story: ["story.ron"], scenes: [(id: "a", map: "a.tmx")])"#;
    let files = [
        ("world.ron", world.into()),
        ("story.ron", r#"(characters: [(id: "child", figure: "child")])"#.into()),
        ("a.tmx", map.into_bytes()),
        ("tile.png", png(tile)),
        ("ground.png", png(&RgbaImage::from_pixel(64, 32, [0, 99, 0, 255].into()))),
    ];
    new_game(GameWorld::from_files(files).unwrap())
}

/// Tiled's four flips that swap the axes, each with the image that it turns into `upright`.
fn diagonal_flips(upright: &RgbaImage) -> [(RgbaImage, u32); 4] {
    let (width, height) = upright.dimensions();
    [(false, false), (true, false), (false, true), (true, true)].map(|(flip_x, flip_y)| {
        let stored = RgbaImage::from_fn(height, width, |y, x| {
            upright[(if flip_x { width - 1 - x } else { x }, if flip_y { height - 1 - y } else { y })]
        });
        (stored, u32::from(flip_x) << 31 | u32::from(flip_y) << 30 | 1 << 29)
    })
}

/// A tall shape with no symmetry.
fn lopsided() -> RgbaImage {
    RgbaImage::from_fn(64, 160, |x, y| [200, 0, 0, if x < 32 && y > 100 { 255 } else { 0 }].into())
}

#[test]
fn a_diagonally_flipped_tile_takes_the_clicks_that_an_upright_one_does() {
    let picks = |tile: &RgbaImage, flags| {
        let (mut game, _folder) = behind_tile(tile, flags);
        // No point is exactly on the edge of the shape, where rounding could go either way.
        let feet = game.on_screen([4.5, 4.5, 0.0]) + 0.37;
        let points = (0..400).map(move |at| feet + Vec2::new((at % 20 - 10) as f32, -(at / 20) as f32) * 2.3);
        let pick = move |picker: Picker| -> Vec<bool> {
            points.clone().map(|at| picker.pick(at).actor().is_some()).collect()
        };
        game.app.world_mut().run_system_once(pick).unwrap()
    };
    let (upright, uncovered) = (picks(&lopsided(), 0), picks(&RgbaImage::new(64, 160), 0));
    assert!(upright.contains(&true) && upright != uncovered, "the tile covers a part of the child");
    for (tile, flags) in diagonal_flips(&lopsided()) {
        assert!(picks(&tile, flags) == upright, "{flags:x}");
    }
}

#[test]
fn the_strips_of_a_diagonally_flipped_tile_show_what_the_whole_does() {
    for (tile, flags) in diagonal_flips(&lopsided()) {
        let (mut game, _folder) = behind_tile(&tile, flags);
        let mut sprites = game.app.world_mut().query::<(&Sprite, &Transform, Has<IsoBox>)>();
        let is_tile = |sprite: &Sprite| sprite.custom_size == Some(Vec2::new(64.0, 160.0));
        let (whole, &place, _) = sprites.iter(game.app.world()).find(|it| is_tile(it.0)).unwrap();
        let whole = whole.clone();
        // These three boxes form a cycle, so at least one of the tile's copies is cut.
        for (min, max) in [([0, 2, 0], [2, 3, 1]), ([1, 1, 0], [3, 2, 2]), ([0, 1, 1], [1, 3, 2])] {
            let [min, max] = [min, max].map(|corner| (IVec3::from(corner) + IVec3::new(1, 0, 0)).as_vec3());
            game.app.world_mut().spawn((whole.clone(), place, IsoBox(Bounds::new(min, max))));
        }
        game.frames(2);

        let texel = |sprite: &Sprite, place: &Transform, point: Vec2| {
            let local = point - place.translation.xy();
            sprite.compute_pixel_space_point(local, Anchor::CENTER, game.get(), game.get()).unwrap()
        };
        let strips = sprites.iter(game.app.world()).filter(|it| it.0.image == whole.image && !it.2);
        let strips: Vec<_> = strips.collect();
        assert!(strips.len() > 1 && strips.iter().all(|it| !is_tile(it.0)), "{flags:x}");
        for (strip, at, _) in strips {
            let point = at.translation.xy() + strip.custom_size.unwrap() * 0.3;
            assert!(texel(strip, at, point).distance(texel(&whole, &place, point)) < 0.1, "{flags:x}");
        }
    }
}
