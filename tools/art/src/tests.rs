//! Checks that the committed images and catalog obey the rules that the game's draw order relies on.

use glam::{IVec2, Vec2, Vec3, Vec4, ivec2, vec2, vec3};

use crate::catalog::{Catalog, DEFAULT_WIDTH, Part};
use crate::design::Design;
use crate::figures::MAX_HEIGHT;
use crate::picture::{Picture, pixels_of};
use crate::props::HEADROOM;
use crate::{art_folder, figures, file, ground, icons, props, stills};

fn catalog() -> Catalog {
    Catalog::load(&art_folder()).unwrap()
}

fn image(path: &str) -> Picture {
    file::load(&art_folder().join(path)).unwrap()
}

/// The first visible pixel whose centre is outside the box's silhouette, which is a hexagon. This tests
/// against the hexagon's edges, so that it is independent of the renderer's `in_silhouette`.
fn first_pixel_outside(picture: &Picture, min: Vec3, max: Vec3) -> Option<IVec2> {
    let project = |u: f32, v: f32, z: f32| vec2(64.0 * (u - v), 32.0 * (u + v) - 64.0 * z);
    let hexagon = [
        project(min.x, min.y, max.z),
        project(max.x, min.y, max.z),
        project(max.x, min.y, min.z),
        project(max.x, max.y, min.z),
        project(min.x, max.y, min.z),
        project(min.x, max.y, max.z),
    ];
    let outside =
        |at: Vec2| (0..6).any(|i| (hexagon[(i + 1) % 6] - hexagon[i]).perp_dot(at - hexagon[i]) < -0.1);
    picture.visible_pixels().find(|pixel| outside(pixel.as_vec2() + 0.5))
}

fn corners(part: &Part) -> (Vec3, Vec3) {
    (part.min.into(), part.max.into())
}

#[test]
fn a_pixel_outside_a_box_is_detected() {
    let mut picture = Picture::filled(ivec2(80, 8), Vec4::ZERO);
    picture.blend(ivec2(63, 0), Vec4::ONE);
    assert_eq!(first_pixel_outside(&picture, Vec3::ZERO, Vec3::ONE), None);
    picture.blend(ivec2(64, 0), Vec4::ONE);
    assert_eq!(first_pixel_outside(&picture, Vec3::ZERO, Vec3::ONE), Some(ivec2(64, 0)));
}

#[test]
fn parts_lie_within_their_silhouettes() {
    for prop in catalog().props {
        for part in &prop.parts {
            let (picture, (min, max)) = (part.sprite.load(&art_folder()).unwrap(), corners(part));
            assert!(picture.visible_pixels().count() > 0, "{} has an empty part", prop.id);
            assert_eq!(first_pixel_outside(&picture, min, max), None, "{}", prop.id);
        }
    }
}

#[test]
fn the_boxes_of_a_prop_are_disjoint() {
    for prop in catalog().props {
        for (index, (min, max)) in prop.parts.iter().map(corners).enumerate() {
            for (other_min, other_max) in prop.parts[..index].iter().map(corners) {
                assert!(max.cmple(other_min).any() || other_max.cmple(min).any(), "{}", prop.id);
            }
        }
    }
}

#[test]
fn low_parts_stand_on_solid_cells() {
    for prop in catalog().props.iter().filter(|prop| !prop.solid.is_empty()) {
        for (min, max) in prop.parts.iter().map(corners).filter(|(min, _)| min.z < HEADROOM) {
            let covers = |cells: &[u8; 4]| {
                let [u, v, along_u, along_v] = cells.map(f32::from);
                u <= min.x && v <= min.y && max.x <= u + along_u && max.y <= v + along_v
            };
            assert!(prop.solid.iter().any(covers), "{}", prop.id);
        }
    }
}

#[test]
fn a_figure_fits_through_a_prop_with_no_solid_cells() {
    // The game blocks the cells of a shut door itself.
    let is_shut_door = |id: &str| id.contains("_shut_") || id == "darkness";
    for prop in catalog().props.iter().filter(|prop| prop.solid.is_empty() && !is_shut_door(&prop.id)) {
        // The extra thousandth allows for rounding.
        let margin = 0.5 - DEFAULT_WIDTH / 2.0 + 0.001;
        let from = vec3(margin, margin, 0.0);
        let to = (Vec2::from(prop.footprint.map(f32::from)) - margin).extend(MAX_HEIGHT);
        for (min, max) in prop.parts.iter().map(corners) {
            assert!(max.cmple(from).any() || to.cmple(min).any(), "{}", prop.id);
        }
    }
}

#[test]
fn frames_lie_within_their_silhouettes() {
    for figure in catalog().figures {
        let sheet = image(&figure.image);
        let clips = [figure.idle, figure.walk].into_iter().chain(figure.attack).chain(figure.defeat);
        let clips = clips.chain(figure.poses.values().copied());
        let columns = clips.map(|[first, count]| first + count).max().unwrap();
        assert_eq!(sheet.rect.size, IVec2::from(figure.frame) * ivec2(columns, 8), "{}", figure.id);
        assert!(sheet.rect.size.max_element() <= 4096, "{}", figure.id);
        // Whatever fits in one cell must also fit under an overhang.
        assert!(figure.height <= MAX_HEIGHT || figure.width > 1.0, "{}", figure.id);
        let half = figure.width / 2.0;
        let (min, max) = (vec3(-half, -half, 0.0), vec3(half, half, figure.height));
        for (column, row) in (0..columns).flat_map(|column| (0..8).map(move |row| (column, row))) {
            let frame = figure.frame(&sheet, column, row);
            assert!(frame.visible_pixels().count() > 100, "{} {column},{row} is empty", figure.id);
            assert_eq!(first_pixel_outside(&frame, min, max), None, "{} {column},{row}", figure.id);
        }
    }
}

#[test]
fn only_an_unusual_width_is_written() {
    for figure in catalog().figures {
        let text = ron::to_string(&figure).unwrap();
        assert_eq!(text.contains("width:"), figure.id.starts_with("ninebends"), "{text}");
    }
}

#[test]
fn terrains_are_opaque_and_seamless() {
    for terrain in catalog().terrains {
        let texture = image(&terrain.image);
        let size = texture.rect.size;
        assert_eq!(size, ivec2(1024, 512));
        assert!(texture.pixels.iter().all(|pixel| pixel.w >= 1.0), "{}", terrain.id);
        // The difference across the seam must not be much more than the largest difference between two
        // adjacent rows or columns inside the texture.
        for axis in 0..2 {
            let mut jumps = vec![0.0; size[axis] as usize];
            for pixel in pixels_of(texture.rect) {
                let next = (pixel + IVec2::AXES[axis]).rem_euclid(size);
                jumps[pixel[axis] as usize] += texture.get(pixel).distance(texture.get(next));
            }
            let seam = jumps.pop().unwrap();
            assert!(seam <= 1.25 * jumps.into_iter().fold(0.0, f32::max), "{}", terrain.id);
        }
    }
}

#[test]
fn the_catalog_lists_every_design() {
    fn check<D: Design>(designs: &[D], entries: &[D::Entry]) {
        assert_eq!(
            designs.iter().map(D::id).collect::<Vec<_>>(),
            entries.iter().map(D::id_of).collect::<Vec<_>>()
        );
    }
    let catalog = catalog();
    check(ground::ALL, &catalog.terrains);
    check(&props::all(), &catalog.props);
    check(&figures::all(), &catalog.figures);
    check(icons::ALL, &catalog.icons);
    check(stills::ALL, &catalog.pictures);
}
