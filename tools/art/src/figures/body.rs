//! The body that every person shares: a large head and a cross-collared robe.

use glam::{Affine3A, FloatExt, Quat, Vec3, vec3};

use super::face;
use super::pose::{Gesture, Mood, Motion, Pose};
use crate::model::Model;
use crate::model::material::{Material, Pattern, material};
use crate::model::palette::{CREAM, SOOT};
use crate::noise::{linspace, on_circle};

const HIP_HEIGHT: f32 = 0.52;
/// The height of the head's centre above the hips.
const HEAD_ABOVE_HIPS: f32 = 0.59;
const HEAD_RADIUS: f32 = 0.245;

pub const TANNED_SKIN: Material = material(0xe6b080).glow(0.55);

/// Adds hair, clothing or a held item to a person.
pub type Accessory = fn(&mut Model, &Pose);

#[derive(Clone, Copy)]
pub struct Person {
    pub size: f32,
    /// A further scale of the height alone.
    pub stretch: f32,
    /// The width of the body, where 1 is normal.
    pub girth: f32,
    pub skin: Material,
    pub face: Pattern,
    pub robe: Material,
    pub skirt: Material,
    /// The collar, cuffs and hem.
    pub trim: Material,
    pub sash: Material,
    pub trousers: Material,
    pub shoes: Material,
    /// How far the skirt hangs below the hips.
    pub hem: f32,
    /// The radius of the cuffs.
    pub cuff: f32,
    pub runs: bool,
    /// Whether the held item is a staff, which stays standing when both hands are needed.
    pub has_staff: bool,
    /// Built in the head's frame, where the head is a unit sphere at the origin.
    pub on_head: Accessory,
    /// Built with the hips at the origin.
    pub on_body: Accessory,
    /// Built pointing up, with the right hand at the origin.
    pub in_hand: Accessory,
}

/// The default values of a person's fields.
pub const DEFAULT_PERSON: Person = Person {
    size: 1.0,
    stretch: 1.0,
    girth: 1.0,
    skin: material(0xfcd6b0).glow(0.55),
    face: face::keen,
    robe: CREAM,
    skirt: CREAM,
    trim: CREAM,
    sash: SOOT,
    trousers: material(0xe4dac4),
    shoes: material(0x403640),
    hem: 0.42,
    cuff: 0.1,
    runs: false,
    has_staff: false,
    on_head: |_, _| {},
    on_body: |_, _| {},
    in_hand: |_, _| {},
};

/// Someone in a robe of one colour.
pub const fn robed(robe: u32, trim: u32, sash: u32) -> Person {
    Person { robe: cloth(robe), skirt: cloth(robe), trim: cloth(trim), sash: cloth(sash), ..DEFAULT_PERSON }
}

/// Cloth of the colour `0xRRGGBB`, which keeps some of its colour in the shade.
pub const fn cloth(hex: u32) -> Material {
    material(hex).glow(0.2)
}

/// A ribbon or lock of hair that hangs from `root`, and trails behind when the person runs.
pub fn streamer(m: &mut Model, pose: &Pose, root: Vec3, [length, radius]: [f32; 2], material: Material) {
    let way = vec3(-0.25 - 0.7 * pose.wind, 0.25 * pose.sway, 0.65 * pose.wind - 1.0) * length;
    let middle = root + way * vec3(0.9, 0.1, 0.4);
    m.tube(&[root.extend(radius * 0.7), middle.extend(radius), (root + way).extend(radius * 0.25)], material);
}

impl Person {
    /// The middle of the head, at rest.
    pub fn head_at(&self) -> Vec3 {
        Vec3::Z * (HIP_HEIGHT + HEAD_ABOVE_HIPS) * self.size * self.stretch
    }

    pub fn build(&self, m: &mut Model, motion: Motion) {
        self.build_posed(m, &Pose::new(motion, self.runs), |_, _| {});
    }

    /// Builds the person in any pose, with `also_on_head` added to what they usually wear.
    pub fn build_posed(&self, m: &mut Model, pose: &Pose, also_on_head: Accessory) {
        let hips = Vec3::Z * HIP_HEIGHT + pose.hips;
        m.transformed(Affine3A::from_scale(vec3(1.0, 1.0, self.stretch) * self.size), |m| {
            if self.has_staff && pose.is_empty_handed() {
                m.at([0.0, -0.33, 0.47], 1.0, |m| (self.in_hand)(m, pose));
            }
            self.legs(m, pose, hips);
            self.skirt(m, pose, hips);
            let chest = Quat::from_rotation_y(pose.lean) * Quat::from_rotation_z(pose.twist);
            m.rotated(hips + Vec3::Z * pose.breath, chest, |m| {
                self.torso(m, pose);
                self.arms(m, pose);
                (self.on_body)(m, pose);
                // Tilt the head back so that the camera, which looks down, can see the face.
                let gaze = Quat::from_rotation_z(-pose.twist * 0.8)
                    * Quat::from_rotation_y(pose.nod - 0.3)
                    * Quat::from_rotation_x(pose.tilt);
                m.rotated(Vec3::Z * HEAD_ABOVE_HIPS, gaze, |m| {
                    m.at(Vec3::ZERO, HEAD_RADIUS, |m| {
                        self.head(m, pose);
                        also_on_head(m, pose);
                    });
                });
            });
        });
    }

    fn legs(&self, m: &mut Model, pose: &Pose, hips: Vec3) {
        for foot in pose.feet {
            let foot = foot.with_y(foot.y * self.girth);
            let (hip, ankle) = (hips + Vec3::Y * foot.y * 0.8, foot + Vec3::Z * 0.07);
            let bend = (0.23_f32.powi(2) - hip.distance_squared(ankle) / 4.0).max(0.0).sqrt();
            let knee = hip.midpoint(ankle) + (ankle - hip).cross(Vec3::Y).normalize_or(Vec3::X) * bend;
            m.tube(
                &[hip.extend(0.07 * self.girth), knee.extend(0.072 * self.girth), ankle.extend(0.042)],
                self.trousers,
            );
            m.tube(&[ankle.extend(0.052), ankle.lerp(knee, 0.45).extend(0.062)], self.shoes);
            m.ellipsoid(foot + vec3(0.035, 0.0, 0.045), [0.1, 0.058 * self.girth, 0.05], self.shoes);
        }
    }

    fn skirt(&self, m: &mut Model, pose: &Pose, hips: Vec3) {
        let point = |s: f32, t: f32| {
            let out = on_circle(s);
            // Each leg pushes the hem out in the direction of its foot.
            let push = |foot: &Vec3| (*foot - hips + Vec3::X * foot.z * 1.9).dot(out);
            let kick = pose.feet.iter().map(push).fold(0.09, f32::max) - 0.09;
            let flare = (0.06 + 0.09 * self.hem + kick * (0.25 + self.hem)) * t.powf(0.8)
                + 0.012 * t * on_circle(s * 9.0).y;
            let at = hips
                + out * (vec3(0.125, 0.15, 0.0) * self.girth + flare)
                + Vec3::Z * (0.07 - (0.07 + self.hem) * t);
            at.with_z(at.z.max(0.03))
        };
        let band = 1.0 - 0.04 / (self.hem + 0.07);
        m.surface([36, 4], self.skirt, |s, t| point(s, t * band));
        m.surface([36, 1], self.trim, |s, t| point(s, band.lerp(1.0, t)));
    }

    fn torso(&self, m: &mut Model, pose: &Pose) {
        let trunk = |s: f32, z: f32, offset: f32| {
            let width = (1.0 - ((z - 0.16) / 0.235).max(0.0).powi(3)).max(0.0).sqrt();
            (on_circle(s) * (vec3(0.13, 0.16, 0.0) * self.girth * width + offset)).with_z(z)
        };
        m.surface([18, 8], self.robe, |s, t| trunk(s, 0.39 * t, 0.0));
        m.surface([18, 2], self.sash, |s, t| trunk(s, 0.03 + 0.1 * t, 0.018));
        // The left lapel closes over the right.
        for (from, to, low) in [(0.2, -0.08, 0.13), (-0.2, 0.0, 0.22)] {
            let lapel = |t: f32| trunk(f32::lerp(from, to, t.sqrt()), 0.375.lerp(low, t), 0.0).extend(0.024);
            m.tube(&linspace(0.0, 1.0, 5).map(lapel).collect::<Vec<_>>(), self.trim.outline(0.0));
        }
        let knot = trunk(0.04, 0.07, 0.03);
        m.sphere(knot, 0.035, self.sash);
        for side in [-0.03, 0.04] {
            let end = knot + vec3(0.075, side + 0.04 * pose.sway, -0.22);
            m.tube(&[knot.extend(0.018), end.extend(0.028)], self.sash);
        }
    }

    fn arms(&self, m: &mut Model, pose: &Pose) {
        for (side, hand) in [-1.0, 1.0].into_iter().zip(pose.hands) {
            let wider = Vec3::Y * side * 0.15 * (self.girth - 1.0);
            let (shoulder, hand) = (vec3(0.0, 0.135 * side, 0.3) + wider, hand + wider);
            let elbow = shoulder.midpoint(hand) + vec3(-0.045, 0.035 * side, -0.01);
            let (wrist, edge) = (hand.move_towards(elbow, 0.07), hand.move_towards(elbow, 0.04));
            let thick = 0.06 * self.girth.sqrt();
            m.tube(
                &[
                    shoulder.extend(thick),
                    elbow.extend(thick.midpoint(self.cuff) + 0.005),
                    wrist.extend(self.cuff),
                ],
                self.robe,
            );
            m.sphere(shoulder, thick, self.robe.outline(0.6));
            m.rod(wrist, edge, self.cuff + 0.003, self.trim);
            m.sphere(hand, 0.05 * self.girth.sqrt(), self.skin);
            if side > 0.0 && matches!(pose.motion, Motion::Gesture(Gesture::Point, _)) {
                m.rod(hand, hand + (hand - shoulder).normalize() * 0.13, 0.024, self.skin);
            }
            if side < 0.0 && !pose.is_empty_handed() {
                m.rotated(hand, Quat::from_rotation_arc(Vec3::Z, pose.weapon.normalize()), |m| {
                    (self.in_hand)(m, pose);
                });
            }
        }
    }

    fn head(&self, m: &mut Model, pose: &Pose) {
        let look = match pose.motion {
            Motion::Defeat(_) => face::pained,
            Motion::Gesture(Gesture::Cry, _) => face::wailing,
            Motion::Gesture(Gesture::Bow, _) => face::serene,
            Motion::Mood(Mood::Happy) => face::laughing,
            Motion::Mood(Mood::Sad) => face::tearful,
            Motion::Mood(Mood::Surprised) => face::astonished,
            _ => self.face,
        };
        if let Motion::Gesture(Gesture::Cry, t) = pose.motion {
            face::tears(m, t);
        }
        m.ellipsoid(Vec3::ZERO, [1.0, 1.02, 0.98], self.skin.with(look));
        m.mirrored(Vec3::Y, |m| m.ellipsoid([0.08, 1.02, -0.2], [0.13, 0.12, 0.2], self.skin));
        (self.on_head)(m, pose);
    }
}
