//! Reads a world's own interface text, and checks it against the built-in English.

use std::{collections::BTreeMap, ops::Range};

use fluent_syntax::{ast::Entry, parser};

use super::{
    format::Name,
    interface_references::{Fluent, check_references},
    reader::Reader,
};
use crate::{
    limits,
    source::{FileRef, Report, SourceId},
    world::{BUILT_IN_INTERFACE, language},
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
        Some((tag.clone(), source, reader.report.text(source).to_owned()))
    };
    let texts: Vec<_> = files.iter().filter_map(read).collect();
    let parsed: Vec<_> = texts
        .iter()
        .filter_map(|(tag, source, text)| Some((tag, parse(&mut reader.report, *source, text)?)))
        .collect();

    let english = BUILT_IN_INTERFACE[0].1;
    let english = Fluent { source: None, text: english, entries: parse_entries(english).0 };
    let code = |tag: &str| language::maximized(tag).map(|id| id.language);
    for (tag, file) in &parsed {
        // The game falls back on the other varieties of a language, and then on English.
        let in_language =
            |wanted| parsed.iter().filter(move |(other, _)| wanted == code(other)).map(|(_, file)| file);
        let fallbacks = in_language(code("en")).chain(in_language(code(tag)));
        check_references(&mut reader.report, &english, fallbacks, file);

        let missing =
            english.keys().filter(|&key| file.keys().all(|own| own != key)).map(str::to_owned).collect();
        reader.languages.add_interface(
            &mut reader.report,
            tag,
            &files[*tag],
            missing,
            english.keys().count(),
        );
    }
    texts.iter().map(|(tag, _, text)| (tag.clone(), text.clone())).collect()
}

fn parse_entries(text: &str) -> (Vec<Entry<&str>>, Vec<parser::ParserError>) {
    parser::parse(text).map_or_else(|(partial, errors)| (partial.body, errors), |all| (all.body, Vec::new()))
}

fn parse<'a>(report: &mut Report, source: SourceId, text: &'a str) -> Option<Fluent<'a>> {
    if let Some(key) = key_with_too_many_brackets(text) {
        let message = format!("a message may have at most {} opening brackets", limits::MESSAGE_BRACKETS);
        report.error(source.span(key), message);
        return None;
    }
    let (entries, errors) = parse_entries(text);
    for error in errors {
        let start = text.floor_char_boundary(error.slice.map_or(error.pos.start, |entry| entry.start));
        let help = "write `key = text`, indent any further lines, and close every `{`".to_owned();
        report.error_with_help(source.span(start..start), "this message cannot be read", help);
    }
    let file = Fluent { source: Some(source), text, entries };
    for entry in &file.entries {
        if let Entry::Message(message) = entry
            && message.value.is_none()
        {
            report.error(
                file.span_of(message.id.name)?,
                format!("the message `{}` has no text", message.id.name),
            );
        }
    }
    Some(file)
}

/// This is found before parsing, because the parser recurses once for each bracket.
fn key_with_too_many_brackets(text: &str) -> Option<Range<usize>> {
    let is_key = |key: &&str| {
        key.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '-')
            && key.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
    };
    let (mut key, mut brackets, mut start) = (None, 0, 0);
    for line in text.split_inclusive('\n') {
        if let Some(next) = line.split_once('=').map(|(key, _)| key.trim_end()).filter(is_key) {
            (key, brackets) = (Some(start..start + next.len()), 0);
        }
        if !line.starts_with('#') {
            brackets += line.matches(['{', '(']).count();
        }
        if brackets > limits::MESSAGE_BRACKETS && key.is_some() {
            return key;
        }
        start += line.len();
    }
    None
}

#[cfg(test)]
mod tests {
    use crate::load::Loaded;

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
