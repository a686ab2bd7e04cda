//! A person's pose at each moment of each animation.

use glam::{FloatExt, Vec3, vec3};

use crate::noise::{on_circle, smoothstep};

/// An animation and its progress, `0..=1`.
#[derive(Clone, Copy)]
pub enum Motion {
    Idle(f32),
    Walk(f32),
    Attack(f32),
    Defeat(f32),
    Gesture(Gesture, f32),
    /// Standing still, for a portrait.
    Mood(Mood),
}

/// A pose that a figure holds in a scene of the story.
#[derive(Clone, Copy)]
pub enum Gesture {
    Give,
    Bow,
    Point,
    Cry,
}

impl Gesture {
    pub fn name(self) -> &'static str {
        match self {
            Self::Give => "give",
            Self::Bow => "bow",
            Self::Point => "point",
            Self::Cry => "cry",
        }
    }

    pub fn frames(self) -> i32 {
        if matches!(self, Self::Cry) { 2 } else { 1 }
    }
}

#[derive(Clone, Copy)]
pub enum Mood {
    Happy,
    Sad,
    Surprised,
}

impl Mood {
    pub fn name(self) -> &'static str {
        match self {
            Self::Happy => "happy",
            Self::Sad => "sad",
            Self::Surprised => "surprised",
        }
    }
}

/// Interpolates linearly between five keyframes, at `t` = 0.2, 0.4, 0.6, 0.8 and 1.
pub fn interpolate_keys(keys: [f32; 5], t: f32) -> f32 {
    let at = (t * 5.0 - 1.0).clamp(0.0, 3.999);
    keys[at as usize].lerp(keys[at as usize + 1], at.fract())
}

/// A point on the left, and its reflection on the right.
fn both(x: f32, y: f32, z: f32) -> [Vec3; 2] {
    [vec3(x, -y, z), vec3(x, y, z)]
}

/// Arrays are `[right, left]`. The hands and weapon are relative to the hips, and rotate with the chest.
pub struct Pose {
    /// The offset of the hips from their rest position.
    pub hips: Vec3,
    /// How far the shoulders rise with a breath.
    pub breath: f32,
    pub lean: f32,
    pub twist: f32,
    pub nod: f32,
    /// How far the head leans to one side.
    pub tilt: f32,
    pub feet: [Vec3; 2],
    pub hands: [Vec3; 2],
    /// The direction of the item in the right hand.
    pub weapon: Vec3,
    /// How far hair and ribbons stream out behind, `0..1`.
    pub wind: f32,
    /// How far hair and ribbons swing to the side, `-1..1`.
    pub sway: f32,
    pub motion: Motion,
}

impl Pose {
    pub fn new(motion: Motion, runs: bool) -> Self {
        let rest = Self {
            hips: Vec3::ZERO,
            breath: 0.0,
            lean: 0.0,
            twist: 0.0,
            nod: 0.0,
            tilt: 0.0,
            feet: [vec3(0.0, -0.085, 0.0), vec3(0.0, 0.085, 0.0)],
            hands: [vec3(0.08, -0.26, 0.0), vec3(0.06, 0.26, 0.0)],
            weapon: vec3(0.12, -0.08, 1.0),
            wind: 0.0,
            sway: 0.0,
            motion,
        };
        match motion {
            // A breath moves the body by exactly one pixel, which keeps the face sharp.
            Motion::Idle(t) => {
                Self { breath: if t < 0.5 { 0.0 } else { 0.0128 }, sway: 0.3 * on_circle(t).y, ..rest }
            }
            Motion::Walk(t) => rest.walking(t, runs),
            Motion::Attack(t) => rest.striking(t),
            Motion::Defeat(t) => rest.falling(t),
            Motion::Gesture(gesture, t) => rest.gesturing(gesture, t),
            Motion::Mood(Mood::Happy) => Self { tilt: 0.14, nod: -0.08, ..rest },
            Motion::Mood(Mood::Sad) => Self { tilt: -0.08, nod: 0.1, ..rest },
            Motion::Mood(Mood::Surprised) => {
                Self { nod: -0.1, wind: 0.7, hands: both(0.04, 0.33, 0.5), ..rest }
            }
        }
    }

    /// Whether the right hand is too busy to hold its item.
    pub fn is_empty_handed(&self) -> bool {
        matches!(
            self.motion,
            Motion::Gesture(Gesture::Give | Gesture::Bow | Gesture::Cry, _) | Motion::Mood(Mood::Surprised)
        )
    }

    fn gesturing(self, gesture: Gesture, t: f32) -> Self {
        match gesture {
            Gesture::Give => Self {
                lean: 0.12,
                nod: -0.1,
                feet: [vec3(0.09, -0.085, 0.0), vec3(-0.09, 0.085, 0.0)],
                hands: both(0.42, 0.14, 0.33),
                ..self
            },
            Gesture::Bow => Self {
                hips: vec3(-0.15, 0.0, -0.03),
                lean: 0.78,
                nod: 0.05,
                feet: both(-0.08, 0.07, 0.0),
                hands: both(0.3, 0.035, 0.24),
                ..self
            },
            // The left hand points, because the right may hold something.
            Gesture::Point => Self {
                twist: -0.3,
                lean: 0.05,
                nod: -0.1,
                feet: [vec3(-0.1, -0.1, 0.0), vec3(0.12, 0.1, 0.0)],
                hands: [vec3(0.08, -0.26, 0.0), vec3(0.32, 0.38, 0.46)],
                ..self
            },
            Gesture::Cry => Self {
                breath: 0.06 * t,
                nod: 0.05 - 0.4 * t,
                hands: both(0.24, 0.15, 0.52 + 0.06 * t),
                ..self
            },
        }
    }

    fn walking(mut self, t: f32, runs: bool) -> Self {
        let (reach, step, bounce) = if runs { (0.27, 0.2, 0.055) } else { (0.2, 0.08, -0.02) };
        for side in 0..2 {
            let phase = on_circle(t + side as f32 / 2.0);
            // The foot goes back along the ground, and comes forward through the air, heel first.
            let lift = (-phase.y).max(0.0) + if runs { 0.7 * (-phase.x).max(0.0) } else { 0.0 };
            self.feet[side] += vec3(reach * phase.x, 0.0, step * lift);
            self.hands[side] += vec3(-0.75 * reach * phase.x, 0.0, step * 0.4 * (1.0 - phase.x));
        }
        let phase = on_circle(t);
        let (lean, wind) = if runs { (0.2, 0.8 + 0.2 * on_circle(2.0 * t).y) } else { (0.04, 0.2) };
        Self {
            hips: Vec3::Z * bounce * phase.x.powi(2),
            lean,
            nod: -lean,
            twist: -0.16 * phase.x,
            wind,
            sway: phase.y,
            ..self
        }
    }

    /// Winds up, cuts down across the body, and recovers.
    fn striking(self, t: f32) -> Self {
        let (sin, cos) = interpolate_keys([1.6, 2.1, 0.35, -0.7, -0.3], t).sin_cos();
        let lunge = interpolate_keys([-0.3, -0.5, 0.8, 1.0, 0.3], t);
        let weapon = vec3(cos, 0.15 - 0.35 * sin, sin);
        Self {
            hips: vec3(0.03 * lunge, 0.0, -0.06 * lunge.abs()),
            lean: 0.16 * lunge,
            twist: 0.4 * lunge,
            nod: -0.1 * lunge,
            feet: [vec3(0.17, -0.11, 0.0), vec3(-0.17, 0.12, 0.0)],
            hands: [
                vec3(0.04 + 0.14 * cos, -0.23 - 0.08 * sin, 0.25 + 0.22 * sin),
                vec3(-0.12 * lunge, 0.28, 0.12),
            ],
            weapon,
            wind: lunge.max(0.0),
            sway: -lunge,
            ..self
        }
    }

    /// Reels back, then drops to sit slumped on the ground.
    fn falling(self, t: f32) -> Self {
        let down = smoothstep(0.25, 0.85, t);
        let hand = |side: f32| vec3(0.16, 0.3 * side, 0.3).lerp(vec3(0.1, 0.27 * side, 0.0), down);
        Self {
            hips: vec3(-0.12 * down, 0.0, -0.38 * down),
            lean: interpolate_keys([-0.3, -0.3, -0.15, 0.15, 0.3], t),
            nod: interpolate_keys([-0.2, -0.2, 0.0, 0.15, 0.3], t),
            feet: [-1.0, 1.0].map(|side| vec3(0.22 * down, (0.09 + 0.04 * down) * side, 0.0)),
            hands: [hand(-1.0), hand(1.0)],
            weapon: vec3(0.3, -0.1, 1.0).lerp(vec3(0.6, 0.8, 0.25), down),
            ..self
        }
    }
}
