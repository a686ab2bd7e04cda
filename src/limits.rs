//! How large a world may be. Each limit is checked before the memory for it is allocated.

/// Bytes in one RON, Tiled or save file.
pub(crate) const TEXT_BYTES: u64 = 32 << 20;
/// Bytes in all of a world's RON and Tiled files. A file counts once for each scene that uses it.
pub(crate) const TOTAL_TEXT_BYTES: u64 = 512 << 20;
/// Bytes in one image or font file.
pub(crate) const BINARY_BYTES: u64 = 64 << 20;
/// Pixels along either side of an image. Every desktop GPU supports this size.
pub(crate) const IMAGE_SIDE: u32 = 8192;
/// Columns or rows in one map, and cells along a side of anything on it.
pub(crate) const MAP_SIDE: u32 = 4096;
/// Cells in all scenes, counting the rectangle of ground around each.
pub(crate) const TOTAL_CELLS: u64 = 32 << 20;
/// Cells under all triggers, blocks, props and spawn areas.
pub(crate) const COVERED_CELLS: u64 = 8 << 20;
/// How far from zero a coordinate may be, so that positions stay precise as `f32`.
pub(crate) const COORDINATE: i32 = 16_384;
/// Brackets or elements inside one another.
pub(crate) const NESTING: usize = 64;
/// The top of a block or a prop, in units of 32 px.
pub(crate) const HEIGHT: f32 = 64.0;
/// Cells along a side of a prop.
pub(crate) const PROP_SIDE: u32 = 64;
/// Monsters in one spawn area, and things asked for by one quest step.
pub(crate) const COUNT: u32 = 10_000;
/// Cells in `strolls`, `roams` and `reach`, and in the radius of a light, an attack or a skill.
pub(crate) const RADIUS: u32 = 12;
/// The hero's highest level.
pub(crate) const HERO_LEVEL: u32 = 99;
/// A pause in a conversation, a portal's ride, a rest on a round, and the times of attacks and skills.
pub(crate) const SECONDS: f32 = 600.0;
/// The seconds of a timer, a day or a night.
pub(crate) const TIMER_SECONDS: std::ops::RangeInclusive<f32> = 1.0..=3600.0;
/// Bytes of the topics that `goto`s lead to. A topic counts once for each way to it.
pub(crate) const JUMP_BYTES: usize = 8 << 20;
/// The hero's speed, in cells a second.
pub(crate) const HERO_SPEED: std::ops::RangeInclusive<f32> = 1.0..=10.0;
/// The highest level of the ground, which a RON map writes as `z`.
pub(crate) const LEVEL: u8 = 35;
/// The cost of a cell.
pub(crate) const CELL_COST: std::ops::RangeInclusive<f32> = 0.25..=25.0;
/// The cost of a portal or a warp.
pub(crate) const COST: f64 = 1e6;
/// Arrivals that one search for an affordable route may consider. Each is a landing and what is left there.
pub(crate) const TOLL_ARRIVALS: usize = 500_000;
/// Kinds of terrain in a world. Each is one layer of a texture array.
pub(crate) const TERRAINS: usize = 64;
/// Quests in a world. The search for cycles among them recurses this deep.
pub(crate) const QUESTS: usize = 2000;
/// Layers and groups in one Tiled map.
pub(crate) const LAYERS: usize = 1000;
/// Tilesets in one Tiled map.
pub(crate) const TILESETS: usize = 256;
/// Cells in all tile layers of all Tiled maps, painted or not. This bounds decompression.
pub(crate) const LAYER_CELLS: u64 = 32 << 20;
/// Tiles in all Tiled maps, where cells with the same tiles on every layer count as one cell.
pub(crate) const PICTURES: u64 = 8 << 20;
/// Objects in all Tiled maps.
pub(crate) const OBJECTS: u64 = 250_000;
/// Points of a polygon in a Tiled map.
pub(crate) const POLYGON: usize = 256;
/// Attributes of one XML element. The parser's time is quadratic in their number.
pub(crate) const ATTRIBUTES: usize = 1000;
/// Bytes in a name or a class in a Tiled map. A template's name is copied to each of its objects.
pub(crate) const NAME_BYTES: usize = 256;
/// The position and size of an object in a Tiled map, in the map's pixels.
pub(crate) const OBJECT_PIXELS: f32 = 1e7;
/// Opening brackets in one message of interface text. Fluent's parser recurses at each.
pub(crate) const MESSAGE_BRACKETS: usize = 100;
/// How much a monster's figure, or the view in a staged scene, may be enlarged.
pub(crate) const SCALE: std::ops::RangeInclusive<f32> = 0.25..=4.0;
/// How many things may drift along with one that floats.
pub(crate) const FLOATING: u16 = 2000;
