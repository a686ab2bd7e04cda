//! Draws the world small on [`Graphics::Low`], stretches it over the window, and draws the interface on that.
//!
//! Bevy's passes draw the world as usual, into a smaller texture. One pass of ours then replaces its passes for the
//! interface and for the copy to the window.

use bevy::{
    asset::load_embedded_asset,
    camera::CameraOutputMode,
    core_pipeline::{Core2d, FullscreenShader, upscaling::upscaling},
    image::ImageFilterMode,
    prelude::*,
    render::{
        Extract, Render, RenderApp, RenderSystems,
        camera::ExtractedCamera,
        render_phase::{TrackedRenderPass, ViewSortedRenderPhases},
        render_resource::{
            BindGroupEntries, BindGroupLayoutDescriptor, BindGroupLayoutEntries, CachedRenderPipelineId,
            FragmentState, PipelineCache, RenderPassDescriptor, RenderPipelineDescriptor, Sampler,
            SamplerBindingType, ShaderStages, TextureFormat, TextureSampleType,
            binding_types::{sampler, texture_2d},
        },
        renderer::{RenderContext, RenderDevice, ViewQuery},
        sync_world::RenderEntity,
        view::{ExtractedView, ViewTarget},
    },
    shader::load_shader_library,
    ui_render::{TransparentUi, UiCameraView, UiViewTarget},
};
use rustc_hash::FxHashMap;

use super::{GameCamera, Graphics, image_cache};

pub(super) fn plugin(app: &mut App) {
    // It is loaded now, so that the first frame after a change to `Low` is not blank.
    load_shader_library!(app, "upscaling.wgsl");
    app.sub_app_mut(RenderApp)
        .init_resource::<Reduced>()
        .add_systems(ExtractSchedule, extract)
        .add_systems(Render, shrink_picture.in_set(RenderSystems::CreateViews))
        .add_systems(Render, prepare_pass.after(RenderSystems::PrepareViews).before(RenderSystems::Queue))
        .add_systems(Core2d, upscale.after(upscaling));
}

/// The camera whose picture is drawn small on this frame, if there is one.
#[derive(Resource, Default)]
struct Reduced {
    camera: Option<Entity>,
    pass: Option<Pass>,
}

#[derive(Clone)]
struct Pass {
    layout: BindGroupLayoutDescriptor,
    smooth: Sampler,
    /// At exactly half the size no smoothing is needed, and a software driver is quicker with it.
    nearest: Sampler,
    pipeline: CachedRenderPipelineId,
}

fn extract(
    mut reduced: ResMut<Reduced>,
    graphics: Extract<Res<Graphics>>,
    cameras: Extract<Query<RenderEntity, With<GameCamera>>>,
) {
    *reduced = Reduced { camera: cameras.single().ok().filter(|_| **graphics == Graphics::Low), pass: None };
}

/// A camera that shares its window with another, or that a host app has set up specially, keeps its size.
fn shrink_picture(mut reduced: ResMut<Reduced>, mut cameras: Query<(&mut ExtractedCamera, &ExtractedView)>) {
    reduced.camera = reduced.camera.filter(|&entity| {
        cameras.get(entity).is_ok_and(|(camera, view)| {
            camera.viewport.is_none()
                && camera.compositing_space.is_none()
                && Graphics::Low.picture_size(view.viewport.zw()) != view.viewport.zw()
                && cameras.iter().filter(|(other, _)| other.target == camera.target).count() == 1
        })
    });
    let Some((mut camera, view)) = reduced.camera.and_then(|entity| cameras.get_mut(entity).ok()) else {
        return;
    };
    camera.physical_target_size = Some(Graphics::Low.picture_size(view.viewport.zw()));
}

fn prepare_pass(
    mut commands: Commands,
    mut reduced: ResMut<Reduced>,
    mut cameras: Query<(&mut ExtractedCamera, &ViewTarget, &UiCameraView)>,
    mut views: Query<&mut ExtractedView>,
    (device, assets, full_screen): (Res<RenderDevice>, Res<AssetServer>, Res<FullscreenShader>),
    mut cache: ResMut<PipelineCache>,
    mut passes: Local<FxHashMap<TextureFormat, Pass>>,
) {
    let Some((mut camera, target, &UiCameraView(interface))) =
        reduced.camera.and_then(|it| cameras.get_mut(it).ok())
    else {
        return;
    };
    let (Some(format), Ok(mut view)) = (target.out_texture_view_format(), views.get_mut(interface)) else {
        return;
    };
    camera.output_mode = CameraOutputMode::Skip;
    // The interface is drawn straight into the window. Bevy's pass skips one that has no target.
    view.target_format = format;
    commands.entity(interface).remove::<UiViewTarget>();

    let pass = passes.entry(format).or_insert_with(|| {
        let entries = (
            texture_2d(TextureSampleType::Float { filterable: true }),
            sampler(SamplerBindingType::Filtering),
        );
        let layout = BindGroupLayoutDescriptor::new(
            "upscaling",
            &BindGroupLayoutEntries::sequential(ShaderStages::FRAGMENT, entries),
        );
        let shader = load_embedded_asset!(&*assets, "upscaling.wgsl");
        let pipeline = cache.queue_render_pipeline(RenderPipelineDescriptor {
            layout: vec![layout.clone()],
            vertex: full_screen.to_vertex_state(),
            fragment: Some(FragmentState { shader, targets: vec![Some(format.into())], ..default() }),
            ..default()
        });
        cache.block_on_render_pipeline(pipeline);
        let [smooth, nearest] = [ImageFilterMode::Linear, ImageFilterMode::Nearest]
            .map(|it| device.create_sampler(&image_cache::sampler(it).as_wgpu()));
        Pass { layout, smooth, nearest, pipeline }
    });
    reduced.pass = Some(pass.clone());
}

fn upscale(
    world: &World,
    view: ViewQuery<(&ExtractedView, &ViewTarget, &UiCameraView)>,
    mut context: RenderContext,
) {
    let reduced = world.resource::<Reduced>();
    let Some(Pass { layout, smooth, nearest, pipeline }) =
        reduced.pass.as_ref().filter(|_| reduced.camera == Some(view.entity()))
    else {
        return;
    };
    let (window, target, &UiCameraView(interface)) = view.into_inner();
    let picture = UVec2::new(target.main_texture().width(), target.main_texture().height());
    let sampler = if 2 * picture == window.viewport.zw() { nearest } else { smooth };
    let cache = world.resource::<PipelineCache>();
    let entries = BindGroupEntries::sequential((target.main_texture_view(), sampler));
    let bind_group =
        context.render_device().create_bind_group(None, &cache.get_bind_group_layout(layout), &entries);

    let color_attachments = &[target.out_texture_color_attachment(Some(LinearRgba::BLACK))];
    let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor { color_attachments, ..default() });
    if let Some(pipeline) = cache.get_render_pipeline(*pipeline) {
        pass.set_render_pipeline(pipeline);
        pass.set_bind_group(0, &bind_group, &[]);
        pass.draw(0..3, 0..1);
    }
    draw_interface(&mut pass, world, interface);
}

pub(super) fn draw_interface<'w>(pass: &mut TrackedRenderPass<'w>, world: &'w World, interface: Entity) {
    let phases = world.resource::<ViewSortedRenderPhases<TransparentUi>>();
    let phase = world.get::<ExtractedView>(interface).and_then(|view| phases.get(&view.retained_view_entity));
    if let Some(Err(problem)) = phase.map(|phase| phase.render(pass, world, interface)) {
        error!("the interface could not be drawn: {problem}");
    }
}
