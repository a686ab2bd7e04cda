//! Which attributes and properties are read, and what each may hold.

use super::{
    Validator,
    xml::{Element, Tag},
};
use crate::world::{
    limits,
    source::{At, did_you_mean},
};

#[derive(Clone, Copy)]
pub(super) enum Rule {
    Whole(i64, i64),
    Number(f32, f32),
    Word(&'static [&'static str]),
    Text,
    /// A feature that the game lacks: the values that leave it off, and what to do instead.
    Unsupported(&'static [&'static str], &'static str),
}

pub(super) type Rules = &'static [(&'static str, Rule)];

const SIDE: i64 = limits::IMAGE_SIDE as i64;
pub(super) const PIXELS: Rule = Rule::Whole(0, SIDE);
pub(super) const SIZE: Rule = Rule::Whole(1, SIDE);
pub(super) const NUDGE: Rule = Rule::Whole(-SIDE, SIDE);
pub(super) const OFFSET: Rule = Rule::Number(-SIDE as f32, SIDE as f32);
pub(super) const ID: Rule = Rule::Whole(0, u32::MAX as i64);
pub(super) const SWITCH: Rule = Rule::Whole(0, 1);
pub(super) const OPACITY: Rule = Rule::Number(0.0, 1.0);

/// Bytes in a name. A template's is copied to each of its objects.
const LONGEST_TEXT: usize = 256;

const PROPERTIES: Rules = &[
    ("wall", Rule::Word(&["true", "false"])),
    ("height", Rule::Number(0.0, limits::HEIGHT)),
    ("terrain", Rule::Text),
    ("prop", Rule::Text),
    ("id", Rule::Text),
    ("count", Rule::Whole(1, limits::COUNT as i64)),
    ("origin_x", OFFSET),
    ("origin_y", OFFSET),
    ("beyond", Rule::Word(&["scenery", "nothing"])),
];

/// What other games call `wall`.
const LIKE_WALL: [&str; 7] =
    ["collides", "collision", "collidable", "solid", "blocked", "walkable", "passable"];

impl Validator<'_> {
    /// The value as the `tiled` crate expects it, if it is valid.
    fn check(&mut self, name: &str, value: At<&str>, rule: Rule) -> Option<String> {
        let text = value.trim();
        let (checked, wanted) = match rule {
            Rule::Whole(least, most) => {
                let number = text.parse().ok().filter(|number| (least..=most).contains(number));
                (
                    number.map(|number: i64| number.to_string()),
                    format!("a whole number from {least} to {most}"),
                )
            }
            Rule::Number(least, most) => {
                let number = text.parse().ok().filter(|number| (least..=most).contains(number));
                (number.map(|number: f32| number.to_string()), format!("a number from {least} to {most}"))
            }
            Rule::Word(words) => {
                let word = words.iter().find(|word| word.eq_ignore_ascii_case(text));
                (word.map(|&word| word.to_owned()), format!("one of: {}", words.join(", ")))
            }
            Rule::Text => (
                (text.len() <= LONGEST_TEXT).then(|| text.to_owned()),
                format!("at most {LONGEST_TEXT} bytes long"),
            ),
            Rule::Unsupported(harmless, instead) => {
                if !harmless.iter().any(|word| word.eq_ignore_ascii_case(text)) {
                    self.reader.report.warn(
                        value.span,
                        format!("the game ignores `{name}`"),
                        instead.to_owned(),
                    );
                }
                return None;
            }
        };
        self.reader.require(checked.is_some(), value.span, || format!("`{name}` must be {wanted}"));
        checked
    }

    /// Copies those of `element`'s attributes that are present and valid.
    pub(super) fn copy(&mut self, element: Element, mut tag: Tag, rules: Rules) -> Tag {
        for &(name, rule) in rules {
            if let Some(value) = element.attribute(name).and_then(|value| self.check(name, value, rule)) {
                tag = tag.with(name, value);
            }
        }
        tag
    }

    /// Like [`copy`](Self::copy), for attributes that must all be there.
    pub(super) fn copy_all(&mut self, element: Element, tag: Tag, rules: Rules) -> Option<Tag> {
        for (name, _) in rules {
            self.required(element, name);
        }
        let tag = self.copy(element, tag, rules);
        rules.iter().all(|(name, _)| tag.get::<String>(name).is_some()).then_some(tag)
    }

    pub(super) fn required<'e>(&mut self, element: Element<'e>, name: &str) -> Option<At<&'e str>> {
        let attribute = element.attribute(name);
        self.reader.require(attribute.is_some(), element.span(), || {
            format!("this <{}> has no `{name}`", element.name())
        });
        attribute
    }

    /// Copies the class, which Tiled 1.9 calls `class` and the others `type`, and the properties that the game reads.
    pub(super) fn copy_properties(&mut self, element: Element, mut tag: Tag) -> Tag {
        let class = ["type", "class"]
            .into_iter()
            .find_map(|name| element.attribute(name).filter(|text| !text.is_empty()));
        if let Some(class) = class.and_then(|class| self.check("class", class, Rule::Text)) {
            tag = tag.with("type", class);
        }
        let properties = element.all("properties").flat_map(|list| list.all("property"));
        let properties: Vec<Tag> = properties.filter_map(|property| self.property(property)).collect();
        tag.holding((!properties.is_empty()).then(|| Tag::new("properties").holding(properties)))
    }

    fn property(&mut self, element: Element) -> Option<Tag> {
        let name = self.required(element, "name")?;
        let Some(&(name, rule)) = PROPERTIES.iter().find(|(known, _)| *known == *name) else {
            let help = if LIKE_WALL.iter().any(|word| word.eq_ignore_ascii_case(&name)) {
                "a bool property called `wall` makes walls".to_owned()
            } else {
                did_you_mean(&name, PROPERTIES.iter().map(|&(known, _)| known))?
            };
            self.reader.report.warn(
                name.span,
                format!("the game does not read the property `{}`", *name),
                help,
            );
            return None;
        };
        let value = element.attribute("value").or_else(|| element.texts().next())?;
        // An empty value is how Tiled shows a property that has not been filled in.
        let checked = self.check(name, Some(value).filter(|value| !value.trim().is_empty())?, rule)?;
        let note = self.locations.add(&checked, value.span);
        Some(Tag::new("property").with("name", name).with("type", "object").with("value", note))
    }
}
