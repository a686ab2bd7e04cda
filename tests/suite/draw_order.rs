//! Tests `DrawOrderPlugin` on plain sprites, without the rest of the game.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use farwalk::{
    iso::Bounds,
    view::{DrawOrderPlugin, IsoBox, TileSize, to_world},
};

const SIZE: Vec2 = Vec2::new(200.0, 160.0);

fn app_with<const N: usize>(boxes: [Bounds; N]) -> (App, [Entity; N]) {
    let mut app = App::new();
    app.add_plugins(DrawOrderPlugin::default())
        .init_resource::<Assets<Image>>()
        .init_resource::<Assets<TextureAtlasLayout>>();
    let entities = boxes.map(|bounds| {
        let sprite = Sprite { rect: Some(Rect::from_corners(Vec2::ZERO, SIZE)), ..default() };
        let place = Transform::from_translation(to_world(bounds.min.midpoint(bounds.max)).extend(0.0));
        app.world_mut().spawn((sprite, place, IsoBox(bounds))).id()
    });
    app.update();
    (app, entities)
}

#[test]
fn a_man_changes_sides_of_a_long_wall() {
    let man = |v| Bounds::standing(Vec2::new(0.5, v), 0.8, 1.8);
    let (mut app, [wall, walker]) = app_with([Bounds::new([0.0, 2.0, 0.0], [9.0, 3.0, 2.0]), man(3.5)]);
    let is_in_front = |app: &App| {
        let [wall, walker] =
            [wall, walker].map(|entity| app.world().get::<Transform>(entity).unwrap().translation.z);
        walker > wall
    };
    assert!(is_in_front(&app));
    app.world_mut().entity_mut(walker).insert(IsoBox(man(1.5)));
    app.update();
    assert!(!is_in_front(&app));
}

#[test]
fn a_cycle_is_drawn_as_strips_that_show_each_texel_once_and_go_with_it() {
    let (mut app, entities) = app_with([
        Bounds::new([0.0, 2.0, 0.0], [2.0, 3.0, 1.0]),
        Bounds::new([1.0, 1.0, 0.0], [3.0, 2.0, 2.0]),
        Bounds::new([0.0, 1.0, 1.0], [1.0, 3.0, 2.0]),
    ]);
    let shown_widths = |app: &mut App| -> Vec<f32> {
        let mut sprites = app.world_mut().query::<(&Sprite, Option<&RenderLayers>)>();
        let shown = sprites.iter(app.world()).filter(|(_, layers)| *layers != Some(&RenderLayers::none()));
        shown.map(|(sprite, _)| sprite.rect.unwrap().width()).collect()
    };
    let widths = shown_widths(&mut app);
    assert!(widths.len() > 3);
    assert!((widths.iter().sum::<f32>() - 3.0 * SIZE.x).abs() < 1e-3);

    app.world_mut().despawn(entities[2]);
    app.update();
    assert_eq!(shown_widths(&mut app), [SIZE.x; 2]);
}

#[test]
fn boxes_in_view_are_ordered_at_another_tile_size() {
    // At 64 by 32, these two would lie far outside the camera's view.
    let mut app = App::new();
    app.add_plugins(DrawOrderPlugin::default().with_tile_size(Vec2::new(16.0, 8.0)))
        .init_resource::<Assets<Image>>()
        .init_resource::<Assets<TextureAtlasLayout>>();
    let size = *app.world().resource::<TileSize>();
    assert_eq!(size.to_world(Vec3::X) * 4.0, to_world(Vec3::X));
    let at = |v| Transform::from_translation(size.to_world(Vec3::new(200.0, v, 0.0)).extend(0.0));
    let view = OrthographicProjection {
        area: Rect::new(-50.0, -50.0, 50.0, 50.0),
        ..OrthographicProjection::default_2d()
    };
    app.world_mut().spawn((Camera2d, Projection::Orthographic(view), at(0.0)));
    let entities = [1.0, 0.0].map(|v| {
        let bounds = Bounds::standing(Vec2::new(200.0, v), 0.8, 1.8);
        app.world_mut().spawn((Sprite::default(), at(v), IsoBox(bounds))).id()
    });
    app.update();
    let [front, back] = entities.map(|entity| app.world().get::<Transform>(entity).unwrap().translation.z);
    assert!(front > back && back >= 100.0, "{front} {back}");
}
