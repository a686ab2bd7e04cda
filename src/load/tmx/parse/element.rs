//! The tree that a file is parsed into, and checked access to its values.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use crate::{
    limits,
    source::{At, Report, Span},
};

/// An XML element, or a JSON object converted to one.
pub(super) struct Element {
    pub name: Box<str>,
    pub span: Span,
    pub attributes: Vec<(Box<str>, At<Box<str>>)>,
    pub children: Vec<Self>,
    /// Each run of text directly inside it that is not blank.
    pub texts: Vec<At<Box<str>>>,
}

impl Element {
    pub fn new(name: &str, span: Span) -> Self {
        Self { name: name.into(), span, attributes: Vec::new(), children: Vec::new(), texts: Vec::new() }
    }

    pub fn field<'a>(&'a self, name: &'a str) -> Field<'a> {
        let value = self.attributes.iter().find(|(key, _)| &**key == name).map(|(_, value)| value);
        Field { name, text: value.map(|text| &*text.value), span: value.map_or(self.span, |text| text.span) }
    }

    /// Like [`Self::field`], but a missing attribute is an error.
    pub fn required<'a>(&'a self, report: &mut Report, name: &'a str) -> Field<'a> {
        let field = self.field(name);
        if field.text.is_none() {
            report.error(self.span, format!("this <{}> has no `{name}`", self.name));
        }
        field
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| &*child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).next()
    }

    /// The class in lower case. Tiled 1.9 calls it `class`, and the other versions `type`.
    pub fn class(&self, report: &mut Report) -> Option<String> {
        let mut fields = ["type", "class"].into_iter().map(|name| self.field(name));
        Some(fields.find(|field| !field.text.unwrap_or_default().is_empty())?.name(report)?.to_lowercase())
    }
}

/// An attribute or a property. Each method returns `None` if it is absent, or is invalid and has been
/// reported.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub text: Option<&'a str>,
    /// Where it is written, or where its element is if it is absent.
    pub span: Span,
}

impl<'a> Field<'a> {
    pub fn whole<T>(self, report: &mut Report, range: RangeInclusive<T>) -> Option<T>
    where
        T: FromStr + PartialOrd + Display,
    {
        let number = self.text?.trim().parse().ok().filter(|number| range.contains(number));
        self.check(report, number, || format!("a whole number from {} to {}", range.start(), range.end()))
    }

    pub fn number(self, report: &mut Report, range: RangeInclusive<f32>) -> Option<f32> {
        let number = self.text?.trim().parse().ok().filter(|number| range.contains(number));
        self.check(report, number, || format!("a number from {} to {}", range.start(), range.end()))
    }

    /// The value that goes with the word that is written.
    pub fn choice<T: Copy>(self, report: &mut Report, choices: &[(&str, T)]) -> Option<T> {
        let text = self.text?.trim();
        let chosen =
            choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, value)| value);
        let words = || choices.iter().map(|&(word, _)| word).collect::<Vec<_>>().join(", ");
        self.check(report, chosen, || format!("one of: {}", words()))
    }

    pub fn switch(self, report: &mut Report) -> Option<bool> {
        self.choice(report, &[("0", false), ("1", true), ("false", false), ("true", true)])
    }

    pub fn name(self, report: &mut Report) -> Option<&'a str> {
        let name = Some(self.text?.trim()).filter(|name| name.len() <= limits::NAME_BYTES);
        self.check(report, name, || format!("at most {} bytes long", limits::NAME_BYTES))
    }

    /// Red, green, blue and alpha, from `#RRGGBB` or `#AARRGGBB`. A bad colour is only a warning.
    pub fn colour(self, report: &mut Report) -> Option<[u8; 4]> {
        let digits = self.text?.trim().trim_start_matches('#');
        let Ok(number) = u32::from_str_radix(digits, 16) else {
            report.warn(self.span, format!("`{}` is not a colour", self.name), "write `#RRGGBB`".to_owned());
            return None;
        };
        let [alpha, red, green, blue] = number.to_be_bytes();
        Some([red, green, blue, if digits.len() > 6 { alpha } else { u8::MAX }])
    }

    /// Warns that the game ignores this field, unless it has one of the `harmless` values.
    pub fn unsupported(self, report: &mut Report, harmless: &[&str], instead: &str) {
        if self.text.is_some_and(|text| !harmless.iter().any(|word| word.eq_ignore_ascii_case(text.trim()))) {
            report.warn(self.span, format!("the game ignores `{}`", self.name), instead.to_owned());
        }
    }

    fn check<T>(self, report: &mut Report, value: Option<T>, wanted: impl FnOnce() -> String) -> Option<T> {
        if value.is_none() {
            report.error(self.span, format!("`{}` must be {}", self.name, wanted()));
        }
        value
    }
}
