//! Reads a world's own interface text, and checks it against the built-in English.

use std::{collections::BTreeMap, ops::Range};

use fluent_syntax::{ast::Entry, parser};

use super::reader::Reader;
use crate::world::{
    BUILT_IN_INTERFACE,
    format::Name,
    limits,
    source::{FileRef, Report, SourceId},
};

/// The text of each file, by language.
pub(super) fn load(
    reader: &mut Reader,
    world: &FileRef,
    files: &BTreeMap<String, Name>,
) -> BTreeMap<String, String> {
    let read = |(tag, name): (&String, &Name)| {
        let source = reader.report.read_text(&world.sibling(name), Some(name.span))?;
        reader.count_text(source)?;
        let text = reader.report.text(source).to_owned();
        check(&mut reader.report, source, &text);
        Some((tag.clone(), text))
    };
    files.iter().filter_map(read).collect()
}

/// A message as it is written. Fluent's own syntax tree has no positions.
struct Written<'a> {
    key: &'a str,
    key_range: Range<usize>,
    value: String,
}

impl Written<'_> {
    fn variables(&self) -> impl Iterator<Item = &str> {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
        let placeables = self.value.split('{').skip(1).filter_map(|rest| rest.trim_start().strip_prefix('$'));
        placeables.filter_map(move |rest| rest.split(|letter| !is_in_name(letter)).next())
    }
}

fn messages(text: &str) -> Vec<Written<'_>> {
    let (mut messages, mut start) = (Vec::<Written>::new(), 0);
    for line in text.split_inclusive('\n') {
        let begins_message = line.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '-');
        let is_key =
            |key: &str| key.trim_end().chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        if let Some((key, value)) = line.split_once('=').filter(|(key, _)| begins_message && is_key(key)) {
            let key = key.trim_end();
            messages.push(Written { key, key_range: start..start + key.len(), value: value.to_owned() });
        } else if let Some(last) = messages.last_mut().filter(|_| !line.starts_with('#')) {
            last.value.push_str(line);
        }
        start += line.len();
    }
    messages
}

fn check(report: &mut Report, source: SourceId, text: &str) {
    let (english, own) = (messages(BUILT_IN_INTERFACE[0].1), messages(text));
    let span_of = |message: &Written| source.span(message.key_range.clone());
    if let Some(deep) = own.iter().find(|it| it.value.matches(['{', '(']).count() > limits::MESSAGE_BRACKETS)
    {
        let message = format!("a message may have at most {} opening brackets", limits::MESSAGE_BRACKETS);
        return report.error(span_of(deep), message);
    }

    let (parsed, errors) = parser::parse(text).map_or_else(|failed| failed, |parsed| (parsed, Vec::new()));
    for error in errors {
        let start = text.floor_char_boundary(error.slice.map_or(error.pos.start, |entry| entry.start));
        let help = "write `key = text`, indent any further lines, and close every `{`".to_owned();
        report.error_with_help(source.span(start..start), "this message cannot be read", help);
    }
    for entry in &parsed.body {
        if let Entry::Message(message) = entry
            && message.value.is_none()
            && let Some(written) =
                own.iter().find(|it| it.key == message.id.name).filter(|_| !report.is_full())
        {
            report.error(span_of(written), format!("the message `{}` has no text", written.key));
        }
    }

    // A key that begins with `-` is a term, which the file's own messages use.
    for message in own.iter().filter(|message| !message.key.starts_with('-')) {
        let Some(original) = english.iter().find(|original| original.key == message.key) else {
            let help = report.suggest(message.key, english.iter().map(|original| original.key));
            report.warn(span_of(message), format!("the game has no message `{}`", message.key), help);
            continue;
        };
        for name in message.variables().filter(|&name| original.variables().all(|known| known != name)) {
            let help = report.suggest(name, original.variables());
            report.warn(span_of(message), format!("`{}` has no variable `${name}`", message.key), help);
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::world::Loaded;

    fn problems(french: &str) -> String {
        let world = r#"(version: 1, interface: {"fr": "fr.ftl"}, start: (scene: "a", at: (0, 0)),
            scenes: [(id: "a", map: "a.ron")])"#;
        let files = [("world.ron", world), ("a.ron", r#"(rows: ["."])"#), ("fr.ftl", french)];
        Loaded::from_files(files).report.to_string()
    }

    #[test]
    fn a_file_with_some_of_the_messages_is_sound_however_it_is_saved() {
        assert_eq!(problems("\u{feff}# Menus\r\nquit = Quitter\r\n\r\nlevel = Niveau { $level }\r\n"), "");
    }

    #[test]
    fn each_mistake_is_reported_at_its_line() {
        let nested = format!("back = {}", "{".repeat(100_000));
        for (line, expected) in [
            ("bakc = Retour", "did you mean `back`?"),
            ("level = Niveau { $levle }", "`level` has no variable `$levle`"),
            ("back = { Retour é", "cannot be read"),
            ("back =\n    .title = Retour", "has no text"),
            (&nested, "at most 100"),
        ] {
            let report = problems(&format!("quit = Quitter\n{line}\n"));
            assert!(report.contains(expected) && report.contains("fr.ftl:2"), "{report}");
        }
    }
}
