//! Clicks in the scene, and what a frame costs.

use bevy::input::ButtonState;

use super::*;
use crate::play::{Teleport, headless::Inspect};

/// The child stands still at 9,6, with these blocks on the green.
fn with_blocks(blocks: &str) -> (TestGame, TempDir) {
    let child = r#"characters: [(id: "child""#;
    let (mut game, folder) =
        new_game(hamlet(&[("strolls: 2", "strolls: 0"), (child, &format!("blocks: [{blocks}], {child}"))]));
    game.frames(4);
    (game, folder)
}

fn is_approaching(game: &TestGame) -> bool {
    game.get::<Errands>().target().is_some()
}

const HEAD: [f32; 3] = [9.5, 6.5, 1.05];

#[test]
fn a_click_starts_the_hero_on_the_same_frame_even_one_with_no_tick() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.set_ticks_a_frame(0);
    game.point_at(game.on_screen([4.5, 1.5, 0.0]));
    game.button(ButtonState::Pressed);
    assert_eq!(game.app.world_mut().hero().path().count(), 3);
}

#[test]
fn a_click_on_a_head_selects_its_owner_and_one_beside_it_walks() {
    let (mut game, _folder) = with_blocks("");
    game.click(game.on_screen(HEAD) + Vec2::X * 28.0);
    assert!(game.app.world_mut().hero().is_walking() && !is_approaching(&game));
    game.click(game.on_screen(HEAD));
    assert!(is_approaching(&game));
}

#[test]
fn a_wall_in_front_takes_the_click_but_for_where_it_is_cut_out() {
    let (mut game, _folder) = with_blocks("(at: (8, 7), size: (4, 1), height: (0, 4), colour: (9, 9, 9))");
    game.point_at(game.on_screen(HEAD));
    game.frames(2);
    assert!(matches!(game.get::<crate::view::Hovered>().0, Some(crate::view::Pick::Ground(_))));

    // The wall hides the hero too. Its hole shows the child only when he stands close by.
    for (place, is_seen) in [("green:11,6", false), ("green:8,5", true)] {
        let place = game.get::<Stage>().world().place(place).unwrap();
        crate::play::monkey::Watchdog::excuse_a_teleport(game.app.world_mut());
        game.app.world_mut().write_message(Teleport(place));
        game.frames(40);
        game.point_at(game.on_screen(HEAD));
        game.frames(2);
        assert_eq!(
            matches!(game.get::<crate::view::Hovered>().0, Some(crate::view::Pick::Actor(_))),
            is_seen
        );
    }
    game.click(game.on_screen(HEAD));
    game.until(|game| game.get::<Progress>().quests[2].step == 1);
}

#[test]
fn a_monster_is_as_faint_as_its_weakness_says_and_the_object_for_its_trick_is_picked_through_it() {
    use crate::view::{Hovered, Pick};

    let weakness = r#"weakness: (trick: Use("bell"), opacity: 0.5, lesson: "Ring it."),"#;
    for (more, opacity, picked) in [("", 1.0, "boar"), (weakness, 0.5, "bell")] {
        let (mut game, _folder) = new_game(hamlet(&[
            ("respawns: 8,", &format!("scale: 3.0, roams: 0, respawns: 8, {more}")),
            (
                r#"objects: [(id: "herb", at: (3, 7))"#,
                r#"spawns: [(monster: "boar", at: (4, 2))], objects: [(id: "bell", at: (3, 1)), (id: "herb", at: (3, 7))"#,
            ),
        ]));
        game.frames(4);
        game.point_at(game.on_screen([3.5, 1.5, 0.3]));
        game.frames(2);
        let who = game.get::<Hovered>().0.and_then(Pick::actor).unwrap();
        assert_eq!(game.get::<Stage>().actor_name(who.actor), picked);

        let boar = game.get::<Stage>().placements(game.get::<Stage>().actor("boar").unwrap()).min().unwrap();
        let boar = game.get::<crate::play::SpawnedActors>().entity(boar).unwrap();
        let app = game.app.world_mut();
        let mut figures =
            app.query_filtered::<(&crate::view::VisualOf, &Sprite), With<crate::view::IsoBox>>();
        let (_, sprite) = figures.iter(app).find(|(shows, _)| shows.0 == boar).unwrap();
        assert!((sprite.color.alpha() - opacity).abs() < 0.01, "{:?}", sprite.color);
    }
}

#[test]
fn a_click_on_the_interface_never_moves_the_hero() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    for words in ["Level 1", "The Green"] {
        game.click_on(words);
        assert!(!game.app.world_mut().hero().is_walking(), "{words}");
    }
}

#[test]
fn a_held_button_keeps_him_walking_and_the_minimap_takes_clicks() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.point_at(game.on_screen([3.5, 1.5, 0.0]));
    game.button(ButtonState::Pressed);
    game.until(|game| game.app.world_mut().hero().cell().u == 8);
    game.button(ButtonState::Released);

    // The middle of the green is its sealed room.
    game.click(Vec2::new(1143.0, 112.0));
    let end = game.app.world_mut().hero().path().last().unwrap();
    assert!(end.steps_to(crate::iso::Ground::new(6, 4)) == 2, "{end:?}");
}

#[test]
fn water_drains_away_when_its_condition_ends() {
    let water = r#"props: [(prop: "flooded_court", at: (0, 0), unless: ["pulled"])], doors:"#;
    let (mut game, _folder) = new_game(crate::play::testing::recipe("Any of", &[("doors:", water)]));
    let width = |game: &mut TestGame| {
        let app = game.app.world_mut();
        let mut sprites = app.query::<(&Sprite, &Transform)>();
        let water = sprites.iter(app).find(|(sprite, _)| sprite.custom_size == Some(Vec2::new(137.0, 68.0)));
        water.map_or(0.0, |(_, transform)| transform.scale.x)
    };
    game.frames(4);
    let mut widths = vec![width(&mut game)];
    game.click(game.on_screen([3.5, 0.5, 0.2]));
    game.until(|game| {
        widths.push(width(game));
        widths[widths.len() - 1] <= 0.0
    });
    widths.dedup();
    assert!(widths.len() > 10 && widths.is_sorted_by(|a, b| a > b), "{widths:?}");
}

#[test]
fn a_long_stall_is_a_short_step() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.press(KeyCode::Space, Key::Space);
    let before = game.app.world_mut().hero().position();
    game.app
        .insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(std::time::Duration::from_secs(5)))
        .update();
    assert!((0.5..1.5).contains(&before.distance(game.app.world_mut().hero().position())));
}

#[test]
fn entities_and_images_do_not_pile_up_over_scene_changes() {
    let (mut game, _folder) = new_game(hamlet(&[("strolls: 2", "strolls: 0")]));
    let mut counts_after = |rounds| {
        for place in ["wood:1,1", "forge:1,1", "green:1,1"].repeat(rounds) {
            let place = game.get::<Stage>().world().place(place).unwrap();
            crate::play::monkey::Watchdog::excuse_a_teleport(game.app.world_mut());
            game.app.world_mut().write_message(Teleport(place));
            game.frames(3);
        }
        (game.app.world().entities().count_spawned(), game.get::<Assets<Image>>().len())
    };
    assert_eq!(counts_after(3), counts_after(20));
}

#[test]
fn a_frame_on_which_nothing_happens_changes_no_node_or_text() {
    #[derive(Resource, Default)]
    struct Changes(usize);

    let (mut game, _folder) = with_blocks("");
    let count =
        |changed: Query<(), Or<(Changed<Node>, Changed<Text>, Changed<UiTransform>, Changed<ImageNode>)>>,
         mut changes: ResMut<Changes>| {
            changes.0 += changed.iter().count();
        };
    game.app.init_resource::<Changes>().add_systems(Last, count);
    game.frames(20);
    game.app.insert_resource(Changes(0));
    game.frames(40);
    assert_eq!(game.get::<Changes>().0, 0);
}
