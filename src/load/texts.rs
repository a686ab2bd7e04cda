//! Every text that a world shows to the player, and its translations from PO files.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{
    catalogue::{Catalogue, WorldText},
    format::Name,
};
use crate::{
    source::{At, Report, Span},
    world::{Coverage, Phrase, Story, language},
};

/// The texts that have been read so far.
#[derive(Default)]
pub(super) struct Texts {
    /// The language that the world is written in, if it says.
    pub language: Option<String>,
    /// For each language, the name of its PO file and what that holds.
    pub catalogues: BTreeMap<String, (Name, Catalogue)>,
    all: Vec<(WorldText, Vec<Span>)>,
    positions: FxHashMap<(String, String), usize>,
    /// A place, the text or translation there, and its original, wherever either of the two has a curly bracket.
    with_brackets: BTreeSet<(Span, String, String)>,
}

impl Texts {
    /// Records `text`, and returns it with its translations.
    pub fn add(&mut self, text: &At<Phrase>, context: &str) -> Phrase {
        let words = text.in_first_of(self.language.as_slice());
        if words.trim().is_empty() {
            return text.value.clone();
        }
        let position = *self.positions.entry((context.to_owned(), words.to_owned())).or_insert_with(|| {
            let (context, words) = (context.to_owned(), words.to_owned());
            self.all
                .push((WorldText { context, words, places: Vec::new(), written: text.clone() }, Vec::new()));
            self.all.len() - 1
        });
        self.all[position].1.push(text.span);

        let mut note = |span, shown: &str| {
            if shown.contains('{') || words.contains('{') {
                self.with_brackets.insert((span, shown.to_owned(), words.to_owned()));
            }
        };
        text.all()
            .into_iter()
            .filter(|shown| !shown.trim().is_empty())
            .for_each(|shown| note(text.span, shown));
        let mut phrase = text.value.clone();
        for (tag, (_, catalogue)) in &self.catalogues {
            let Some(translation) = catalogue.translate(context, words) else { continue };
            note(catalogue.span(context, words).unwrap_or(text.span), translation);
            let mut texts = match phrase {
                Phrase::ByLanguage(texts) => texts,
                Phrase::Plain(words) => [(self.language.as_deref().unwrap_or("en").to_owned(), words)].into(),
            };
            texts.retain(|other, _| !language::are_same(other, tag));
            texts.insert(tag.clone(), translation.to_owned());
            phrase = Phrase::ByLanguage(texts);
        }

        phrase
    }

    /// The texts that show a counter. Warns of each name in curly brackets that seems meant as one.
    pub fn showing_counters(&self, report: &mut Report, story: &Story) -> BTreeSet<String> {
        let counters =
            || story.items.iter().filter(|(_, item)| item.is_counter).map(|(_, item)| item.id.as_str());
        let (mut texts, has_counters) = (BTreeSet::new(), counters().next().is_some());
        for (span, words, original) in &self.with_brackets {
            for name in counters()
                .map(|id| format!("{{{id}}}"))
                .filter(|name| original.contains(name) && !words.contains(name))
            {
                report.warn(
                    *span,
                    format!("this translation leaves out `{name}`"),
                    "keep it as it is written".to_owned(),
                );
            }
            for (name, _) in words.split('{').skip(1).filter_map(|rest| rest.split_once('}')) {
                let help = match story.items.find(name) {
                    Some(item) if story.items[item].is_counter => {
                        texts.insert(words.clone());
                        continue;
                    }
                    Some(_) => Some("only an item with `counter: true` can be shown".to_owned()),
                    None if has_counters => report.suggest(name, counters()),
                    None => continue,
                };
                report.warn(
                    *span,
                    format!("`{{{name}}}` names no counter, so it is shown as it is written"),
                    help,
                );
            }
        }
        texts
    }

    /// How much of the text each PO file's language has. Warns of the rest.
    pub fn measure(&self, report: &mut Report) -> Vec<Coverage> {
        let measure = |(tag, (file, catalogue)): (&String, &(Name, Catalogue))| {
            let lacking = self.all.iter().map(|(text, _)| text).filter(|text| {
                catalogue.translate(&text.context, &text.words).or(text.written_in(tag)).is_none()
            });
            let lacking: Vec<_> = lacking.map(|text| text.written.span).collect();
            let (all, file) = (self.all.len(), &file.value);
            for &span in &lacking {
                let message =
                    format!("{file} has no finished translation for {} of {all} texts", lacking.len());
                let help = format!(
                    "run `farwalk text --language {tag}` on it, and translate the empty and fuzzy entries"
                );
                report.warn(span, message, help);
            }
            Coverage { tag: tag.clone(), translated: all - lacking.len(), all }
        };
        self.catalogues.iter().map(measure).collect()
    }

    /// All of them, in the order of their files and lines. `folder` is left out of the files' names.
    pub fn into_list(mut self, report: &Report, folder: &str) -> Vec<WorldText> {
        self.all.sort_by_key(|(text, _)| text.written.span);
        let place = |span| {
            let place = report.location(span);
            place.strip_prefix(folder).unwrap_or(&place).replace('\\', "/")
        };
        let with_places = |(text, spans): (WorldText, Vec<Span>)| {
            let mut places: Vec<_> = spans.into_iter().map(place).collect();
            places.dedup();
            WorldText { places, ..text }
        };
        self.all.into_iter().map(with_places).collect()
    }
}
