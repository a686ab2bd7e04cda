//! Language tags, such as `fr` and `pt-BR`.

use isolang::Language;
use unic_langid::LanguageIdentifier;

/// A tag with its likely script and region filled in: `zh-TW` becomes `zh-Hant-TW`.
pub(crate) fn maximized(tag: &str) -> Option<LanguageIdentifier> {
    let mut id: LanguageIdentifier = tag.parse().ok()?;
    id.maximize();
    Some(id)
}

/// Whether two tags stand for one language, as `pt`, `pt-BR` and `pt_BR` do.
pub(crate) fn are_same(a: &str, b: &str) -> bool {
    a.replace('_', "-") == b.replace('_', "-") || maximized(a).is_some_and(|id| maximized(b) == Some(id))
}

/// The language whose code begins the tag.
pub(crate) fn named_by(tag: &str) -> Option<Language> {
    let code = tag.split(['-', '_']).next()?.to_ascii_lowercase();
    Language::from_639_1(&code).or_else(|| Language::from_639_3(&code))
}

/// The code by which a player's system asks for a language.
pub(crate) fn code(language: Language) -> &'static str {
    language.to_639_1().unwrap_or(language.to_639_3())
}

/// Whether the tag names a language by its [`code`], or is for private use.
pub(crate) fn is_valid(tag: &str) -> bool {
    let id = tag.parse::<LanguageIdentifier>().ok();
    tag.starts_with("x-") || id.zip(named_by(tag)).is_some_and(|(id, language)| id.language == code(language))
}

/// What to tell someone who has written a tag that is not valid.
pub(crate) fn help_for(tag: &str) -> String {
    meant_by(tag).map_or_else(
        || "write a tag such as `fr` or `pt-BR`, or begin a made-up one with `x-`".to_owned(),
        |meant| format!("did you mean `{}`?", code(meant)),
    )
}

/// The language that a tag which is not valid may have been meant for. It may be a country's code, or a
/// language's name in English or in that language.
fn meant_by(tag: &str) -> Option<Language> {
    let words = |text: &str| -> Vec<String> {
        text.split(|letter: char| letter.is_whitespace() || letter.is_ascii_punctuation())
            .map(str::to_lowercase)
            .collect()
    };
    let word = words(tag).into_iter().next().filter(|word| (2..=60).contains(&word.len()))?;
    let of_country = || {
        let id = maximized(&format!("und-{word}")).filter(|_| word.len() == 2)?;
        named_by(id.language.as_str()).filter(|language| language.to_639_1().is_some())
    };
    let by_name = || {
        let is_near = |&(distance, name): &(usize, &String)| {
            distance <= word.chars().count() / 4 || name.starts_with(&word)
        };
        let common = Language::match_names(|_| true).filter(|language| language.to_639_1().is_some());
        let near = common.filter_map(|language| {
            let names = [language.to_autonym().unwrap_or_default(), language.to_name()].map(words).concat();
            let (distance, _) =
                names.iter().map(|name| (strsim::osa_distance(name, &word), name)).filter(is_near).min()?;
            Some((distance, language))
        });
        near.min_by_key(|&(distance, _)| distance).map(|(_, language)| language)
    };
    named_by(&word).or_else(of_country).or_else(by_name)
}
