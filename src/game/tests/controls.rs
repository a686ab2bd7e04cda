//! Walking by keys and by a stick, each device on its own, and rebinding.

use bevy::{
    input::ButtonState::{Pressed, Released},
    prelude::GamepadButton as Pad,
    ui::UiGlobalTransform,
    ui_widgets::{Scrollbar, Slider},
};

use super::{hands::Hands, *};
use crate::{
    play::{headless::Inspect, testing::recipe},
    ui::{Menu, TakesFocus},
};

/// A yard with a shop and a chest that no link leads to, and a lane beyond it.
fn yard() -> GameWorld {
    let world = r#"(version: 1, id: "yard", start: (scene: "yard", at: (4, 4)), story: ["story.ron"],
        scenes: [(id: "yard", map: "yard.ron", portals: [(trigger: "gate", to: "lane", at: (0, 0))]),
            (id: "lane", map: "lane.ron", portals: [(trigger: "gate", to: "yard", at: (4, 4))])])"#;
    let yard = r#"(rows: [".........", ".........", ".........", ".........", ".........", ".........", "........."],
        triggers: [(id: "gate", at: (8, 6))], characters: [(id: "ann", at: (6, 3))], objects: [(id: "chest", at: (1, 5))])"#;
    let story = r#"(items: [(id: "coin"), (id: "bun", heals: 5)],
        characters: [(id: "ann", figure: "monk", topics: [(shop: (money: "coin", sells: [("bun", 0)]))])],
        objects: [(id: "chest", prop: "chest")],
        quests: [(id: "secret", steps: [(goal: Use("chest"), link: false, hint: "Look about.", reward: (xp: 5))])])"#;
    let lane = r#"(rows: ["....", "...."], triggers: [(id: "gate", at: (3, 1))])"#;
    GameWorld::from_files([
        ("world.ron", world),
        ("yard.ron", yard),
        ("lane.ron", lane),
        ("story.ron", story),
    ])
    .unwrap()
}

fn stand(game: &mut TestGame) -> String {
    game.until(|game| !game.app.world_mut().hero().is_walking());
    game.place()
}

#[test]
fn each_key_and_each_way_of_the_stick_walks_that_way_on_the_screen_and_stops_when_let_go() {
    let (mut game, _folder) = new_game(yard());
    for (letter, expected) in [("w", "yard:3,3"), ("d", "yard:4,2"), ("s", "yard:5,3"), ("a", "yard:4,4")] {
        game.type_letter(letter);
        assert_eq!(stand(&mut game), expected);
    }
    for turn in 0..8 {
        let way = Vec2::from_angle(turn as f32 * 5.0 * std::f32::consts::FRAC_PI_4);
        let before = game.app.world_mut().hero().position();
        for (push, frames) in [(way * 0.3, 9), (way, 1), (Vec2::ZERO, 1)] {
            game.tilt(GamepadAxis::LeftStickX, push.x);
            game.tilt(GamepadAxis::LeftStickY, push.y);
            game.frames(frames);
        }
        stand(&mut game);
        let step = game.app.world_mut().hero().position() - before;
        let on_screen = Vec2::new(step.x - step.y, -step.x - step.y).normalize();
        assert!(on_screen.distance(way) < 0.01 && step.abs().max_element() < 1.01, "{way} {step}");
    }
}

#[test]
fn a_held_key_slides_along_a_wall_and_goes_through_a_portal_but_not_on_after_the_window_loses_the_focus() {
    let (mut game, _folder) = new_game(yard());
    game.letter("s", Pressed);
    game.until(|game| game.place() == "lane:1,1");
    game.app.world_mut().write_message(bevy::input::keyboard::KeyboardFocusLost);
    game.frames(60);
    assert_eq!(game.place(), "lane:2,1");
}

#[test]
fn walking_into_a_toll_asks_first() {
    let (mut game, _folder) = new_game(recipe("A toll", &[]));
    let coin = game.get::<Stage>().item("coin").unwrap();
    game.app.world_mut().resource_mut::<Progress>().state_mut().bag.insert(coin, 50);
    game.letter("s", Pressed);

    game.until(|game| game.shows("Pay, and go."));
    game.letter("s", Released);

    assert_eq!(game.get::<Progress>().carried(coin), 50);
}

#[test]
fn each_device_alone_shops_finds_a_secret_uses_the_bag_travels_by_the_map_and_saves_and_loads() {
    for hands in Hands::ALL {
        let (mut game, _folder) = new_game(yard());
        let approach = |game: &mut TestGame, at: [f32; 3], name| {
            if hands == Hands::Pointer {
                game.frames(20);
                return game.click(game.on_screen(at));
            }
            game.until(|game| {
                hands.hit(game, (KeyCode::Tab, Pad::RightTrigger));
                let marked = game.get::<crate::view::Hovered>().0.and_then(crate::view::Pick::actor);
                marked.map(|who| who.actor) == game.get::<Stage>().actor(name)
            });
            hands.hit(game, (KeyCode::KeyF, Pad::West));
        };
        approach(&mut game, [1.5, 5.5, 0.3], "chest");
        game.until(|game| game.get::<Progress>().xp == 5);
        approach(&mut game, [6.5, 3.5, 0.8], "ann");
        game.until(|game| game.shows("Buy: Bun"));
        for button in ["Buy: Bun", "Buy: Bun", "Never mind"] {
            hands.press(&mut game, button);
        }
        hands.press(&mut game, "2");
        assert!(game.shows("You are not hurt"), "{hands:?}");

        for button in ["Menu", "Save the game", "Map"] {
            hands.press(&mut game, button);
        }
        // The name on the map itself, which is left of the list.
        let on_map = |game: &mut TestGame| {
            let names =
                game.texts().into_iter().filter(|(text, place)| text == "Lane" && place.min.x < 900.0);
            names.map(|(_, place)| place.center()).collect()
        };
        hands.press_at(&mut game, on_map);
        game.until(|game| game.place() == "lane:0,0");
        for button in ["Journal", "History", "Back", "Hero", "Back", "Menu", "Saved games", "Saved: Yard"] {
            hands.press(&mut game, button);
        }
        assert!(game.place().starts_with("yard"), "{hands:?}");
    }
}

#[test]
fn a_gamepad_reaches_every_control_of_every_screen_at_the_largest_size() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.press(KeyCode::F5, Key::F5);
    game.app.world_mut().resource_mut::<Settings>().interface_scale = 150;
    game.resize(1024, 600);
    game.set_ticks_a_frame(0);
    for menu in
        [Menu::None, Menu::Settings, Menu::Help, Menu::WorldMap, Menu::Journal(None), Menu::EarlierSaves]
    {
        if menu == Menu::EarlierSaves {
            game.tap(Pad::East);
            game.tap(Pad::Start);
        }
        game.app.world_mut().resource_mut::<NextState<Menu>>().set(menu);
        game.frames(3);
        game.tap(Pad::DPadDown);
        let app = game.app.world_mut();
        let mut controls = app.query_filtered::<(Entity, &InheritedVisibility), With<TakesFocus>>();
        let mut missed: Vec<_> = controls.iter(app).filter(|(_, it)| it.get()).map(|(it, _)| it).collect();
        let mut reached = vec![app.resource::<bevy::input_focus::InputFocus>().get().unwrap()];
        while let Some(from) = reached.pop() {
            let is_slider = game.app.world().get::<Slider>(from).is_some();
            for way in [Pad::DPadUp, Pad::DPadDown, Pad::DPadLeft, Pad::DPadRight]
                .into_iter()
                .take(if is_slider { 2 } else { 4 })
            {
                game.app.insert_resource(bevy::input_focus::InputFocus::from_entity(from));
                game.app.world_mut().trigger(bevy::ui_widgets::ScrollIntoView { entity: from });
                game.frames(1);
                game.tap(way);
                let to = game.get::<bevy::input_focus::InputFocus>().get().unwrap();
                let place = game.focused().unwrap().center();
                assert!(menu == Menu::None || Rect::new(0.0, 0.0, 1024.0, 600.0).contains(place), "{menu:?}");
                reached.extend(missed.extract_if(.., |it| *it == to));
            }
        }
        let places: Vec<_> = missed
            .iter()
            .map(|&it| game.app.world().get::<UiGlobalTransform>(it).unwrap().translation)
            .collect();
        assert!(missed.is_empty(), "{menu:?}: {places:?} among {:?}", game.texts());
    }
}

#[test]
fn a_rebound_key_works_shows_in_hints_and_lasts_and_one_that_is_taken_is_swapped_only_if_pressed_again() {
    let (mut game, folder) = new_game(hamlet(&[]));
    game.press(KeyCode::F1, Key::F1);
    Hands::Keys.press(&mut game, "M");
    game.press(KeyCode::Digit1, Key::Character("1".into()));
    assert!(game.shows("1 is needed for something else"));
    game.type_letter("j");
    assert!(game.shows(r#"J is used for "Journal""#) && game.get::<Settings>().bindings == default());
    game.type_letter("j");
    // Space is also what presses the button that has the focus.
    Hands::Keys.press(&mut game, "T");
    (0..2).for_each(|_| game.press(KeyCode::Space, Key::Space));
    assert!(game.shows("Choose a key or a button"));
    game.close_window();
    drop(game);

    let mut game = TestGame::new(hamlet(&[]), folder.path());
    game.type_letter("t");
    game.frames(2);
    assert!(["Map (J)", "Journal (M)", "Fold (Space)"].iter().all(|hint| game.shows(hint)));
    game.type_letter("j");
    assert!(game.shows("World map"));
}

#[test]
fn hints_follow_the_device_in_use_and_a_gamepad_rebinds_itself_and_moves_a_slider() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.tap(Pad::South);
    assert!(["Map (Select)", "Stop (B)"].iter().all(|hint| game.shows(hint)) && !game.shows("()"));
    game.tap(Pad::Start);
    for button in ["Controls", "RS"] {
        Hands::Gamepad.press(&mut game, button);
    }
    game.tap(Pad::Mode);
    game.tap(Pad::East);
    Hands::Gamepad.press(&mut game, "Settings");
    let row = game.find("Music").y;
    game.until(|game| {
        game.tap(Pad::DPadDown);
        game.focused().is_some_and(|place| (place.min.y..place.max.y).contains(&row))
    });
    game.tap(Pad::DPadLeft);
    assert_eq!(game.get::<Settings>().music_volume, 95);
    (0..2).for_each(|_| game.tap(Pad::East));
    assert!(game.shows("Journal (Mode)"));
    game.point_at(Vec2::ONE);
    game.frames(2);
    assert!(game.shows("Journal (J)") && game.shows("Stop (Esc)"));
}

#[test]
fn a_long_page_has_a_bar_and_scrolls_by_it_by_a_key_and_by_the_right_stick() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.app.world_mut().resource_mut::<Settings>().interface_scale = 150;
    game.press(KeyCode::F1, Key::F1);
    game.frames(3);
    let top =
        |game: &mut TestGame| game.texts().into_iter().find(|(text, _)| text == "Walk up").unwrap().1.min.y;
    let start = top(&mut game);
    game.press(KeyCode::PageDown, Key::PageDown);
    assert!(top(&mut game) < start - 40.0);
    game.press(KeyCode::PageUp, Key::PageUp);

    let app = game.app.world_mut();
    let mut bars =
        app.query_filtered::<(&ComputedNode, &UiGlobalTransform, &InheritedVisibility), With<Scrollbar>>();
    let (bar, place, _) = bars.iter(app).find(|(bar, _, it)| it.get() && !bar.is_empty()).unwrap();
    let low_end = place.translation + Vec2::Y * bar.size().y * 0.48;
    game.click(low_end);
    let scrolled = top(&mut game);
    assert!(scrolled < start - 100.0);
    game.tilt(GamepadAxis::RightStickY, 1.0);
    game.until(|game| top(game) > scrolled + 100.0);
}
