//! A program that leaves out parts of the game, or adds to it.

use bevy::{app::PluginGroupBuilder, camera::Viewport, window::WindowMode};

use super::*;
use crate::{
    InterfacePlugin, SavePlugin, SoundPlugin,
    iso::Ground,
    play::{Errand, Hero, Intent, StoryEvent, Walker, WorldFlags, headless::Inspect, testing::yard},
    view::{CameraPlugin, GameCamera, ViewPlugin},
};

const STORY: &str =
    r#"quests: [(id: "q", steps: [(goal: Talk("ann"), reward: (items: [("coin", 2)], signals: ["rain"]))])]"#;

fn launch(game: PluginGroupBuilder) -> TestGame {
    TestGame::with(|app| _ = app.add_plugins(game))
}

#[test]
fn the_story_is_played_by_intents_with_any_part_left_out() {
    let parts: [fn(PluginGroupBuilder) -> PluginGroupBuilder; 5] = [
        PluginGroupBuilder::disable::<InterfacePlugin>,
        PluginGroupBuilder::disable::<SoundPlugin>,
        PluginGroupBuilder::disable::<SavePlugin>,
        PluginGroupBuilder::disable::<CameraPlugin>,
        |game| game.disable::<ViewPlugin>().disable::<CameraPlugin>().disable::<InterfacePlugin>(),
    ];
    for leave_out in parts {
        let mut game = launch(leave_out(GamePlugin::new(yard(STORY, "")).build()));
        let stage = game.get::<Stage>().clone();
        let ann = stage.residents(stage.scene(), &default()).next().unwrap();
        game.app.world_mut().write_message(Intent::Pursue(Errand::Approach(ann)));
        game.until(|game| {
            let events = game.app.world().just_sent::<StoryEvent>();
            events
                .iter()
                .any(|event| matches!(*event, StoryEvent::Signal(it) if stage.signal_name(it) == "rain"))
        });
        assert_eq!(game.get::<Progress>().bag().collect::<Vec<_>>(), [(stage.item("coin").unwrap(), 2)]);
    }
}

#[test]
fn with_no_interface_the_latest_game_is_continued_and_a_controller_stops_at_walls() {
    let folder = tempdir().unwrap();
    let start = || {
        launch(GamePlugin::new(yard("", "")).with_saves(folder.path()).build().disable::<InterfacePlugin>())
    };
    let mut game = start();
    let steer = |stage: Res<Stage>, flags: Res<WorldFlags>, mut hero: Single<&mut Walker, With<Hero>>| {
        hero.step_towards(Ground::new(1, 0), &stage, &flags);
    };
    game.app.add_systems(FixedUpdate, steer);
    game.frames(100);
    assert_eq!(game.place(), "yard:11,1");
    game.close_window();
    drop(game);
    assert_eq!(start().place(), "yard:11,1");
}

#[test]
fn the_hosts_window_camera_and_second_camera_are_kept_and_clicks_still_work() {
    for has_own_camera in [false, true] {
        let mut game = TestGame::with(|app| {
            let mut windows = app.world_mut().query::<&mut Window>();
            windows.single_mut(app.world_mut()).unwrap().mode =
                WindowMode::BorderlessFullscreen(MonitorSelection::Primary);
            let mut game = GamePlugin::new(yard("", "")).build();
            if has_own_camera {
                game = game.disable::<CameraPlugin>();
                app.world_mut().spawn(GameCamera);
            }
            app.add_plugins(game);
            app.world_mut().spawn((Camera2d, Camera { order: 1, ..default() }));
        });
        game.walk_to(5, 2);
        assert_ne!(game.app.world().get::<Window>(game.window).unwrap().mode, WindowMode::Windowed);
    }
}

#[test]
fn a_camera_in_half_of_the_window_takes_only_the_clicks_on_that_half() {
    let mut game = launch(GamePlugin::new(yard("", "")).build());
    let (app, corner) = (game.app.world_mut(), UVec2::new(640, 0));
    app.query_filtered::<&mut Camera, With<GameCamera>>().single_mut(app).unwrap().viewport =
        Some(Viewport { physical_position: corner, physical_size: UVec2::new(640, 720), ..default() });
    game.frames(4);
    game.click(Vec2::new(600.0, 400.0));
    game.frames(30);
    assert_eq!(game.place(), "yard:0,1");
    game.click(corner.as_vec2() + game.on_screen((2.5, 2.5, 0.0)));
    game.frames(30);
    assert_eq!(game.place(), "yard:2,2");
}

#[test]
fn the_hosts_pause_and_walking_speed_outlast_a_menu_and_other_settings() {
    let mut game = launch(GamePlugin::new(yard("", "")).build());
    let app = game.app.world_mut();
    app.resource_mut::<Time<Virtual>>().pause();
    app.query_filtered::<&mut Walker, With<Hero>>().single_mut(app).unwrap().speed = 1.5;
    app.resource_mut::<Settings>().music_volume = 50;
    for _ in 0..2 {
        game.press(KeyCode::Escape, Key::Escape);
    }
    game.frames(2);
    let speed = game.app.world_mut().hero().speed;
    assert_eq!((game.get::<Time<Virtual>>().is_paused(), speed), (true, 1.5));
}

#[test]
fn the_heros_components_can_be_read_by_reflection() {
    let mut game = launch(GamePlugin::new(yard("", "")).build());
    assert_eq!(GetPath::path::<i32>(game.app.world_mut().hero(), "cell.v").ok(), Some(&1));
    let app = game.app.world_mut();
    let hero = app.query_filtered::<Entity, With<Hero>>().single(app).unwrap();
    let fighter = app.get_reflect(hero, std::any::TypeId::of::<crate::play::Fighter>()).unwrap();
    assert_eq!(fighter.path::<u32>("health").ok(), Some(&app.resource::<Stage>().hero_numbers.health.into()));
}
