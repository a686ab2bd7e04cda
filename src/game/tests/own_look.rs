//! What a world sets of the game's look, mostly in the example world.

use std::path::Path;

use super::*;
use crate::{
    play::{Intent, WorldFlags, headless::Inspect, testing::recipe},
    view::IsoBox,
};

fn polar_post() -> GameWorld {
    GameWorld::load(Path::new(env!("CARGO_MANIFEST_DIR")).join("worlds/polar-post")).unwrap()
}

fn colour_of(game: &mut TestGame, words: &str) -> [u8; 3] {
    let app = game.app.world_mut();
    let mut texts = app.query::<(&Text, &TextColor)>();
    texts.iter(app).find(|(text, _)| text.0 == words).unwrap().1.to_srgba().to_u8_array_no_alpha()
}

#[test]
fn the_title_has_the_worlds_colours_picture_and_credits() {
    let folder = tempdir().unwrap();
    let mut game = TestGame::new(polar_post(), folder.path());
    game.app.world_mut().resource_mut::<Settings>().language = Some(Language::English);
    game.resize(1000, 1000);
    let theme = game.get::<Stage>().presentation.theme;
    assert_eq!(colour_of(&mut game, "Polar Post"), <[u8; 3]>::from(theme.heading));
    let crops = |game: &mut TestGame| -> Vec<_> {
        let app = game.app.world_mut();
        app.query::<&ImageNode>().iter(app).filter_map(|image| image.rect).collect()
    };
    assert_eq!(crops(&mut game), [Rect::new(280.0, 0.0, 1000.0, 720.0)]);
    game.click_on("Credits");
    assert!(game.shows("an example world"));
    game.click_on("Back");
    game.click_on("New game");
    assert_eq!(crops(&mut game), []);
}

#[test]
fn a_world_with_no_fights_or_levels_shows_neither() {
    for (world, has_them) in [(polar_post(), false), (hamlet(&[]), true)] {
        let (mut game, _folder) = new_game(world);
        assert_eq!([game.shows("Level 1"), game.shows("60/60")], [has_them; 2]);
        game.press(KeyCode::F1, Key::F1);
        game.frames(2);
        assert!(game.shows("Choose a reply") && game.shows("Zoom"));
        assert_eq!([game.shows("Eat"), game.shows("Red cells")], [has_them; 2]);
    }
}

#[test]
fn the_hero_has_the_worlds_numbers() {
    let (mut game, _folder) = new_game(recipe("Your own look", &[]));
    assert!(game.shows("30/30") && game.shows("Damage 5"));
}

#[test]
fn a_scene_lies_on_its_pixel_of_the_map_picture_and_a_click_travels_there() {
    let (mut game, _folder) = new_game(polar_post());
    let ladder = game.get::<Stage>().flag("ladder").unwrap();
    game.app.world_mut().resource_mut::<WorldFlags>().insert(ladder);
    game.click_on("Map (M)");
    let app = game.app.world_mut();
    let mut images = app.query::<(&ZIndex, &ComputedNode, &bevy::ui::UiGlobalTransform)>();
    let (_, node, place) = images.iter(app).find(|(depth, ..)| depth.0 == -3).unwrap();
    let cape = place.translation + node.size() * (Vec2::new(690.0 / 960.0, 230.0 / 600.0) - 0.5);
    game.click(cape);
    game.until(|game| game.place().starts_with("cape"));
}

#[test]
fn a_figure_with_two_facings_is_mirrored_about_its_feet() {
    let (mut game, _folder) = new_game(polar_post());
    let start = game.app.world_mut().hero().cell();
    let [right, left] = [(1, 0), (1, 1)].map(|(u, v)| {
        game.walk_to(start.u + u, start.v + v);
        game.frames(8);
        let feet = game.app.world_mut().hero().position();
        let app = game.app.world_mut();
        let mut sprites = app.query::<(&Sprite, &IsoBox)>();
        let is_hero = |(_, IsoBox(bounds)): &(&Sprite, &IsoBox)| {
            bounds.min.midpoint(bounds.max).xy().distance(feet) < 0.01
        };
        sprites
            .iter(app)
            .find(is_hero)
            .map(|(sprite, _)| (sprite.rect.unwrap().min.y, sprite.flip_x))
            .unwrap()
    });
    assert_eq!((right, left), ((0.0, false), (0.0, true)));
}

#[test]
fn a_text_shows_a_counter_that_stays_out_of_the_bag_and_the_journal_keeps_the_count_that_was_said() {
    let edit = (
        r#"Gather("trust", 2), hint: "Be kind to Ann. Her trust: {trust}.""#,
        r#"Gather("trust", 1), say: [("ann", "Trust: {trust}.")]), (goal: Gather("trust", 3), hint: "Now {trust}.""#,
    );
    let (mut game, _folder) = new_game(recipe("A counter", &[edit]));
    let images =
        |game: &mut TestGame| game.app.world_mut().query::<&ImageNode>().iter(game.app.world()).count();
    let before = images(&mut game);
    for shown in ["Trust: 1.", "Now 2."] {
        game.press(KeyCode::Space, Key::Space);
        game.until(|game| game.shows("What fine herbs."));
        game.click_on("What fine herbs.");
        game.until(|game| game.shows(shown));
        game.app.world_mut().write_message_batch([Intent::ReadOn, Intent::Stop]);
        game.frames(4);
    }
    assert_eq!(images(&mut game), before);
    game.click_on("Journal (J)");
    assert!(game.shows("Trust: 1."));
}

#[test]
fn a_timer_with_a_name_shows_the_time_that_is_left() {
    let (mut game, _folder) = new_game(recipe("A timer", &[]));
    assert!(!game.shows("Baking time"));
    game.press(KeyCode::Space, Key::Space);
    game.until(|game| game.shows("Baking time") && game.shows("0:20"));
    game.until(|game| game.shows("0:01"));
    game.until(|game| !game.shows("Baking time"));
}
