//! Generated worlds.

use std::{fmt::Write, io::Cursor};

use farwalk::world::GameWorld;

/// On a 1024×1024 map. A smaller one has as many to a cell.
const PROPS: usize = 50_000;
const WANDERERS: usize = 1000;

/// A wooded map of each of these sizes, with its size as its id.
pub fn woods(sides: [usize; 2]) -> GameWorld {
    let scenes = sides.map(|side| format!(r#"(id: "{side}", map: "{side}.ron")"#)).join(",");
    let world = format!(
        r#"(version: 1, start: (scene: "{}", at: (1, 1)), story: ["story.ron"], scenes: [{scenes}])"#,
        sides[0]
    );
    let story = r#"(characters: [(id: "child", figure: "child", strolls: 4)])"#;
    let maps = sides.map(|side| (format!("{side}.ron"), wood(side)));
    let files = [("world.ron".into(), world), ("story.ron".into(), story.into())];
    GameWorld::from_files(maps.into_iter().chain(files)).expect("the generated world loads")
}

/// Props stand on even rows and wanderers on odd ones, so that the hero's row is clear.
fn wood(side: usize) -> String {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut scatter = |count: usize, parity, entry: &dyn Fn(usize) -> String| {
        (0..(count * side * side).div_ceil(1 << 20)).fold(String::new(), |mut text, index| {
            let (x, y) = (rng.usize(..side), rng.usize(..side / 2) * 2 + parity);
            _ = write!(text, "({}, at: ({x}, {y})),", entry(index));
            text
        })
    };
    let kinds = ["tree_1", "pine_1", "bamboo_1", "rock_1", "bush_1"];
    let props = scatter(PROPS, 0, &|index| format!("prop: \"{}\"", kinds[index % kinds.len()]));
    let characters = scatter(WANDERERS, 1, &|_| "id: \"child\"".into());
    let rows = format!("\"{}\",", ".".repeat(side)).repeat(side);
    format!(
        "(legend: {{'.': (ground: \"grass\")}}, rows: [{rows}], props: [{props}], characters: [{characters}])"
    )
}

/// A ring of small scenes, `s0` and onwards. Each has an image of its own, which is 1 MB once decoded.
pub fn gallery(scenes: usize) -> GameWorld {
    let mut png = Cursor::new(Vec::new());
    let picture = image::RgbaImage::from_pixel(512, 512, [90, 140, 90, 255].into());
    picture.write_to(&mut png, image::ImageFormat::Png).expect("the picture is encoded");
    let (mut files, mut list, mut props) = (Vec::new(), String::new(), String::new());
    for scene in 0..scenes {
        let map = format!(
            r#"(rows: ["...", "..."], props: [(prop: "p{scene}", at: (0, 0))], triggers: [(id: "on", at: (2, 1))])"#
        );
        files.push((format!("s{scene}.ron"), map.into_bytes()));
        files.push((format!("p{scene}.png"), png.get_ref().clone()));
        let portal = format!(r#"(trigger: "on", to: "s{}", at: (1, 1))"#, (scene + 1) % scenes);
        _ = writeln!(list, r#"(id: "s{scene}", map: "s{scene}.ron", portals: [{portal}]),"#);
        _ = writeln!(props, r#"(id: "p{scene}", image: "p{scene}.png", footprint: (1, 1), height: 4),"#);
    }
    let world =
        format!(r#"(version: 1, start: (scene: "s0", at: (1, 1)), art: ["art.ron"], scenes: [{list}])"#);
    files.push(("world.ron".into(), world.into_bytes()));
    files.push(("art.ron".into(), format!("(props: [{props}])").into_bytes()));
    GameWorld::from_files(files).expect("the generated world loads")
}
