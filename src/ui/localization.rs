//! The interface's text in the player's language, from the Fluent files in `assets/text` and the world's own.

use std::collections::BTreeMap;

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

use super::{
    Settings, UiSet,
    fonts::Fonts,
    input::{Control, Device, REBINDABLE, Trigger},
    languages,
};
use crate::{
    play::{Progress, Stage},
    world::{BUILT_IN_INTERFACE, GameWorld, ItemId, Phrase, Speaker, Translations},
};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Localization::new("en", &default(), default())).add_systems(
        Update,
        (choose_language, fill_in_counts, fill_in_bindings)
            .chain()
            .after(super::fonts::find_fonts)
            .in_set(UiSet::Settings),
    );
}

#[derive(Resource)]
pub(super) struct Localization {
    /// The tag of the language that is shown.
    pub tag: String,
    pub font: FontSource,
    /// The tag of the language that would be shown if a font could draw it.
    without_font: Option<String>,
    /// The tags in which a text is looked for, in order.
    fallbacks: Vec<String>,
    bundle: FluentBundle<FluentResource>,
    /// The messages of the world's own files alone.
    own: FluentBundle<FluentResource>,
    /// Each of the world's texts that shows a counter, as it reads now.
    filled_in: BTreeMap<String, String>,
    /// The device in use, and the name of each control's binding on it.
    bindings: (Device, BTreeMap<Control, String>),
}

impl Localization {
    pub fn new(tag: &str, translations: &Translations, font: FontSource) -> Self {
        let own = translations.interface.iter().map(|(tag, text)| (tag.as_str(), text.as_str()));
        let files: Vec<_> = BUILT_IN_INTERFACE.into_iter().chain(own).collect();
        let world_tags = translations.tags.iter().map(String::as_str);
        let available: Vec<_> = world_tags.chain(BUILT_IN_INTERFACE.map(|(tag, _)| tag)).collect();
        let fallbacks = [tag, "en"].map(|wanted| languages::negotiate(wanted, &available));

        let (built_in, own) = files.split_at(BUILT_IN_INTERFACE.len());
        let bundle_of = |sources: &[&[(&str, &str)]]| {
            let mut bundle = FluentBundle::new_concurrent(tag.parse().into_iter().collect());
            // The marks that isolate right-to-left text would show as boxes in some fonts.
            bundle.set_use_isolating(false);
            bundle.add_builtins().expect("a new bundle has no functions");
            // A later file overrides an earlier one. So English is added first and, within each language, the
            // built-in file is added before the world's.
            for (tags, files) in
                fallbacks.iter().rev().flat_map(|tags| sources.iter().map(move |it| (tags, it)))
            {
                for &(_, text) in tags.iter().rev().filter_map(|tag| files.iter().find(|file| file.0 == *tag))
                {
                    let messages =
                        FluentResource::try_new(text.into()).unwrap_or_else(|(partial, _)| partial);
                    bundle.add_resource_overriding(messages);
                }
            }
            bundle
        };
        let (bundle, own) = (bundle_of(&[built_in, own]), bundle_of(&[own]));
        let fallbacks = fallbacks.concat().into_iter().map(str::to_owned).collect();
        Self {
            tag: tag.into(),
            font,
            without_font: None,
            fallbacks,
            bundle,
            own,
            filled_in: BTreeMap::new(),
            bindings: default(),
        }
    }

    /// A message as the world's own files give it, in the player's language or else in English.
    pub fn get_own(&self, key: &str) -> Option<String> {
        let pattern = self.own.get_message(key)?.value()?;
        Some(self.bundle.format_pattern(pattern, None, &mut Vec::new()).into_owned())
    }

    /// Tells the player why the game is not in the language that was asked for.
    pub fn font_warning(&self) -> Option<String> {
        let [_, name] = languages::names(self.without_font.as_ref()?);
        Some(self.with("no-font", [("language", name.into())]))
    }

    pub fn get(&self, key: &str) -> String {
        self.with(key, [])
    }

    /// A message whose only variable is `$name`.
    pub fn named(&self, key: &str, name: &Phrase) -> String {
        self.with(key, [("name", self.of(name).into())])
    }

    /// Every message is also told whether a gamepad is in use.
    pub fn with<const N: usize>(&self, key: &str, arguments: [(&str, FluentValue); N]) -> String {
        let pattern = self.bundle.get_message(key).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "there is no message {key}");
        let gamepad = ("gamepad", u8::from(self.bindings.0 == Device::Gamepad).into());
        let arguments: FluentArgs = arguments.into_iter().chain([gamepad]).collect();
        pattern.map_or(key.into(), |pattern| {
            self.bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
        })
    }

    pub fn trigger(&self, trigger: &Trigger) -> String {
        if *trigger == Trigger::key("Space") { self.get("key-space") } else { trigger.name() }
    }

    /// The name of a control's key or button, on the device in use.
    pub fn binding(&self, control: Control) -> Option<&str> {
        self.bindings.1.get(&control).map(String::as_str)
    }

    /// A message that names a control's binding as `$key`.
    pub fn hint(&self, key: &str, control: Control) -> String {
        self.hint_with(key, control, ("", FluentValue::None))
    }

    /// The same with one more argument. The brackets around a binding are left out if there is none.
    pub fn hint_with(&self, key: &str, control: Control, argument: (&str, FluentValue)) -> String {
        self.with(key, [("key", self.binding(control).unwrap_or_default().into()), argument])
            .replace(" ()", "")
    }

    /// The name of whoever says a line. The narrator has none.
    pub fn speaker(&self, world: &GameWorld, speaker: Speaker) -> Option<String> {
        match speaker {
            Speaker::Hero => Some(self.get("hero")),
            Speaker::Narrator => None,
            Speaker::Actor(actor) => Some(self.of(&world[actor].name).to_owned()),
        }
    }

    pub fn toll(&self, world: &GameWorld, (item, count): (ItemId, u32)) -> String {
        self.with("toll", [("name", self.of(&world[item].name).into()), ("count", count.into())])
    }

    /// A phrase from the world's files, in the player's language or the nearest fallback.
    pub fn of<'a>(&'a self, phrase: &'a Phrase) -> &'a str {
        let text = self.as_written(phrase);
        self.filled_in.get(text).map_or(text, String::as_str)
    }

    /// The same without the counts filled in.
    pub fn as_written<'a>(&self, phrase: &'a Phrase) -> &'a str {
        phrase.in_first_of(&self.fallbacks)
    }
}

/// Updates the counters in texts. A change marks the [`Localization`] as changed, which refreshes every panel.
fn fill_in_counts(stage: Res<Stage>, progress: Res<Progress>, locale: ResMut<Localization>) {
    if progress.is_changed() || locale.is_changed() {
        let (counts, texts) = (progress.counts(&stage), stage.translations.show_counters.iter());
        let filled_in = texts.map(|text| (text.clone(), counts.fill_in(text))).collect();
        locale.map_unchanged(|locale| &mut locale.filled_in).set_if_neq(filled_in);
    }
}

fn fill_in_bindings(settings: Res<Settings>, device: Res<Device>, locale: ResMut<Localization>) {
    if settings.is_changed() || device.is_changed() || locale.is_changed() {
        let name = |control| Some((control, locale.trigger(&settings.bindings.shown(control, *device)?)));
        let names = REBINDABLE.iter().filter_map(|usual| name(usual.0)).collect();
        locale.map_unchanged(|locale| &mut locale.bindings).set_if_neq((*device, names));
    }
}

/// Shows the language of the settings, or else of the system, or else English.
fn choose_language(
    settings: Res<Settings>,
    stage: Res<Stage>,
    fonts: Res<Fonts>,
    mut locale: ResMut<Localization>,
) {
    if !settings.is_changed() && !fonts.is_changed() {
        return;
    }
    let offered = languages::offered(&stage.translations);
    let mut requests =
        settings.language.iter().map(|it| it.tag().to_owned()).chain(sys_locale::get_locales());
    let wanted =
        requests.find_map(|tag| languages::negotiate(&tag, &offered).first().copied()).unwrap_or("en");
    let (tag, without_font) =
        if fonts.of(wanted).is_some() { (wanted, None) } else { ("en", Some(wanted.into())) };
    if fonts.is_changed() || locale.tag != tag || locale.without_font != without_font {
        let font = fonts.of(tag).cloned().unwrap_or_default();
        *locale = Localization { without_font, ..Localization::new(tag, &stage.translations, font) };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each message's key, and the variables that it uses.
    fn outline(text: &str) -> Vec<&str> {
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
        assert_eq!(outline(BUILT_IN_INTERFACE[0].1), outline(BUILT_IN_INTERFACE[1].1));
    }

    #[test]
    fn english_needs_only_the_glyphs_of_the_fallback_font() {
        assert!(BUILT_IN_INTERFACE[0].1.is_ascii());
    }
}
