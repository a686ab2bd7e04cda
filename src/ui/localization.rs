//! The interface's text in the player's language, from the Fluent files in `assets/text`.

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{Language, Settings, UiSet, fonts::Fonts};
use crate::world::{GameWorld, Phrase, Speaker};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Localization::new(Language::English, default()))
        .add_systems(Update, choose_language.after(super::fonts::find_fonts).in_set(UiSet::Settings));
}

#[derive(Resource)]
pub(super) struct Localization {
    pub language: Language,
    pub font: FontSource,
    bundle: FluentBundle<FluentResource>,
}

impl Language {
    fn messages(self) -> &'static str {
        match self {
            Self::English => include_str!("../../assets/text/en.ftl"),
            Self::Chinese => include_str!("../../assets/text/zh.ftl"),
        }
    }
}

impl Localization {
    pub fn new(language: Language, font: FontSource) -> Self {
        let mut bundle = FluentBundle::new_concurrent(language.tag().parse().into_iter().collect());
        // The marks that isolate right-to-left text would show as boxes in some fonts.
        bundle.set_use_isolating(false);
        bundle.add_resource_overriding(
            FluentResource::try_new(language.messages().into()).unwrap_or_else(|(partial, _)| partial),
        );
        Self { language, font, bundle }
    }

    pub fn get(&self, key: &str) -> String {
        self.with(key, [])
    }

    pub fn with<const N: usize>(&self, key: &str, arguments: [(&str, FluentValue); N]) -> String {
        let pattern = self.bundle.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message {key}");
        let arguments: FluentArgs = arguments.into_iter().collect();
        pattern.map_or(key.into(), |pattern| {
            self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
        })
    }

    /// The name of whoever says a line. The narrator has none.
    pub fn speaker(&self, world: &GameWorld, speaker: Speaker) -> Option<String> {
        match speaker {
            Speaker::Hero => Some(self.get("hero")),
            Speaker::Narrator => None,
            Speaker::Actor(actor) => Some(self.of(&world[actor].name).to_owned()),
        }
    }

    /// A world's own text.
    pub fn of<'a>(&self, phrase: &'a Phrase) -> &'a str {
        phrase.in_language(self.language.tag())
    }
}

fn choose_language(settings: Res<Settings>, fonts: Res<Fonts>, mut locale: ResMut<Localization>) {
    if settings.is_changed() || fonts.is_changed() {
        let (language, font) = match (settings.language(), &fonts.chinese) {
            (Language::Chinese, Some(font)) => (Language::Chinese, font),
            _ => (Language::English, &fonts.usual),
        };
        if (locale.language, &locale.font) != (language, font) {
            *locale = Localization::new(language, font.clone());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each message's key, and the variables that it uses.
    fn outline(language: Language) -> Vec<&'static str> {
        let text = language.messages();
        FluentResource::try_new(text.into()).unwrap();
        let mut outline = Vec::new();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            outline.extend(line.split_once(" =").filter(|_| !line.starts_with(' ')).map(|(key, _)| key));
            outline.extend(line.split_whitespace().filter(|word| word.starts_with('$')));
        }
        for message in outline.chunk_by_mut(|_, next| next.starts_with('$')) {
            message.sort_unstable();
        }
        outline.dedup();
        outline
    }

    #[test]
    fn both_languages_have_the_same_messages() {
        assert_eq!(outline(Language::English), outline(Language::Chinese));
    }

    #[test]
    fn english_needs_only_the_glyphs_of_the_fallback_font() {
        assert!(Language::English.messages().is_ascii());
    }
}
