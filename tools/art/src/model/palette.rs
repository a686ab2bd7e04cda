//! The materials that many models share, which give the art a consistent look.

use super::material::{
    Material, bark, boards, bricks, grain, masonry, material, mossy, mottled, plaster, ribbed, tiles, weave,
};

pub const PLASTER: Material = material(0xf4ead4).with(plaster);
pub const CLAY: Material = material(0xdcb884).with(plaster);
pub const BRICK: Material = material(0x94989a).with(bricks);
pub const MASONRY: Material = material(0xb8b09c).with(masonry);
pub const STONE: Material = material(0xc4bdaa).with(mottled);
pub const CRAG: Material = material(0xaba08c).with(mossy);
pub const SLATE: Material = material(0x5a7086).with(tiles).gloss(0.12);
pub const GREEN_TILE: Material = material(0x489482).with(tiles).gloss(0.2);
pub const GOLD_TILE: Material = material(0xdfa23c).with(tiles).gloss(0.2);

pub const WOOD: Material = material(0xac7848).with(grain);
pub const DARK_WOOD: Material = material(0x70462f).with(grain);
pub const PALE_WOOD: Material = material(0xd0a66c).with(grain);
pub const BOARDS: Material = material(0xa87646).with(boards);
pub const BARK: Material = material(0x80593c).with(bark);
pub const CANE: Material = material(0xcab468);
pub const STRAW: Material = material(0xdcb45e);
pub const WICKER: Material = material(0xcfa660).with(weave);
pub const ROPE: Material = material(0xd6bf8c);

pub const LACQUER: Material = material(0xc6402e).gloss(0.15);
pub const TEAL: Material = material(0x2f8484);
pub const INDIGO: Material = material(0x3d5a94);
pub const RED: Material = material(0xd24636);
pub const CREAM: Material = material(0xf7eed8);
pub const SOOT: Material = material(0x2c2630);
pub const LEAF: Material = material(0x69a844);

pub const GOLD: Material = material(0xf0be4a).gloss(0.5);
pub const BRONZE: Material = material(0x748c6a).with(mottled).gloss(0.35);
pub const IRON: Material = material(0x565a68).gloss(0.25);
pub const STEEL: Material = material(0xd8e4ee).gloss(0.6).glow(0.3);
pub const JADE: Material = material(0x6cc49c).gloss(0.5);
pub const CELADON: Material = material(0xa4ccbc).gloss(0.45);
pub const PORCELAIN: Material = material(0xeef0f2).gloss(0.4);
pub const GLAZE: Material = material(0x8c5032).gloss(0.45);

pub const LIT_PAPER: Material = material(0xffdf9c).glow(0.7);
pub const RED_PAPER: Material = material(0xf65a38).with(ribbed).glow(0.6);
pub const FLAME: Material = material(0xff9430).glow(1.0).outline(0.0);

/// The colour of the light from a flame.
pub const FIRELIGHT: [u8; 3] = [255, 190, 110];
