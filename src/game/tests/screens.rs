//! The history, the character screen, and gear beside what he wears.

use super::*;
use crate::{
    play::{Errand, Intent},
    save::Snapshot,
};

fn with_story(story: &str) -> GameWorld {
    let world = r#"(version: 1, start: (scene: "yard", at: (0, 0)), story: ["story.ron"], scenes: [(id: "yard", map: "yard.ron")])"#;
    let map = r#"(rows: ["....", "...."], characters: [(id: "ann", at: (3, 0))])"#;
    GameWorld::from_files([("world.ron", world), ("yard.ron", map), ("story.ron", story)]).unwrap()
}

#[test]
fn the_history_has_small_talk_and_asides_in_order_on_pages_and_is_saved() {
    let lines: Vec<_> = (1..=40).map(|number| format!(r#"("", "Line {number}.")"#)).collect();
    let story = format!(
        r#"(characters: [(id: "ann", figure: "monk", says: ["Fine day."])], areas: [(scene: "yard", aside: true, say: [{}])])"#,
        lines.join(", ")
    );
    let (mut game, _folder) = new_game(with_story(&story));
    let ann = game.get::<Stage>().actor("ann").unwrap();
    game.app.world_mut().write_message(Intent::Pursue(Errand::Meet(ann)));
    game.until(|game| game.shows("Fine day."));
    Snapshot::take(game.app.world_mut()).restore(game.app.world_mut());
    game.frames(2);

    game.click_on("Journal (J)");
    game.click_on("History");
    let top = |game: &mut TestGame, words| {
        game.texts().into_iter().find(|(text, _)| text == words).map(|(_, place)| place.min.y)
    };
    let [line, remark] = ["Line 40.", "Fine day."].map(|words| top(&mut game, words).unwrap());
    assert!(0.0 < line && line < remark && remark < 720.0 && top(&mut game, "Line 1.").is_none());
    game.click_on("Earlier");
    assert!(game.shows("Line 1.") && !game.shows("Fine day."));
}

#[test]
fn the_character_screen_has_his_numbers_gear_and_skills_and_other_gear_is_compared_with_it() {
    let gear = r#"(id: "axe", slot: Weapon, damage: 5), (id: "staff", slot: Weapon, damage: 2, armour: 1)"#;
    let story = r#"skills: [(id: "kick", cooldown: 4, power: 2)], areas: [(scene: "yard", once: "armed", reward: (xp: 60, items: [("axe", 1), ("staff", 2)]))]"#;
    let (mut game, _folder) = new_game(with_story(&format!(
        "(items: [{gear}], {story}, characters: [(id: \"ann\", figure: \"monk\")])"
    )));
    let staff = game.find("2");
    game.point_at(staff);
    game.frames(3);
    assert!(game.shows("Damage +2 (-3), Armour +1 (+1)"));
    game.click_on("Hero (C)");
    for words in ["60 / 150", "72", "Axe", "Damage +5", "Kick", "Damage 30, range 1, every 4 s"] {
        assert!(game.shows(words), "{words}");
    }
    assert!(!game.shows("Staff"));
}
