//! Renders models for a still, from a lower camera than the game's.
//!
//! In a cut-out, x runs to the right and y towards the viewer, and nothing is stretched along z. At scale 1, a
//! unit is about 90 pixels.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Affine3A, Vec3, vec3};

use crate::design::Design;
use crate::figures::{self, Body, Motion, Person, Pose};
use crate::model::{Model, Z_STRETCH};
use crate::picture::Picture;
use crate::projection::PixelRect;
use crate::{props, render};

pub fn cutout(scale: f32, build: impl FnOnce(&mut Model)) -> Picture {
    let mut model = Model::new("cutout");
    let camera = Affine3A::from_rotation_z(-FRAC_PI_4) * Affine3A::from_rotation_x(0.26);
    model.transformed(Affine3A::from_scale(vec3(1.0, 1.0, Z_STRETCH) * scale) * camera, build);
    render::picture(&model, PixelRect::enclosing(model.vertices.iter().map(|vertex| vertex.at), 4))
}

/// Builds something that was made for the game's space, with its front turned `turn` to the left.
pub fn unstretched(m: &mut Model, turn: f32, build: impl FnOnce(&mut Model)) {
    m.transformed(
        Affine3A::from_scale(vec3(1.0, 1.0, 1.0 / Z_STRETCH)) * Affine3A::from_rotation_z(turn),
        build,
    );
}

/// The prop `id`, with its front turned `turn` to the left.
pub fn prop(id: &str, turn: f32) -> impl FnOnce(&mut Model) {
    let design = props::all().into_iter().find(|design| design.id() == id).expect("a prop's id");
    move |m| unstretched(m, turn, |m| design.build_in(m))
}

/// Builds a figure's model facing the viewer, and turned `turn` to the right.
pub fn facing(m: &mut Model, turn: f32, build: impl FnOnce(&mut Model)) {
    m.transformed(
        Affine3A::from_rotation_z(FRAC_PI_2 - turn) * Affine3A::from_scale(vec3(1.0, -1.0, 1.0)),
        build,
    );
}

fn body(id: &str) -> Body {
    figures::all().into_iter().find(|design| design.id == id).expect("a figure's id").body
}

/// The figure `id`, turned `turn` to the right.
pub fn figure(id: &str, turn: f32, motion: Motion) -> impl FnOnce(&mut Model) {
    let body = body(id);
    move |m| facing(m, turn, |m| body.build(m, motion))
}

/// The person `id`, with nothing in their hands.
pub fn person(id: &str) -> Person {
    let Body::Person(person) = body(id) else { panic!("{id} is not a person") };
    Person { in_hand: |_, _| {}, ..*person }
}

/// The pose of `motion`, with the right and left hands moved.
pub fn with_hands(motion: Motion, hands: [[f32; 3]; 2]) -> Pose {
    Pose { hands: hands.map(Vec3::from), ..Pose::new(motion, false) }
}

/// A person in any pose, turned `turn` to the right.
pub fn posed(person: &Person, turn: f32, pose: Pose) -> impl FnOnce(&mut Model) {
    move |m| facing(m, turn, |m| person.build_posed(m, &pose, |_, _| {}))
}
