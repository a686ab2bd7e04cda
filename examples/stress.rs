//! Shows that a frame, and entering a scene, cost the same on a small map and a huge one, and that
//! nothing piles up over a thousand scene changes.
//!
//! `cargo run --example stress`

use std::{fmt::Write, time::Instant};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{PollType, TextureFormat},
        renderer::RenderDevice,
    },
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use farwalk::{
    GamePlugin,
    play::{Route, Stage, Teleport, TravelOrder},
    world::GameWorld,
};

const SIDES: [usize; 2] = [64, 1024];
/// On the larger map. The smaller has as many to a cell.
const PROPS: usize = 50_000;
const WANDERERS: usize = 1000;
const ROUNDS: usize = 10;
/// The game shows as much of the world in any window of this shape. A small one keeps a software
/// driver's filling of pixels from drowning out everything else.
const CANVAS: UVec2 = UVec2::new(320, 180);

/// Props stand on even rows and wanderers on odd ones, so that the hero's row is clear.
fn map(side: usize) -> String {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut scatter = |count: usize, parity, entry: &dyn Fn(usize) -> String| {
        (0..(count * side * side).div_ceil(1 << 20)).fold(String::new(), |mut text, index| {
            let (x, y) = (dice.usize(..side), dice.usize(..side / 2) * 2 + parity);
            let _ = write!(text, "({}, at: ({x}, {y})),", entry(index));
            text
        })
    };
    let kinds = ["tree_1", "pine_1", "bamboo_1", "rock_1", "bush_1"];
    let props = scatter(PROPS, 0, &|index| format!("prop: \"{}\"", kinds[index % kinds.len()]));
    let characters = scatter(WANDERERS, 1, &|_| "id: \"child\"".into());
    let rows = format!("\"{}\",", ".".repeat(side)).repeat(side);
    format!(
        "(legend: {{'.': (ground: \"grass\")}}, rows: [{rows}], props: [{props}], characters: [{characters}])"
    )
}

fn world() -> Result<GameWorld> {
    let world = r#"(version: 1, start: (scene: "64", at: (1, 1)), story: ["story.ron"],
        scenes: [(id: "64", map: "64.ron"), (id: "1024", map: "1024.ron")])"#;
    let story = r#"(characters: [(id: "child", figure: "child", strolls: 4)])"#;
    let maps = SIDES.map(|side| (format!("{side}.ron"), map(side)));
    let files = [("world.ron".into(), world.into()), ("story.ron".into(), story.into())];
    Ok(GameWorld::from_files(maps.into_iter().chain(files))?)
}

struct Bench(App);

impl Bench {
    fn new(world: GameWorld) -> Self {
        let renderer = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
        let engine =
            DefaultPlugins.set(renderer).disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>();
        let mut app = App::new();
        app.add_plugins((engine, GamePlugin::new(world)))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        app.add_systems(
            Startup,
            |mut commands: Commands,
             camera: Single<Entity, With<Camera>>,
             mut images: ResMut<Assets<Image>>| {
                let canvas = images.add(Image::new_target_texture(
                    CANVAS.x,
                    CANVAS.y,
                    TextureFormat::Rgba8UnormSrgb,
                    None,
                ));
                commands.entity(*camera).insert(RenderTarget::from(canvas));
            },
        );
        app.finish();
        app.cleanup();
        Self(app)
    }

    /// Runs one frame to its last pixel, and returns the milliseconds that took.
    fn frame(&mut self) -> f64 {
        let start = Instant::now();
        self.0.update();
        let _ = self.0.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely());
        start.elapsed().as_secs_f64() * 1000.0
    }

    /// A cell of the clear row through the middle of a map.
    fn place(&self, side: usize, along: isize) -> Result<farwalk::world::Place> {
        let middle = side / 2;
        Ok(self.0.world().resource::<Stage>().world().place(&format!(
            "{side}:{},{}",
            middle.saturating_add_signed(along),
            middle + 1
        ))?)
    }

    fn enter(&mut self, side: usize) -> Result<f64> {
        let place = self.place(side, -4)?;
        self.0.world_mut().write_message(Teleport(place));
        Ok(self.frame())
    }

    /// The mean frame of a walk across a chunk's border.
    fn walk(&mut self, side: usize) -> Result<f64> {
        let goal = self.place(side, 4)?.into();
        self.0.world_mut().write_message(TravelOrder::To(goal));
        let mut frames = vec![self.frame()];
        while self.0.world().resource::<Route>().goal().is_some() {
            frames.push(self.frame());
        }
        Ok(frames.iter().sum::<f64>() / frames.len() as f64)
    }

    fn census(&self) -> String {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).map_or("unknown", str::trim);
        let world = self.0.world();
        format!(
            "{} entities, {} images, memory {memory}",
            world.entities().count_spawned(),
            world.resource::<Assets<Image>>().len()
        )
    }
}

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn main() -> Result {
    let mut bench = Bench::new(world()?);
    for _ in 0..20 {
        bench.frame();
    }
    // The maps take turns, so that whatever else the machine does falls on both alike.
    let (mut entering, mut walking) = (SIDES.map(|_| Vec::new()), SIDES.map(|_| Vec::new()));
    for (index, side) in SIDES.into_iter().enumerate().cycle().take(2 * ROUNDS) {
        entering[index].push(bench.enter(side)?);
        walking[index].push(bench.walk(side)?);
    }
    for (what, samples) in [("a frame while walking", walking), ("entering the scene", entering)] {
        let [small, large] = samples.map(median);
        println!(
            "{what}: {small:.2} ms on 64x64, {large:.2} ms on 1024x1024, {:.2} times as much",
            large / small
        );
    }
    for (change, side) in (1..=1000).zip(SIDES.into_iter().cycle()) {
        bench.enter(side)?;
        if [100, 500, 1000].contains(&change) {
            println!("after {change} scene changes: {}", bench.census());
        }
    }
    Ok(())
}
