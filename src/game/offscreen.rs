//! The game drawn into an image, a frame at a time, with no window.

use std::{sync::mpsc, time::Duration};

use bevy::{
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        render_resource::TextureFormat,
        view::screenshot::{Screenshot, ScreenshotCaptured},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
};

use super::{GamePlugin, QuickFramesPlugin, engine_without_window};
use crate::{
    play::{Dialogue, Errands, Intent, Notice, Progress, TravelPlugin, headless::Inspect},
    ui::InterfacePlugin,
    view::{CameraRig, GameCamera, Graphics, ViewPlugin, WaitForTasks},
    world::{GameWorld, Place},
};

const FRAME_TIME: Duration = Duration::from_millis(125);
/// How many frames it takes for actors to spawn, text to be laid out and fades to end.
const SETTLING_FRAMES: u32 = 8;
/// The most frames to wait for shaders to compile, or for a picture to come back from the GPU.
const PATIENCE: u32 = 600;

pub(crate) struct OffscreenRenderer {
    app: App,
    canvas: Handle<Image>,
}

impl OffscreenRenderer {
    /// With `is_still`, the camera is fixed at zoom 1 and centred on `at`. Otherwise it follows the hero.
    pub fn new(world: GameWorld, at: Place, size: UVec2, bare: bool, is_still: bool) -> Self {
        let mut app = App::new();
        let mut rig = CameraRig::default();
        rig.fixed_on = is_still.then(|| world.ground(at));
        let engine = engine_without_window()
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
        let mut game = GamePlugin { travel: TravelPlugin::new(world).starting_at(at), data: None }.build();
        if bare {
            game = game.set(ViewPlugin { bare }).disable::<InterfacePlugin>();
        }
        app.insert_resource(rig).insert_resource(WaitForTasks).insert_resource(Graphics::Full).add_plugins((
            engine,
            game,
            QuickFramesPlugin,
        ));

        let canvas = Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let canvas = app.world_mut().resource_mut::<Assets<Image>>().add(canvas);
        let target = RenderTarget::from(canvas.clone());
        app.add_systems(Startup, move |mut commands: Commands, camera: Single<Entity, With<GameCamera>>| {
            commands.entity(*camera).insert(target.clone());
        });
        app.finish();
        app.cleanup();

        let mut renderer = Self { app, canvas };
        for _ in 0..SETTLING_FRAMES {
            renderer.advance();
        }
        for _ in 0..PATIENCE {
            if !renderer.is_compiling() {
                break;
            }
            renderer.update(Duration::ZERO);
        }
        renderer
    }

    fn is_compiling(&self) -> bool {
        let renderer = self.app.sub_app(bevy::render::RenderApp).world();
        renderer
            .resource::<bevy::render::render_resource::PipelineCache>()
            .waiting_pipelines()
            .next()
            .is_some()
    }

    fn update(&mut self, elapsed: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(elapsed)).update();
    }

    pub fn send(&mut self, intent: Intent) {
        self.app.world_mut().write_message(intent);
    }

    /// Advances the game by [`FRAME_TIME`], and returns whether the hero is still travelling.
    pub fn advance(&mut self) -> bool {
        self.update(FRAME_TIME);
        if self.app.world().resource::<Dialogue>().journey_question().is_some() {
            self.send(Intent::Choose(0));
            return true;
        }
        let is_on_the_way = self.app.world().resource::<Errands>().current().is_some();
        if is_on_the_way
            && self.app.world().resource::<Dialogue>().halts_hero()
            && self.app.world().resource::<Dialogue>().step().is_none()
        {
            self.send(Intent::Leave);
            return true;
        }
        // Any other dialogue, or an ending, would wait for a player for ever.
        let world = self.app.world();
        let waits = world.resource::<Dialogue>().is_open() || world.resource::<Progress>().ending.is_some();
        world.resource::<Errands>().current().is_some() && !waits
    }

    /// Whether the last [`advance`](Self::advance) found that the hero cannot get to where he was sent.
    pub fn has_no_route(&self) -> bool {
        let notices = self.app.world().just_sent::<Notice>();
        notices.iter().any(|notice| matches!(notice, Notice::CannotGo(_) | Notice::NowhereToFind))
    }

    pub fn capture(&mut self) -> Option<image::RgbImage> {
        let (sender, receiver) = mpsc::channel();
        let send_image = move |captured: On<ScreenshotCaptured>| _ = sender.send(captured.image.clone());
        self.app.world_mut().spawn(Screenshot::image(self.canvas.clone())).observe(send_image);
        let picture = (0..PATIENCE).find_map(|_| {
            self.update(Duration::ZERO);
            receiver.try_recv().ok()
        });
        Some(picture?.try_into_dynamic().ok()?.into_rgb8())
    }
}
