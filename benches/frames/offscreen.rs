//! An app that draws into an image, and times each frame to its last pixel.

use std::time::{Duration, Instant};

use bevy::{
    camera::RenderTarget,
    log::LogPlugin,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::{RenderAdapterInfo, RenderDevice},
    },
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use farwalk::{
    GamePlugin, QuickFramesPlugin,
    nav::Goal,
    play::{Route, Stage, Teleport, TravelOrder},
    view::Graphics,
    world::{GameWorld, Place},
};

const FRAME_TIME: Duration = Duration::from_micros(16_667);
const SETTLING_FRAMES: usize = 60;

/// The times of some frames, in milliseconds.
#[derive(Default)]
pub struct Times(pub Vec<f64>);

impl Times {
    /// Each frame's least time in any of `runs`.
    pub fn least<'a>(runs: impl Iterator<Item = &'a Self>) -> Self {
        let least = |a: Vec<f64>, b: Vec<f64>| a.into_iter().zip(b).map(|(a, b)| a.min(b)).collect();
        Self(runs.map(|run| run.0.clone()).reduce(least).unwrap_or_default())
    }

    /// The time that this share of the frames did not exceed.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[((sorted.len() - 1) as f64 * share) as usize]
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    pub fn worst(&self) -> f64 {
        self.quantile(1.0)
    }
}

pub struct Offscreen(App);

impl Offscreen {
    /// A game of this world. With none, it is Bevy with a camera and nothing else.
    pub fn new(game: Option<(GameWorld, Graphics)>, size: UVec2) -> Self {
        let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        let engine = DefaultPlugins.set(renderer).disable::<WinitPlugin>().disable::<LogPlugin>();
        let mut app = App::new();
        app.add_plugins(engine.disable::<PipelinedRenderingPlugin>());
        match game {
            Some((world, graphics)) => {
                app.insert_resource(graphics).add_plugins((GamePlugin::new(world), QuickFramesPlugin));
            }
            None => _ = app.world_mut().spawn((Camera2d, Msaa::Off)),
        }
        let canvas = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let target = RenderTarget::from(app.world_mut().resource_mut::<Assets<Image>>().add(canvas));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME_TIME)).add_systems(
            Startup,
            move |mut commands: Commands, camera: Single<Entity, With<Camera>>| {
                commands.entity(*camera).insert(target.clone());
            },
        );
        app.finish();
        app.cleanup();
        let mut offscreen = Self(app);
        offscreen.frames(SETTLING_FRAMES);
        offscreen
    }

    pub fn adapter(&self) -> &str {
        &self.0.world().resource::<RenderAdapterInfo>().name
    }

    pub fn world(&self) -> &GameWorld {
        self.0.world().resource::<Stage>().world()
    }

    /// A quick frame is followed by a wait, as on a 60 Hz screen, so that background work gets the time
    /// that it would get in play.
    fn frame(&mut self) -> f64 {
        let start = Instant::now();
        self.0.update();
        _ = self.0.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        let elapsed = start.elapsed();
        std::thread::sleep(FRAME_TIME.saturating_sub(elapsed));
        elapsed.as_secs_f64() * 1000.0
    }

    pub fn frames(&mut self, count: usize) -> Times {
        Times((0..count).map(|_| self.frame()).collect())
    }

    /// Puts the hero at `place`, and times the next frames.
    pub fn teleport(&mut self, place: Place, frames: usize) -> Times {
        self.0.world_mut().write_message(Teleport(place));
        self.frames(frames)
    }

    /// Times every frame of a journey.
    pub fn travel(&mut self, goal: Goal) -> Times {
        self.0.world_mut().write_message(TravelOrder::To(goal));
        let mut times = self.frames(1);
        while self.0.world().resource::<Route>().goal().is_some() {
            times.0.push(self.frame());
        }
        times
    }

    /// The entities, the images and the resident memory, as cells of a table.
    pub fn census(&self) -> String {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).map_or("unknown", str::trim);
        let world = self.0.world();
        let (entities, images) = (world.entities().count_spawned(), world.resource::<Assets<Image>>().len());
        format!("{entities} | {images} | {memory}")
    }
}
