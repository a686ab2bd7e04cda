//! Tiled's tiles as the game's own renderer draws them. These need a graphics driver, so they run only when
//! asked for, with the window tests.

use std::fs;

use image::{Rgba, RgbaImage, imageops};

use crate::program::{Hamlet, farwalk, run};

const GREEN: Rgba<u8> = Rgba([40, 200, 40, 255]);
const RED: Rgba<u8> = Rgba([220, 40, 40, 255]);

/// The last picture of `screenshot` on a field of the tile `ground`. If there is a `standing` tile, it is in
/// front of the hero, with these flags added to its id.
fn picture(ground: &RgbaImage, standing: Option<(&RgbaImage, u32)>, arguments: &str) -> RgbaImage {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let (tall, id) = standing.map_or((ground, 0), |(image, flags)| (image, 2 | flags));
    ground.save(path("ground.png")).unwrap();
    tall.save(path("tall.png")).unwrap();
    let layer = |id_at: &dyn Fn(usize) -> u32| {
        let ids: Vec<_> = (0..60 * 60).map(|index| id_at(index).to_string()).collect();
        format!(r#"<layer><data encoding="csv">{}</data></layer>"#, ids.join(","))
    };
    let layers = layer(&|_| 1) + &layer(&|index| if index == 31 * 60 + 31 { id } else { 0 });
    let (width, height) = ground.dimensions();
    let map = format!(
        r#"<map orientation="isometric" width="60" height="60" tilewidth="{width}" tileheight="{height}">
        <tileset firstgid="1"><tile id="0"><image source="ground.png"/></tile>
        <tile id="1"><image source="tall.png"/></tile></tileset>{layers}</map>"#
    );
    fs::write(path("a.tmx"), map).unwrap();
    let world = r#"(version: 1, start: (scene: "a", at: (30, 30)), scenes: [(id: "a", map: "a.tmx")])"#;
    fs::write(path("world.ron"), world).unwrap();
    fs::create_dir(path("out")).unwrap();

    let arguments = format!("screenshot --world . -o out/picture.png {arguments}");
    let ran = run(farwalk().args(arguments.split(' ')).current_dir(&folder), b"");
    assert_eq!(ran.status, 0, "{}", ran.err);
    image::open(fs::read_dir(path("out")).unwrap().flatten().map(|file| file.path()).max().unwrap())
        .unwrap()
        .into()
}

/// A diamond that is `width` pixels wide.
fn diamond(width: u32, colour_at: impl Fn(u32, u32) -> Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(width, width / 2, |x, y| {
        let is_inside = (2 * x + 1).abs_diff(width) + 2 * (2 * y + 1).abs_diff(width / 2) <= width;
        if is_inside { colour_at(x, y) } else { Rgba([0; 4]) }
    })
}

#[test]
#[ignore = "needs a graphics driver"]
fn tiles_are_crisp_and_have_no_seams_at_the_zoom_of_any_window() {
    let checks = |x, y| if (x + y) % 2 == 0 { GREEN } else { RED };
    for (width, size) in [(32, "1024x600"), (64, "1111x777"), (256, "1280x720")] {
        let picture = picture(&diamond(width, checks), None, &format!("--size {size} --to a:31,30"));
        // This part shows neither the hero nor a panel.
        let ground = imageops::crop_imm(&picture, 100, 200, 300, 250).to_image();
        // Lighting changes the colours a little. A blend or a gap has neither channel high.
        let is_blend = |Rgba([red, green, ..]): &&Rgba<u8>| red.abs_diff(*green) < 100;
        assert_eq!(ground.pixels().filter(is_blend).count(), 0, "{width} px tiles at {size}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn a_diagonally_flipped_tile_is_drawn_and_cut_out_as_its_transposed_image_does() {
    let upright = RgbaImage::from_fn(64, 160, |x, y| if x < 50 && y > 20 { RED } else { Rgba([0; 4]) });
    let lying = RgbaImage::from_fn(160, 64, |x, y| upright[(y, x)]);
    let ground = diamond(64, |_, _| GREEN);
    let [expected, flipped] =
        [(&upright, 0), (&lying, 1 << 29)].map(|tile| picture(&ground, Some(tile), "--size 640x480"));

    let Rgba([red, green, ..]) = expected[(300, 215)];
    assert!(green > red, "the ground shows through the cut-out");
    assert!(expected == flipped);
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_hero_shows_through_a_roof_and_the_rest_of_the_roof_is_unchanged() {
    let (ground, roof) = (diamond(64, |_, _| GREEN), RgbaImage::from_pixel(64, 320, RED));
    let open = picture(&ground, None, "--size 640x480");
    let [whole, cut] =
        ["--size 640x480 --bare", "--size 640x480"].map(|size| picture(&ground, Some((&roof, 0)), size));
    // His feet are at the middle of the picture. The interface is further to the sides.
    let from_chest = |x: u32, y: u32| x.abs_diff(320).pow(2) + y.abs_diff(210).pow(2);
    let (mut of_hero, mut of_roof) = (0, 0);
    for (x, y, _) in whole.enumerate_pixels().filter(|&(.., &pixel)| pixel == RED) {
        if from_chest(x, y) > 68 * 68 {
            assert_eq!(cut[(x, y)], RED, "{x},{y}");
            of_roof += 1;
        } else if open[(x, y)] != GREEN && cut[(x, y)] == open[(x, y)] {
            of_hero += 1;
        }
    }
    assert!(of_hero > 400 && of_roof > 8000, "{of_hero} of the hero, {of_roof} of the roof");
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_ground_is_drawn_where_a_cliff_hides_a_solid_prop() {
    let [empty, open, hidden] = [(false, '6'), (true, '0'), (true, '6')].map(|(has_prop, level)| {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        RgbaImage::from_pixel(64, 192, RED).save(folder.path().join("tower.png")).unwrap();
        write("art.ron", r#"(props: [(id: "tower", image: "tower.png", height: 5)])"#);
        write("world.ron", r#"(version: 1, start: (scene: "a", at: (0, 0)), art: ["art.ron"], scenes: [(id: "a", map: "a.ron")])"#);
        let levels: Vec<_> = (0..8).map(|row| if row < 4 { '0' } else { level }.to_string().repeat(8)).collect();
        let props = if has_prop { r#"(prop: "tower", at: (3, 3))"# } else { "" };
        write("a.ron", &format!("(rows: {:?}, levels: {levels:?}, props: [{props}])", vec!["........"; 8]));
        let arguments = "screenshot --world . --bare --at a:3,2 --size 400x400 -o out.png";
        let ran = run(farwalk().args(arguments.split(' ')).current_dir(&folder), b"");
        assert_eq!(ran.status, 0, "{}", ran.err);
        image::open(folder.path().join("out.png")).unwrap().into_rgba8()
    });
    let red = |picture: &RgbaImage| picture.pixels().filter(|&&pixel| pixel == RED).count();
    assert!((2000..red(&open) - 2000).contains(&red(&hidden)), "{} of {}", red(&hidden), red(&open));
    assert!(hidden.pixels().zip(empty.pixels()).all(|(pixel, ground)| *pixel == RED || pixel == ground));
}

#[test]
#[ignore = "needs a graphics driver"]
fn the_background_never_shows_through_the_ground_on_a_walk_over_stairs() {
    const BACKGROUND: Rgba<u8> = Rgba([16, 15, 20, 255]);
    let folder = tempfile::tempdir().unwrap();
    let arguments = "screenshot --size 800x450 --to bamboo:12,25 -o film.png";
    let ran = run(farwalk().args(arguments.split(' ')).current_dir(&folder), b"");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let frames: Vec<_> = fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(frames.len() > 30, "{frames:?}");
    for frame in frames {
        let picture = image::open(&frame).unwrap().into_rgba8();
        assert_eq!(picture.pixels().filter(|&&pixel| pixel == BACKGROUND).count(), 0, "{frame:?}");
    }
}

#[test]
#[ignore = "needs a graphics driver"]
fn filming_a_journey_with_no_route_fails_and_a_misplaced_option_gets_a_warning() {
    let ran = Hamlet::with(&[]).run("--size 64x64 screenshot --size 64x64 --to green:6,4 -o film.png");
    assert_eq!(ran.status, 1, "{}", ran.err);
    assert!(ran.err.contains("no route") && ran.err.contains("write them after it"), "{}", ran.err);
}
