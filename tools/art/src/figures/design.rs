//! A figure's definition, and how it is rendered to a sprite sheet, a portrait and a catalog entry.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_4;
use std::path::Path;

use glam::{Affine3A, IVec2, Quat, Vec3, Vec4, ivec2, vec3};

use super::body::Person;
use super::pose::{Gesture, Mood, Motion};
use crate::catalog::{Clip, DEFAULT_WIDTH, Figure};
use crate::design::{CLIPPED_PIXELS_ALLOWED, Design};
use crate::error::Result;
use crate::file::{self, Packing};
use crate::model::{Model, Z_STRETCH};
use crate::picture::Picture;
use crate::projection::{PixelRect, in_silhouette};
use crate::render;

const FRAME: PixelRect = PixelRect { corner: ivec2(-64, -152), size: ivec2(128, 184) };
const PORTRAIT: PixelRect = PixelRect { corner: ivec2(-96, -108), size: ivec2(192, 192) };
/// The greatest height of a figure that fits in one cell.
pub const MAX_HEIGHT: f32 = 1.9;

pub enum Body {
    Person(Box<Person>),
    Beast(fn(&mut Model, Motion)),
    /// A beast with a portrait, which is centred on `head_at` and enlarged by `zoom`.
    TalkingBeast {
        build: fn(&mut Model, Motion),
        head_at: Vec3,
        zoom: f32,
    },
}

impl Body {
    pub fn build(&self, m: &mut Model, motion: Motion) {
        match self {
            Self::Person(person) => person.build(m, motion),
            Self::Beast(build) | Self::TalkingBeast { build, .. } => build(m, motion),
        }
    }
}

pub struct FigureDesign {
    pub id: &'static str,
    pub body: Body,
    pub height: f32,
    /// The side of the square box that the game sorts the figure by, in cells.
    pub width: f32,
    /// The pixels of one frame, measured from the feet.
    pub frame: PixelRect,
    /// The number of opaque colours in the sheet. Fewer make a smaller file.
    pub colours: usize,
    /// Cells covered in one cycle of the walk.
    pub stride: f32,
    /// The number of frames of idling, walking, attacking and defeat.
    pub frames: [i32; 4],
    /// The poses that follow those frames in the sheet.
    pub gestures: &'static [Gesture],
    /// The moods that have portraits of their own.
    pub moods: &'static [Mood],
}

impl FigureDesign {
    /// A figure that fits in one cell.
    pub fn new(id: &'static str, body: Body, stride: f32, frames: [i32; 4]) -> Self {
        Self {
            id,
            body,
            height: MAX_HEIGHT,
            width: DEFAULT_WIDTH,
            frame: FRAME,
            colours: 36,
            stride,
            frames,
            gestures: &[],
            moods: &[],
        }
    }

    pub fn acting(self, gestures: &'static [Gesture], moods: &'static [Mood]) -> Self {
        Self { gestures, moods, ..self }
    }

    /// The animation and time that each column of the sheet shows.
    fn motions(&self) -> Vec<Motion> {
        let [idle, walk, attack, defeat] = self.frames;
        let cycle = |count: i32| (0..count).map(move |frame| frame as f32 / count as f32);
        let once = |count: i32| (1..=count).map(move |frame| frame as f32 / count as f32);
        let held = |&gesture: &Gesture| cycle(gesture.frames()).map(move |t| Motion::Gesture(gesture, t));
        (cycle(idle).map(Motion::Idle).chain(cycle(walk).map(Motion::Walk)))
            .chain(once(attack).map(Motion::Attack).chain(once(defeat).map(Motion::Defeat)))
            .chain(self.gestures.iter().flat_map(held))
            .collect()
    }

    fn clip(&self, index: usize) -> Clip {
        [self.frames[..index].iter().sum(), self.frames[index]]
    }

    fn poses(&self) -> BTreeMap<String, Clip> {
        let mut next = self.frames.iter().sum();
        let clip = |gesture: &Gesture| {
            let first = next;
            next += gesture.frames();
            (gesture.name().into(), [first, gesture.frames()])
        };
        self.gestures.iter().map(clip).collect()
    }

    fn draw(&self, transform: Affine3A, motion: Motion, rect: PixelRect) -> Picture {
        let mut model = Model::new(self.id);
        // On screen, (u, v, z) is left-handed.
        let unmirror = Affine3A::from_scale(vec3(1.0, -1.0, 1.0));
        model.transformed(Affine3A::from_scale(vec3(1.0, 1.0, Z_STRETCH)) * transform * unmirror, |m| {
            self.body.build(m, motion);
        });
        render::picture(&model, rect)
    }

    fn portrait(&self, motion: Motion) -> Option<Picture> {
        let (head_at, zoom) = match &self.body {
            Body::Person(person) => (person.head_at(), 2.15 / person.size / person.stretch.max(1.0).sqrt()),
            &Body::TalkingBeast { head_at, zoom, .. } => (head_at, zoom),
            Body::Beast(_) => return None,
        };
        // Lean the figure back to cancel the camera's downward angle.
        let lean = Quat::from_axis_angle(vec3(1.0, -1.0, 0.0).normalize(), 0.12);
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(zoom),
            lean * Quat::from_rotation_z(0.52),
            Vec3::ZERO,
        );
        Some(self.draw(transform * Affine3A::from_translation(-head_at), motion, PORTRAIT))
    }
}

impl Design for FigureDesign {
    type Entry = Figure;

    fn id(&self) -> &str {
        self.id
    }

    fn id_of(entry: &Figure) -> &str {
        &entry.id
    }

    fn render(&self, folder: &Path) -> Result<Figure> {
        let (id, motions, rect, half) = (self.id, self.motions(), self.frame, self.width / 2.0);
        let (min, max) = (vec3(-half, -half, 0.0), vec3(half, half, self.height));
        let mut sheet = Picture::filled(rect.size * ivec2(motions.len() as i32, 8), Vec4::ZERO);
        let mut worst = (0, IVec2::ZERO);
        for row in 0..8 {
            for (column, &motion) in (0..).zip(&motions) {
                let frame = self.draw(Affine3A::from_rotation_z(row as f32 * FRAC_PI_4), motion, rect);
                let (kept, clipped): (Vec<_>, Vec<_>) =
                    frame.visible_pixels().partition(|&pixel| in_silhouette(pixel, min, max));
                for pixel in kept {
                    sheet.blend(ivec2(column, row) * rect.size + pixel - rect.corner, frame.get(pixel));
                }
                if clipped.len() > worst.0 {
                    worst = (clipped.len(), ivec2(column, row));
                }
            }
        }
        if worst.0 > CLIPPED_PIXELS_ALLOWED {
            eprintln!(
                "warning: {} pixels of {id}'s frame {} lie outside its box, and are cut off",
                worst.0, worst.1
            );
        }
        let image = format!("figures/{id}.png");
        file::save(&sheet, Packing { colours: self.colours, slack: 55.0 }, &folder.join(&image))?;
        let save_portrait = |name: &str, motion| -> Result<Option<String>> {
            let Some(picture) = self.portrait(motion) else { return Ok(None) };
            let image = format!("figures/{id}_{name}.png");
            file::save(&picture, Packing { colours: 110, slack: 12.0 }, &folder.join(&image))?;
            Ok(Some(image))
        };
        let portrait = save_portrait("portrait", Motion::Idle(0.0))?;
        let mut expressions = BTreeMap::new();
        for &mood in self.moods {
            let image = save_portrait(mood.name(), Motion::Mood(mood))?;
            expressions.extend(image.map(|image| (mood.name().into(), image)));
        }
        let if_drawn = |index| Some(self.clip(index)).filter(|&[_, count]| count > 0);
        Ok(Figure {
            id: id.into(),
            image,
            frame: rect.size.into(),
            origin: (-rect.corner).into(),
            height: self.height,
            width: self.width,
            stride: self.stride,
            idle: self.clip(0),
            walk: self.clip(1),
            attack: if_drawn(2),
            defeat: if_drawn(3),
            portrait,
            poses: self.poses(),
            expressions,
        })
    }
}
