//! The languages that a player can choose from, and which of them suits a request best.

use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use serde::{Deserialize, Serialize};
use unic_langid::LanguageIdentifier;

use crate::world::{
    BUILT_IN_INTERFACE, Translations,
    language::{maximized, named_by},
};

/// A language as the settings file names it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Language {
    English,
    Chinese,
    /// By its tag, such as `fr` or `pt-BR`.
    Other(String),
}

impl Language {
    pub fn from_tag(tag: &str) -> Self {
        [Self::English, Self::Chinese]
            .into_iter()
            .find(|it| it.tag() == tag)
            .unwrap_or(Self::Other(tag.into()))
    }

    pub(super) fn tag(&self) -> &str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
            Self::Other(tag) => tag,
        }
    }
}

/// The built-in languages and the world's. Of two tags that mean the same, such as `zh` and `zh-CN`, only the
/// first is kept.
pub(super) fn offered(translations: &Translations) -> Vec<&str> {
    let built_in = BUILT_IN_INTERFACE.map(|(tag, _)| tag);
    let mut seen = rustc_hash::FxHashSet::default();
    let all = built_in.into_iter().chain(translations.tags.iter().map(String::as_str));
    all.filter(|&tag| seen.insert(maximized(tag).ok_or(tag))).collect()
}

/// Those of `available` that suit someone who asks for `wanted`, the best first.
pub(super) fn negotiate<'a>(wanted: &str, available: &[&'a str]) -> Vec<&'a str> {
    let ids: Vec<_> = available.iter().map(|tag| maximized(tag).unwrap_or_default()).collect();
    // The second request is the bare language, so that a reader whose script is not offered gets the
    // language's usual script before English.
    let requests = maximized(wanted)
        .map(|id| [id.clone(), LanguageIdentifier::from_parts(id.language, None, None, &[])]);
    let known: Vec<_> = ids.iter().filter(|id| !id.language.is_empty()).collect();
    let found = negotiate_languages(
        requests.as_ref().map_or(&[], |both| &both[..]),
        &known,
        None,
        NegotiationStrategy::Filtering,
    );
    let tags =
        found.into_iter().flat_map(|&found| ids.iter().zip(available).filter(move |&(id, _)| id == found));
    available.iter().filter(|&&tag| tag == wanted).chain(tags.map(|(_, tag)| tag)).copied().collect()
}

/// A language's name in that language, and in English. A script or region in the tag is shown after each.
pub(super) fn names(tag: &str) -> [String; 2] {
    let rest = tag.split_once(['-', '_']).map_or("", |(_, rest)| rest);
    let Some(language) = named_by(tag) else { return [tag.into(), tag.into()] };
    [language.to_autonym().unwrap_or(language.to_name()), language.to_name()].map(|name| {
        // Some have several names, with commas between them.
        let mut letters = name.chars().take_while(|&letter| letter != ',');
        // Georgian has capitals, but begins no word with one.
        let is_georgian = name.starts_with(|letter| ('ა'..='ჿ').contains(&letter));
        let first = if is_georgian { None } else { letters.next() };
        let name: String = first.into_iter().flat_map(char::to_uppercase).chain(letters).collect();
        if rest.is_empty() { name } else { format!("{name} ({rest})") }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_request_gets_its_own_script_and_region_first() {
        for (wanted, available, expected) in [
            ("zh-CN", &["en", "zh-Hant", "zh-Hans"][..], Some("zh-Hans")),
            ("zh-CN", &["en", "zh-Hant"], None),
            ("zh-TW", &["zh", "zh-Hant"], Some("zh-Hant")),
            ("zh-HK", &["zh", "zh_TW"], Some("zh_TW")),
            ("zh-TW", &["en", "zh"], Some("zh")),
            ("pt-PT", &["pt", "pt-PT"], Some("pt-PT")),
            ("fr-CA", &["en", "pirate speak", "fr"], Some("fr")),
            ("pirate speak", &["en", "pirate speak"], Some("pirate speak")),
            ("de", &["en", "pirate speak"], None),
        ] {
            assert_eq!(
                negotiate(wanted, available).first().copied(),
                expected,
                "{wanted} from {available:?}"
            );
        }
    }

    #[test]
    fn each_language_is_offered_once_under_its_own_name() {
        let tags = ["en-US", "fr", "zh-CN", "zh-Hant"].map(String::from).into();
        assert_eq!(offered(&Translations { tags, ..Translations::default() }), ["en", "zh", "fr", "zh-Hant"]);
        // Georgian has capitals, but begins no word with one, and many fonts lack them.
        assert_eq!(names("ka")[0], "ქართული");
        assert_eq!(names("fr-CA"), ["Français (CA)", "French (CA)"]);
    }
}
