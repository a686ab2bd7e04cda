//! How text is read, and what is said when it is wrong.

use super::decode;
use crate::world::{Loaded, Phrase};

const WORLD: &str = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"],
    scenes: [(id: "a", map: "a.ron")])"#;
const MAP: &str = r#"(rows: ["...", "..."], characters: [(id: "mum", at: (2, 0))])"#;
const STORY: &str = r#"(
    items: [(id: "pearl", name: "Moon pearl", icon: "pearl")],
    characters: [(id: "mum", figure: "elder", says: ["Hello"])],
    monsters: [(id: "rat", figure: "crab", health: 15, damage: 3, drops: [("pearl", 0.5)])],
    quests: [(id: "q", steps: [(goal: Talk("mum")), (goal: Defeat("rat", 1))])],
)"#;

/// Loads the small world above, with each `(old, new)` replaced in its files and with the `extra` files added.
fn load(edits: &[(&str, &str)], extra: &[(&str, &str)]) -> Loaded {
    let files = [("world.ron", WORLD), ("a.ron", MAP), ("story.ron", STORY)];
    for (old, _) in edits {
        assert!(files.iter().any(|(_, text)| text.contains(old)), "no file has {old}");
    }
    let edit = |text: &str| edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new));
    let extra = extra.iter().map(|&(path, text)| (path, text.to_owned()));
    Loaded::from_files(files.map(|(path, text)| (path, edit(text))).into_iter().chain(extra))
}

#[test]
fn byte_order_marks_and_line_endings_do_not_change_the_text() {
    let text = "\u{feff}村\r\n口\rend";
    let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [text.as_bytes(), &little, &big] {
        assert_eq!(decode(bytes).unwrap(), "村\n口\nend");
    }
    assert_eq!(decode(b"one\r\ncaf\xe9").unwrap_err().readable, "one\ncaf");
}

#[test]
fn backslashes_are_separators_in_paths_and_escapes_elsewhere() {
    let edits = [
        ("a.ron", r"maps\new\a.ron"),
        (r#""story.ron""#, r#""story.ron", /* " */ "text\\more.ron", r"text\the rest.txt""#),
        ("Hello", r"Look\nat map.png"),
    ];
    let extra = [("maps/new/a.ron", MAP), ("text/more.ron", "()"), ("text/the rest.txt", "()")];
    let world = load(&edits, &extra).into_result().unwrap();
    let mum = &world[world.story.actors.find("mum").unwrap()];
    assert_eq!(mum.says, [Phrase::Plain("Look\nat map.png".into())]);
}

#[test]
fn control_characters_are_shown_as_escapes() {
    let edits = [
        (r#"Talk("mum")"#, r#"Talk("\u{1b}[2J\nmum")"#),
        (r#"icon: "pearl""#, "icon: \"\u{1b}]0;\u{7}\u{9b}\""),
        (r#""story.ron""#, "\"story.ron\", \"gone\u{8}.ron\", \"bad\u{1b}.ron\""),
    ];
    let report = load(&edits, &[("bad\u{1b}.ron", "(oops: 1)")]).report;
    let lines: Vec<String> = report.error_lines().collect();
    assert!(!lines.concat().contains(char::is_control), "{lines:?}");
    let text = report.to_string();
    assert!(!text.replace('\n', "").contains(char::is_control), "{text:?}");
    for shown in [r"`\u{1b}[2J\nmum`", r"\u{7}\u{9b}", r"gone\u{8}.ron does not exist", r"bad\u{1b}.ron:1"] {
        assert!(text.contains(shown), "no {shown} in {text}");
    }
    let world = load(&[], &[]).into_result().unwrap();
    for place in ["\u{1b}[2J", "\u{1b}[2J:0,0"] {
        assert!(world.place(place).unwrap_err().to_string().contains(r"\u{1b}[2J"));
    }
}
