//! A prop's definition, and how it is rendered to sprites and a catalog entry.

use std::path::Path;

use glam::{Vec2, Vec3};

use super::split::{self, Bounds, Layout};
use crate::catalog::{Cells, Part, Prop, Sprite};
use crate::design::{CLIPPED_PIXELS_ALLOWED, Design};
use crate::error::Result;
use crate::file::{self, Packing};
use crate::model::Model;
use crate::noise::SeededRng;
use crate::picture::{Picture, stack};
use crate::projection::PixelRect;
use crate::render::{Lighting, SampleBuffer};

#[derive(Clone)]
pub struct PropDesign {
    id: String,
    footprint: [u8; 2],
    solid: Vec<Cells>,
    /// The boxes of a prop that has no solid cells and is not flat.
    boxes: Vec<Bounds>,
    build: fn(&mut Model),
    /// Whether u and v are exchanged.
    swapped: bool,
    /// Whether copies join end to end along its length.
    joins: bool,
    shadow: bool,
}

/// A prop whose whole footprint is solid.
pub fn prop(id: &str, footprint: [u8; 2], build: fn(&mut Model)) -> PropDesign {
    let solid = vec![[0, 0, footprint[0], footprint[1]]];
    PropDesign {
        id: id.into(),
        footprint,
        solid,
        boxes: Vec::new(),
        build,
        swapped: false,
        joins: false,
        shadow: true,
    }
}

impl PropDesign {
    /// Makes only these cells solid. If `solid` is empty, the whole model becomes a decal.
    pub fn solid(self, solid: &[Cells]) -> Self {
        Self { solid: solid.into(), ..self }
    }

    /// Makes no cell solid, and splits the model among `boxes`, which are measured from the back corner. The
    /// last box draws whatever is near none of them.
    pub fn in_boxes(self, boxes: &[Bounds]) -> Self {
        Self { solid: Vec::new(), boxes: boxes.into(), ..self }
    }

    pub fn joining(self) -> Self {
        Self { joins: true, ..self }
    }

    pub fn shadowless(self) -> Self {
        Self { shadow: false, ..self }
    }

    pub fn one(self) -> Vec<Self> {
        vec![self]
    }

    /// `ID_u` as designed, and `ID_v` with the axes exchanged.
    pub fn both_ways(self) -> Vec<Self> {
        let along_v = Self {
            id: format!("{}_v", self.id),
            footprint: [self.footprint[1], self.footprint[0]],
            solid: self.solid.iter().map(|&[u, v, along_u, along_v]| [v, u, along_v, along_u]).collect(),
            boxes: self.boxes.iter().copied().map(Bounds::swapped).collect(),
            swapped: true,
            ..self
        };
        vec![Self { id: format!("{}_u", self.id), ..self }, along_v]
    }

    /// Only the one with the axes exchanged, under the design's own id.
    pub fn turned(self) -> Vec<Self> {
        let id = self.id.clone();
        self.both_ways().into_iter().skip(1).map(|turned| Self { id: id.clone(), ..turned }).collect()
    }

    /// `count` copies named `ID_1`, `ID_2` and so on. Each id gives a different random seed.
    pub fn variants(self, count: usize) -> Vec<Self> {
        (1..=count).map(|number| Self { id: format!("{}_{number}", self.id), ..self.clone() }).collect()
    }

    fn size(&self) -> Vec2 {
        self.footprint.map(f32::from).into()
    }

    /// Returns `None` if the whole model is a decal.
    fn layout(&self) -> Option<Layout<'_>> {
        if self.boxes.is_empty() {
            (!self.solid.is_empty()).then(|| Layout::OnCells(self.size(), &self.solid))
        } else {
            Some(Layout::Listed(&self.boxes))
        }
    }

    /// Adds the prop to another model, with the same random numbers as when it is alone.
    pub fn build_in(&self, m: &mut Model) {
        m.rng = SeededRng::new(&self.id);
        (self.build)(m);
    }

    fn model(&self) -> Model {
        let mut model = Model::new(&self.id);
        let build =
            |m: &mut Model| if self.layout().is_none() { m.in_decal(self.build) } else { (self.build)(m) };
        model.at(
            self.size().extend(0.0) / 2.0,
            1.0,
            |m| if self.swapped { m.swapped(build) } else { build(m) },
        );
        model
    }
}

/// Writes `pictures` into one image, and returns their sprites.
fn save(pictures: &[&Picture], packing: Packing, folder: &Path, image: &str) -> Result<Vec<Sprite>> {
    let (sheet, tops) = stack(pictures);
    file::save(&sheet, packing, &folder.join(image))?;
    let sprite = |(picture, top): (&&Picture, i32)| {
        let PixelRect { corner, size } = picture.rect;
        Sprite { image: image.into(), rect: [0, top, size.x, size.y], origin: (-corner).into() }
    };
    Ok(pictures.iter().zip(tops).map(sprite).collect())
}

impl Design for PropDesign {
    type Entry = Prop;

    fn id(&self) -> &str {
        &self.id
    }

    fn id_of(entry: &Prop) -> &str {
        &entry.id
    }

    fn render(&self, folder: &Path) -> Result<Prop> {
        let (id, model) = (&self.id, self.model());
        let lighting_alone = Lighting::new(&model, &[Vec3::ZERO]);
        // A piece that joins others is lit as if it were in the middle of a row, and has no outline at its
        // ends.
        let length = if self.swapped { Vec3::Y } else { Vec3::X };
        let lighting_in_row =
            self.joins.then(|| Lighting::new(&model, &[0.0, -1.0, -2.0, 1.0, 2.0].map(|step| length * step)));
        let lighting = lighting_in_row.as_ref().unwrap_or(&lighting_alone);
        let has_outline = |at: Vec3| !self.joins || (0.015..0.985).contains(&at.dot(length));

        let (parts, clipped) = self
            .layout()
            .map(|layout| split::parts(&model, lighting, layout, has_outline))
            .unwrap_or_default();
        if clipped > CLIPPED_PIXELS_ALLOWED && !self.joins {
            eprintln!("warning: {clipped} pixels of {id} lie outside its boxes, and are cut off");
        }
        let rect = PixelRect::enclosing(model.vertices.iter().map(|vertex| vertex.at), 4);
        let decal = SampleBuffer::render(&model, lighting, rect, |_, shape| shape.decal)
            .outlined(&model, has_outline);
        let decal = decal.resolve().trimmed();

        let pictures: Vec<_> = parts.iter().map(|(_, picture)| picture).chain(&decal).collect();
        let colours = if self.size().element_product() > 4.0 { 80 } else { 40 };
        let mut sprites =
            save(&pictures, Packing { colours, slack: 45.0 }, folder, &format!("props/{id}.png"))?;
        let decal = decal.and_then(|_| sprites.pop());
        let casts = self.shadow && !parts.is_empty();
        let shadow = match casts.then(|| lighting_alone.ground_shadow(&model).trimmed()).flatten() {
            Some(shadow) => {
                save(&[&shadow], Packing { colours: 0, slack: 9.0 }, folder, &format!("shadows/{id}.png"))?
                    .pop()
            }
            None => None,
        };
        let part = |((bounds, _), sprite): (&(Bounds, _), _)| Part {
            min: bounds.min.into(),
            max: bounds.max.into(),
            sprite,
        };
        let parts = parts.iter().zip(sprites).map(part).collect();
        Ok(Prop {
            id: id.clone(),
            footprint: self.footprint,
            solid: self.solid.clone(),
            parts,
            decal,
            shadow,
            lights: model.lights,
        })
    }
}
