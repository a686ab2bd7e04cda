//! The paints that many models share, which is what makes them one country.

use super::paint::{
    Paint, bark, boards, bricks, grain, masonry, mossy, mottled, paint, plaster, ribbed, tiles, weave,
};

pub const PLASTER: Paint = paint(0xf4ead4).with(plaster);
pub const CLAY: Paint = paint(0xdcb884).with(plaster);
pub const BRICK: Paint = paint(0x94989a).with(bricks);
pub const MASONRY: Paint = paint(0xb8b09c).with(masonry);
pub const STONE: Paint = paint(0xc4bdaa).with(mottled);
pub const CRAG: Paint = paint(0xaba08c).with(mossy);
pub const SLATE: Paint = paint(0x5a7086).with(tiles).gloss(0.12);
pub const GREEN_TILE: Paint = paint(0x489482).with(tiles).gloss(0.2);
pub const GOLD_TILE: Paint = paint(0xdfa23c).with(tiles).gloss(0.2);

pub const WOOD: Paint = paint(0xac7848).with(grain);
pub const DARK_WOOD: Paint = paint(0x70462f).with(grain);
pub const PALE_WOOD: Paint = paint(0xd0a66c).with(grain);
pub const BOARDS: Paint = paint(0xa87646).with(boards);
pub const BARK: Paint = paint(0x80593c).with(bark);
pub const CANE: Paint = paint(0xcab468);
pub const STRAW: Paint = paint(0xdcb45e);
pub const WICKER: Paint = paint(0xcfa660).with(weave);
pub const ROPE: Paint = paint(0xd6bf8c);

pub const LACQUER: Paint = paint(0xc6402e).gloss(0.15);
pub const TEAL: Paint = paint(0x2f8484);
pub const INDIGO: Paint = paint(0x3d5a94);
pub const RED: Paint = paint(0xd24636);
pub const CREAM: Paint = paint(0xf7eed8);
pub const SOOT: Paint = paint(0x2c2630);
pub const LEAF: Paint = paint(0x69a844);

pub const GOLD: Paint = paint(0xf0be4a).gloss(0.5);
pub const BRONZE: Paint = paint(0x748c6a).with(mottled).gloss(0.35);
pub const IRON: Paint = paint(0x565a68).gloss(0.25);
pub const STEEL: Paint = paint(0xd8e4ee).gloss(0.6).glow(0.3);
pub const JADE: Paint = paint(0x6cc49c).gloss(0.5);
pub const CELADON: Paint = paint(0xa4ccbc).gloss(0.45);
pub const PORCELAIN: Paint = paint(0xeef0f2).gloss(0.4);
pub const GLAZE: Paint = paint(0x8c5032).gloss(0.45);

pub const LIT_PAPER: Paint = paint(0xffdf9c).glow(0.7);
pub const RED_PAPER: Paint = paint(0xf65a38).with(ribbed).glow(0.6);
pub const FLAME: Paint = paint(0xff9430).glow(1.0).ink(0.0);

/// The light of a flame.
pub const FIRELIGHT: [u8; 3] = [255, 190, 110];
