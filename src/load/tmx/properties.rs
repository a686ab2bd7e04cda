//! The custom properties that the game reads: what each may be put on, how they are inherited, and which of
//! them did nothing.

use std::{collections::BTreeMap, rc::Rc};

use glam::Vec2;

use crate::{
    load::format::Name,
    source::{At, Report, Span},
    world::{CellCost, Face, NORMAL_COST, Phrase},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Key {
    Wall,
    Height,
    Terrain,
    Prop,
    Id,
    Count,
    OriginX,
    OriginY,
    Beyond,
    GroundLevel,
    GroundCost,
    GroundFace,
    Requires,
    Unless,
    OpenProp,
    ShutProp,
    LockedText,
}

pub(super) const CONDITION: &[Key] = &[Key::Requires, Key::Unless];
pub(super) const GROUND: &[Key] = &[Key::GroundLevel, Key::GroundCost, Key::GroundFace];

const FOR_ORIGIN: &str = "put both `origin_x` and `origin_y` on a tile";
const FOR_GROUND: &str = "put it on a painted tile, a tile layer, or a `ground`, `wall` or `floor` object";
const FOR_CONDITION: &str = "a door, character, object, spawn, prop or tile object may have a condition; \
                             that of a portal goes in world.ron, and that of an area in its story file";
const FOR_DOOR: &str = "put it on a door that has a condition; a portal's text and prop go in world.ron";

/// Each key, its name in Tiled, and where it works.
pub(super) const KEYS: [(Key, &str, &str); 17] = [
    (Key::Wall, "wall", "put it on a tile, a tile layer, a prop, or a shape with no class"),
    (Key::Height, "height", "put it on a tile that is drawn as its own picture; a prop's is in its art file"),
    (Key::Terrain, "terrain", "put it on a tile, and paint that on a tile layer"),
    (Key::Prop, "prop", "put it on a tile, or on an object with no class; a door has `shut_prop`"),
    (Key::Id, "id", "it stands for the Name of a trigger, door, character, object, spawn or prop"),
    (Key::Count, "count", "put it on an object of the class `spawn`"),
    (Key::OriginX, "origin_x", FOR_ORIGIN),
    (Key::OriginY, "origin_y", FOR_ORIGIN),
    (Key::Beyond, "beyond", "put it on the map, in Map > Map Properties"),
    (Key::GroundLevel, "ground_level", FOR_GROUND),
    (Key::GroundCost, "ground_cost", FOR_GROUND),
    (Key::GroundFace, "ground_face", FOR_GROUND),
    (Key::Requires, "requires", FOR_CONDITION),
    (Key::Unless, "unless", FOR_CONDITION),
    (Key::OpenProp, "open_prop", FOR_DOOR),
    (Key::ShutProp, "shut_prop", FOR_DOOR),
    (Key::LockedText, "locked_text", FOR_DOOR),
];

pub(super) enum Value {
    Switch(bool),
    Whole(u32),
    Number(f32),
    Face(Face),
    Names(Vec<Name>),
    Text(At<Phrase>),
}

pub(super) struct Property {
    pub key: Key,
    /// `None` if it was left empty, which clears the value that would be inherited.
    pub value: Option<Value>,
    pub span: Span,
}

/// The properties of an object, a tile, a tileset, a layer or a map. No key is there twice.
#[derive(Clone, Default)]
pub(super) struct Properties(Vec<Rc<Property>>);

impl Properties {
    pub fn set(&mut self, property: Property) {
        self.0.retain(|other| other.key != property.key);
        self.0.push(Rc::new(property));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// These, and each of `outer` whose key is not among them.
    pub fn or(&self, outer: &Self) -> Self {
        let inherited = outer.0.iter().filter(|property| self.get(property.key).is_none());
        Self(self.0.iter().chain(inherited).cloned().collect())
    }

    pub fn get(&self, key: Key) -> Option<&Property> {
        self.0.iter().find(|property| property.key == key).map(Rc::as_ref)
    }

    fn value(&self, key: Key) -> Option<&Value> {
        self.get(key)?.value.as_ref()
    }

    pub fn has_any(&self, keys: &[Key]) -> bool {
        keys.iter().any(|&key| self.value(key).is_some())
    }

    pub fn switch(&self, key: Key) -> Option<bool> {
        if let Value::Switch(is_on) = self.value(key)? { Some(*is_on) } else { None }
    }

    pub fn whole(&self, key: Key) -> Option<u32> {
        if let Value::Whole(number) = self.value(key)? { Some(*number) } else { None }
    }

    pub fn number(&self, key: Key) -> Option<f32> {
        if let Value::Number(number) = self.value(key)? { Some(*number) } else { None }
    }

    pub fn names(&self, key: Key) -> &[Name] {
        if let Some(Value::Names(names)) = self.value(key) { names } else { &[] }
    }

    pub fn name(&self, key: Key) -> Option<&Name> {
        self.names(key).first()
    }

    pub fn text(&self, key: Key) -> Option<&At<Phrase>> {
        if let Value::Text(text) = self.value(key)? { Some(text) } else { None }
    }

    /// The pixel of a tile's image that lies on the back corner of its cell.
    pub fn origin(&self) -> Option<Vec2> {
        Some(Vec2::new(self.number(Key::OriginX)?, self.number(Key::OriginY)?))
    }

    /// The keys that [`Self::origin`] uses. One is no use without the other.
    pub fn origin_keys(&self) -> &'static [Key] {
        if self.origin().is_some() { &[Key::OriginX, Key::OriginY] } else { &[] }
    }

    pub fn ground(&self) -> GroundProperties {
        GroundProperties {
            level: self.whole(Key::GroundLevel).map(|level| level as u8),
            cost: self
                .number(Key::GroundCost)
                .map(|cost| (cost * f32::from(NORMAL_COST)).round() as CellCost),
            face: if let Some(Value::Face(face)) = self.value(Key::GroundFace) { Some(*face) } else { None },
        }
    }
}

/// Finds the properties that do nothing. Many things may inherit one property, and it is enough that one of
/// them uses it. A condition is the exception: whatever ignores it is there when it should not be.
#[derive(Default)]
pub(super) struct Usage {
    /// By where each property is written: `None` once it is used, or else the first thing that ignored it.
    ignored: BTreeMap<Span, Option<(Key, &'static str)>>,
}

impl Usage {
    /// Records that `what` has these properties, and uses those whose keys are in `used`.
    pub fn record(&mut self, properties: &Properties, what: &'static str, used: &[&[Key]]) {
        for property in properties.0.iter().filter(|property| property.value.is_some()) {
            if !used.iter().any(|keys| keys.contains(&property.key)) {
                self.ignored.entry(property.span).or_insert(Some((property.key, what)));
            } else if !CONDITION.contains(&property.key) {
                self.ignored.insert(property.span, None);
            }
        }
    }

    pub fn warn(&self, report: &mut Report) {
        for (&span, &(key, what)) in self.ignored.iter().filter_map(|(span, by)| Some((span, by.as_ref()?))) {
            warn_ignored(report, span, key, what);
        }
    }
}

pub(super) fn warn_ignored(report: &mut Report, span: Span, key: Key, what: &str) {
    if let Some(&(_, name, help)) = KEYS.iter().find(|entry| entry.0 == key) {
        report.warn(span, format!("the game ignores `{name}` on {what}"), help.to_owned());
    }
}

/// What a tile or a shape says about the ground of its cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct GroundProperties {
    pub level: Option<u8>,
    pub cost: Option<CellCost>,
    pub face: Option<Face>,
}

impl GroundProperties {
    pub fn or(self, outer: Self) -> Self {
        Self {
            level: self.level.or(outer.level),
            cost: self.cost.or(outer.cost),
            face: self.face.or(outer.face),
        }
    }

    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}
