//! Paints a part of the world map: paper, a watercolour tint (the "wash") in each scene's terrain colours,
//! ink drawings of what stands there, and the roads.

use bevy::prelude::*;
use image::RgbaImage;

use super::{
    drawings::{self, Drawing, INK},
    scroll::{Road, RoadKind, Scroll, rng_at},
};
use crate::{
    iso::Ground,
    ui::{pen::Pen, tones::ACCENT},
    world::{Chunk, GameWorld, Mood, Overview, Prop, Scene, SceneId, VisualEffect},
};

pub(super) const PAPER: Color = Color::srgb(0.93, 0.87, 0.72);
/// The wash is worked out at points this many UI pixels apart, and blended between them.
const WASH_STEP: f32 = 6.0;
/// How far a scene's land reaches from its middle, as a share of a slot.
const LAND: f32 = 0.78;
/// The distance between two drawings, in UI pixels.
const SPACING: f32 = 19.0;

/// `area` is in UI pixels, and `density` is image pixels per UI pixel.
pub(super) fn paint(scroll: &Scroll, world: &GameWorld, area: Rect, density: f32) -> RgbaImage {
    // A world's own picture lies under this one.
    let is_painted = scroll.picture_area().is_none();
    let size = (area.size() * density).ceil().as_uvec2();
    let mut picture =
        if is_painted { paint_land(scroll, world, area, density) } else { RgbaImage::new(size.x, size.y) };
    let Some(mut pen) = Pen::new(&mut picture, density).map(|pen| pen.starting_at(area.min)) else {
        return picture;
    };
    let accent = ACCENT.colour(world);
    for road in &scroll.roads {
        let bounds = Rect::from_corners(scroll.middle(road.from), scroll.middle(road.to));
        if !bounds.inflate(scroll.slot_size.x).intersect(area).is_empty() {
            draw_road(&mut pen, scroll, road, accent);
        }
    }
    for scene in scroll.scenes().filter(|&scene| area.inflate(SPACING).contains(scroll.middle(scene))) {
        let (radius, colour) = if scene == scroll.here { (7.0, accent) } else { (4.0, PAPER) };
        pen.dot(scroll.middle(scene), radius, colour);
    }
    pen.dot(scroll.middle(scroll.here), 2.0, Color::WHITE);
    picture
}

fn paint_land(scroll: &Scroll, world: &GameWorld, area: Rect, density: f32) -> RgbaImage {
    let lands: Vec<_> =
        scroll.slots_near(area).filter_map(|(_, scene)| Some(Land::new(scroll, world, scene?))).collect();
    let mut picture = wash(&lands, area, density);
    let Some(mut pen) = Pen::new(&mut picture, density).map(|pen| pen.starting_at(area.min)) else {
        return picture;
    };
    for (slot, _) in scroll.slots_near(area).filter(|(_, scene)| scene.is_none()) {
        drawings::draw(&mut pen, Drawing::Cloud, scroll.middle_of_slot(slot), rng_at(slot).f32());
    }
    let wide = area.inflate(3.0 * SPACING);
    let [min, max] = [wide.min, wide.max].map(|point| (point / SPACING).floor().as_ivec2());
    // From the top down, so that nearer drawings cover farther ones.
    for spot in (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))) {
        let mut rng = rng_at(spot);
        let at = (spot.as_vec2() + Vec2::new(rng.f32(), 0.6 * rng.f32())) * SPACING;
        let nearest = lands.iter().min_by(|a, b| a.offset(at).length().total_cmp(&b.offset(at).length()));
        if let Some(drawing) = nearest.and_then(|land| land.drawing(at, rng.f32())) {
            drawings::draw(&mut pen, drawing, at, rng.f32());
        }
    }
    for land in lands.iter().filter(|land| land.scene.mood == Mood::Indoors) {
        for (aside, variety) in [(-20.0, 1.0), (19.0, 0.7)] {
            drawings::draw(&mut pen, Drawing::House, land.middle + Vec2::new(aside, -6.0), variety);
        }
    }

    picture
}

/// A scene's "land": the ellipse of the world map that shows its terrain.
struct Land<'a> {
    world: &'a GameWorld,
    scene: &'a Scene,
    overview: Overview,
    middle: Vec2,
    radius: Vec2,
}

impl<'a> Land<'a> {
    fn new(scroll: &Scroll, world: &'a GameWorld, id: SceneId) -> Self {
        let (scene, radius) = (&world[id], scroll.slot_size * LAND);
        Self {
            world,
            scene,
            overview: Overview::whole(scene, UVec2::new(100, 56)),
            middle: scroll.middle(id),
            radius,
        }
    }

    /// Where a point of the map lies on this land, whose edge is at a distance of 1.
    fn offset(&self, point: Vec2) -> Vec2 {
        (point - self.middle) / self.radius
    }

    /// The cell that is shown at a point. The scene fills the middle of its land, and a point beyond that
    /// shows the nearest cell at the scene's edge.
    fn cell(&self, point: Vec2) -> Ground {
        let pixel = (self.offset(point) * 0.72 + 0.5) * self.overview.size.as_vec2();
        self.scene
            .ground(self.scene.shape.clamp(self.scene.cell(Ground::containing(self.overview.ground(pixel)))))
    }

    /// The land's colour at a point, and that colour's weight from 0 to 1.
    fn tint(&self, point: Vec2) -> (Vec3, f32) {
        let strength = ((1.0 - self.offset(point).length()) * 3.2).clamp(0.0, 1.0);
        let terrain = (strength > 0.0 && self.scene.mood != Mood::Indoors)
            .then(|| self.scene.brush(self.cell(point))?.terrain)
            .flatten();
        let colour = terrain.map_or([170, 175, 120], |terrain| self.world.art.terrains[terrain].colour);
        // Dark terrain is lightened, to look like watercolour.
        (
            Vec3::from(colour.map(f32::from))
                .map(|channel| (channel / 255.0).powf(0.8))
                .max(Vec3::splat(0.36)),
            strength * strength,
        )
    }

    /// What to draw at a point, given a random number from 0 to 1.
    fn drawing(&self, point: Vec2, chance: f32) -> Option<Drawing> {
        let (art, scene, cell) = (&self.world.art, self.scene, self.cell(point));
        let is_under_name = Rect::new(-46.0, -8.0, 46.0, 46.0).contains(point - self.middle);
        if is_under_name || self.offset(point).length() > 0.62 + 0.2 * chance {
            return None;
        }
        // The inside of a building is drawn as a house, and not as its floor.
        let brush = scene.brush(cell).filter(|_| scene.mood != Mood::Indoors)?;
        let placed =
            scene.scenery.placed.get(&Chunk::containing(cell)).into_iter().flat_map(|placed| &placed.props);
        // A large prop on a wall, such as a peak, is landscape and not a building.
        let is_on_open_ground = |at| scene.brush(at).is_some_and(|brush| !brush.wall);
        let near = placed
            .filter(|&&(_, at)| at.steps_to(cell) <= 3 && is_on_open_ground(at))
            .map(|&(prop, _)| &art.props[prop]);
        let prop = near
            .max_by_key(|prop| prop.solid.len())
            .filter(|prop| prop.solid.len() >= 9)
            .or(brush.prop_at(cell).map(|prop| &art.props[prop]));
        let has = |prop: &Prop, wanted| prop.effects.iter().any(|&(effect, _)| effect == wanted);
        match prop {
            _ if brush.terrain.is_some_and(|terrain| art.terrains[terrain].water) => {
                (chance < 0.55).then_some(Drawing::Wave)
            }
            Some(prop) if prop.solid.len() >= 9 => {
                Some(if prop.top().z > 7.5 { Drawing::Pagoda } else { Drawing::House })
            }
            _ if scene.level(cell) >= 10 && chance < 0.4 => Some(Drawing::Mountain),
            Some(prop) if has(prop, VisualEffect::Petals) => {
                Some(Drawing::Tree(Color::srgb(0.93, 0.6, 0.68)))
            }
            Some(prop) if has(prop, VisualEffect::Leaves) => Some(Drawing::Tree(Color::srgb(0.82, 0.4, 0.2))),
            Some(prop) if has(prop, VisualEffect::Sway) => {
                (chance < 0.75).then_some(Drawing::Tree(Color::srgb(0.3, 0.52, 0.36)))
            }
            Some(prop) if prop.top().z < 1.5 => None,
            _ => (!scene.is_floor(cell) && chance < 0.3).then_some(Drawing::Mountain),
        }
    }
}

/// The paper, with the colours of the land on it.
fn wash(lands: &[Land], area: Rect, density: f32) -> RgbaImage {
    let paper = PAPER.to_srgba().to_vec3();
    let colour_at = |spot: IVec2| {
        let point = spot.as_vec2() * WASH_STEP;
        // Displacing the point gives each land a wavy edge.
        let ragged = point
            + Vec2::new((point.y * 0.071).sin() + (point.x * 0.023).sin(), (point.x * 0.057).sin()) * 7.0;
        let (sum, weight) = lands
            .iter()
            .map(|land| land.tint(ragged))
            .fold((Vec3::ZERO, 0.0), |(sum, all), (colour, weight)| (sum + colour * weight, all + weight));
        paper.lerp(sum / weight.max(1e-4), 0.66 * weight.min(1.0)) * (0.985 + 0.025 * rng_at(spot).f32())
    };
    let (first, count) =
        ((area.min / WASH_STEP).floor().as_ivec2(), (area.size() / WASH_STEP).as_ivec2() + 3);
    let colours: Vec<_> =
        (0..count.y).flat_map(|y| (0..count.x).map(move |x| colour_at(first + IVec2::new(x, y)))).collect();

    let (size, mut grain) = ((area.size() * density).round().as_uvec2().max(UVec2::ONE), rng_at(first));
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let at = (area.min + UVec2::new(x, y).as_vec2() / density) / WASH_STEP - first.as_vec2();
        let (spot, share) = (at.as_ivec2().min(count - 2), at.fract());
        let across = |down: i32| {
            let index = ((spot.y + down) * count.x + spot.x) as usize;
            colours[index].lerp(colours[index + 1], share.x)
        };
        let colour = across(0).lerp(across(1), share.y) * (249.0 + 8.0 * grain.f32());
        [colour.x as u8, colour.y as u8, colour.z as u8, 255].into()
    })
}

fn draw_road(pen: &mut Pen, scroll: &Scroll, road: &Road, accent: Color) {
    let point = scroll.course_of(road);
    let points = || (0..=32_u8).map(|step| point(f32::from(step) / 32.0));

    let (width, colour, is_dashed) = match road.kind {
        RoadKind::Open => (1.7, INK, false),
        RoadKind::Shut => (1.7, INK.with_alpha(0.6), true),
        RoadKind::Journey => (3.6, accent, false),
        RoadKind::Flight => (3.0, accent, true),
    };
    pen.line(points(), width + 3.4, PAPER.with_alpha(0.75), false);
    pen.line(points(), width, colour, is_dashed);
    if road.is_one_way {
        let (tip, behind) = if road.from < road.to { (0.55, 0.5) } else { (0.45, 0.5) };
        let back = (point(behind) - point(tip)).normalize_or_zero() * 9.0;
        let barb = |angle| point(tip) + Vec2::from_angle(angle).rotate(back);
        pen.line([barb(0.6), point(tip), barb(-0.6)], width, colour, false);
    }
}
