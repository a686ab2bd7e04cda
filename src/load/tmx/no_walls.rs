//! Warns of a map in which nothing is a wall. Most maps made for other games mark their walls in other ways.

use super::{
    MapBuilder,
    brushes::STANDS_ON_FLOOR,
    model::{Content, Layer},
    silhouette::Side,
    stacks::Stacks,
};

/// Parts of a layer's name that suggest walls.
const WALL_WORDS: [&str; 8] = ["wall", "colli", "block", "obstacle", "solid", "barrier", "墙", "障碍"];

/// Warns if the map has no walls and some layer looks meant for them. A map with no such layer is taken to be
/// open on purpose.
pub(super) fn warn(builder: &mut MapBuilder, layers: &[Layer], stacks: &Stacks) {
    let marks_walls = builder.has_prop_objects
        || builder.forced.iter().any(Option::is_some)
        || stacks.tiles.iter().any(|tile| tile.wall.is_some() || tile.prop.is_some());
    if marks_walls {
        return;
    }
    let is_empty = |layer: &Layer| match &layer.content {
        Content::Tiles(chunks) => chunks.iter().flat_map(|(_, gids)| gids).all(|&gid| gid == 0),
        Content::Objects { objects, .. } => objects.is_empty(),
        Content::Image(_) => true,
    };
    let is_named = |layer: &&Layer| WALL_WORDS.iter().any(|word| layer.name.to_lowercase().contains(word));
    let named = layers.iter().filter(is_named).find(|layer| !is_empty(layer));
    let Some(layer) = named.or_else(|| layers.get(layer_with_most_tall_tiles(builder, stacks)?)) else {
        return;
    };
    let help = format!(
        "the likely layer is `{}`: give it, or the tiles that block the way, a bool property `wall` set to true",
        layer.name
    );
    builder.reader.report.warn(layer.span, "nothing in this map is a wall", help);
}

fn layer_with_most_tall_tiles(builder: &MapBuilder, stacks: &Stacks) -> Option<usize> {
    let ground_rise = stacks.ground_rise(&builder.forced);
    let mut counts = vec![0_u64; usize::from(stacks.tiles.last()?.layer) + 1];
    for tile in &stacks.tiles {
        let is_foot = tile.is_cut(Side::Top) && !tile.is_cut(Side::Bottom);
        if tile.height.is_none() && (is_foot || tile.silhouette.rise - ground_rise > STANDS_ON_FLOOR) {
            counts[usize::from(tile.layer)] += tile.uses;
        }
    }
    (0..counts.len()).rev().filter(|&layer| counts[layer] > 0).max_by_key(|&layer| counts[layer])
}
