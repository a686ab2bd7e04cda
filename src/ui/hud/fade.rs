//! The fade between scenes.

use bevy::{asset::embedded_asset, prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef};

use crate::{
    play::{Hero, PORTAL_SECONDS, SceneChanged, Stage, Walker},
    ui::{UiSet, widgets::covering},
    view::{ViewLoading, shown_if},
};

const OPENING_SECONDS: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "fade.wgsl");
    app.add_plugins(UiMaterialPlugin::<Fade>::default()).add_systems(Update, update_fade.in_set(UiSet::Show));
    let fade = MaterialNode::<Fade>(app.world_mut().add_asset(Fade { colour: LinearRgba::NONE }));
    app.world_mut().spawn((Name::new("Fade"), fade, covering(default()), Pickable::IGNORE, GlobalZIndex(-1)));
}

/// Bevy's shader for a background also draws corners and borders, which is slow over a whole window in software.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct Fade {
    #[uniform(0)]
    colour: LinearRgba,
}

impl UiMaterial for Fade {
    fn fragment_shader() -> ShaderRef {
        "embedded://farwalk/ui/hud/fade.wgsl".into()
    }
}

fn update_fade(
    time: Res<Time<Real>>,
    stage: Res<Stage>,
    view: ViewLoading,
    mut changes: MessageReader<SceneChanged>,
    hero: Single<&Walker, With<Hero>>,
    mut node: Single<(&MaterialNode<Fade>, &mut Visibility)>,
    mut materials: ResMut<Assets<Fade>>,
) {
    let Some(mut fade) = materials.get_mut(&node.0.0) else { return };
    // One long frame must not use up the whole fade.
    let opened = fade.colour.alpha - time.delta_secs().min(OPENING_SECONDS / 3.0) / OPENING_SECONDS;
    // The screen stays black while a new scene is still loading.
    let is_loading = view.is_loading() && (stage.is_changed() || fade.colour.is_fully_opaque());
    let closed = if changes.read().count() > 0 || is_loading {
        1.0
    } else {
        hero.crossing.as_ref().map_or(0.0, |crossing| 1.0 - crossing.timer.remaining_secs() / PORTAL_SECONDS)
    };
    let colour = LinearRgba::BLACK.with_alpha(opened.max(closed).max(0.0));
    node.1.set_if_neq(shown_if(colour.alpha > 0.0));
    if fade.colour != colour {
        fade.colour = colour;
    }
}
