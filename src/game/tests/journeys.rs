//! What the player sees of a journey before it begins.

use super::*;
use crate::play::{Errand, Route, testing::route_world};

/// Follows a link, and waits until the hero stands.
fn follow(game: &mut TestGame, link: usize) {
    let link = game.links()[link];
    game.click(link);
    game.until(|game| game.get::<Errands>().current().is_none());
    game.point_at(Vec2::splat(300.0));
    game.frames(3);
}

fn point_at(game: &mut TestGame, position: Vec2) {
    game.point_at(position);
    game.frames(3);
}

#[test]
fn a_link_shows_its_route_time_and_toll_and_the_click_asks_before_it_pays() {
    let (mut game, _folder) =
        new_game(route_world("two_tolls", &[(r#"items: [("coin", 2)]"#, r#"items: [("coin", 5)]"#)]));
    follow(&mut game, 0);
    assert!(!game.shows("The way to"));
    let link = game.links()[0];
    point_at(&mut game, link);
    assert!(
        ["The way to Bo", "Ahead: B > C", "Toll: Coin x4", "0:0"].iter().all(|words| game.shows(words)),
        "{:?}",
        game.texts()
    );
    assert!(game.get::<Route>().goal().is_none());

    game.click(link);
    assert!(game.shows("This way costs Coin x4. You have 5."));
    game.walk_to(1, 0);
    assert!(!game.shows("This way costs"));
    game.click(link);
    game.click_on("Pay, and go.");
    assert!(game.shows("Heading for Bo") && game.shows("Toll: Coin x4"));
    game.until(|game| game.get::<Progress>().bag.values().eq([&1]));
}

#[test]
fn a_place_on_the_world_map_shows_its_route_and_what_is_in_the_way() {
    let (mut game, _folder) = new_game(route_world("two_tolls", &[]));
    follow(&mut game, 0);
    game.press(KeyCode::KeyM, Key::Character("m".into()));
    game.frames(3);
    let nodes = |game: &mut TestGame| game.app.world_mut().query::<&Node>().iter(game.app.world()).count();
    let without_route = nodes(&mut game);
    for (name, words) in [("B", "Toll: Coin x2"), ("C", "The way there costs Coin x4, and you have 2.")] {
        let places: Vec<_> = game.texts().into_iter().filter(|(text, _)| text == name).collect();
        assert!(places.len() > 1, "it is on the map and in the list");
        for (_, place) in places {
            point_at(&mut game, place.center());
            assert!(game.shows("Time: 0:0") && game.shows(words) && nodes(&mut game) > without_route);
        }
    }
    point_at(&mut game, Vec2::ONE);
    assert!(game.shows("Choose a place") && nodes(&mut game) == without_route);
}

#[test]
fn space_goes_on_with_the_quest_that_was_followed_last() {
    let side = r#"quests: [(id: "side", side: true, steps: [(goal: Talk("ann")), (goal: Reach(scene: "a", at: (0, 2)))]), "#;
    let (mut game, _folder) = new_game(route_world("route_facts", &[("quests: [", side)]));
    follow(&mut game, 1);
    game.press(KeyCode::Space, Key::Space);
    let followed = game.get::<Errands>().current().and_then(Errand::quest);
    assert_eq!(followed, game.get::<Stage>().quest("side"));
}
