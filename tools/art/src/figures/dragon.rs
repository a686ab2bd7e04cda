//! The body that Ninebends and his shadow share: a dragon who walks upright.

use glam::{Quat, Vec3, Vec4, ivec2, vec3, vec4};

use super::design::{Body, FigureDesign};
use super::pose::{Gesture, Mood, Motion, interpolate_keys};
use crate::model::Model;
use crate::model::material::Material;
use crate::noise::{linspace, on_circle};
use crate::projection::PixelRect;

const WAIST: Vec3 = vec3(0.0, 0.0, 0.6);
const HEAD_AT: Vec3 = vec3(0.1, 0.0, 2.36);
pub const PORTRAIT_AT: Vec3 = vec3(0.3, 0.0, 2.48);

pub struct Look {
    pub hide: Material,
    /// The hide of the trunk and the tail.
    pub scales: Material,
    pub belly: Material,
    pub mane: Material,
    pub horn: Material,
    pub claw: Material,
    /// Where 1 is normal.
    pub claw_length: f32,
    /// Adds the eyes and the jaws, in the head's frame.
    pub face: fn(&mut Model, Motion),
}

/// The pose above the waist. The points are those of the left arm.
#[derive(Clone, Copy)]
pub struct Stance {
    pub lean: f32,
    pub nod: f32,
    /// How far the head leans to one side.
    pub tilt: f32,
    pub elbow: Vec3,
    pub hand: Vec3,
    pub fingers: Vec3,
}

/// The hands meet in front of the chest, and the head leans bashfully.
pub const SHY: Stance = Stance {
    lean: 0.0,
    nod: 0.0,
    tilt: 0.1,
    elbow: vec3(0.27, 0.48, 1.24),
    hand: vec3(0.54, 0.17, 1.31),
    fingers: vec3(0.03, -0.1, 0.02),
};

/// The claws are spread, ready to strike.
pub const MENACING: Stance = Stance {
    lean: 0.05,
    nod: 0.05,
    tilt: 0.0,
    elbow: vec3(0.16, 0.62, 1.3),
    hand: vec3(0.45, 0.7, 1.6),
    fingers: vec3(0.1, 0.0, -0.04),
};

impl Stance {
    /// The stance that `motion` takes from this one.
    fn during(self, motion: Motion) -> Self {
        match motion {
            Motion::Gesture(Gesture::Give, _) => Self {
                lean: 0.06,
                elbow: vec3(0.48, 0.4, 1.4),
                hand: vec3(0.92, 0.26, 1.5),
                fingers: vec3(0.1, 0.0, 0.04),
                ..self
            },
            Motion::Gesture(Gesture::Bow, _) => Self { lean: 0.52, nod: 0.3, tilt: 0.0, ..self },
            Motion::Gesture(Gesture::Cry, t) => Self {
                lean: 0.06,
                nod: 0.1,
                tilt: 0.2 * t - 0.05,
                elbow: vec3(0.42, 0.56, 1.85),
                hand: vec3(0.52, 0.25, 2.44),
                fingers: vec3(0.0, -0.04, 0.1),
            },
            Motion::Mood(Mood::Sad) => Self { nod: 0.15, tilt: -0.06, ..self },
            Motion::Mood(Mood::Surprised) => Self { nod: -0.1, tilt: 0.0, ..self },
            // Rears with both claws high, and brings them down.
            Motion::Attack(t) => {
                let lunge = interpolate_keys([-1.0, -1.0, 1.0, 1.0, 0.4], t);
                Self {
                    lean: 0.08 + 0.26 * lunge,
                    nod: -0.15,
                    elbow: vec3(0.3 + 0.12 * lunge, 0.62, 1.7 - 0.25 * lunge),
                    hand: vec3(0.56 + 0.24 * lunge, 0.6 - 0.2 * lunge, 1.9 - 0.55 * lunge),
                    ..self
                }
            }
            _ => self,
        }
    }
}

pub fn design(id: &'static str, body: Body, frames: [i32; 4]) -> FigureDesign {
    FigureDesign {
        height: 4.0,
        width: 1.9,
        frame: PixelRect { corner: ivec2(-120, -288), size: ivec2(240, 340) },
        colours: 24,
        ..FigureDesign::new(id, body, 1.4, frames)
    }
}

pub fn build(m: &mut Model, look: &Look, at_rest: Stance, motion: Motion) {
    // A breath moves the head by exactly two pixels, which keeps the face sharp.
    let (phase, breath) = match motion {
        Motion::Walk(t) => (on_circle(t), 0.0),
        Motion::Idle(t) | Motion::Gesture(_, t) if t >= 0.5 => (Vec3::ZERO, 0.0256),
        _ => (Vec3::ZERO, 0.0),
    };
    let stance = at_rest.during(motion);
    // He backs away as he leans, to stay inside his box.
    m.at(Vec3::NEG_X * 0.4 * stance.lean.max(0.0), 1.0, |m| {
        for side in [-1.0, 1.0] {
            leg(m, look, side, phase * side);
        }
        tail(m, look, 0.1 * phase.x + 2.0 * breath);
        let bob = 0.0512 * phase.y.abs();
        m.rotated(WAIST + Vec3::Z * bob, Quat::from_rotation_y(stance.lean), |m| {
            m.at(-WAIST, 1.0, |m| trunk(m, look));
            m.at(Vec3::Z * breath - WAIST, 1.0, |m| {
                m.mirrored(Vec3::Y, |m| arm(m, look, &stance));
                // The head is tilted back for the camera.
                let gaze = Quat::from_rotation_y(stance.nod - 0.2) * Quat::from_rotation_x(stance.tilt);
                m.rotated(HEAD_AT, gaze, |m| {
                    head(m, look);
                    (look.face)(m, motion);
                });
            });
        });
    });
}

fn claws(m: &mut Model, look: &Look, root: Vec3, length: Vec3, spread: Vec3) {
    for side in [-1.0, 0.0, 1.0] {
        let root = root + spread * side;
        m.tube(&[root.extend(0.045), (root + length * look.claw_length).extend(0.012)], look.claw);
    }
}

fn arm(m: &mut Model, look: &Look, &Stance { elbow, hand, fingers, .. }: &Stance) {
    let shoulder = vec3(0.08, 0.32, 1.5);
    m.sphere(shoulder, 0.14, look.hide.outline(look.hide.outline * 0.5));
    m.tube(&[shoulder.extend(0.135), elbow.extend(0.115), hand.extend(0.095)], look.hide);
    m.sphere(hand, 0.125, look.hide);
    let spread = if fingers.y < -0.05 { Vec3::Z * 0.06 } else { Vec3::Y * 0.075 };
    claws(m, look, hand + fingers * 0.8, fingers, spread);
    let tuft = [vec4(-0.05, 0.02, 0.01, 0.08), vec4(-0.19, 0.14, -0.02, 0.06), vec4(-0.31, 0.18, 0.08, 0.0)];
    m.tube(&tuft.map(|knot| knot + elbow.extend(0.0)), look.mane);
}

fn leg(m: &mut Model, look: &Look, side: f32, phase: Vec3) {
    let foot = vec3(0.1 + 0.22 * phase.x, 0.33 * side, 0.09 + 0.14 * (-phase.y).max(0.0));
    let thigh = vec3(0.05 + 0.08 * phase.x, 0.32 * side, 0.52);
    m.ellipsoid(thigh, [0.27, 0.22, 0.3], look.hide);
    m.tube(&[thigh.extend(0.19), (foot - Vec3::X * 0.05).extend(0.13)], look.hide);
    m.ellipsoid(foot + Vec3::X * 0.04, [0.22, 0.17, 0.1], look.hide);
    claws(m, look, foot + Vec3::X * 0.2, vec3(0.12, 0.0, -0.05), Vec3::Y * 0.09);
}

/// A fin that stands on the surface of a tube, in the direction `out`.
fn fin(m: &mut Model, look: &Look, knot: Vec4, out: Vec3) {
    let root = knot.truncate() + out * (knot.w - 0.04);
    m.tube(&[root.extend(0.1), (root + out * 0.2 + Vec3::Z * 0.06).extend(0.0)], look.horn);
}

fn trunk(m: &mut Model, look: &Look) {
    let spine = [
        vec4(0.0, 0.0, 0.36, 0.3),
        vec4(0.03, 0.0, 0.72, 0.48),
        vec4(0.09, 0.0, 1.14, 0.42),
        vec4(0.05, 0.0, 1.52, 0.32),
        vec4(-0.07, 0.0, 1.9, 0.25),
        vec4(-0.02, 0.0, 2.3, 0.24),
    ];
    m.tube(&spine, look.scales);
    m.tube(&spine.map(|knot| knot + vec4(0.33, 0.0, 0.0, -0.24) * knot.w), look.belly);
    for pair in spine[1..5].windows(2) {
        for t in [0.2, 0.7] {
            fin(m, look, pair[0].lerp(pair[1], t), Vec3::NEG_X);
        }
    }
}

fn tail(m: &mut Model, look: &Look, sway: f32) {
    let tip = vec3(-0.82, 0.5 + sway, 1.0);
    let path = [
        tip.extend(0.07),
        vec4(-0.86, 0.42 + sway * 0.7, 0.62, 0.12),
        vec4(-0.78, 0.16 + sway * 0.4, 0.3, 0.18),
        vec4(-0.46, -0.02, 0.32, 0.25),
        vec4(-0.1, 0.0, 0.58, 0.34),
    ];
    m.tube(&path, look.scales);
    for t in [0.0, 0.6] {
        fin(m, look, path[3].lerp(path[2], t), vec3(-0.35, 0.0, 0.94));
    }
    for (lean, length) in [(-0.17, 0.32), (0.0, 0.5), (0.17, 0.34)] {
        let way = vec3(lean * 0.7, lean + sway * 0.5, length);
        m.tube(
            &[(tip - Vec3::Z * 0.05).extend(0.06), (tip + way * 0.45).extend(0.11), (tip + way).extend(0.0)],
            look.mane,
        );
    }
}

fn head(m: &mut Model, look: &Look) {
    m.ellipsoid(Vec3::ZERO, [0.42, 0.44, 0.39], look.hide);
    m.tube(&[[0.42, 0.0, -0.32, 0.1], [0.46, 0.0, -0.48, 0.08], [0.54, 0.0, -0.62, 0.0]], look.mane);
    m.tube(&[[0.05, 0.0, 0.33, 0.13], [0.17, 0.0, 0.46, 0.09], [0.32, 0.0, 0.44, 0.0]], look.mane);
    for turn in linspace(-0.36, 0.36, 9) {
        let out = vec3(0.0, on_circle(turn).y, on_circle(turn).x);
        let tuft = [(-0.12, 0.26, 0.17), (-0.27, 0.46, 0.13), (-0.46, 0.58, 0.0)];
        m.tube(&tuft.map(|(u, reach, radius)| (out * reach).with_x(u).extend(radius)), look.mane);
    }
    m.tube(&[[-0.2, 0.0, 0.12, 0.26], [-0.46, 0.0, -0.1, 0.2], [-0.56, 0.0, -0.5, 0.0]], look.mane);
    m.mirrored(Vec3::Y, |m| {
        let whisker = [
            [0.62, 0.2, -0.1, 0.024],
            [0.64, 0.44, -0.08, 0.022],
            [0.56, 0.6, -0.3, 0.02],
            [0.56, 0.72, -0.44, 0.012],
        ];
        m.tube(&whisker, look.horn.outline(look.horn.outline * 0.5));
        m.tube(&[[0.0, 0.38, 0.12, 0.06], [-0.02, 0.56, 0.12, 0.095], [-0.04, 0.74, 0.02, 0.0]], look.hide);
        m.tube(
            &[
                [0.04, 0.2, 0.3, 0.07],
                [0.0, 0.29, 0.56, 0.058],
                [-0.08, 0.42, 0.76, 0.048],
                [-0.06, 0.42, 0.93, 0.025],
            ],
            look.horn,
        );
        m.tube(&[[0.0, 0.28, 0.53, 0.048], [0.1, 0.22, 0.66, 0.04], [0.12, 0.2, 0.77, 0.022]], look.horn);
        m.tube(&[[-0.06, 0.38, 0.7, 0.04], [-0.1, 0.58, 0.76, 0.022]], look.horn);
    });
}
