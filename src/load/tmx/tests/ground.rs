//! Levels, costs, faces and doors in Tiled maps.

use super::*;
use crate::{
    iso::Ground,
    world::{Face, Flags},
};

fn rectangle(attributes: &str, [x, y, width, height]: [u32; 4], pairs: &str) -> String {
    let [x, y, width, height] = [x, y, width, height].map(|cells| 32 * cells);
    let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
    format!("<objectgroup><object {attributes} {place}>{}</object></objectgroup>", properties(pairs))
}

#[test]
fn layers_and_shapes_give_levels_costs_and_faces_and_the_highest_decides() {
    let hidden_layer = layer(r#"visible="0""#, "0,0,1,1, 0,0,1,1, 0,0,0,0")
        .replace("<data", &(properties("ground_level=2 ground_cost=0.5") + "<data"));
    let stair = rectangle(r#"type="ground""#, [2, 1, 1, 2], "ground_level=1 ground_face=masonry");
    let world = load_cleanly(files(map(&(ground() + &hidden_layer + &stair)), (0, 0)));
    let scene = scene(&world);
    assert_eq!(scene.levels, [0, 0, 2, 2, 0, 0, 1, 2, 0, 0, 1, 0]);
    assert_eq!(scene.costs, [100, 100, 50, 50, 100, 100, 50, 50, 100, 100, 100, 100]);
    assert_eq!([0, 1].map(|v| scene.face(Ground::new(2, v))), [Face::Plain, Face::Masonry]);
    assert_eq!(walls(&world), ".... .... ....");
}

#[test]
fn a_door_opens_and_shuts_with_its_flags() {
    let door = rectangle(r#"type="door" name="gate""#, [2, 0, 1, 3], "requires=a,b unless=c shut_prop=pole");
    let world = load_cleanly(files(map(&(ground() + &door)), (0, 0)));
    let is_open = |names: &str| {
        let flags: Flags = names.split(' ').map(|name| world.flag(name).unwrap()).collect();
        scene(&world).is_walkable(Ground::new(2, 2), &flags)
    };
    assert_eq!(["a", "a b", "a b c"].map(is_open), [false, true, false]);
    assert_eq!(scene(&world).doors()[0].shut_prop, world.art.props.find("pole"));
}

#[test]
fn a_bad_level_cost_or_door_is_reported_at_its_line() {
    for (attributes, pairs, message) in [
        ("", "ground_level=36", "from 0 to 35"),
        ("", "ground_cost=0.1", "from 0.25 to 25"),
        ("", "ground_face=brick", "masonry"),
        (r#"type="door" name="gate""#, "requires=key", "the start is on the door `gate`"),
        (r#"type="door" name="gate""#, "shut_prop=pole", "this door has no condition"),
    ] {
        let body = ground() + "\n" + &rectangle(attributes, [0, 0, 1, 1], pairs);
        let report = Loaded::from_files(files(map(&body), (0, 0))).report.to_string();
        assert!(report.contains(message) && report.contains("map.tmx:4"), "{report}");
    }
}
