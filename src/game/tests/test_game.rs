//! The whole game with no display or GPU, played by mouse and keyboard.
//!
//! Layout, picking and the draw order are the real ones. Only drawing is left out.

use std::path::Path;

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
        mouse::MouseButtonInput,
    },
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    text::{ComputedTextBlock, TextLayoutInfo, Underline},
    time::TimeUpdateStrategy,
    ui::UiGlobalTransform,
    window::{WindowCloseRequested, WindowEvent, WindowResized},
};

use crate::{
    game::{Launch, engine_without_window},
    load::Loaded,
    play::{Stage, headless::Inspect, monkey::Watchdog},
    view::{Viewport, WaitForTasks, to_world},
    world::GameWorld,
};

pub(super) struct TestGame {
    pub app: App,
    pub window: Entity,
}

impl TestGame {
    pub fn new(world: GameWorld, data_folder: &Path) -> Self {
        Self::launch(Launch {
            world,
            source: None,
            data_folder: Some(data_folder.into()),
            packed_id: None,
            at: None,
            size: default(),
        })
    }

    /// Plays the world in `folder`, and watches it for changes.
    pub fn watching(folder: &Path) -> Self {
        Self::watching_with_data(folder, folder)
    }

    pub fn watching_with_data(folder: &Path, data_folder: &Path) -> Self {
        let Loaded { world, report } = Loaded::from_folder(Some(folder));
        assert_eq!(report.errors(), 0, "{report}");
        Self::launch(Launch {
            world: world.unwrap(),
            source: Some((folder.into(), report)),
            data_folder: Some(data_folder.into()),
            packed_id: None,
            at: None,
            size: default(),
        })
    }

    pub fn launch(launch: Launch) -> Self {
        Self::with(|app| launch.add_to(app))
    }

    pub fn with(add_game: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        let no_gpu = RenderPlugin {
            render_creation: WgpuSettings { backends: None, ..default() }.into(),
            ..default()
        };
        app.add_plugins(engine_without_window().set(no_gpu).disable::<bevy::log::LogPlugin>());
        add_game(app.insert_resource(WaitForTasks));
        Watchdog::install(&mut app);
        app.finish();
        app.cleanup();
        crate::play::headless::run_on_one_thread(app.world_mut());
        let window = app.world_mut().query_filtered::<Entity, With<Window>>().single(app.world()).unwrap();
        let mut game = Self { app, window };
        game.set_ticks_a_frame(4);
        game.frames(4);
        game
    }

    pub fn set_ticks_a_frame(&mut self, ticks: u32) {
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(ticks));
    }

    pub fn get<R: Resource>(&self) -> &R {
        self.app.world().resource()
    }

    pub fn place(&mut self) -> String {
        let place = self.app.world_mut().hero_place();
        self.get::<Stage>().place_name(place)
    }

    pub fn frames(&mut self, count: u32) {
        for _ in 0..count {
            self.app.update();
        }
    }

    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..20_000 {
            if is_done(self) {
                return;
            }
            self.frames(1);
        }
        panic!("still waiting at {}, with {:?} on screen", self.place(), self.texts());
    }

    /// Waits for a file that another thread writes.
    pub fn wait_for_file(&mut self, path: &Path) {
        self.until(|_| {
            std::thread::sleep(std::time::Duration::from_millis(1));
            path.exists()
        });
    }

    /// Clicks a cell of the ground, and waits until the hero is there.
    pub fn walk_to(&mut self, u: i32, v: i32) {
        let cell = crate::iso::Ground::new(u, v);
        let scene = self.get::<crate::play::Stage>().scene();
        self.click(self.on_screen(self.get::<Stage>()[scene].centre(cell)));
        self.until(|game| game.app.world_mut().hero().cell() == cell);
    }

    pub fn resize(&mut self, width: u32, height: u32) {
        let window = self.window;
        self.app
            .world_mut()
            .get_mut::<Window>(window)
            .unwrap()
            .resolution
            .set_physical_resolution(width, height);
        self.app.world_mut().write_message(WindowResized {
            window,
            width: width as f32,
            height: height as f32,
        });
        self.frames(4);
    }

    /// Stops at the frame that asks to exit, as a real app does.
    pub fn close_window(&mut self) {
        self.app.world_mut().write_message(WindowCloseRequested { window: self.window });
        self.until(|game| game.app.should_exit().is_some());
    }

    pub fn point_at(&mut self, position: Vec2) {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.app.world_mut().write_message(WindowEvent::from(CursorMoved { window, position, delta: None }));
    }

    pub fn button(&mut self, state: ButtonState) {
        self.send_button(state);
        self.frames(1);
    }

    fn send_button(&mut self, state: ButtonState) {
        let input = MouseButtonInput { button: MouseButton::Left, state, window: self.window };
        self.app.world_mut().write_message(input);
        self.app.world_mut().write_message(WindowEvent::from(input));
    }

    pub fn click(&mut self, position: Vec2) {
        // All within one frame, as on a slow machine.
        self.point_at(position);
        self.send_button(ButtonState::Pressed);
        self.button(ButtonState::Released);
        self.frames(2);
    }

    /// Where a point `(u, v, z)` of the scene is in the window.
    pub fn on_screen(&self, point: impl Into<Vec3>) -> Vec2 {
        self.get::<Viewport>().to_window(to_world(point.into()))
    }

    pub fn press(&mut self, key_code: KeyCode, logical_key: Key) {
        self.key(key_code, logical_key.clone(), ButtonState::Pressed);
        self.key(key_code, logical_key, ButtonState::Released);
    }

    pub fn key(&mut self, key_code: KeyCode, logical_key: Key, state: ButtonState) {
        let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
        let input = KeyboardInput { key_code, logical_key, state, text, repeat: false, window: self.window };
        self.app.world_mut().write_message(input);
        self.frames(1);
    }

    /// Each visible text, with the rectangle that it covers in the window.
    pub fn texts(&mut self) -> Vec<(String, Rect)> {
        let mut texts =
            self.app.world_mut().query::<(&Text, &InheritedVisibility, &ComputedNode, &UiGlobalTransform)>();
        let visible = texts.iter(self.app.world()).filter(|(_, visibility, ..)| visibility.get());
        visible
            .map(|(text, _, node, place)| {
                (text.0.clone(), Rect::from_center_size(place.translation, node.size()))
            })
            .collect()
    }

    pub fn shows(&mut self, words: &str) -> bool {
        self.texts().iter().any(|(text, _)| text.contains(words))
    }

    /// Where the text is, once any list that it is in has been scrolled to it.
    pub fn find(&mut self, words: &str) -> Vec2 {
        let app = self.app.world_mut();
        let mut texts = app.query::<(Entity, &Text, &InheritedVisibility)>();
        if let Some((entity, ..)) =
            texts.iter(app).find(|(_, text, visibility)| visibility.get() && text.0 == words)
        {
            let mut lists = app.query::<&ScrollPosition>();
            let before: Vec<_> = lists.iter(app).map(|it| it.0).collect();
            app.trigger(bevy::ui_widgets::ScrollIntoView { entity });
            if lists.iter(app).map(|it| it.0).ne(before) {
                self.frames(1);
            }
        }
        let found = self.texts().into_iter().find(|(text, _)| text == words);
        let Some((_, place)) = found else { panic!("no `{words}` among {:?}", self.texts()) };
        place.center()
    }

    pub fn click_on(&mut self, words: &str) {
        let place = self.find(words);
        self.click(place);
    }

    /// Where the underlined names in the tracker are, from the top.
    pub fn links(&mut self) -> Vec<Vec2> {
        let mut blocks =
            self.app
                .world_mut()
                .query::<(&ComputedTextBlock, &TextLayoutInfo, &ComputedNode, &UiGlobalTransform)>();
        let world = self.app.world();
        let links = blocks.iter(world).filter_map(|(block, layout, node, place)| {
            let is_link = |section: usize| {
                block
                    .entities()
                    .get(section)
                    .is_some_and(|span| world.get::<Underline>(span.entity).is_some())
            };
            let run = layout.run_geometry.iter().find(|run| is_link(run.section_index))?;
            Some(place.translation - node.size() / 2.0 + run.bounds.center())
        });
        let mut links: Vec<_> = links.collect();
        links.sort_by(|a, b| a.y.total_cmp(&b.y));
        links
    }
}
