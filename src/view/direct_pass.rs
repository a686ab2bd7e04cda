//! Draws the world and the interface straight into the window.
//!
//! Bevy draws into a texture and then copies that to the window, so that effects can be applied in between. The game
//! has no such effects, and on a software driver the copy is most of the cost of an empty frame.

use bevy::{
    core_pipeline::core_2d::{AlphaMask2d, Opaque2d, Transparent2d},
    ecs::schedule::ScheduleLabel,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        camera::{ExtractedCamera, NormalizedRenderTargetExt},
        render_asset::RenderAssets,
        render_phase::{ViewBinnedRenderPhases, ViewSortedRenderPhases},
        render_resource::{RenderPassDescriptor, StoreOp},
        renderer::{RenderContext, ViewQuery},
        texture::{GpuImage, ManualTextureViews},
        view::{ExtractedView, ExtractedWindows, ViewDepthTexture, ViewTarget},
    },
    ui_render::UiCameraView,
};

use super::upscaling::draw_interface;

pub(crate) fn plugin(app: &mut App) {
    let Some(renderer) = app.get_sub_app_mut(RenderApp) else { return };
    let use_window_format = use_window_format
        .after(RenderSystems::ExtractCommands)
        .before(RenderSystems::PrepareAssets)
        .before(RenderSystems::CreateViews);
    renderer
        .add_systems(Render, (use_window_format, choose_schedule.in_set(RenderSystems::Prepare)))
        .add_systems(DirectPass, draw);
}

/// The camera's schedule, in place of `Core2d`.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct DirectPass;

/// Pipelines must use the window's order of colour channels, which may differ from that of Bevy's own texture.
fn use_window_format(
    camera: Single<(Entity, &ExtractedCamera, &UiCameraView)>,
    mut views: Query<&mut ExtractedView>,
    (windows, images, others): (Res<ExtractedWindows>, Res<RenderAssets<GpuImage>>, Res<ManualTextureViews>),
) {
    let (entity, camera, &UiCameraView(interface)) = *camera;
    let format = camera.target.as_ref().and_then(|it| it.get_texture_view_format(&windows, &images, &others));
    if let Some(format) = format.filter(|_| !camera.hdr && camera.compositing_space.is_none())
        && let Ok(views) = views.get_many_mut([entity, interface])
    {
        for mut view in views {
            view.target_format = format;
        }
    }
}

/// Bevy's passes stay if there are several cameras, or if the picture differs from the window in size or format.
fn choose_schedule(camera: Single<(&mut ExtractedCamera, &ExtractedView, &ViewTarget, &Msaa)>) {
    let (mut camera, view, target, &msaa) = camera.into_inner();
    if camera.physical_target_size == Some(view.viewport.zw())
        && target.out_texture_view_format() == Some(view.target_format)
        && camera.compositing_space.is_none()
        && msaa == Msaa::Off
    {
        camera.schedule = DirectPass.intern();
    }
}

fn draw(
    world: &World,
    view: ViewQuery<(&ExtractedCamera, &ExtractedView, &ViewTarget, &ViewDepthTexture, &UiCameraView)>,
    mut context: RenderContext,
) {
    let entity = view.entity();
    let (camera, view, target, depth, &UiCameraView(interface)) = view.into_inner();
    let background = match camera.clear_color {
        ClearColorConfig::Custom(colour) => colour,
        _ => world.resource::<ClearColor>().0,
    };

    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
        color_attachments: &[target.out_texture_color_attachment(Some(background.into()))],
        depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
        ..default()
    });
    let view = &view.retained_view_entity;
    let opaque = world.resource::<ViewBinnedRenderPhases<Opaque2d>>().get(view);
    let masked = world.resource::<ViewBinnedRenderPhases<AlphaMask2d>>().get(view);
    let blended = world.resource::<ViewSortedRenderPhases<Transparent2d>>().get(view);
    let results = [
        opaque.map(|phase| phase.render(&mut pass, world, entity)),
        masked.map(|phase| phase.render(&mut pass, world, entity)),
        blended.map(|phase| phase.render(&mut pass, world, entity)),
    ];
    for problem in results.into_iter().flatten().filter_map(Result::err) {
        error!("the world could not be drawn: {problem}");
    }
    drop(pass);

    // The interface's pipelines take no depth buffer, so it needs a pass of its own.
    let color_attachments = &[target.out_texture_color_attachment(None)];
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor { color_attachments, ..default() });
    draw_interface(&mut pass, world, interface);
}
