//! The title, the settings, the journal and the world map.

use std::fs;

use bevy::ui::UiGlobalTransform;

use super::*;
use crate::{play::testing::fixture, view::Graphics};

#[test]
fn settings_from_version_1_load_and_a_change_lasts() {
    let folder = tempdir().unwrap();
    fs::copy(fixture("v1/settings.ron"), folder.path().join("settings.ron")).unwrap();
    let mut game = TestGame::new(hamlet(&[]), folder.path());
    assert_eq!((game.get::<Settings>().interface_scale, game.get::<Settings>().walking_speed), (110, 150));
    // Whether this machine has a Chinese font or not, the player is not left guessing.
    let is_chinese = game.shows("设置");
    assert_ne!(is_chinese, game.shows("No font was found for Chinese"));
    game.click_on(if is_chinese { "设置" } else { "Settings" });
    game.click_on("English");
    game.click_on("200%");
    assert_eq!(*game.get::<Graphics>(), Graphics::Full);
    game.click_on("Low");

    let mut game = TestGame::new(hamlet(&[]), folder.path());
    assert!(game.shows("New game") && *game.get::<Graphics>() == Graphics::Low);
    assert!((crate::play::headless::Inspect::hero(game.app.world_mut()).speed - 9.0).abs() < 1e-6);
}

#[test]
fn the_world_map_travels_to_a_scene_or_a_searched_name_and_explains_a_lock() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    let open_map = |game: &mut TestGame| game.press(KeyCode::KeyM, Key::Character("m".into()));
    open_map(&mut game);
    game.click_on("Keep");
    game.frames(2);
    assert!(game.shows("The way from The Green to Keep is shut.\nAsk the smith."));

    open_map(&mut game);
    game.press(KeyCode::KeyS, Key::Character("s".into()));
    game.resize(1200, 700);
    game.press(KeyCode::KeyM, Key::Character("m".into()));
    assert!(game.shows("Smith") && !game.shows("Child"));
    game.click_on("Smith");
    assert!(game.shows("Heading for Smith") && game.shows("Ahead: Wood > Forge"));
    game.until(|game| game.get::<Dialogue>().is_open());
    assert_eq!(game.place(), "forge:3,3");
}

#[test]
fn every_screen_fits_the_smallest_and_largest_windows_at_the_largest_scale() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.app.world_mut().resource_mut::<Settings>().interface_scale = 125;
    for (width, height) in [(1024, 600), (3840, 2160)] {
        game.resize(width, height);
        for button in [
            "Journal (J)",
            "Back",
            "Menu (Esc)",
            "Settings",
            "Back",
            "Controls",
            "Back",
            "World map",
            "Close (Esc)",
            "Title screen",
            "Continue",
        ] {
            game.click_on(button);
            let window = Rect::new(0.0, 0.0, width as f32, height as f32);
            for (text, place) in game
                .texts()
                .into_iter()
                .filter(|(text, _)| !["Child", "!", "Wood", "Herb"].contains(&text.as_str()))
            {
                assert_eq!(window.union(place), window, "`{text}` after `{button}`");
            }
        }
    }
}

#[test]
fn the_journal_keeps_what_was_said() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.click_on("Journal (J)");
    assert!(game.shows("Nobody has told you"));
    game.press(KeyCode::KeyJ, Key::Character("j".into()));
    follow_links_to_the_end(&mut game);
    game.press(KeyCode::KeyJ, Key::Character("j".into()));
    assert!(game.shows("It rings.") && !game.shows("Here is the key."));
    game.click_on("Errand");
    assert!(game.shows("Boars, then herbs.") && game.shows("Here is the key."));
}

#[test]
fn m_opens_the_map_wherever_the_layout_puts_it() {
    // AZERTY's M, AZERTY's comma where QWERTY has M, and the same key in a Russian layout.
    for (code, letter, opens) in
        [(KeyCode::Semicolon, "m", true), (KeyCode::KeyM, ",", false), (KeyCode::KeyM, "ь", true)]
    {
        let (mut game, _folder) = new_game(hamlet(&[]));
        game.press(code, Key::Character(letter.into()));
        assert_eq!(game.shows("Close (Esc)"), opens, "{letter}");
        game.press(code, Key::Character(letter.into()));
        assert!(!game.shows("Close (Esc)"), "{letter}");
    }
}

#[test]
fn pinyin_shows_in_the_search_field_while_it_is_composed() {
    let (mut game, _folder) = new_game(hamlet(&[(r#""en": "Smith""#, r#""en": "铁匠""#)]));
    game.click_on("Map (M)");
    game.click_on("Type to search");
    let window = game.window;
    let field = |game: &mut TestGame| {
        let mut fields = game.app.world_mut().query::<(&bevy::text::EditableText, &UiGlobalTransform)>();
        let (field, place) = fields.single(game.app.world()).unwrap();
        (field.editor().raw_text().to_owned(), place.translation)
    };
    game.app.world_mut().write_message(Ime::Preedit { window, value: "tie".into(), cursor: Some((3, 3)) });
    game.frames(3);
    let (text, middle) = field(&mut game);
    let shown = game.app.world().get::<Window>(window).unwrap();
    assert!(text == "tie" && shown.ime_enabled && shown.ime_position.distance(middle) < 150.0);

    game.app.world_mut().write_message(Ime::Commit { window, value: "铁".into() });
    game.frames(3);
    assert_eq!(field(&mut game).0, "铁");
    assert!(game.shows("铁匠") && !game.shows("Child"));
}

#[test]
fn a_paused_game_keeps_no_old_messages_and_loses_no_order() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.set_ticks_a_frame(4);
    game.click_on("Menu (Esc)");
    game.frames(2);
    let far = game.get::<Stage>().world().place("wood:5,1").unwrap();
    crate::play::monkey::Watchdog::excuse_a_teleport(game.app.world_mut());
    game.app.world_mut().write_message(crate::play::Teleport(far));
    for x in 0..200 {
        game.point_at(Vec2::new(x as f32, 5.0));
        game.frames(1);
    }
    assert!(game.get::<Messages<bevy::window::WindowEvent>>().len() <= 2);
    game.click_on("Return to the game");
    assert_eq!(game.place(), "wood:5,1");
}

#[test]
fn the_first_window_fits_its_monitor() {
    for (scale_factor, size) in [(1.5, Vec2::new(1088.0, 612.0)), (1.0, Vec2::new(1280.0, 720.0))] {
        let (mut game, _folder) = new_game(hamlet(&[]));
        game.app.world_mut().spawn(bevy::window::Monitor {
            name: None,
            physical_width: 1920,
            physical_height: 1080,
            physical_position: IVec2::ZERO,
            refresh_rate_millihertz: None,
            scale_factor,
            video_modes: Vec::new(),
        });
        game.frames(1);
        assert_eq!(game.app.world().get::<Window>(game.window).unwrap().size(), size);
    }
}

#[test]
fn a_worlds_own_language_is_offered_and_kept_and_english_fills_its_gaps() {
    let folder = tempdir().unwrap();
    let edits = [
        ("version: 1,", r#"version: 1, interface: {"fr": "fr.ftl"},"#),
        (r#""The Green""#, r#""The Green", "fr": "Le Pré""#),
    ];
    for (name, text) in hamlet_files(&edits) {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    std::fs::write(folder.path().join("fr.ftl"), "continue = Continuer").unwrap();
    let mut game = begin(TestGame::watching(folder.path()));
    game.press(KeyCode::Escape, Key::Escape);
    for label in ["Settings", "Français", "Back", "Title screen"] {
        game.click_on(label);
    }
    drop(game);

    let mut game = TestGame::watching(folder.path());
    game.click_on("Continuer");
    assert!(game.shows("Le Pré") && game.shows("Map (M)"));
}

#[test]
fn the_title_a_menu_and_a_hidden_window_rest_and_input_wakes_them() {
    use bevy::{
        window::WindowOccluded,
        winit::{UpdateMode, WinitSettings},
    };

    let folder = tempdir().unwrap();
    let mut game = TestGame::new(hamlet(&[]), folder.path());
    game.app.insert_resource(WinitSettings::game());
    game.app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    let rests = |game: &TestGame| game.get::<WinitSettings>().focused_mode != UpdateMode::Continuous;
    game.frames(60);
    assert!(rests(&game) && game.get::<Time<Virtual>>().relative_speed() < 0.01);

    let mut game = begin(game);
    game.frames(60);
    assert!(!rests(&game) && game.get::<Time<Virtual>>().relative_speed() > 0.49);

    game.press(KeyCode::Escape, Key::Escape);
    assert!(!rests(&game));
    game.frames(60);
    assert!(rests(&game));
    game.click_on("Return to the game");
    for occluded in [true, false] {
        game.app.world_mut().write_message(WindowOccluded { window: game.window, occluded });
        game.frames(1);
        let is_drawn = game.app.world_mut().query::<&Camera>().single(game.app.world()).unwrap().is_active;
        let mut boxes = game.app.world_mut().query_filtered::<&ViewVisibility, With<crate::view::IsoBox>>();
        let has_sprites = boxes.iter(game.app.world()).any(|visibility| visibility.get());
        assert_eq!((rests(&game), is_drawn, has_sprites), (occluded, !occluded, !occluded));
    }
}

#[test]
fn a_page_stays_scrolled_when_it_is_drawn_again_and_the_next_starts_at_its_top() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    let scrolled = |game: &mut TestGame| {
        let world = game.app.world_mut();
        world.query::<&ScrollPosition>().iter(world).filter(|position| position.y > 0.0).count()
    };
    game.click_on("Menu (Esc)");
    game.click_on("Settings");
    let world = game.app.world_mut();
    for (node, mut position) in world.query::<(&Node, &mut ScrollPosition)>().iter_mut(world) {
        if node.overflow == Overflow::scroll_y() && node.max_height == percent(96) {
            position.y = 20.0;
        }
    }
    world.resource_mut::<Settings>().set_changed();
    game.frames(3);
    assert_eq!(scrolled(&mut game), 1);
    game.press(KeyCode::Escape, Key::Escape);
    assert_eq!(scrolled(&mut game), 0);
}

#[test]
fn a_message_from_one_game_is_not_shown_in_the_next() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    game.press(KeyCode::KeyM, Key::Character("m".into()));
    game.click_on("Keep");
    game.frames(2);
    assert!(game.shows("is shut"));
    for button in ["Menu (Esc)", "Title screen", "Continue"] {
        game.click_on(button);
    }
    assert!(!game.shows("is shut"));
}

#[test]
fn a_key_with_super_ctrl_or_alt_is_left_to_the_system() {
    let (mut game, _folder) = new_game(hamlet(&[]));
    for (code, modifier) in
        [(KeyCode::SuperLeft, Key::Super), (KeyCode::ControlLeft, Key::Control), (KeyCode::AltLeft, Key::Alt)]
    {
        game.key(code, modifier.clone(), bevy::input::ButtonState::Pressed);
        game.press(KeyCode::KeyM, Key::Character("m".into()));
        game.key(code, modifier.clone(), bevy::input::ButtonState::Released);
        assert!(!game.shows("Close (Esc)"), "{modifier:?}");
    }
    game.press(KeyCode::KeyM, Key::Character("m".into()));
    assert!(game.shows("Close (Esc)"));
}

#[test]
fn the_world_map_lists_a_secret_only_once_it_has_been_found() {
    let secrets = [
        (
            r#"(id: "bell", prop: "chest")"#,
            r#"(id: "bell", prop: "chest"), (id: "will", prop: "chest"), (id: "hoard", prop: "chest")"#,
        ),
        (r#"(goal: Talk("child"))"#, r#"(goal: Use("will"), link: false, hint: "Search.")"#),
        (r#"(id: "herb", at: (3, 7))"#, r#"(id: "will", at: (3, 1)), (id: "hoard", at: (1, 3))"#),
    ];
    for is_explored in [false, true] {
        let exploring = format!("version: 1, exploring: {is_explored},");
        let (mut game, _folder) =
            new_game(hamlet(&[&secrets[..], &[("version: 1,", exploring.as_str())]].concat()));
        let listed = |game: &mut TestGame| {
            game.press(KeyCode::KeyM, Key::Character("m".into()));
            let listed = ["Will", "Hoard", "Smith"].map(|name| game.shows(name));
            game.press(KeyCode::Escape, Key::Escape);
            listed
        };
        assert_eq!(listed(&mut game), [false, !is_explored, true]);
        for at in [[3.5, 1.5, 0.3], [1.5, 3.5, 0.3]] {
            game.frames(8);
            game.click(game.on_screen(at));
            game.until(|game| game.get::<Errands>().current().is_none());
        }
        for button in ["Menu (Esc)", "Title screen", "Continue"] {
            game.click_on(button);
        }
        assert_eq!(listed(&mut game), [true; 3]);
    }
}

#[test]
fn a_worlds_own_interface_text_can_give_a_subtitle_and_format_numbers() {
    let mut files =
        hamlet_files(&[("version: 1,", r#"version: 1, name: "My Game", interface: {"en": "en.ftl"},"#)]);
    files.push((
        "en.ftl".into(),
        "motto = My motto\nlevel = Rank { NUMBER($level, minimumFractionDigits: 1) }".into(),
    ));
    let folder = tempdir().unwrap();
    let mut game = TestGame::new(GameWorld::from_files(files).unwrap(), folder.path());
    assert!(game.shows("My Game") && game.shows("My motto") && !game.shows("Farwalk"));
    assert!(begin(game).shows("Rank 1.0"));
}
