//! Resolves art files. A world replaces a piece of built-in art by using the same id.

use std::{collections::BTreeMap, io::Cursor};

use glam::{UVec2, Vec2, Vec3};

use super::{
    art_scale,
    format::{
        Name,
        art::{ArtFile, FigureEntry, PropEntry, SpriteEntry},
    },
    reader::{Declared, Reader},
};
use crate::{
    iso::{Bounds, Ground, project},
    limits,
    source::{FileRef, ReadError, Report, Span},
    world::{
        Art, Clip, Face, Figure, Flip, ImageFile, ImageId, Light, Part, Picture, Prop, Recolour,
        ScreenDirection, Terrain,
    },
};

pub(super) fn load_built_in(reader: &mut Reader, art: &mut Art) {
    for path in ["assets/sounds.ron", "assets/art/art.ron", "assets/effects.ron"] {
        load_file(reader, art, &FileRef::built_in(path), None, &mut Default::default());
    }
}

pub(super) fn load_own(reader: &mut Reader, art: &mut Art, world: &FileRef, names: &[Name]) {
    let mut declared = Default::default();
    for (file, span) in reader.listed_files(world, names) {
        load_file(reader, art, &file, Some(span), &mut declared);
    }
}

/// Why an image could not be loaded.
pub(super) enum ImageError {
    Unreadable(ReadError),
    NotPng,
    TooLarge(UVec2),
}

impl ImageError {
    pub fn report(&self, report: &mut Report, file: &FileRef, span: Span) {
        match self {
            Self::Unreadable(error) => report.read_failed(file, error, Some(span)),
            Self::NotPng => {
                report.error_with_help(
                    span,
                    format!("{file} is not a PNG image"),
                    "export it as PNG".to_owned(),
                );
            }
            Self::TooLarge(UVec2 { x, y }) => {
                report.error(
                    span,
                    format!("{file} is {x}×{y} px, and the limit is {} a side", limits::IMAGE_SIDE),
                );
            }
        }
    }
}

/// Adds the PNG at `path`, which is written in the file `from`, or reports why it cannot be loaded.
pub(super) fn image(report: &mut Report, art: &mut Art, from: &FileRef, path: &Name) -> Option<ImageId> {
    let file = from.sibling(path);
    let id = try_image(report, art, &file, path.span)
        .map_err(|error| error.report(report, &file, path.span))
        .ok()?;
    art.images.get_mut(id).is_used = true;
    Some(id)
}

/// Adds a PNG to `art`, after checking its header and size. Its pixels are not decoded.
pub(super) fn try_image(
    report: &mut Report,
    art: &mut Art,
    file: &FileRef,
    span: Span,
) -> Result<ImageId, ImageError> {
    let key = file.key();
    if let Some(known) = art.images.find(&key) {
        return Ok(known);
    }
    report.paths.extend(file.disk_path().map(Into::into));
    let bytes = file.read(limits::BINARY_BYTES).map_err(ImageError::Unreadable)?;
    let header = image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Png);
    let size = UVec2::from(header.into_dimensions().map_err(|_| ImageError::NotPng)?);
    if size.max_element() > limits::IMAGE_SIDE {
        return Err(ImageError::TooLarge(size));
    }
    Ok(art.images.insert(
        &key,
        ImageFile {
            file: file.clone(),
            size,
            span,
            recolour: Recolour::default(),
            is_tile: false,
            is_used: false,
        },
    ))
}

/// Checks that a font file can be read, and that it begins as a TrueType or OpenType file does.
pub(super) fn check_font(reader: &mut Reader, file: &FileRef, span: Span) -> Option<()> {
    const SIGNATURES: [&[u8]; 4] = [b"\0\x01\0\0", b"OTTO", b"true", b"ttcf"];
    let bytes = reader.report.read_bytes(file, limits::BINARY_BYTES, Some(span))?;
    if !SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
        reader.report.tolerate(span, format!("{file} is not a font"), "use a TTF, OTF or TTC file");
    }
    Some(())
}

fn load_file(
    reader: &mut Reader,
    art: &mut Art,
    file: &FileRef,
    asked_at: Option<Span>,
    declared: &mut [Declared; 6],
) {
    let Some(entries) = reader.read::<ArtFile>(file, asked_at) else { return };
    let scale = entries.scale.map_or(Some(1.0), |scale| {
        reader.require((0.1..=16.0).contains(&*scale), scale.span, || {
            "the scale must be from 0.1 to 16".into()
        })?;
        Some(*scale)
    });
    let [terrains, props, figures, icons, pictures, sounds] = declared;
    super::sounds::load_sounds(reader, art, file, &entries, sounds);
    let mut loader = ArtLoader { reader, art, file, scale: scale.unwrap_or(1.0) };

    for entry in &entries.terrains.0 {
        let terrain = loader.entry(terrains, &entry.id, "terrain", |loader| {
            let terrains = &loader.art.terrains;
            let has_room = terrains.len() < limits::TERRAINS || terrains.find(&entry.id).is_some();
            loader.reader.require(has_room, entry.id.span, || {
                format!("a world may have {} terrains, the built-in ones included", limits::TERRAINS)
            })?;
            let (image, colour) = (loader.image(&entry.image)?, entry.colour.into());
            let face = entry.face.unwrap_or(if entry.water { Face::Waterfall } else { Face::Plain });
            let step =
                entry.step.as_ref().and_then(|name| loader.reader.find(&loader.art.sounds, name, "sound"));
            Some(Terrain {
                image,
                colour,
                face,
                step,
                edge: entry.edge,
                water: entry.water,
                solid: entry.solid,
            })
        });
        if let Some(terrain) = terrain {
            loader.art.terrains.insert(&entry.id, terrain);
        }
    }
    for entry in &entries.props.0 {
        if let Some(prop) = loader.entry(props, &entry.id, "prop", |loader| loader.prop(entry)) {
            loader.art.props.insert(&entry.id, prop);
        }
    }
    for entry in &entries.figures.0 {
        if let Some(figure) = loader.entry(figures, &entry.id, "figure", |loader| loader.figure(entry)) {
            loader.art.figures.insert(&entry.id, figure);
        }
    }
    for entry in &entries.icons.0 {
        if let Some(icon) = loader.entry(icons, &entry.id, "icon", |loader| loader.image(&entry.image)) {
            loader.art.icons.insert(&entry.id, icon);
        }
    }
    for entry in &entries.pictures.0 {
        if let Some(picture) =
            loader.entry(pictures, &entry.id, "picture", |loader| loader.image(&entry.image))
        {
            loader.art.pictures.insert(&entry.id, picture);
        }
    }
    super::sounds::load_effects(reader, art, &entries);
}

/// Resolves the entries of one art file.
struct ArtLoader<'a> {
    reader: &'a mut Reader,
    art: &'a mut Art,
    file: &'a FileRef,
    scale: f32,
}

impl ArtLoader<'_> {
    fn entry<T>(
        &mut self,
        declared: &mut Declared,
        id: &Name,
        noun: &str,
        resolve: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let resolved = self.reader.declare(declared, id, noun).then(|| resolve(self))?;
        if resolved.is_none() {
            self.reader.excuse(id);
        }
        resolved
    }

    fn image(&mut self, path: &Name) -> Option<ImageId> {
        image(&mut self.reader.report, self.art, self.file, path)
    }

    fn picture(
        &mut self,
        path: &Name,
        rect: Option<(u32, u32, u32, u32)>,
        origin: (f32, f32),
    ) -> Option<Picture> {
        let image = self.image(path)?;
        let whole = self.art.images[image].size;
        let (corner, pixels) =
            rect.map_or((UVec2::ZERO, whole), |(x, y, w, h)| (UVec2::new(x, y), UVec2::new(w, h)));
        let fits = pixels.min_element() > 0 && corner.saturating_add(pixels).cmple(whole).all();
        self.reader.require(fits, path.span, || {
            format!("the rectangle is empty or runs off this image, which is {}×{} px", whole.x, whole.y)
        })?;
        let origin = Vec2::from(origin);
        self.reader.require(
            origin.abs().cmple(Vec2::splat(limits::IMAGE_SIDE as f32)).all(),
            path.span,
            || format!("the origin is more than {} px from this image", limits::IMAGE_SIDE),
        )?;
        let (offset, size) = (-origin / self.scale, pixels.as_vec2() / self.scale);
        Some(Picture {
            image,
            corner,
            pixels,
            offset,
            size,
            flip: Flip::default(),
            opacity: 1.0,
            animation: None,
        })
    }

    fn sprite(&mut self, sprite: &SpriteEntry) -> Option<Picture> {
        self.picture(&sprite.image, sprite.rect, sprite.origin)
    }

    fn bounds(&mut self, min: Vec3, max: Vec3, span: Span) -> Option<Bounds> {
        let most = Vec2::splat(limits::PROP_SIDE as f32).extend(limits::HEIGHT);
        let is_valid = min.cmplt(max).all() && min.cmpge(-most).all() && max.cmple(most).all();
        self.reader.require(is_valid, span, || {
            format!("a box needs a size above 0 on each axis, within {} cells of its prop", limits::PROP_SIDE)
        })?;
        Some(Bounds { min, max })
    }

    fn prop(&mut self, entry: &PropEntry) -> Option<Prop> {
        let span = entry.id.span;
        let (along_u, along_v) = entry.footprint;
        let whole_footprint = [(0, 0, along_u, along_v)];
        let mut solid = Vec::new();
        for &(u, v, along_u, along_v) in entry.solid.as_deref().unwrap_or(&whole_footprint) {
            self.reader.require(along_u.max(along_v) <= limits::PROP_SIDE, span, || {
                format!("a prop may be at most {} cells a side", limits::PROP_SIDE)
            })?;
            self.reader.cover(u64::from(along_u * along_v), span)?;
            solid.extend(Ground::new(u.into(), v.into()).rectangle(along_u, along_v));
        }

        // The rectangles may overlap.
        let mut seen = rustc_hash::FxHashSet::default();
        solid.retain(|&cell| seen.insert(cell));

        let mut parts = Vec::new();
        self.reader.require(entry.image.is_some() == entry.height.is_some(), span, || {
            "a prop that is one image needs both `image` and `height`".into()
        })?;
        if let (Some(path), Some(height)) = (&entry.image, entry.height) {
            let bounds = self.bounds(Vec3::ZERO, Vec3::new(along_u as f32, along_v as f32, height), span)?;
            parts.push(Part {
                bounds,
                picture: centred_on_box(self.picture(path, None, (0.0, 0.0))?, bounds),
            });
        }
        for part in &entry.parts {
            let bounds = self.bounds(part.min.into(), part.max.into(), part.sprite.image.span)?;
            parts.push(Part { bounds, picture: self.sprite(&part.sprite)? });
        }

        art_scale::check_prop(&mut self.reader.report, &entry.id, &parts, self.scale);

        let lights: Vec<_> = entry
            .lights
            .iter()
            .map(|light| Light { at: light.at.into(), radius: light.radius, colour: light.colour.into() })
            .collect();
        let is_valid =
            |light: &Light| light.at.is_finite() && (0.1..=limits::RADIUS as f32).contains(&light.radius);
        self.reader.require(lights.iter().all(is_valid), span, || {
            format!("a light's radius must be from 0.1 to {}", limits::RADIUS)
        })?;
        let [decal, shadow] = [&entry.decal, &entry.shadow].map(|sprite| self.sprite(sprite.as_ref()?));
        Some(Prop { solid, parts, decal, shadow, lights, ..Prop::default() })
    }

    fn figure(&mut self, entry: &FigureEntry) -> Option<Figure> {
        let (width, height) = entry.frame;
        let frame = self.picture(&entry.image, Some((0, 0, width, height)), entry.origin)?;
        let frames = self.art.images[frame.image].size / frame.pixels;
        let [idle, walk, attack, defeat] = [Some(entry.idle), entry.walk, entry.attack, entry.defeat]
            .map(|clip| clip.unwrap_or(entry.idle))
            .map(|(first, frames)| Clip { first, frames });
        let poses = entry.poses.iter().map(|(name, &(first, frames))| (name.clone(), Clip { first, frames }));
        let poses: BTreeMap<_, _> = poses.collect();
        let fits = |clip: &Clip| clip.frames > 0 && clip.first.saturating_add(clip.frames) <= frames.x;
        let facings = entry.facings.as_ref().map_or(&ScreenDirection::ALL[..], |facings| &facings.value);
        let has_repeat = (0..facings.len().min(9)).any(|row| facings[..row].contains(&facings[row]));
        self.reader.require(
            !facings.is_empty() && !has_repeat,
            entry.facings.as_ref().map_or(entry.id.span, |it| it.span),
            || "`facings` must name the way that each row faces, and none of them twice".into(),
        )?;
        self.reader.require(
            frames.y as usize >= facings.len() && [idle, walk, attack, defeat].iter().chain(poses.values()).all(fits),
            entry.image.span,
            || {
                format!(
                    "this sheet has {}×{} frames; it needs {} rows, one for each of its `facings`, and the columns of every clip",
                    frames.x,
                    frames.y,
                    facings.len()
                )
            },
        )?;
        let is_valid = |number| (0.1..=limits::HEIGHT).contains(&number);
        self.reader.require(
            [entry.height, entry.width, entry.stride].into_iter().all(is_valid),
            entry.id.span,
            || format!("a figure's height, width and stride must be from 0.1 to {}", limits::HEIGHT),
        )?;
        art_scale::check_figure(&mut self.reader.report, &entry.id, &frame, entry.height);
        let portrait = entry.portrait.as_ref().and_then(|path| self.image(path));
        let expressions =
            entry.expressions.iter().filter_map(|(name, path)| Some((name.clone(), self.image(path)?)));
        Some(Figure {
            poses,
            expressions: expressions.collect(),
            frame,
            rows: ScreenDirection::ALL.map(|facing| facing.nearest_row(facings)),
            height: entry.height,
            width: entry.width,
            stride: entry.stride,
            idle,
            walk,
            attack,
            defeat,
            portrait,
        })
    }
}

/// Centres a picture on a box, with its bottom edge at the box's front corner.
fn centred_on_box(picture: Picture, bounds: Bounds) -> Picture {
    let middle = project(bounds.min.midpoint(bounds.max)).x;
    let bottom = project(bounds.max.with_z(0.0)).y;
    Picture { offset: Vec2::new(middle - picture.size.x / 2.0, bottom - picture.size.y), ..picture }
}
