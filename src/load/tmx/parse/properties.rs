//! Reads custom properties, with their lists and classes.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::{
    element::{Element, Field},
    hints,
};
use crate::{
    limits,
    load::{
        format::Name,
        tmx::properties::{KEYS, Key, Properties, Property, Value, warn_ignored},
    },
    source::{At, Report, Span, repeated_key},
    world::{Face, Phrase},
};

/// An offset in pixels.
pub(super) const OFFSET: RangeInclusive<f32> = -(limits::IMAGE_SIDE as f32)..=limits::IMAGE_SIDE as f32;

pub(crate) const FACES: [(&str, Face); 7] = [
    ("plain", Face::Plain),
    ("rock", Face::Rock),
    ("strata", Face::Strata),
    ("masonry", Face::Masonry),
    ("arches", Face::Arches),
    ("piles", Face::Piles),
    ("waterfall", Face::Waterfall),
];

/// Names so common that, in a class made for another game, they probably mean something else.
const COMMON: [Key; 3] = [Key::Height, Key::Id, Key::Count];

/// The properties of `owner`. Those that it lacks come from the members of its class properties.
pub(super) fn read(report: &mut Report, owner: &Element) -> Properties {
    let is_member = &*owner.name == "property";
    let is_foreign = is_member && members(owner).any(|member| key_of(member).is_none());
    let (mut own, mut from_classes) = (Properties::default(), Properties::default());
    for element in members(owner) {
        let Field { text: Some(name), span, .. } = element.required(report, "name") else { continue };
        let key = key_of(element);
        if is_class(element) || element.child("item").is_some() || values(name, element).is_empty() {
            report.has_newer_properties = true;
            if report.first_try.is_some() {
                continue;
            }
        }
        if is_class(element) && key != Some(Key::LockedText) {
            let inner = read(report, element);
            if inner.is_empty() && (key.is_some() || hints::help(name, &owner.name).is_some()) {
                let help =
                    "set a member such as `wall` or `requires`; the project's defaults are not in the map";
                report.warn(
                    span,
                    format!("the class `{name}` has nothing that the game reads"),
                    help.to_owned(),
                );
            }
            from_classes = from_classes.or(&inner);
        } else if let Some(key) = key {
            if is_foreign && COMMON.contains(&key) {
                warn_ignored(report, span, key, "a class that has members of other kinds");
            } else {
                own.set(property(report, key, name, element));
            }
        } else if let Some(help) = hints::help(name, &owner.name) {
            report.warn(span, format!("the game does not read the property `{name}`"), help);
        } else {
            warn_within(report, element, "an item of a list");
        }
    }
    own.or(&from_classes)
}

/// Warns of each of the game's properties that is anywhere inside `element`.
pub(super) fn warn_within(report: &mut Report, element: &Element, what: &str) {
    for child in &element.children {
        if let Some(key) = key_of(child).filter(|key| &*child.name == "property" && !COMMON.contains(key)) {
            warn_ignored(report, child.field("name").span, key, what);
        }
        warn_within(report, child, what);
    }
}

fn members(owner: &Element) -> impl Iterator<Item = &Element> {
    owner.all("properties").flat_map(|list| list.all("property"))
}

fn key_of(property: &Element) -> Option<Key> {
    let name = property.field("name").text?;
    KEYS.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
}

fn is_class(property: &Element) -> bool {
    property.field("type").text == Some("class") || property.child("properties").is_some()
}

/// The value of a property, or that of each item if it is a list. Empty values are left out.
fn values<'a>(name: &'a str, element: &'a Element) -> Vec<Field<'a>> {
    let attribute = element.field("value");
    // Tiled writes a value of several lines as the element's text.
    let field = match (attribute.text, element.texts.first()) {
        (None, Some(text)) => Field { name, text: Some(&text.value), span: text.span },
        _ => Field { name, ..attribute },
    };
    let own = field.text.is_some_and(|text| !text.trim().is_empty()).then_some(field);
    own.into_iter().chain(element.all("item").flat_map(|item| values(name, item))).collect()
}

fn property(report: &mut Report, key: Key, name: &str, element: &Element) -> Property {
    let (fields, span) = (values(name, element), element.field("name").span);
    if element.all("item").any(is_class) {
        report.warn(span, format!("the game ignores the classes in the list `{name}`"), None);
    }
    let value = match (key, &fields[..]) {
        (Key::LockedText, _) if is_class(element) => text_by_member(element, span),
        (_, []) => None,
        (_, &[field]) => single_value(report, key, field),
        (Key::Requires | Key::Unless, _) => Some(Value::Names(fields.into_iter().flat_map(flags).collect())),
        _ => {
            let message = format!("the game ignores `{name}`, because it is a list of several values");
            report.warn(span, message, "give it one value".to_owned());
            None
        }
    };
    Property { key, value, span }
}

fn single_value(report: &mut Report, key: Key, field: Field) -> Option<Value> {
    Some(match key {
        Key::Wall => Value::Switch(field.choice(report, &[("true", true), ("false", false)])?),
        Key::Beyond => Value::Switch(field.choice(report, &[("scenery", true), ("nothing", false)])?),
        Key::Count => Value::Whole(field.whole(report, 1..=limits::COUNT)?),
        Key::GroundLevel => Value::Whole(field.whole(report, 0..=limits::LEVEL.into())?),
        Key::GroundCost => Value::Number(field.number(report, limits::CELL_COST)?),
        Key::GroundFace => Value::Face(field.choice(report, &FACES)?),
        Key::Height => Value::Number(field.number(report, 0.0..=limits::HEIGHT)?),
        Key::OriginX | Key::OriginY => Value::Number(field.number(report, OFFSET)?),
        Key::Terrain | Key::Prop | Key::Id | Key::OpenProp | Key::ShutProp => {
            Value::Names(vec![Name { value: field.name(report)?.to_owned(), span: field.span }])
        }
        Key::Requires | Key::Unless => Value::Names(flags(field).collect()),
        Key::LockedText => {
            Value::Text(At { value: phrase(report, field.text?.trim(), field.span), span: field.span })
        }
    })
}

/// The names in a value, which has commas or spaces between them.
fn flags(field: Field) -> impl Iterator<Item = Name> {
    let names =
        field.text.unwrap_or_default().split(|letter: char| letter.is_whitespace() || ",，".contains(letter));
    names.filter(|name| !name.is_empty()).map(move |name| Name { value: name.into(), span: field.span })
}

/// Plain text, or text by language as a RON file has it.
fn phrase(report: &mut Report, text: &str, span: Span) -> Phrase {
    if text.starts_with('{') && text.contains([':', '：']) {
        let help = match (ron::from_str(text), repeated_key(text)) {
            (Ok(phrase), None) => return phrase,
            (_, Some(language)) => format!("it has the language {language} twice"),
            (Err(_), None) => r#"to translate it, write {"en": "Shut.", "fr": "Fermé."}"#.to_owned(),
        };
        report.warn(span, "this text is shown as it is written, with its braces", help);
    }
    Phrase::Plain(text.to_owned())
}

/// Text by language, from a class that has a member for each language.
fn text_by_member(class: &Element, span: Span) -> Option<Value> {
    let text = |member: &Element| {
        let language = member.field("name").text?;
        Some((language.to_owned(), values(language, member).first()?.text?.trim().to_owned()))
    };
    let texts: BTreeMap<_, _> = members(class).filter_map(text).collect();
    (!texts.is_empty()).then_some(Value::Text(At { value: Phrase::ByLanguage(texts), span }))
}
