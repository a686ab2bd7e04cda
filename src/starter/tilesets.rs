//! The art as Tiled tilesets. Each tile is a preview, with a property that names what it stands for.

use std::{collections::BTreeMap, fmt::Write, path::Path};

use glam::{IVec2, UVec2, Vec2};
use image::RgbaImage;

use super::{
    File,
    previews::{self, Canvas},
};
use crate::{
    iso::Ground,
    source::FileRef,
    world::{Art, Picture},
};

/// How far every preview in `props.tsx` extends to each side of its cell's back corner, and below it.
/// They must all be the same, because Tiled aligns tiles by their bottom left and has one offset per tileset.
const PROP_EXTENT: IVec2 = IVec2::new(96, 48);

const MARKERS: [(&str, [u8; 3]); 2] = [("wall", [230, 40, 40]), ("floor", [40, 220, 90])];

/// The `.tsx` files and their images.
pub(super) fn generate(art: &Art) -> Result<Vec<File>, String> {
    let mut terrain = Tileset::new("terrain", IVec2::ZERO);
    for (id, entry) in art.terrains.iter() {
        let name = art.terrains.name(id);
        terrain.add(name, "", &property("terrain", "string", name), previews::swatch(art, entry)?)?;
    }

    let mut props = Tileset::new("props", IVec2::new(32 - PROP_EXTENT.x, PROP_EXTENT.y - 32));
    let mut buildings = Tileset::new("buildings", IVec2::ZERO);
    for (id, prop) in art.props.iter() {
        let (name, pictures) = (art.props.name(id), previews::pictures(prop));
        let (reach, top) = extent(&pictures);
        let is_small =
            reach.cmple(PROP_EXTENT).all() && prop.solid.iter().all(|&cell| cell == Ground::default());
        let (tileset, frame) =
            if props.ids.contains_key(name) || (is_small && !buildings.ids.contains_key(name)) {
                (&mut props, frame(PROP_EXTENT, top))
            } else {
                (&mut buildings, snapping_frame(&pictures))
            };
        let properties = property("prop", "string", name) + &origin(frame);
        tileset.add(name, "", &properties, previews::draw(art, &pictures, frame)?)?;
    }

    let mut markers = Tileset::new("markers", IVec2::ZERO);
    for (name, colour) in MARKERS {
        markers.add(name, name, &property("wall", "bool", name == "wall"), previews::marker(colour))?;
    }
    for (id, figure) in art.figures.iter() {
        // The second row faces the viewer, and a figure's offset is counted from the middle of its cell.
        let corner = figure.frame.pixels * UVec2::new(figure.idle.first, 1);
        let pictures = [Picture { corner, offset: figure.frame.offset + Vec2::Y * 16.0, ..figure.frame }];
        let frame = snapping_frame(&pictures);
        markers.add(
            art.figures.name(id),
            "character",
            &origin(frame),
            previews::draw(art, &pictures, frame)?,
        )?;
    }
    Ok([terrain, props, buildings, markers].into_iter().flat_map(Tileset::into_files).collect())
}

/// How far pictures reach to either side of the back corner and below it, and how far above it.
fn extent(pictures: &[Picture]) -> (IVec2, u32) {
    let corners = pictures.iter().flat_map(|picture| [picture.offset, picture.offset + picture.size]);
    let reach = corners.clone().fold(Vec2::ONE, |reach, corner| reach.max(corner.with_x(corner.x.abs())));
    (reach.ceil().as_ivec2(), corners.fold(0.0, |top, corner| f32::max(top, -corner.y)).ceil() as u32)
}

fn frame(reach: IVec2, top: u32) -> Canvas {
    // Rounded up, so that touching up the art seldom changes a `.tsx` file.
    let origin = IVec2::new(reach.x, top.next_multiple_of(32) as i32);
    Canvas { size: (origin + reach).as_uvec2(), origin }
}

/// A frame whose bottom middle is on a corner of the grid. That is the point that Tiled snaps an object by.
fn snapping_frame(pictures: &[Picture]) -> Canvas {
    let (reach, top) = extent(pictures);
    frame(reach.map(|length| (length as u32).next_multiple_of(32) as i32), top)
}

fn property(name: &str, kind: &str, value: impl std::fmt::Display) -> String {
    format!("   <property name=\"{name}\" type=\"{kind}\" value=\"{value}\"/>\n")
}

fn origin(frame: Canvas) -> String {
    property("origin_x", "int", frame.origin.x) + &property("origin_y", "int", frame.origin.y)
}

struct Tileset {
    name: &'static str,
    offset: IVec2,
    /// Tile ids by name, including those of art that has since been removed.
    ids: BTreeMap<String, u32>,
    /// The XML of each tile, by id.
    tiles: BTreeMap<u32, String>,
    largest: UVec2,
    images: Vec<File>,
}

impl Tileset {
    /// Starts from the ids in the committed tileset. Maps store tile ids, so an id must never change.
    fn new(name: &'static str, offset: IVec2) -> Self {
        let committed = FileRef::built_in(format!("assets/tiled/{name}.tsx"));
        let ids = committed.read(u64::MAX).ok().and_then(|bytes| tile_ids(str::from_utf8(&bytes).ok()?));
        Self {
            name,
            offset,
            ids: ids.unwrap_or_default(),
            tiles: BTreeMap::new(),
            largest: UVec2::ONE,
            images: Vec::new(),
        }
    }

    fn add(&mut self, name: &str, class: &str, properties: &str, image: RgbaImage) -> Result<(), String> {
        let next = self.ids.values().max().map_or(0, |last| last + 1);
        let id = *self.ids.entry(name.to_owned()).or_insert(next);
        let (path, (width, height)) = (format!("{}/{name}.png", self.name), image.dimensions());
        let class = if class.is_empty() { String::new() } else { format!(" type=\"{class}\"") };
        let tile = format!(
            " <tile id=\"{id}\"{class}>\n  <properties>\n{properties}  </properties>\n  \
             <image width=\"{width}\" height=\"{height}\" source=\"{path}\"/>\n </tile>\n"
        );
        self.tiles.insert(id, tile);
        self.largest = self.largest.max(UVec2::new(width, height));
        self.images.push((path.into(), previews::encode(&image)?));
        Ok(())
    }

    fn into_files(self) -> Vec<File> {
        let Self { name, offset, tiles, largest, mut images, .. } = self;
        let mut xml = format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tileset version=\"1.8\" name=\"{name}\" tilewidth=\"{}\" \
             tileheight=\"{}\" tilecount=\"{}\" columns=\"0\" objectalignment=\"bottom\">\n",
            largest.x,
            largest.y,
            tiles.len()
        );
        if offset != IVec2::ZERO {
            _ = writeln!(xml, " <tileoffset x=\"{}\" y=\"{}\"/>", offset.x, offset.y);
        }
        xml.extend(tiles.into_values());
        images.push((format!("{name}.tsx").into(), (xml + "</tileset>\n").into()));
        images
    }
}

/// The id of each tile in a `.tsx` file, by the name of its image.
fn tile_ids(xml: &str) -> Option<BTreeMap<String, u32>> {
    let document = roxmltree::Document::parse(xml).ok()?;
    let entry = |image: roxmltree::Node| {
        let name = Path::new(image.attribute("source")?).file_stem()?.to_str()?.to_owned();
        Some((name, image.parent()?.attribute("id")?.parse().ok()?))
    };
    document.descendants().filter(|node| node.has_tag_name("image")).map(entry).collect()
}
