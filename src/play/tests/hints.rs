//! The Hint button.

use super::*;
use crate::{play::testing::recipe, prove::LeadAct};

/// Asks for a hint, and names its kind once the search has ended.
fn ask(game: &mut Game, quest: &str) -> String {
    let (world, quest) = (game.world(), game.quest(quest));
    game.send(Intent::Hint(game.get::<Progress>().current_step(&world, quest).unwrap()));
    loop {
        match game.get::<Hint>().advice(&world, game.get::<WorldFlags>()).unwrap().1 {
            Advice::Searching => std::thread::yield_now(),
            Advice::Nudge(words) => return words.english().to_owned(),
            Advice::Where(lead) => return format!("in {}", world[lead.scene].id),
            Advice::What(lead) | Advice::Link(lead, _) => {
                let name =
                    if let LeadAct::Meet(actor) = lead.act { world.actor_name(actor) } else { "the step" };
                let has_link = game.get::<Hint>().link(&world, game.get::<WorldFlags>()).is_some();
                return format!("{name}{}", if has_link { ", by a link" } else { "" });
            }
        }
        game.ticks(1);
    }
}

#[test]
fn a_step_has_its_own_nudges_and_then_a_link_to_whatever_is_in_its_way() {
    let mut game = Game::new(recipe("A puzzle with hints", &[]));
    let hints = [(); 3].map(|()| ask(&mut game, "vault"));
    assert_eq!(hints, ["Doors have levers.", "Try the lever on the left.", "lever, by a link"]);
    game.visit("lever");
    game.read_to_the_end();
    assert_eq!(ask(&mut game, "vault"), "the step, by a link", "a hint keeps up with the story");
}

#[test]
fn a_step_with_no_nudges_gets_them_from_the_prover() {
    let mut game = Game::new(recipe(
        "A puzzle with hints",
        &[(r#"nudges: ["Doors have levers.", "Try the lever on the left."],"#, "")],
    ));
    assert_eq!([(); 3].map(|()| ask(&mut game, "vault")), ["in yard", "lever", "lever, by a link"]);
}

#[test]
fn following_hints_finishes_every_recipe() {
    // The one with pictures needs files that are not in its text.
    for (name, _) in crate::play::testing::recipes::all().into_iter().filter(|it| it.0 != "Your own pictures")
    {
        let mut game = Game::new(recipe(name, &[]));
        game.app.insert_resource(Difficulty::Story);
        let world = game.world();
        let is_left = |game: &Game| {
            game.get::<Progress>().tracked_steps(&world).iter().any(|step| !world[step.quest].side)
        };
        let is_finished = (0..64 * 900).any(|_| {
            game.follow_hint();
            !is_left(&game)
        });
        assert!(
            is_finished,
            "{name}: stuck at {} with {:?}",
            game.place(),
            game.get::<Hint>().advice(&world, game.get::<WorldFlags>())
        );
    }
}
