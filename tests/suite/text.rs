//! `farwalk text`, and the PO files that it writes.

use std::{fs, path::Path, process::Command};

use farwalk::world::GameWorld;
use tempfile::TempDir;

use crate::program::{Ran, farwalk, run};

const WORLD: &str = r#"(version: 1, id: "w", start: (scene: "old_mill", at: (0, 0)), story: ["story.ron"],
    translations: {"de": "de.po"}, scenes: [(id: "old_mill", map: "a.ron")])"#;
const MAP: &str = r#"(rows: ["..."], characters: [(id: "ann", at: (2, 0))])"#;
const STORY: &str = r#"(characters: [(id: "ann", name: {"en": "Ann", "de": "Anne"}, figure: "elder")],
quests: [(id: "q", name: "Flour", steps: [(goal: Talk("ann"), say: [
    ("ann", "The mill has stopped."),
    ("hero", "She said \"go\" \\ 走。\nSo I went."),
])])])"#;

struct Folder(TempDir);

impl Folder {
    /// A world with a German file in which two texts are translated.
    fn new() -> Self {
        let folder = Self(tempfile::Builder::new().prefix("磨坊 mill").tempdir().unwrap());
        for (name, text) in [("world.ron", WORLD), ("a.ron", MAP), ("story.ron", STORY)] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        assert!(folder.extract().out.contains("5 texts: 1 translated, 0 fuzzy, 4 empty"));
        for (english, german) in [("Old mill", "Alte Mühle"), ("The mill has stopped.", "Die Mühle steht.")]
        {
            folder.edit(
                "de.po",
                &format!("{english}\"\nmsgstr \"\""),
                &format!("{english}\"\nmsgstr \"{german}\""),
            );
        }
        folder
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn run(&self, arguments: &str) -> Ran {
        run(
            farwalk().arg("--world").arg(self.path()).current_dir(self.path()).args(arguments.split(' ')),
            b"",
        )
    }

    fn extract(&self) -> Ran {
        self.run("text --language de -o de.po")
    }

    fn po(&self) -> String {
        fs::read_to_string(self.path().join("de.po")).unwrap()
    }

    #[track_caller]
    fn edit(&self, name: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.path().join(name)).unwrap();
        assert!(text.contains(old), "{text}");
        fs::write(self.path().join(name), text.replacen(old, new, 1)).unwrap();
    }

    fn scene_name(&self, tag: &str) -> String {
        let world = GameWorld::load(self.path()).unwrap();
        world[world.start().scene].name.in_first_of(&[tag.to_owned()]).to_owned()
    }
}

#[test]
fn each_text_has_its_speaker_and_place_and_is_shown_translated() {
    let folder = Folder::new();
    let po = folder.po();
    assert!(
        po.contains("#: story.ron:3\nmsgctxt \"quest q: ann says\"\nmsgid \"The mill has stopped.\""),
        "{po}"
    );
    assert_eq!(["de", "en", "fr"].map(|tag| folder.scene_name(tag)), ["Alte Mühle", "Old mill", "Old mill"]);
    let checked = folder.run("check").out;
    assert!(
        checked.contains("de: 3 of 5 texts are translated") && checked.contains("story.ron:2"),
        "{checked}"
    );
    assert!(folder.extract().out.contains("3 translated, 0 fuzzy, 2 empty"));
    assert_eq!(folder.po(), po);
}

#[test]
fn an_edited_or_moved_line_keeps_its_translation_as_fuzzy() {
    for (old, new) in [("The mill has stopped.", "No flour today."), (r#"("ann", "The"#, r#"("", "The"#)] {
        let folder = Folder::new();
        folder.edit("story.ron", old, new);
        assert!(folder.extract().out.contains("2 translated, 1 fuzzy, 2 empty"));
        let po = folder.po();
        assert!(
            po.contains("#. Was: The mill has stopped.") && po.contains("\nmsgstr \"Die Mühle steht.\""),
            "{po}"
        );
        assert!(folder.run("check").out.contains("de: 2 of 5"));
        folder.extract();
        assert_eq!(folder.po(), po);
        folder.edit("de.po", "#, fuzzy\n", "");
        assert!(folder.run("check").out.contains("de: 3 of 5"));
    }
}

#[test]
fn a_line_that_is_cut_and_put_back_has_its_translation_and_comment_again() {
    let (folder, line) = (Folder::new(), r#"("ann", "The mill has stopped."),"#);
    folder.edit("de.po", "#: story.ron:3", "# Ask about this.\n#: story.ron:3");
    let po = folder.po();
    folder.edit("story.ron", line, "/**/");
    folder.extract();
    assert!(folder.po().contains("#~ msgstr \"Die Mühle steht.\""), "{}", folder.po());
    folder.edit("story.ron", "/**/", line);
    folder.extract();
    assert_eq!(folder.po(), po);
}

#[test]
fn a_broken_file_is_named_by_its_line_and_is_never_overwritten() {
    let twice = "\"Alte Mühle\"\n\nmsgctxt \"scene old_mill: name\"\nmsgid \"Old mill\"\nmsgstr \"Mühle\"";
    for (broken, further) in [
        ("\"Alte Mühle", 0),
        ("Alte Mühle", 0),
        ("\"Alte \"Mühle\"\"", 0),
        ("\"Alte\"\nMühle", 1),
        (twice, 3),
    ] {
        let folder = Folder::new();
        let line = 1 + further + folder.po().lines().position(|line| line.contains("Alte")).unwrap();
        folder.edit("de.po", "\"Alte Mühle\"", broken);
        let (po, extracted, checked) = (folder.po(), folder.extract(), folder.run("check"));
        assert_eq!((extracted.status, checked.status, folder.po()), (2, 1, po), "{broken}");
        let place = format!("de.po:{line}");
        assert!(extracted.err.contains(&place) && checked.out.contains(&place), "{place} {}", checked.out);
    }
}

#[test]
fn no_other_file_is_overwritten() {
    let folder = Folder::new();
    for arguments in
        ["text --language fr -o de.po", "text --language de -o story.ron", "text --language German -o de.po"]
    {
        let po = folder.po();
        assert_eq!(folder.run(arguments).status, 2);
        assert_eq!(
            (folder.po(), fs::read_to_string(folder.path().join("story.ron")).unwrap()),
            (po, STORY.into())
        );
    }
}

#[test]
fn a_file_reads_alike_however_it_is_saved() {
    let folder = Folder::new();
    let po = folder.po();
    fs::write(folder.path().join("de.po"), format!("\u{feff}\r\n{}", po.replace('\n', "\r\n"))).unwrap();
    assert_eq!(folder.scene_name("de"), "Alte Mühle");
    folder.extract();
    assert_eq!(folder.po(), po);

    fs::write(folder.path().join("de.po"), "msgid \"Old mill\"\nmsgstr \"Ohne Kontext\"").unwrap();
    folder.extract();
    assert_eq!(folder.scene_name("de"), "Ohne Kontext");
}

#[test]
fn a_world_in_another_language_can_be_translated_into_english() {
    let folder = Folder::new();
    folder.edit("world.ron", r#"{"de""#, r#"{"en""#);
    folder.edit("de.po", "Language: de", "Language: en");
    assert!(folder.run("check").out.contains(r#"language: "fr""#));
    folder.edit("world.ron", "version: 1,", r#"version: 1, language: "fr","#);
    assert_eq!(["en", "fr"].map(|tag| folder.scene_name(tag)), ["Alte Mühle", "Old mill"]);
}

#[test]
#[ignore = "needs gettext"]
fn gettext_and_the_game_accept_each_others_files() {
    let folder = Folder::new();
    let tool = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let ran = run(Command::new(words[0]).args(&words[1..]).current_dir(folder.path()), b"");
        assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    };
    folder.edit("story.ron", "has stopped", "is still");
    folder.run("text --language de -o new.po");
    tool("msgmerge --quiet --previous --update de.po new.po");
    folder.edit("story.ron", r#"("ann", "The mill is still."),"#, "");
    assert_eq!((folder.extract().status, folder.scene_name("de").as_str()), (0, "Alte Mühle"));
    assert_eq!(
        run(farwalk().args(["text", "--language", "zh", "-o"]).arg(folder.path().join("zh.po")), b"").status,
        0
    );
    for file in ["de.po", "new.po", "zh.po"] {
        tool(&format!("msgfmt --check -o all.mo {file}"));
    }
}
