//! Buttons and sliders stay as they are while their panels change, and the keyboard works them.

use bevy::input::ButtonState;

use super::*;
use crate::{play::testing::recipe, ui::Menu};

fn press(game: &mut TestGame, keys: &[KeyCode]) {
    for &key in keys {
        game.press(
            key,
            if key == KeyCode::Enter {
                Key::Enter
            } else {
                Key::Unidentified(bevy::input::keyboard::NativeKey::Unidentified)
            },
        );
    }
    game.frames(2);
}

fn menu(game: &TestGame) -> Menu {
    *game.get::<State<Menu>>().get()
}

#[test]
fn a_button_acts_when_it_is_let_go_even_if_its_panel_has_changed_and_not_if_the_pointer_has_left() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.click_on("Menu (Esc)");
    for (is_let_go_on_it, expected) in [(false, Menu::None), (true, Menu::Help)] {
        let button = game.find("Controls");
        game.point_at(button);
        game.button(ButtonState::Pressed);
        game.app.world_mut().resource_mut::<Settings>().set_changed();
        game.frames(3);
        assert_eq!(menu(&game), Menu::None);
        game.point_at(if is_let_go_on_it { button } else { Vec2::ONE });
        game.frames(2);
        game.button(ButtonState::Released);
        game.frames(2);
        assert_eq!(menu(&game), expected);
    }
}

#[test]
fn the_arrows_and_enter_buy_twice_in_a_shop() {
    let shop = (
        r#"figure: "herbalist")"#,
        r#"figure: "herbalist", topics: [(shop: (money: "coin", sells: [("coin", 0), ("bun", 0)]))])"#,
    );
    let (mut game, _folder) =
        new_game(recipe("An offered quest", &[shop, (r#"Talk("ann"), say"#, r#"Gather("bun", 9), say"#)]));
    let stage = game.get::<Stage>().clone();
    game.app
        .world_mut()
        .write_message(crate::play::Intent::Pursue(crate::play::Errand::Meet(stage.actor("ann").unwrap())));
    game.until(|game| game.shows("Buy: Bun"));
    press(&mut game, &[KeyCode::ArrowDown, KeyCode::ArrowDown, KeyCode::Enter, KeyCode::Enter]);
    assert_eq!(["coin", "bun"].map(|item| game.get::<Progress>().carried(stage.item(item).unwrap())), [0, 2]);
}

#[test]
fn a_slider_follows_a_drag_and_the_keys_and_the_interfaces_size_waits_for_the_release() {
    let (mut game, folder) = new_game(hamlet(&[]));
    game.click_on("Menu (Esc)");
    game.click_on("Settings");
    for label in ["Music", "Interface size"] {
        let row = game.find(label).y;
        game.point_at(Vec2::new(700.0, row));
        game.frames(1);
        game.button(ButtonState::Pressed);
        game.point_at(Vec2::new(100.0, row));
        game.frames(4);
        assert_eq!((game.get::<Settings>().music_volume, game.get::<Settings>().interface_scale), (0, 100));
        game.button(ButtonState::Released);
        game.frames(3);
    }
    assert_eq!(game.get::<Settings>().interface_scale, 80);

    // Down to Back, and up past the volume of the effects.
    press(&mut game, &[KeyCode::ArrowDown; 12]);
    press(
        &mut game,
        &[KeyCode::ArrowUp, KeyCode::ArrowUp, KeyCode::ArrowRight, KeyCode::ArrowRight, KeyCode::ArrowRight],
    );
    assert!(game.shows("15%"));
    drop(game);
    assert_eq!(TestGame::new(hamlet(&[]), folder.path()).get::<Settings>().music_volume, 15);
}
