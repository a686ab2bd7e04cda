//! Text that a world shows to the player.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde::{
    Deserialize, Deserializer,
    de::{Error, MapAccess, Visitor, value::MapAccessDeserializer},
};

/// `"Harbour"`, or `{"en": "Harbour", "zh": "港口"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Phrase {
    /// The same in every language.
    Plain(String),
    /// By language tag. It is never empty.
    ByLanguage(BTreeMap<String, String>),
}

impl Phrase {
    /// The text in the first of these languages that it has, or else in English.
    pub fn in_first_of(&self, tags: &[String]) -> &str {
        let Self::ByLanguage(texts) = self else { return self.english() };
        tags.iter().find_map(|tag| texts.get(tag)).map_or_else(|| self.english(), String::as_str)
    }

    /// The text in any kind of English, or else in its first language.
    pub fn english(&self) -> &str {
        match self {
            Self::Plain(text) => text,
            Self::ByLanguage(texts) => {
                let english = texts.iter().find(|(tag, _)| tag.split(['-', '_']).next() == Some("en"));
                english.or(texts.first_key_value()).map_or("", |(_, text)| text)
            }
        }
    }

    /// The text in each of its languages.
    pub(crate) fn all(&self) -> Vec<&String> {
        match self {
            Self::Plain(text) => vec![text],
            Self::ByLanguage(texts) => texts.values().collect(),
        }
    }

    /// A default name made from an id: `black_oak_city` becomes "Black oak city".
    pub(crate) fn from_id(id: &str) -> Self {
        let mut letters = id.chars().map(|letter| if letter == '_' { ' ' } else { letter });
        Self::Plain(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect())
    }
}

impl<'de> Deserialize<'de> for Phrase {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct PhraseVisitor;

        impl<'de> Visitor<'de> for PhraseVisitor {
            type Value = Phrase;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#""some text" or {"en": "some text", "zh": "..."}"#)
            }

            fn visit_str<E: Error>(self, text: &str) -> Result<Phrase, E> {
                Ok(Phrase::Plain(text.to_owned()))
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Phrase, A::Error> {
                let texts = BTreeMap::deserialize(MapAccessDeserializer::new(map))?;
                if texts.is_empty() {
                    return Err(Error::custom("this text is in no language"));
                }
                Ok(Phrase::ByLanguage(texts))
            }
        }

        deserializer.deserialize_any(PhraseVisitor)
    }
}

/// The languages of a world.
#[derive(Debug, Default)]
pub(crate) struct Translations {
    /// The tag of every language in which the world has any text.
    pub tags: BTreeSet<String>,
    /// The world's own interface text in Fluent's format, by language.
    pub interface: BTreeMap<String, String>,
    /// Each text, in any language, that shows a counter.
    pub show_counters: BTreeSet<String>,
    /// One for each language that has a PO file.
    pub progress: Vec<Coverage>,
}

/// How many of a world's texts one language has.
#[derive(Debug)]
pub(crate) struct Coverage {
    pub tag: String,
    pub translated: usize,
    pub all: usize,
}

/// The interface text that every world has, by language. English is first, and is complete.
pub(crate) const BUILT_IN_INTERFACE: [(&str, &str); 2] =
    [("en", include_str!("../../assets/text/en.ftl")), ("zh", include_str!("../../assets/text/zh.ftl"))];
