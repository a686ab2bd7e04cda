//! A gettext PO file: reading one, and bringing it up to date with a world's texts.

use std::collections::{BTreeMap, BTreeSet};

use ferrocat_po::{Header, MsgStr, PoFile, PoItem, SerializeOptions};
use rustc_hash::FxHashMap;

use crate::{
    source::{At, FileRef, Report, SourceId, Span},
    world::{Phrase, language},
};

const FUZZY: &str = "fuzzy";
/// Begins the comment that shows a translator what a fuzzy entry was translated from.
const WAS: &str = "Was: ";
/// How alike two texts must be for an obsolete translation of one to be offered for the other.
const ALIKE: f64 = 0.6;

/// A text as a translator sees it.
pub(crate) struct WorldText {
    /// Where it is shown and who says it, such as `quest lantern: mei says`.
    pub context: String,
    /// The text in the world's own language.
    pub words: String,
    /// The file and line of each place where it is written.
    pub places: Vec<String>,
    pub written: At<Phrase>,
}

impl WorldText {
    /// The translation that is written beside it in the world's own files.
    pub fn written_in(&self, tag: &str) -> Option<&str> {
        let Phrase::ByLanguage(texts) = &self.written.value else { return None };
        let translations = texts.iter().filter(|(_, words)| !words.trim().is_empty());
        translations
            .filter(|(other, _)| language::are_same(other, tag))
            .map(|(_, words)| words.as_str())
            .next()
    }
}

#[derive(Default)]
pub(crate) struct Catalogue {
    file: PoFile,
    /// The position of each entry, by its context and its original.
    entries: FxHashMap<(Option<String>, String), usize>,
    /// The line of each `msgid`, with the header's.
    starts: Vec<Span>,
}

fn translation(entry: &PoItem) -> Option<&str> {
    entry.msgstr.first().filter(|words| !words.is_empty())
}

fn is_fuzzy(entry: &PoItem) -> bool {
    entry.flags.iter().any(|flag| flag == FUZZY)
}

impl Catalogue {
    /// Reads `file`, and reports what is wrong with it.
    pub fn read(report: &mut Report, file: &FileRef, asked_at: Option<Span>) -> Option<Self> {
        let source = report.read_text(file, asked_at)?;
        let parsed = Self::parse(report.text(source), source);
        let help = r#"each entry is `msgid "original"` and `msgstr "translation"`, with `\"` for a quote"#;
        parsed
            .map_err(|(at, problem)| report.error_with_help(source.span(at..at), problem, help.to_owned()))
            .ok()
    }

    /// An error has the position of its line.
    fn parse(text: &str, source: SourceId) -> Result<Self, (usize, String)> {
        let lines = || {
            let lines = text.split_inclusive('\n');
            lines.scan(0, |at, line| Some((std::mem::replace(at, *at + line.len()), line.trim())))
        };
        let file = ferrocat_po::parse_po(text).map_err(|error| {
            let line = error.position().and_then(|position| lines().nth(position.line().saturating_sub(1)));
            (line.map_or(0, |(at, _)| at), format!("this is not a PO file's syntax: {error}"))
        })?;
        // The parser takes text that is not in quotes for no text, which would lose a translation.
        let is_quoted = |line: &str| {
            let rest =
                line.trim_start_matches(|letter: char| letter != '"' && !letter.is_whitespace()).trim_start();
            rest.len() > 1 && rest.starts_with('"') && rest.ends_with('"')
        };
        if let Some((at, _)) =
            lines().find(|(_, it)| !it.is_empty() && !it.starts_with('#') && !is_quoted(it))
        {
            return Err((at, "this text must begin and end with a quote".to_owned()));
        }
        if file.headers.is_empty() && file.items.is_empty() && !text.trim().is_empty() {
            return Err((0, "this file has no entries, so it is not a PO file".to_owned()));
        }
        let is_original = |line: &str| line.trim_start_matches(['#', '~', ' ']).starts_with("msgid ");
        let starts: Vec<_> =
            lines().filter(|(_, line)| is_original(line)).map(|(at, _)| source.span(at..at)).collect();
        let mut entries = FxHashMap::<_, usize>::default();
        for (index, entry) in file.items.iter().enumerate() {
            let first = entries.entry((entry.msgctxt.clone(), entry.msgid.clone())).or_insert(index);
            if file.items[*first].obsolete {
                *first = index;
            } else if *first != index && !entry.obsolete {
                let start = starts.iter().nth_back(file.items.len() - 1 - index);
                return Err((
                    start.map_or(0, |span| span.range().start),
                    "this entry is in the file twice".to_owned(),
                ));
            }
        }
        Ok(Self { file, entries, starts })
    }

    /// The language that its header names.
    pub fn language(&self) -> Option<&str> {
        let header = self.file.headers.iter().find(|header| header.key == "Language");
        header.map(|header| header.value.as_str()).filter(|tag| !tag.is_empty())
    }

    /// The position of the entry for `words` in `context`. An entry with no context serves for any.
    fn find(&self, context: &str, words: &str) -> Option<usize> {
        let contexts = [Some(context.to_owned()), None];
        contexts.into_iter().find_map(|context| self.entries.get(&(context, words.to_owned())).copied())
    }

    /// The translation that the game shows. As in gettext, that is never a fuzzy or an obsolete one.
    pub fn translate(&self, context: &str, words: &str) -> Option<&str> {
        let entry = &self.file.items[self.find(context, words)?];
        translation(entry).filter(|_| !entry.obsolete && !is_fuzzy(entry))
    }

    /// Where the entry for `words` in `context` is.
    pub fn span(&self, context: &str, words: &str) -> Option<Span> {
        self.starts.iter().nth_back(self.file.items.len() - 1 - self.find(context, words)?).copied()
    }

    /// The file with one entry for each of `texts`. The translation of a text that has been edited or moved goes with
    /// it, marked as fuzzy, and any other that has lost its text is kept as obsolete.
    pub fn updated(&self, texts: &[WorldText], tag: &str, title: &str) -> Updated {
        let old = &self.file.items;
        let exact: Vec<_> = texts.iter().map(|text| self.find(&text.context, &text.words)).collect();
        let mut unused: BTreeSet<_> = (0..old.len()).collect();
        exact.iter().flatten().for_each(|index| _ = unused.remove(index));
        let new =
            (0..texts.len()).filter(|&text| exact[text].is_none() && texts[text].written_in(tag).is_none());
        let inherited = self.inherit(texts, &new.collect::<Vec<_>>(), &mut unused);

        let entry_for = |(index, text): (usize, &WorldText)| {
            let mut entry =
                exact[index].or(inherited.get(&index).copied()).map(|it| old[it].clone()).unwrap_or_default();
            if !is_fuzzy(&entry) {
                entry.extracted_comments.clear();
                if inherited.contains_key(&index) {
                    entry.flags.push(FUZZY.to_owned());
                    let original = ferrocat_po::escape_string(&entry.msgid);
                    entry.extracted_comments.push(format!("{WAS}{original}"));
                }
            }
            let words = translation(&entry).or(text.written_in(tag)).unwrap_or_default().to_owned();
            PoItem {
                msgctxt: Some(text.context.clone()),
                msgid: text.words.clone(),
                msgid_plural: None,
                msgstr: MsgStr::Singular(words),
                references: text.places.iter().cloned().collect(),
                obsolete: false,
                ..entry
            }
        };
        let mut items: Vec<_> = texts.iter().enumerate().map(entry_for).collect();
        let fuzzy = items.iter().filter(|entry| is_fuzzy(entry) && translation(entry).is_some()).count();
        let missing = items.iter().filter(|entry| translation(entry).is_none()).count();
        let kept = unused.into_iter().map(|index| &old[index]);
        let kept = kept.filter(|entry| translation(entry).is_some() || !entry.comments.is_empty());
        items.extend(kept.map(|entry| PoItem { obsolete: true, references: [].into(), ..entry.clone() }));
        let file = PoFile { headers: self.headers(tag, title), items, ..self.file.clone() };
        Updated { text: ferrocat_po::stringify_po(&file, &SerializeOptions::default()), fuzzy, missing }
    }

    /// For some of the `new` texts, the `unused` entry whose translation it takes over: one with the same words, or
    /// else the most alike in the same context.
    fn inherit(
        &self,
        texts: &[WorldText],
        new: &[usize],
        unused: &mut BTreeSet<usize>,
    ) -> BTreeMap<usize, usize> {
        let old = &self.file.items;
        let (mut by_words, mut by_context) =
            (FxHashMap::<_, Vec<_>>::default(), FxHashMap::<_, Vec<_>>::default());
        for &index in unused.iter().filter(|&&index| translation(&old[index]).is_some()) {
            by_words.entry(old[index].msgid.as_str()).or_default().push(index);
            by_context.entry(old[index].msgctxt.as_deref().unwrap_or_default()).or_default().push(index);
        }
        let mut pairs = Vec::new();
        for &text in new {
            let WorldText { context, words, .. } = &texts[text];
            for &index in [by_words.get(words.as_str()), by_context.get(context.as_str())]
                .into_iter()
                .flatten()
                .flatten()
            {
                let likeness = strsim::sorensen_dice(words, &old[index].msgid);
                pairs.extend((!old[index].obsolete || likeness >= ALIKE).then_some((likeness, text, index)));
            }
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut inherited = BTreeMap::new();
        for (_, text, index) in pairs {
            if !inherited.contains_key(&text) && unused.remove(&index) {
                inherited.insert(text, index);
            }
        }
        inherited
    }

    /// Its own headers, and each that it lacks and that gettext's tools ask for.
    fn headers(&self, tag: &str, title: &str) -> Vec<Header> {
        let mut headers = self.file.headers.clone();

        let usual = [
            ("Project-Id-Version", title),
            ("PO-Revision-Date", ""),
            ("Last-Translator", ""),
            ("Language-Team", ""),
            ("Language", &tag.replace('-', "_")),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=UTF-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ];
        for (key, value) in usual {
            match headers.iter_mut().find(|header| header.key == key) {
                // The file is written as UTF-8, whatever it was read as.
                Some(header) if header.value.is_empty() || key == "Content-Type" => {
                    value.clone_into(&mut header.value);
                }
                Some(_) => {}
                None => headers.push(Header { key: key.to_owned(), value: value.to_owned() }),
            }
        }
        headers
    }
}

/// A catalogue's new contents, and how many of its entries need a translator.
pub(crate) struct Updated {
    pub text: String,
    pub fuzzy: usize,
    pub missing: usize,
}
