//! The contact sheet: one image that shows everything in the catalog at the game's size, labelled by id.

use std::path::Path;

use font8x8::legacy::BASIC_LEGACY;
use glam::{IVec2, Vec3, Vec4, ivec2};

use crate::catalog::{Catalog, Prop};
use crate::error::Result;
use crate::file;
use crate::model::material::rgb;
use crate::picture::{Picture, pixels_of};
use crate::projection::PixelRect;

const WIDTH: i32 = 2000;
const GAP: i32 = 12;
const GLYPH_SIZE: i32 = 8;

/// Draws a prop's decal and parts into one picture.
fn assembled(prop: &Prop, folder: &Path) -> Result<Picture> {
    let corners = [Vec3::new(-3.0, 9.0, 0.0), Vec3::new(9.0, -3.0, 0.0), Vec3::Z * 12.0, Vec3::NEG_Z * 8.0];
    let mut whole = Picture::from_fn(PixelRect::enclosing(corners.into_iter(), 0), |_| Vec4::ZERO);
    for sprite in prop.decal.iter().chain(prop.parts.iter().map(|part| &part.sprite)) {
        whole.draw(&sprite.load(folder)?, IVec2::ZERO);
    }
    Ok(whole)
}

fn draw_text(sheet: &mut Picture, text: &str, corner: IVec2) {
    for (place, letter) in (0..).zip(text.bytes()) {
        for dot in pixels_of(PixelRect { corner: IVec2::ZERO, size: IVec2::splat(GLYPH_SIZE) }) {
            let set = BASIC_LEGACY[usize::from(letter & 127)][dot.y as usize] >> dot.x & 1;
            sheet.blend(corner + dot + IVec2::X * place * GLYPH_SIZE, rgb(0x3a3028).extend(set.into()));
        }
    }
}

pub fn render(catalog: &Catalog, folder: &Path) -> Result<Picture> {
    let mut thumbnails = Vec::new();
    for prop in &catalog.props {
        thumbnails.push((&prop.id, assembled(prop, folder)?.halved()));
    }
    for figure in &catalog.figures {
        let frames = file::load(&folder.join(&figure.image))?;
        thumbnails.push((&figure.id, figure.frame(&frames, 0, 2).halved()));
        for portrait in figure.portrait.iter().chain(figure.expressions.values()) {
            thumbnails.push((&figure.id, file::load(&folder.join(portrait))?.halved()));
        }
    }
    for terrain in &catalog.terrains {
        let texture = file::load(&folder.join(&terrain.image))?.halved();
        let swatch = PixelRect { corner: IVec2::ZERO, size: ivec2(112, 72) };
        thumbnails.push((&terrain.id, Picture::from_fn(swatch, |pixel| texture.get(pixel))));
    }
    for icon in &catalog.icons {
        thumbnails.push((&icon.id, file::load(&folder.join(&icon.image))?));
    }
    for still in &catalog.pictures {
        thumbnails.push((&still.id, file::load(&folder.join(&still.image))?.halved().halved()));
    }
    let mut thumbnails: Vec<_> =
        thumbnails.iter().filter_map(|(id, picture)| Some((id, picture.trimmed()?))).collect();
    thumbnails[..catalog.props.len()].sort_by_key(|(_, picture)| -picture.rect.size.y);

    let (mut next, mut bottom) = (IVec2::splat(GAP), 0);
    let mut corners = Vec::new();
    for (id, picture) in &thumbnails {
        let width = picture.rect.size.x.max(id.len() as i32 * GLYPH_SIZE) + GAP;
        if next.x + width > WIDTH {
            next = ivec2(GAP, bottom);
        }
        corners.push(next);
        bottom = bottom.max(next.y + picture.rect.size.y + 2 * GAP);
        next.x += width;
    }
    let mut sheet = Picture::filled(ivec2(WIDTH, bottom), rgb(0xd9d2b4).extend(1.0));
    for ((id, picture), corner) in thumbnails.iter().zip(corners) {
        draw_text(&mut sheet, id, corner);
        sheet.draw(picture, corner + IVec2::Y * GAP - picture.rect.corner);
    }
    Ok(sheet)
}
