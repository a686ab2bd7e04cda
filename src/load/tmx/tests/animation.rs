//! Animated tiles.

use std::time::Duration;

use super::{files, layer, load_cleanly, map, scene};
use crate::iso::Ground;

#[test]
fn an_animated_tile_shows_each_frame_for_its_time_in_either_format_and_under_a_tint() {
    let xml = r#"<tileset tilewidth="64" tileheight="32"><image source="ground.png"/><tile id="0"><animation>
        <frame tileid="1" duration="100"/><frame tileid="0" duration="50"/></animation></tile></tileset>"#;
    let json = r#"{"type": "tileset", "tilewidth": 64, "tileheight": 32, "image": "ground.png", "tiles": [
        {"id": 0, "animation": [{"tileid": 1, "duration": 100}, {"tileid": 0, "duration": 50}]}]}"#;
    for (name, tileset) in [("moving.tsx", xml), ("moving.tsj", json)] {
        let tinted = layer(r##"tintcolor="#ff0000""##, "1,1,1,1, 1,1,1,1, 1,1,1,1");
        let mut files = files(map(&tinted).replace("ground.tsx", name), (0, 0));
        files.insert(format!("art/{name}"), tileset.into());
        let world = load_cleanly(files);

        let (_, tile) = scene(&world).brush(Ground::new(0, 0)).unwrap().tiles[0];
        let animation = &world.art.animations[tile.animation.unwrap()];
        let frames = [0, 99, 100, 149, 150].map(|time| animation.frame_at(Duration::from_millis(time)));
        assert_eq!(
            frames.map(|frame| frame.corner == tile.corner),
            [false, false, true, true, false],
            "{name}"
        );
        assert!(frames.iter().all(|frame| frame.image == tile.image));
    }
}
