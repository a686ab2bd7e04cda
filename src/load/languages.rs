//! Checks a world's language tags, and counts what each of its languages lacks.

use std::collections::{BTreeMap, BTreeSet};

use unic_langid::{
    LanguageIdentifier,
    subtags::{Language, Script},
};

use super::{format::Name, texts::Texts};
use crate::{
    source::{At, Report, Span, repeated_key},
    world::{BUILT_IN_INTERFACE, Phrase, language},
};

/// Each language is compared with every text, so only this many are.
const MOST_LANGUAGES: usize = 200;

/// A language in one script. Its regional varieties stand in for each other.
type Writing = (Language, Option<Script>);

/// The languages of all the text that has been read so far.
#[derive(Default)]
pub(super) struct Languages {
    /// Each tag, and what it stands for if it is valid.
    tags: BTreeMap<String, Option<LanguageIdentifier>>,
    /// Each text that is given by language, with the languages that it has words in.
    translated: BTreeMap<Span, Vec<Writing>>,
    /// Each text in plain quotes that has words, and whether all its letters are in the English alphabet.
    plain: BTreeMap<Span, bool>,
    interfaces: Vec<Interface>,
}

/// One of the world's files of interface text.
struct Interface {
    writing: Writing,
    file: Name,
    missing_keys: Vec<String>,
    all_keys: usize,
}

fn writing(id: &LanguageIdentifier) -> Writing {
    (id.language, id.script)
}

fn writing_of(tag: &str) -> Option<Writing> {
    language::maximized(tag).as_ref().map(writing)
}

fn is_built_in(writing: Writing) -> bool {
    BUILT_IN_INTERFACE.iter().any(|(tag, _)| writing_of(tag) == Some(writing))
}

impl Languages {
    pub fn tags(&self) -> BTreeSet<String> {
        self.tags.keys().cloned().collect()
    }

    pub fn add_text(&mut self, report: &mut Report, text: &At<Phrase>) {
        let texts = match &text.value {
            Phrase::ByLanguage(texts) => texts,
            Phrase::Plain(words) => {
                let mut letters = words.chars().filter(|letter| letter.is_alphabetic()).peekable();
                if letters.peek().is_some() {
                    self.plain.insert(text.span, letters.all(|letter| letter.is_ascii()));
                }
                return;
            }
        };
        if let Some(tag) = report.text(text.span.source).get(text.span.range()).and_then(repeated_key) {
            let message = format!("this text has the language {tag} twice");
            report.tolerate(text.span, message, "only the last one is shown");
        }
        let is_blank = |words: &String| words.trim().is_empty();
        let (mut seen, mut writings) = (BTreeMap::new(), Vec::new());
        for (tag, words) in texts {
            let Some(id) = self.add_tag(report, tag, text.span) else { continue };
            if !is_blank(words) || texts.values().all(is_blank) {
                writings.push(writing(&id));
            }
            if let Some(first) = seen.insert(id, tag) {
                let help = "a player can choose only one of them".to_owned();
                report.warn(
                    text.span,
                    format!("`{first}` and `{tag}` are the same language to the game"),
                    help,
                );
            }
        }
        self.translated.insert(text.span, writings);
    }

    pub fn add_interface(
        &mut self,
        report: &mut Report,
        tag: &str,
        file: &Name,
        missing_keys: Vec<String>,
        all_keys: usize,
    ) {
        if let Some(id) = self.add_tag(report, tag, file.span) {
            self.interfaces.push(Interface {
                writing: writing(&id),
                file: file.clone(),
                missing_keys,
                all_keys,
            });
        }
    }

    pub fn add_tag(&mut self, report: &mut Report, tag: &str, span: Span) -> Option<LanguageIdentifier> {
        if let Some(known) = self.tags.get(tag) {
            return known.clone();
        }
        let is_valid = language::is_valid(tag);
        if !is_valid {
            let help = (self.tags.len() < MOST_LANGUAGES).then(|| language::help_for(tag));
            report.warn(span, format!("`{tag}` names no language that a player's system asks for"), help);
        }
        let id = language::maximized(tag).filter(|_| is_valid);
        self.tags.insert(tag.to_owned(), id.clone());
        id
    }

    /// `texts` knows the world's own language, and counts for itself what a language with a PO file lacks.
    pub fn warn_of_gaps(&self, report: &mut Report, texts: &Texts) {
        let mut languages = BTreeMap::new();
        for (tag, id) in self.tags.iter().filter_map(|(tag, id)| Some((tag.as_str(), id.as_ref()?))) {
            languages.entry(writing(id)).or_insert(tag);
        }
        let original = texts
            .language
            .as_deref()
            .and_then(writing_of)
            .or_else(|| self.language_of_plain_texts(report, &languages));
        let all = self.translated.len() + self.plain.len();
        for (&writing, tag) in languages.iter().take(MOST_LANGUAGES) {
            if texts.catalogues.keys().any(|tag| writing_of(tag) == Some(writing)) {
                self.warn_of_interface_gaps(report, writing);
                continue;
            }
            let lacks_it = self.translated.iter().filter(|(_, writings)| !writings.contains(&writing));
            let mut lacking: Vec<_> = lacks_it.map(|(&span, _)| span).collect();
            let having = self.translated.len() - lacking.len();
            // Settings offer the built-in languages anyway, so a few names in one do not promise a translation.
            let is_promised = !is_built_in(writing) || 2 * having >= all;
            if is_promised && original != Some(writing) {
                lacking.extend(self.plain.keys());
            }
            let name = language::named_by(tag).map_or("", |language| language.to_name());
            let (count, have) = (lacking.len(), if lacking.len() == 1 { "has" } else { "have" });
            let message = format!("{count} of {all} texts {have} no translation for `{tag}` ({name})");
            for span in lacking {
                report.warn(span, &message, format!(r#"write a text by language: {{..., "{tag}": "..."}}"#));
            }
            if having > 0 {
                self.warn_of_interface_gaps(report, writing);
            }
        }
    }

    /// Text in plain quotes counts as English if it could be, and otherwise as the language that is written first.
    fn language_of_plain_texts(
        &self,
        report: &Report,
        languages: &BTreeMap<Writing, &str>,
    ) -> Option<Writing> {
        let english = writing_of("en").filter(|english| languages.contains_key(english));
        let written_first = || {
            let (span, _) = self.translated.first_key_value()?;
            let written = report.text(span.source).get(span.range())?;
            languages
                .iter()
                .filter_map(|(&writing, tag)| Some((written.find(tag)?, writing)))
                .min()
                .map(|(_, writing)| writing)
        };
        let could_be_english = self.plain.values().all(|&is_ascii| is_ascii);
        english
            .filter(|_| could_be_english)
            .or_else(written_first)
            .or(english)
            .or(languages.keys().next().copied())
    }

    /// Files for varieties of one language stand in for each other, so the fullest one is judged.
    fn warn_of_interface_gaps(&self, report: &mut Report, writing: Writing) {
        let files = self.interfaces.iter().filter(|it| it.writing == writing && !is_built_in(writing));
        if let Some(Interface { file, missing_keys, all_keys, .. }) =
            files.min_by_key(|it| it.missing_keys.len())
            && let Some(first) = missing_keys.first()
        {
            let done = all_keys - missing_keys.len();
            let message = format!("{} translates {done} of the game's {all_keys} messages", file.value);
            report.warn(file.span, message, format!("the rest are shown in English; the first is `{first}`"));
        }
    }
}
