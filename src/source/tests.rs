//! How text is read, and what is said when it is wrong.

use super::{Report, decode};
use crate::{check::check, load::Loaded, world::Phrase};

const WORLD: &str = r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"],
    scenes: [(id: "a", map: "a.ron")])"#;
const MAP: &str = r#"(rows: ["...", "..."], characters: [(id: "mum", at: (2, 0))])"#;
const STORY: &str = r#"(
    items: [(id: "pearl", name: "Moon pearl", icon: "pearl")],
    characters: [(id: "mum", figure: "elder", says: ["Hello"])],
    monsters: [(id: "rat", figure: "crab", health: 15, damage: 3, drops: [("pearl", 0.5)])],
    quests: [(id: "q", steps: [(goal: Talk("mum")), (goal: Defeat("rat", 1))])],
)"#;

/// Loads the small world above, with each `(old, new)` replaced in its files and with the `extra` files
/// added.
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
    let mum = &world[world.actor("mum").unwrap()];
    assert_eq!(mum.says[0].value, Phrase::Plain("Look\nat map.png".into()));
}

#[test]
fn each_field_that_names_a_file_takes_backslashes() {
    let fields = r#"version: 1, art: ["new\art.ron"], font: "new\a.ttf", icon: "new\b.png", credit_files: ["new\c.txt"],
        interface: {"de": "new\d.ftl"}, translations: {"de": "new\e.po"}, title: (picture: "new\f.png"),
        map_picture: "new\g.png","#;
    let art = r#"(icons: [(id: "i", image: "new\h.png")], sounds: [(id: "s", files: ["new\i.ogg"])],
        figures: [(id: "f", image: "j.png", frame: (1, 1), origin: (0, 0), height: 1, idle: (0, 1),
            portrait: "new\k.png", expressions: {"sad": "new\l.png"})])"#;
    let report = |separator| {
        let (fields, art) = (fields.replace('\\', separator), art.replace('\\', separator));
        load(&[("version: 1,", &fields)], &[("new/art.ron", &art)]).report.error_lines().collect::<Vec<_>>()
    };
    assert!(report("/").iter().any(|line| line.contains("new/g.png")));
    assert_eq!(report("\\"), report("/"));
}

#[test]
fn a_path_that_climbs_out_of_the_files_finds_none_of_them() {
    let report = load(&[("a.ron", "../../a.ron")], &[]).report.to_string();
    assert!(report.contains("../../a.ron does not exist"), "{report}");
}

#[test]
fn a_topic_that_only_an_unused_one_leads_to_gets_no_warning_in_either_order() {
    let (first, second) =
        (r#"(id: "a", replies: [(text: "On.", goto: "b")])"#, r#"(id: "b", say: [("mum", "Hello")])"#);
    for (topics, line) in [(format!("{first},\n{second}"), 2), (format!("{second},\n{first}"), 3)] {
        let report = load(&[("items: [", &format!("topics: [{topics}], items: ["))], &[]).report.to_string();
        let places = [2, 3].map(|line| report.contains(&format!("story.ron:{line}")));
        assert_eq!(places, [line == 2, line == 3], "{report}");
    }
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

/// Asserts that `check` finds one error after the edit, and that its line starts with `expected`.
#[track_caller]
fn assert_only_error(old: &str, new: &str, expected: &str) {
    let lines: Vec<String> = check(load(&[(old, new)], &[("f.ttf", "not a font")])).error_lines().collect();
    assert!(lines.len() == 1 && lines[0].starts_with(expected), "{new}: {lines:#?}");
}

#[test]
fn a_missing_quote_is_one_error_on_its_own_line() {
    for (old, new, place) in [
        (r#""Moon pearl""#, r#""Moon pearl"#, "story.ron:2"),
        (r#""Moon pearl""#, r#"Moon pearl""#, "story.ron:2"),
        (r#""Moon pearl""#, r#""Moon pearl”"#, "story.ron:2"),
        (r#""Hello""#, r#""Hello"#, "story.ron:3"),
        ("Hello", r#"Say "hello" to her"#, "story.ron:3"),
        (r#"Defeat("rat""#, r#"Defeat("rat"#, "story.ron:5"),
        (r#""a.ron""#, r#""a.ron"#, "world.ron:2"),
    ] {
        assert_only_error(old, new, &format!("{place}: this line has an unclosed quote"));
    }
}

#[test]
fn a_direction_that_lacks_a_part_is_shown_as_it_should_be_written() {
    for name in ["Caption", "Hold", "Pose", "Expression", "Look", "Walk"] {
        let first = if name == "Caption" { "2.0" } else { r#""mum""# };
        let new = format!(r#"Talk("mum"), say: [{name}({first})]"#);
        assert_only_error(r#"Talk("mum")"#, &new, &format!("story.ron:5: `{name}` is written as"));
    }
}

#[test]
fn a_wrong_number_is_explained() {
    for (old, new, message) in [
        ("health: 15", "health: 15.0", "expected a whole number, not `15.0`"),
        ("health: 15", "health: 1e3", "expected a whole number, not `1e3`"),
        ("health: 15", r#"health: "15""#, "expected a whole number"),
        ("0.5", "0,5", "a number needs a decimal point, not a comma (write `0.5`)"),
        ("damage: 3", "damage: 3,5", "a number needs a decimal point, not a comma"),
        ("damage: 3", "damage: 3, respawns: 999999", "`999999` is too large: the limit here is 65535"),
        ("damage: 3", "damage: 70000, xp: 70000", "`70000` is too large: the limit here is 65535"),
        ("damage: 3", "damage: -3", "this number cannot be negative"),
    ] {
        assert_only_error(old, new, &format!("story.ron:4: {message}"));
    }
    let block = "blocks: [(at: (1, 1), height: (0, 2), colour: (1, 300, 3))], characters";
    assert_only_error(
        "], characters",
        &format!("], {block}"),
        "a.ron:1: `300` is too large: the limit here is 255",
    );
    assert_only_error("at: (2, 0)", "at: (2.5, 0)", "a.ron:1: expected a whole number, not `2.5`");
    assert_only_error("at: (2, 0)", "at: (2)", "a.ron:1: expected 2 values in these brackets, and found 1");
}

#[test]
fn a_cost_that_is_not_a_number_is_not_called_negative() {
    let edits = [
        (r#""a.ron""#, r#""a.ron", portals: [(trigger: "t", to: "a", at: (0, 0), cost: NaN)]"#),
        ("], characters", r#"], triggers: [(id: "t", at: (1, 1))], characters"#),
    ];
    let lines: Vec<String> = load(&edits, &[]).report.error_lines().collect();
    assert_eq!(lines, ["world.ron:2: this cost is not a number"]);
}

#[test]
fn a_goal_in_the_wrong_form_is_shown_the_right_one() {
    for (new, message) in [
        (r#"Defeat("rat")"#, r#"`Defeat` is written as `Defeat("monster", 3)`"#),
        (r#"Reach("a")"#, r#"`Reach` is written as `Reach(scene: "scene")`"#),
        (r#"Deliver("pearl", 1, "mum")"#, "`Deliver` is written as `Deliver(item: "),
        ("Talk", r#"`Talk` is written as `Talk("character")`"#),
    ] {
        assert_only_error(r#"Talk("mum")"#, new, &format!("story.ron:5: {message}"));
    }
}

#[test]
fn a_repeated_language_and_a_bad_font_are_errors_to_check_and_still_load() {
    for (old, new, error) in [
        (
            r#""Moon pearl""#,
            r#"{"en": "a", "en": "b"}"#,
            r#"story.ron:2: this text has the language "en" twice"#,
        ),
        ("version: 1", r#"version: 1, font: "f.ttf""#, "world.ron:1: f.ttf is not a font"),
    ] {
        assert_only_error(old, new, error);
        assert!(load(&[(old, new)], &[("f.ttf", "not a font")]).into_result().is_ok());
    }
}

#[test]
fn a_repeated_warning_is_shown_once_with_its_count() {
    let says = format!(r#"{{"en": "a", "zh": "b"}},{}"#, "\n{\"en\": \"a\"},".repeat(2000));
    let report = load(&[(r#""Hello""#, &says)], &[]).report;
    let text = report.to_string();
    assert_eq!((report.warnings(), text.matches("no translation").count()), (1, 1));
    assert!(text.contains("2000 times in all; also at story.ron:5, story.ron:6,"), "{text}");
}

#[test]
fn a_story_file_that_is_listed_twice_adds_its_areas_once() {
    let edit = (r#""story.ron""#, r#""story.ron", "gift.ron", "./gift.ron""#);
    let gift = r#"(areas: [(scene: "a", aside: true, reward: (xp: 30))])"#;
    let world = load(&[edit], &[("gift.ron", gift)]).into_result().unwrap();
    assert_eq!(world[world.start().scene].areas.len(), 1);
}

#[test]
fn suggestions_stop_after_very_many_misspelt_names() {
    let known: Vec<String> = (0..4000).map(|number| format!("flag_{number}")).collect();
    let mut report = Report::default();
    let mut suggest = || report.suggest("falg_1234", known.iter().map(String::as_str));
    assert_eq!(suggest().unwrap(), "did you mean `flag_1234`?");
    let further = std::iter::from_fn(suggest).take(4000).count();
    assert!((20..200).contains(&further), "{further}");
}
