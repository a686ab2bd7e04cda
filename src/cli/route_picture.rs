//! `farwalk route --png`: a panel for each leg, with the path drawn over its map.

use std::fmt::Write;

use glam::{UVec2, Vec2};
use image::{RgbImage, Rgba, RgbaImage, buffer::ConvertBuffer, imageops};
use resvg::{tiny_skia, usvg};

use super::{Refusal, refuse};
use crate::{
    iso::Ground,
    nav::{Leg, Plan, Planner},
    world::{Flags, NORMAL_COST, Overview, Scene},
};

const MAP: UVec2 = UVec2::new(600, 340);
const CAPTION_HEIGHT: u32 = 44;
const MOST_LEGS: usize = 400;
const PAPER: Rgba<u8> = Rgba([34, 30, 28, 255]);

pub(super) fn draw(planner: &Planner, plan: &Plan, flags: &Flags) -> Result<RgbImage, Refusal> {
    if plan.legs.len() > MOST_LEGS {
        return Err(refuse(format!(
            "this journey has {} legs, and a picture holds {MOST_LEGS}",
            plan.legs.len()
        )));
    }
    let world = planner.world();
    let columns = (plan.legs.len() as f32).sqrt().ceil() as u32;
    let panel = MAP + UVec2::new(0, CAPTION_HEIGHT);
    let size = panel * UVec2::new(columns, (plan.legs.len() as u32).div_ceil(columns));

    let mut picture = RgbaImage::from_pixel(size.x, size.y, PAPER);
    let mut marks = String::new();
    for (index, leg) in (0..).zip(&plan.legs) {
        let corner = panel * UVec2::new(index % columns, index / columns) + UVec2::new(0, CAPTION_HEIGHT);
        let overview = Overview::whole(&world[leg.scene], MAP);
        let mut map = overview.draw(&world[leg.scene], &world.art);
        tint_terrain(&mut map, &overview, &world[leg.scene], flags);
        imageops::overlay(&mut picture, &map, corner.x.into(), corner.y.into());
        let _ = write!(
            marks,
            r#"<g transform="translate({} {})">{}</g>"#,
            corner.x,
            corner.y,
            leg_marks(planner, leg, index + 1, &overview)
        );
    }

    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}">{marks}</svg>"#,
        size.x, size.y
    );
    let tree = usvg::Tree::from_str(&svg, &with_system_fonts()).map_err(refuse)?;
    if let Some(mut canvas) = tiny_skia::PixmapMut::from_bytes(&mut picture, size.x, size.y) {
        resvg::render(&tree, tiny_skia::Transform::identity(), &mut canvas);
    }
    Ok(picture.convert())
}

/// Shows a scene's costs, levels, cliffs and doors on its overview.
fn tint_terrain(map: &mut RgbaImage, overview: &Overview, scene: &Scene, flags: &Flags) {
    const CHEAP: [u8; 3] = [255, 236, 170];
    const COSTLY: [u8; 3] = [96, 60, 120];
    const HIGH: [u8; 3] = [255, 255, 255];
    const CLIFF: [u8; 3] = [20, 16, 14];
    const OPEN_DOOR: [u8; 3] = [40, 170, 90];
    const SHUT_DOOR: [u8; 3] = [200, 30, 40];

    let highest = scene.levels.iter().copied().max().unwrap_or(1);
    let cell_at = |x, y| Ground::containing(overview.ground(UVec2::new(x, y).as_vec2() + 0.5));
    for (x, y, pixel) in map.enumerate_pixels_mut() {
        let mut blend = |colour: [u8; 3], share: f32| {
            for (channel, to) in pixel.0.iter_mut().zip(colour) {
                *channel = (f32::from(*channel) * (1.0 - share) + f32::from(to) * share) as u8;
            }
        };
        let (cell, level) = (cell_at(x, y), scene.level(cell_at(x, y)));
        let doublings = (f32::from(scene.cost(cell)) / f32::from(NORMAL_COST)).log2();
        blend(if doublings < 0.0 { CHEAP } else { COSTLY }, (0.3 * doublings.abs()).min(0.7));
        blend(HIGH, 0.4 * f32::from(level) / f32::from(highest));
        if [cell_at(x + 1, y), cell_at(x, y + 1)].iter().any(|&next| scene.level(next).abs_diff(level) > 1) {
            blend(CLIFF, 1.0);
        }
        if let Some(door) = scene.door_at(cell) {
            blend(if door.is_open(flags) { OPEN_DOOR } else { SHUT_DOOR }, 1.0);
        }
    }
}

/// The SVG for one leg. Ids contain no characters that XML would need escaped.
fn leg_marks(planner: &Planner, leg: &Leg, number: u32, overview: &Overview) -> String {
    let world = planner.world();
    let scene = &world[leg.scene];
    let cells = std::iter::once(scene.ground(leg.from)).chain(planner.path(leg).into_iter().flatten());
    let points: Vec<Vec2> = cells.map(|cell| overview.pixel(cell.centre())).collect();
    let line = points.iter().map(|point| format!("{},{}", point.x, point.y)).collect::<Vec<_>>().join(" ");
    let dot = |at: Vec2, colour| {
        format!(
            r##"<circle cx="{}" cy="{}" r="6" fill="{colour}" stroke="#221e1c" stroke-width="2"/>"##,
            at.x, at.y
        )
    };
    let (end_colour, exit) = match (leg.portal, leg.warp) {
        (Some(portal), _) => ("#5cc8ff", format!(", then {}", world[portal].trigger)),
        (None, Some(warp)) => ("#c88cff", format!(", then the warp {}", world[warp].id)),
        (None, None) => ("#ff5a48", String::new()),
    };
    format!(
        r##"<text x="18" y="-12" font-size="20" fill="#f4e8cc">{number}. {}: {} to {}{exit}</text>
        <g fill="none" stroke-linejoin="round"><polyline points="{line}" stroke="#221e1c" stroke-width="6"/>
        <polyline points="{line}" stroke="#ffd257" stroke-width="3"/></g>{}{}"##,
        scene.id,
        leg.from,
        leg.to,
        dot(points[0], "#7be07b"),
        dot(points[points.len() - 1], end_colour),
    )
}

/// Captions use the system's fonts, and Bevy's own where there are none.
fn with_system_fonts() -> usvg::Options<'static> {
    let mut options = usvg::Options::default();
    let fonts = options.fontdb_mut();
    fonts.load_font_data(bevy::text::DEFAULT_FONT_DATA.to_vec());
    let built_in = fonts.faces().next().and_then(|face| face.families.first()).map(|(name, _)| name.clone());
    fonts.load_system_fonts();
    options.font_family = built_in.unwrap_or_default();
    options
}
