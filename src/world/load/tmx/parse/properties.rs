//! Reads the custom properties that the game uses.

use std::{ops::RangeInclusive, rc::Rc};

use super::element::{Element, Field};
use crate::world::{
    CellCost, Face, NORMAL_COST,
    format::Name,
    limits,
    load::tmx::model::Properties,
    source::{Report, did_you_mean},
};

/// An offset in pixels.
pub(super) const OFFSET: RangeInclusive<f32> = -(limits::IMAGE_SIDE as f32)..=limits::IMAGE_SIDE as f32;

#[rustfmt::skip]
const NAMES: [&str; 17] = [
    "wall", "height", "terrain", "prop", "id", "count", "origin_x", "origin_y", "beyond", "ground_level",
    "ground_cost", "ground_face", "requires", "unless", "open_prop", "shut_prop", "locked_text",
];

const FACES: [(&str, Face); 7] = [
    ("plain", Face::Plain),
    ("rock", Face::Rock),
    ("strata", Face::Strata),
    ("masonry", Face::Masonry),
    ("arches", Face::Arches),
    ("piles", Face::Piles),
    ("waterfall", Face::Waterfall),
];

/// What other games call `wall`.
const LIKE_WALL: [&str; 7] =
    ["collides", "collision", "collidable", "solid", "blocked", "walkable", "passable"];

pub(super) fn read(report: &mut Report, owner: &Element) -> Properties {
    let mut properties = Properties::default();
    for element in owner.all("properties").flat_map(|list| list.all("property")) {
        let Field { text: Some(name), span: name_span, .. } = element.required(report, "name") else {
            continue;
        };
        let mut field = Field { name, ..element.field("value") };
        if let Some(text) = element.texts.first().filter(|_| field.text.is_none()) {
            field = Field { name, text: Some(&text.value), span: text.span };
        }
        // Tiled saves a property that has not been filled in with an empty value.
        field.text = field.text.filter(|text| !text.trim().is_empty());
        let mut id = || Some(Rc::new(Name { value: field.name(report)?.to_owned(), span: field.span }));
        let text = || Some(Rc::new(Name { value: field.text?.trim().to_owned(), span: field.span }));
        match name {
            "open_prop" => properties.open_prop = id(),
            "shut_prop" => properties.shut_prop = id(),
            "requires" => properties.requires = text(),
            "unless" => properties.unless = text(),
            "locked_text" => properties.locked = text(),
            "ground_level" => properties.ground.level = field.whole(report, 0..=limits::LEVEL),
            "ground_face" => properties.ground.face = field.choice(report, &FACES),
            "ground_cost" => {
                let cost = field.number(report, limits::CELL_COST);
                properties.ground.cost = cost.map(|cost| (cost * f32::from(NORMAL_COST)).round() as CellCost);
            }
            "terrain" => properties.terrain = id(),
            "prop" => properties.prop = id(),
            "id" => properties.id = id(),
            "wall" => properties.wall = field.choice(report, &[("true", true), ("false", false)]),
            "height" => properties.height = field.number(report, 0.0..=limits::HEIGHT),
            "count" => properties.count = field.whole(report, 1..=limits::COUNT),
            "origin_x" => properties.origin_x = field.number(report, OFFSET),
            "origin_y" => properties.origin_y = field.number(report, OFFSET),
            "beyond" => {
                properties.repeats_edges = field.choice(report, &[("scenery", true), ("nothing", false)]);
            }
            _ => {
                let means_wall = LIKE_WALL.iter().any(|word| word.eq_ignore_ascii_case(name));
                let wall_help = means_wall.then(|| "a bool property called `wall` makes walls".to_owned());
                let ground_help = ["level", "cost"]
                    .contains(&name)
                    .then(|| format!("for the ground's, write `ground_{name}`"));
                if let Some(help) = wall_help.or(ground_help).or_else(|| did_you_mean(name, NAMES)) {
                    report.warn(name_span, format!("the game does not read the property `{name}`"), help);
                }
            }
        }
    }
    properties
}
