//! A figure's definition, and how it is rendered to a sprite sheet, a portrait and a catalog entry.

use std::f32::consts::FRAC_PI_4;
use std::path::Path;

use glam::{Affine3A, IVec2, Quat, Vec3, Vec4, ivec2, vec3};

use super::body::Person;
use super::pose::Motion;
use crate::catalog::{Clip, Figure};
use crate::design::{CLIPPED_PIXELS_ALLOWED, Design};
use crate::error::Result;
use crate::model::{Model, Z_STRETCH};
use crate::picture::Picture;
use crate::projection::{PixelRect, in_silhouette};
use crate::{file, render};

const FRAME: PixelRect = PixelRect { corner: ivec2(-64, -152), size: ivec2(128, 184) };
const PORTRAIT: PixelRect = PixelRect { corner: ivec2(-96, -108), size: ivec2(192, 192) };
/// Half the width of the box that the game sorts a figure by.
pub const HALF_WIDTH: f32 = 0.49;
pub const MAX_HEIGHT: f32 = 1.9;

pub enum Body {
    Person(Box<Person>),
    Beast(fn(&mut Model, Motion)),
}

pub struct FigureDesign {
    pub id: &'static str,
    pub body: Body,
    pub height: f32,
    /// Cells covered in one cycle of the walk.
    pub stride: f32,
    /// The number of frames of idling, walking, attacking and defeat.
    pub frames: [i32; 4],
}

impl FigureDesign {
    /// The animation and time that each column of the sheet shows.
    fn motions(&self) -> Vec<Motion> {
        let [idle, walk, attack, defeat] = self.frames;
        let cycle = |count: i32| (0..count).map(move |frame| frame as f32 / count as f32);
        let once = |count: i32| (1..=count).map(move |frame| frame as f32 / count as f32);
        (cycle(idle).map(Motion::Idle).chain(cycle(walk).map(Motion::Walk)))
            .chain(once(attack).map(Motion::Attack).chain(once(defeat).map(Motion::Defeat)))
            .collect()
    }

    fn clip(&self, index: usize) -> Clip {
        [self.frames[..index].iter().sum(), self.frames[index]]
    }

    fn draw(&self, transform: Affine3A, motion: Motion, rect: PixelRect) -> Picture {
        let mut model = Model::new(self.id);
        // On screen, (u, v, z) is left-handed.
        let unmirror = Affine3A::from_scale(vec3(1.0, -1.0, 1.0));
        model.transformed(Affine3A::from_scale(vec3(1.0, 1.0, Z_STRETCH)) * transform * unmirror, |m| {
            match &self.body {
                Body::Person(person) => person.build(m, motion),
                Body::Beast(build) => build(m, motion),
            }
        });
        render::picture(&model, rect)
    }

    fn portrait(&self, person: &Person) -> Picture {
        // Lean the figure back to cancel the camera's downward angle.
        let lean = Quat::from_axis_angle(vec3(1.0, -1.0, 0.0).normalize(), 0.12);
        let transform = Affine3A::from_scale_rotation_translation(
            Vec3::splat(2.15 / person.size),
            lean * Quat::from_rotation_z(0.52),
            Vec3::ZERO,
        );
        self.draw(transform * Affine3A::from_translation(-person.head_at()), Motion::Idle(0.0), PORTRAIT)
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
        let (id, motions) = (self.id, self.motions());
        let (min, max) = (vec3(-HALF_WIDTH, -HALF_WIDTH, 0.0), vec3(HALF_WIDTH, HALF_WIDTH, self.height));
        let mut sheet = Picture::filled(FRAME.size * ivec2(motions.len() as i32, 8), Vec4::ZERO);
        let mut worst = (0, IVec2::ZERO);
        for row in 0..8 {
            for (column, &motion) in (0..).zip(&motions) {
                let frame = self.draw(Affine3A::from_rotation_z(row as f32 * FRAC_PI_4), motion, FRAME);
                let (kept, clipped): (Vec<_>, Vec<_>) =
                    frame.visible_pixels().partition(|&pixel| in_silhouette(pixel, min, max));
                for pixel in kept {
                    sheet.blend(ivec2(column, row) * FRAME.size + pixel - FRAME.corner, frame.get(pixel));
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
        file::save(&sheet, 36, &folder.join(&image))?;
        let mut portrait = None;
        if let Body::Person(person) = &self.body {
            let image = portrait.insert(format!("figures/{id}_portrait.png"));
            file::save(&self.portrait(person), 110, &folder.join(image))?;
        }
        let if_drawn = |index| Some(self.clip(index)).filter(|&[_, count]| count > 0);
        Ok(Figure {
            id: id.into(),
            image,
            frame: FRAME.size.into(),
            origin: (-FRAME.corner).into(),
            height: self.height,
            stride: self.stride,
            idle: self.clip(0),
            walk: self.clip(1),
            attack: if_drawn(2),
            defeat: if_drawn(3),
            portrait,
        })
    }
}
