//! Levels, doors and warps, as a player sees and clicks them.

use super::*;
use crate::{
    iso::Ground,
    play::{Route, Walker, WorldFlags, headless::Inspect},
    ui::Settings,
    view::{Hovered, IsoBox, Pick, Viewport},
};

/// The scene `a` has this map, with a child who stands where the map says. The scene `b` is a long walk away,
/// and a short one from the landing of a warp.
fn game_on(map: &str) -> (TestGame, TempDir) {
    let world = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"],
        warps: [(id: "crane", to: "b", at: (7, 0), requires: ["charm"])],
        scenes: [(id: "a", map: "a.ron", portals: [(trigger: "out", to: "b", at: (0, 0))]), (id: "b", map: "b.ron")])"#;
    let story = r#"(characters: [(id: "child", figure: "child"), (id: "monk", figure: "monk")],
        quests: [(id: "visit", steps: [(goal: Talk("monk"))])])"#;
    let other = r#"(rows: ["........."], characters: [(id: "monk", at: (8, 0))])"#;
    let map = format!(r#"({map}, triggers: [(id: "out", at: (5, 0))])"#);
    let files = [("world.ron", world), ("story.ron", story), ("a.ron", &map), ("b.ron", other)];
    new_game(GameWorld::from_files(files).unwrap())
}

fn set_flag(game: &mut TestGame, name: &str) {
    let flag = game.get::<Stage>().flag(name).unwrap();
    game.app.world_mut().resource_mut::<WorldFlags>().insert(flag);
    game.frames(2);
}

const TERRACE: &str = r#"rows: ["......", "......", "......", "......"],
    levels: ["000000", "100000", "234444", "444444"], characters: [(id: "child", at: (3, 1))]"#;

#[test]
fn a_click_on_a_terrace_takes_him_up_the_stair_and_the_camera_rises_with_him() {
    let (mut game, _folder) = game_on(TERRACE);
    game.set_ticks_a_frame(1);
    game.click(game.on_screen([5.5, 3.5, 2.0]));
    let mut heights = Vec::new();
    game.until(|game| {
        let (world, time) = (game.get::<Stage>().clone(), *game.get::<Time<Fixed>>());
        heights.push(game.app.world_mut().hero().feet(&world, &time).z);
        !game.app.world_mut().hero().is_walking()
    });
    assert_eq!(game.place(), "a:5,3");
    assert!(heights.windows(2).all(|pair| (0.0..0.1).contains(&(pair[1] - pair[0]))), "{heights:?}");
    for tread in (1..8).map(|step| step as f32 / 4.0) {
        assert!(heights.iter().filter(|&&z| (z - tread).abs() < 1e-4).count() >= 3, "{tread}: {heights:?}");
    }

    game.until(|game| game.on_screen([5.5, 3.5, 3.0]).distance(game.get::<Viewport>().window / 2.0) < 1.0);
}

#[test]
fn an_edit_of_levels_and_doors_shows_at_once() {
    let folder = tempdir().unwrap();
    let write = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    write("world.ron", r#"(version: 1, start: (scene: "a", at: (0, 0)), scenes: [(id: "a", map: "a.ron")])"#);
    write("a.ron", r#"(rows: ["....."])"#);
    let mut game = begin(TestGame::watching(folder.path()));
    write(
        "a.ron",
        r#"(rows: ["....."], levels: ["44444"], doors: [(id: "d", at: (2, 0), requires: ["key"], locked: "Shut.")])"#,
    );
    game.until(|game| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        game.on_screen([0.5, 0.5, 3.0]).distance(game.get::<Viewport>().window / 2.0) < 1.0
    });
    game.click(game.on_screen([2.5, 0.5, 2.4]));
    game.until(|game| game.shows("Shut."));
}

#[test]
fn someone_behind_a_cliff_cannot_be_clicked_through_it() {
    let (mut game, _folder) = game_on(TERRACE);
    game.point_at(game.on_screen([3.5, 1.5, 0.6]));
    game.frames(2);
    assert!(matches!(game.get::<Hovered>().0, Some(Pick::Ground(Ground { v: 2, .. }))));
}

#[test]
fn a_door_is_drawn_while_it_is_shut_and_a_click_on_it_says_why() {
    let (mut game, _folder) = game_on(
        r###"rows: ["......", "##.###", "......"],
            doors: [(id: "gate", at: (2, 1), requires: ["key"], locked: "It needs the key.")]"###,
    );
    let is_drawn = |game: &mut TestGame| {
        let mut boxes = game.app.world_mut().query::<&IsoBox>();
        let is_on_door =
            |IsoBox(it): &IsoBox| Ground::containing(it.min.midpoint(it.max).xy()) == Ground::new(2, 1);
        boxes.iter(game.app.world()).any(is_on_door)
    };
    assert!(is_drawn(&mut game));
    game.click(game.on_screen([2.5, 2.0, 0.4]));
    game.until(|game| game.shows("It needs the key."));

    set_flag(&mut game, "key");
    assert!(!is_drawn(&mut game));
}

#[test]
fn the_banner_counts_down_the_time_that_the_journey_really_takes() {
    let (mut game, _folder) = game_on(r#"legend: {'~': (ground: "field", cost: 9.0)}, rows: [".~~~.."]"#);
    game.set_ticks_a_frame(1);
    game.press(KeyCode::Space, Key::Space);
    // The walk is 29 + 7 long, which is 8 seconds, and the portal adds a little.
    assert!(game.shows("0:09"), "{:?}", game.texts());
    let mut ticks = 0;
    game.until(|game| {
        ticks += 1;
        game.get::<Route>().goal().is_none()
    });
    assert_eq!(ticks / 64, 8);
}

#[test]
fn he_warps_once_he_has_the_charm_unless_the_player_would_rather_walk() {
    for use_warps in [true, false] {
        let (mut game, _folder) = game_on(r#"rows: ["......"]"#);
        set_flag(&mut game, "charm");
        game.app.world_mut().resource_mut::<Settings>().use_warps = use_warps;
        game.frames(1);
        game.press(KeyCode::Space, Key::Space);
        let mut has_cast = false;
        game.until(|game| {
            let Walker { crossing, .. } = game.app.world_mut().hero();
            has_cast |= crossing.as_ref().is_some_and(|crossing| crossing.warp.is_some());
            game.place() == "b:7,0"
        });
        assert_eq!(has_cast, use_warps);
    }
}

#[test]
fn a_journey_waits_for_a_large_scene_whose_doors_change_together_and_then_goes_on() {
    let rows = format!("\"{}\",", ".".repeat(220)).repeat(220);
    let doors: Vec<_> =
        (1..=5).map(|key| format!(r#"(id: "d{key}", at: ({key}, 9), requires: ["key{key}"])"#)).collect();
    let (mut game, _folder) = game_on(&format!("rows: [{rows}], doors: [{}]", doors.join(",")));
    let world = game.get::<Stage>().clone();
    let mut flags = game.get::<WorldFlags>().0.clone();
    for key in ["key1", "key2", "key3"] {
        flags.insert(world.flag(key).unwrap());
    }
    assert!(!world.planner().is_ready_for(&flags));

    game.app.insert_resource(WorldFlags(flags.clone()));
    game.app
        .world_mut()
        .write_message(crate::play::TravelOrder::To(world.world().place("a:2,9").unwrap().into()));
    game.until(|game| game.get::<Route>().legs().len() > 0);
    // A search for a cell of the same scene would not have found the exits from every landing.
    assert!(world.planner().is_ready_for(&flags));
    game.until(|game| game.place() == "a:2,9");
}
