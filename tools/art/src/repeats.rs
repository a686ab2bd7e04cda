//! Makes a palette image deflate better, by repeating earlier pixels wherever they look nearly right.

use std::collections::HashMap;

use glam::Vec4;

/// The limits of deflate: how far back a repeat may start, and how long it may be.
const WINDOW: usize = 32_000;
const LONGEST: usize = 258;
/// How many earlier places that start with the same three pixels are tried.
const PLACES_TRIED: usize = 24;
/// About how many bits a pixel takes when it is not part of a long repeat.
const BITS_PER_PIXEL: f32 = 4.0;

/// An image, and the palette entry that is nearest to each pixel. Channels are in `0..=255`.
pub struct Indexed {
    pub width: usize,
    pub colours: Vec<Vec4>,
    pub palette: Vec<Vec4>,
    pub nearest: Vec<u8>,
}

/// The squared error of drawing `entry` for `colour`. A pixel must stay transparent, translucent or opaque.
fn error(colour: Vec4, entry: Vec4) -> f32 {
    let class = |colour: Vec4| (colour.w < 0.5, colour.w > 254.5);
    if class(colour) != class(entry) {
        return f32::INFINITY;
    }
    // The colour of a transparent pixel shows only a little, and only at an edge.
    let shown = if colour == Vec4::ZERO { 0.0 } else { (colour.w / 255.0).max(0.15) };
    ((colour - entry) * Vec4::splat(shown).with_w(1.0)).length_squared()
}

impl Indexed {
    /// The palette index to store for each pixel. `slack` is the squared error that one saved bit is worth.
    pub fn with_repeats(&self, slack: f32) -> Vec<u8> {
        let width = self.width;
        let neighbours = [1, width, width - 1, width + 1, width - 2, width + 2, 2 * width];
        let mut places: HashMap<[u8; 3], Vec<usize>> = HashMap::new();
        let mut chosen = Vec::with_capacity(self.nearest.len());
        while chosen.len() < self.nearest.len() {
            let at = chosen.len();
            let alike = self.nearest[at..].first_chunk().and_then(|next| places.get(next));
            let alike = alike.into_iter().flatten().rev().take(PLACES_TRIED).map(|place| at - place);
            let best = (neighbours.into_iter().chain(alike))
                .filter(|distance| (1..=at.min(WINDOW)).contains(distance))
                .map(|distance| (distance, self.best_repeat(&chosen, distance, slack)))
                .max_by(|(_, a), (_, b)| a.0.total_cmp(&b.0));
            match best {
                Some((distance, (saving, length))) if saving > 0.0 => {
                    (at..at + length).for_each(|index| chosen.push(chosen[index - distance]));
                }
                _ => chosen.push(self.nearest[at]),
            }
            for place in at.saturating_sub(2)..chosen.len().saturating_sub(2) {
                let three = [chosen[place], chosen[place + 1], chosen[place + 2]];
                places.entry(three).or_default().push(place);
            }
        }
        chosen
    }

    /// The most bits that can be saved by continuing `chosen` from `distance` back, and the length that
    /// saves them.
    fn best_repeat(&self, chosen: &[u8], distance: usize, slack: f32) -> (f32, usize) {
        let at = chosen.len();
        let mut saving = -7.0 - (distance as f32).log2() * 0.8;
        let mut best = (0.0, 0);
        let repeated = chosen[at - distance..].iter().cycle().take(LONGEST);
        for (step, (&index, &nearest)) in repeated.zip(&self.nearest[at..]).enumerate() {
            let error_of = |index: u8| error(self.colours[at + step], self.palette[usize::from(index)]);
            let loss = if index == nearest { 0.0 } else { (error_of(index) - error_of(nearest)) / slack };
            // However long the repeat, no one pixel may stand out.
            if loss > 3.0 * BITS_PER_PIXEL {
                break;
            }
            saving += BITS_PER_PIXEL - loss;
            if saving > best.0 {
                best = (saving, step + 1);
            }
        }
        best
    }
}
