//! Makes higher layers cover lower ones, as they do in Tiled.
//!
//! The game draws flat pictures first, and then orders the rest by their boxes. So a standing picture would
//! hide a picture on a higher layer that is flat or behind it. The box of such a picture is moved towards the
//! viewer until it is in front. That does not move it on screen.

use glam::{IVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::{
    MapBuilder,
    grid::back_corner,
    pieces::{Lift, Piece},
    piles::{FLAT, Piles},
    silhouette::{Mask, area_where},
};
use crate::{
    iso::Ground,
    source::Span,
    world::{Part, Picture, Rank},
};

/// Pictures overlap if they share this many pixels, or a quarter of the upper one's. Tiles that only meet
/// share fewer.
const LEAST_OVERLAP: f32 = 96.0;
/// The side of the squares of screen by which standing pictures are found, in pixels.
const BUCKET: f32 = 128.0;
/// The most work for one map, in boxes compared. Pictures in one place take quadratic time.
const MOST_WORK: usize = 400_000_000;
/// The work of comparing the pixels of two pictures.
const PIXEL_WORK: usize = 200;

/// What holds a piece. Each number is an index.
#[derive(Clone, Copy)]
enum Holder {
    Cell(usize),
    PlacedPieces(usize),
    ArtProp(usize),
}

/// A standing piece, counted from the screen's origin.
struct Underlay {
    piece: Piece,
    level: u8,
    /// Whether it was lifted over a lower layer. Its neighbours in front on its own layer then follow it.
    leads: bool,
}

#[derive(Default)]
struct Underlays {
    list: Vec<Underlay>,
    buckets: FxHashMap<IVec2, Vec<u32>>,
    work: usize,
}

pub(super) fn lift_higher_layers(builder: &mut MapBuilder, piles: &mut Piles, span: Span) {
    let mut underlays = Underlays::default();
    for (_, cell, holder, index) in in_tileds_order(builder, piles) {
        let mut piece = match holder {
            Holder::Cell(at) => piles.on(at).pieces[index],
            Holder::PlacedPieces(at) => builder.placements[at].pieces[index],
            Holder::ArtProp(at) => {
                let (prop, _, rank) = builder.art_props[at];
                let Part { bounds, picture } = builder.art.props[prop].parts[index];
                Piece { rank, picture, bounds, is_flat: false, lift: Lift::Never }
            }
        };
        let ground = builder.grid.shape.index(builder.grid.cell(cell)).and_then(|at| builder.ground.get(at));
        let level = ground.and_then(|ground| ground.level).unwrap_or(0);
        let needed = underlays.distance_to_lift(builder, &on_screen(piece, cell), level);
        if let Some((distance, _)) = needed {
            // A flat picture that is in front already stays under the hero's feet.
            if piece.is_flat && distance <= FLAT {
                piece.bounds.max.z = 0.0;
            }
            (piece.bounds, piece.is_flat) = (piece.bounds.moved(Vec3::splat(distance)), false);
            match holder {
                Holder::Cell(at) => piles.replace(at, index, piece),
                Holder::PlacedPieces(at) => builder.placements[at].pieces[index] = piece,
                Holder::ArtProp(_) => {}
            }
        }
        if !piece.is_flat {
            let leads = needed.is_some_and(|(_, leads)| leads);
            underlays.add(Underlay { piece: on_screen(piece, cell), level, leads });
        }
        if underlays.work > MOST_WORK {
            let message = "too many pictures overlap in this map for all to be ordered by their layers";
            return builder.reader.report.warn(span, message, None);
        }
    }
}

/// Each piece that may be lifted or may hide one, with its cell, its holder and its index there.
fn in_tileds_order(builder: &MapBuilder, piles: &Piles) -> Vec<(Rank, Ground, Holder, usize)> {
    let shape = builder.grid.shape;
    let placed = builder.placements.iter().flat_map(|placement| &placement.pieces);
    let all = piles.distinct.iter().flat_map(|pile| &pile.pieces).chain(placed);
    let standing = all.clone().filter(|piece| !piece.is_flat).map(|piece| piece.rank);
    let lowest = standing.chain(builder.art_props.iter().map(|&(.., rank)| rank)).min();
    let highest = all.filter(|piece| piece.lift != Lift::Never).map(|piece| piece.rank).max();
    let Some((lowest, highest)) = lowest.zip(highest).filter(|(lowest, highest)| lowest < highest) else {
        return Vec::new();
    };

    let mut order = Vec::new();
    let mut add = |pieces: &[Piece], cell, holder| {
        let matters = |piece: &Piece| !piece.is_flat || (piece.lift != Lift::Never && piece.rank > lowest);
        let found = pieces.iter().enumerate().filter(|(_, piece)| matters(piece));
        order.extend(found.map(|(index, piece)| (piece.rank, shape.layout.ground(cell), holder, index)));
    };
    for (at, cell) in shape.cells().enumerate() {
        add(&piles.on(at).pieces, cell, Holder::Cell(at));
    }
    for (at, placement) in builder.placements.iter().enumerate() {
        add(&placement.pieces, placement.at, Holder::PlacedPieces(at));
    }
    for (at, &(prop, cell, rank)) in builder.art_props.iter().enumerate().filter(|(_, it)| it.2 < highest) {
        order.extend(
            (0..builder.art.props[prop].parts.len()).map(|part| (rank, cell, Holder::ArtProp(at), part)),
        );
    }
    order.sort_by_key(|&(rank, cell, ..)| (rank, cell.u + cell.v, cell.u));
    order
}

fn on_screen(piece: Piece, cell: Ground) -> Piece {
    let picture = Picture { offset: piece.picture.offset + back_corner(cell), ..piece.picture };
    Piece { picture, bounds: piece.bounds.moved(cell.corner().extend(0.0)), ..piece }
}

fn buckets(picture: &Picture) -> impl Iterator<Item = IVec2> + use<> {
    let (min, max) = corners(picture);
    let [min, max] = [min, max].map(|corner| (corner / BUCKET).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| IVec2::new(x, y)))
}

fn corners(picture: &Picture) -> (Vec2, Vec2) {
    (picture.offset, picture.offset + picture.size)
}

impl Underlays {
    fn add(&mut self, underlay: Underlay) {
        for bucket in buckets(&underlay.piece.picture) {
            self.buckets.entry(bucket).or_default().push(self.list.len() as u32);
            self.work += PIXEL_WORK / 10;
        }
        self.list.push(underlay);
    }

    /// How far `piece` must move along each axis to be in front of all that would hide it, and whether any of
    /// that is on a lower layer. `None` if it can stay as it is.
    fn distance_to_lift(
        &mut self,
        builder: &mut MapBuilder,
        piece: &Piece,
        level: u8,
    ) -> Option<(f32, bool)> {
        if piece.lift == Lift::Never {
            return None;
        }
        let near = buckets(&piece.picture).filter_map(|bucket| self.buckets.get(&bucket));
        let mut near: Vec<u32> = near.flatten().copied().collect();
        self.work += near.len();
        near.sort_unstable();
        near.dedup();

        let (min, max) = corners(&piece.picture);
        let mut mask_of = |picture| builder.reader.alpha_masks.of(builder.art, picture);
        let mut upper: Option<(Mask, f32)> = None;
        let (mut hiding, mut distance, mut leads) = (Vec::new(), 0.0_f32, false);
        for underlay in near.into_iter().map(|index| &self.list[index as usize]) {
            let (other, is_lower) = (&underlay.piece, underlay.piece.rank < piece.rank);
            let needed = (other.bounds.max - piece.bounds.min).min_element();
            let (other_min, other_max) = corners(&other.picture);
            let shared = (min.max(other_min), max.min(other_max));
            // Tiled does not show levels, so it says nothing of the order across a step or a cliff.
            let counts = underlay.level == level && (is_lower || underlay.leads);
            if !(counts && (piece.is_flat || needed > FLAT) && shared.0.cmplt(shared.1).all()) {
                continue;
            }
            self.work += PIXEL_WORK;
            let (mask, area) = upper.get_or_insert_with(|| {
                let mask = mask_of(piece.picture);
                let area = area_where((min, max), |point| mask.covers(point));
                (mask, area)
            });
            let lower = mask_of(other.picture);
            let overlap = area_where(shared, |point| mask.covers(point) && lower.covers(point));
            if overlap > LEAST_OVERLAP.min(*area / 4.0) {
                (distance, leads) = (distance.max(needed), leads || is_lower);
                hiding.push(lower);
            }
        }
        let (mask, area) = upper.filter(|_| !hiding.is_empty())?;
        let is_hidden = |point| mask.covers(point) && hiding.iter().any(|lower| lower.covers(point));
        (piece.lift == Lift::IfOverlapped || area_where((min, max), is_hidden) > area / 2.0)
            .then_some((distance, leads))
    }
}
