//! `farwalk check` on worlds that do not say what their designer meant, and on their sound neighbours.

use std::{fs, io::Cursor};

use crate::{
    check::assert_reports,
    program::{farwalk, run},
};

/// Ann stands in a cell, behind a door that the flag `open` opens. Bo is outside.
const JAIL: &str = r#"(rows: ["............"], doors: [(id: "cell", at: (8, 0), requires: ["open"])],
    characters: [(id: "ann", at: (11, 0)), (id: "bo", at: (2, 0))])"#;
const YARD: &str = r#"(rows: ["......"], characters: [(id: "ann", at: (3, 0)), (id: "bo", at: (5, 0))])"#;

/// A small world. Each field is the text of some further fields or entries.
#[derive(Default)]
struct Draft<'a> {
    /// On line 2 of `world.ron`.
    world: &'a str,
    /// On line 2 of `story.ron`.
    ann: &'a str,
    /// On line 3.
    bo: &'a str,
    /// On line 4.
    quests: &'a str,
    files: &'a [(&'a str, &'a [u8])],
}

impl Draft<'_> {
    fn check(&self) -> String {
        let Self { world, ann, bo, quests, files } = self;
        let world = format!(
            r#"(version: 1, start: (scene: "a", at: (0, 0)), story: ["story.ron"], scenes: [(id: "a", map: "a.ron")],
            {world})"#
        );
        let story = format!(
            r#"(items: [(id: "key"), (id: "coin")], characters: [
            (id: "ann", figure: "elder", {ann}),
            (id: "bo", figure: "porter", {bo}),
            ], quests: [{quests}])"#
        );
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("more")).unwrap();
        let usual = [("world.ron", &*world), ("story.ron", &story), ("a.ron", YARD)];
        for (name, bytes) in usual.map(|(name, text)| (name, text.as_bytes())).iter().chain(*files) {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        run(farwalk().args(["check", "--world"]).arg(folder.path()), b"").out
    }

    #[track_caller]
    fn warns(&self, message: &str, location: &str) {
        let out = self.check();
        assert_reports(&out, message, location);
        assert!(out.contains("\n0 errors, "), "{out}");
    }

    #[track_caller]
    fn is_sound(&self) {
        assert_eq!(self.check(), "No problems found.\n");
    }
}

fn with_ann(ann: &str) -> Draft<'_> {
    Draft { ann, ..Draft::default() }
}

#[test]
fn a_flag_that_is_set_and_never_read_is_named() {
    let ann = r#"topics: [(requires: ["night"]), (reward: (flags: ["night"]))]"#;
    for (reward, message) in [
        (r#"flags: ["nihgt"]"#, "the flag `nihgt` is set and never read"),
        (r#"flags: ["nihgt"]"#, "did you mean `night`?"),
        (r#"clear: ["nihgt"]"#, "the flag `nihgt` is cleared and never read"),
        (r#"flags: ["key"]"#, r#"`items: [("key", 1)]`"#),
    ] {
        let quests = &format!(r#"(id: "q", steps: [(goal: Talk("ann"), reward: ({reward}))])"#);
        Draft { quests, ..with_ann(ann) }.warns(message, "story.ron:4");
    }
    with_ann(r#"topics: [(once: "met")]"#).is_sound();
}

#[test]
fn a_test_of_the_story_that_is_written_as_a_flag_is_shown_its_form() {
    let quests = r#"(id: "errand", steps: [(goal: Talk("ann"))])"#;
    for (flag, meant) in [
        ("key", "has:key"),
        ("Key", "has:key"),
        ("has_key", "has:key"),
        ("errand", "done:errand"),
        ("errand_done", "done:errand"),
        ("failed-errand", "failed:errand"),
        ("level3", "level:3"),
    ] {
        let ann = &format!(r#"topics: [(unless: ["{flag}"])]"#);
        Draft { quests, ..with_ann(ann) }.warns(&format!("did you mean `{meant}`?"), "story.ron:2");
    }
}

#[test]
fn a_list_in_the_wrong_shape_is_shown_the_right_one() {
    let line = r#"is written as `[("speaker", "Some words.")]`"#;
    for (ann, message) in [
        (r#"topics: [(say: ["Hello"])]"#, line),
        (r#"topics: [(say: "Hello")]"#, line),
        (r#"topics: [(say: [("Hello")])]"#, line),
        (r#"topics: [(say: ("ann", "Hello"))]"#, line),
        (r#"topics: [(say: [["ann", "Hello"]])]"#, line),
        (r#"topics: [(say: [("ann", "Hello", "Bye")])]"#, line),
        (r#"topics: [(say: [(who: "ann", text: "Hello")])]"#, line),
        (r#"topics: [(say: [("ann", "Hello"), {"en": "Bye"}])]"#, line),
        (r#"topics: [(afterwards: [If(say: ["Hello"])])]"#, line),
        (r#"topics: [(say: [("ann" "Hello")])]"#, "expected a comma"),
        (r#"says: [("ann", "Hello")]"#, r#"`says` is written as `["Some words."]`"#),
        (r#"topics: [(reward: (items: ["key"]))]"#, r#"`items` is written as `[("item", 3)]`"#),
        (r#"topics: [(shop: (money: "coin", sells: ["key"]))]"#, "`sells` is written as"),
        (r#"topics: [(replies: ["Yes"])]"#, "`replies` is written as"),
    ] {
        let out = with_ann(ann).check();
        assert_reports(&out, message, "story.ron:2");
        assert!(out.contains("\n1 error, "), "{out}");
    }
}

#[test]
fn a_tag_that_names_no_language_is_shown_the_right_one() {
    let name = |tag| format!(r#"name: {{"en": "Ann", "{tag}": "Anne"}}"#);
    for (tag, meant) in
        [("french", "fr"), ("Deutsch", "de"), ("spansh", "es"), ("jp", "ja"), ("fr_FR.UTF-8", "fr")]
    {
        with_ann(&name(tag)).warns(&format!("`{tag}` names no language"), "story.ron:2");
        with_ann(&name(tag)).warns(&format!("did you mean `{meant}`?"), "story.ron:2");
    }
    with_ann(&name("fra")).warns("did you mean `fr`?", "story.ron:2");
    with_ann(r#"name: {"FR": "Anne", "fr_FR": "Annie"}"#).warns("the same language", "story.ron:2");
    let files: &[(_, &[u8])] = &[("fr.ftl", b"quit = Quitter")];
    Draft { world: r#"interface: {"french": "fr.ftl"}"#, files, ..Draft::default() }
        .warns("did you mean `fr`?", "world.ron:2");
    for tag in ["pt-BR", "zh-Hant", "zh_TW", "es-419", "yue", "en-GB", "x-pirate"] {
        with_ann(&name(tag)).is_sound();
    }
}

#[test]
fn the_texts_that_lack_a_language_are_counted() {
    let ann = r#"name: {"en": "Ann", "fr": "Anne"}"#;
    let with_bo = |bo| Draft { bo, ..with_ann(ann) };
    with_bo(r#"says: ["Hello", {"en": "Bye"}, {"en": "Well", "fr": ""}]"#)
        .warns("3 of 4 texts have no translation for `fr` (French)", "story.ron:3");
    with_bo(r#"says: ["...", {"en-GB": "Bye", "fr-CA": "Salut"}]"#).is_sound();
    with_ann(r#"name: {"zh": "安", "en": "Ann"}, says: ["你好"]"#)
        .warns("1 of 2 texts has no translation for `en`", "story.ron:2");

    let (world, files): (_, &[(_, &[u8])]) =
        (r#"interface: {"fr": "fr.ftl"}"#, &[("fr.ftl", b"quit = Quitter")]);
    Draft { world, files, ..with_ann(ann) }.warns("fr.ftl translates 1 of", "world.ron:2");
    Draft { world, files, ..with_ann(r#"says: ["Tout est en français."]"#) }.is_sound();
}

#[test]
fn art_that_does_not_fit_its_scale_is_named() {
    let prop = r#"props: [(id: "p", image: "p.png", height: 2.5)]"#;
    let parts = r#"props: [(id: "p", parts: [(min: (0, 0, 0), max: (1, 1, 2), sprite: (image: "p.png", origin: (64, 128)))])]"#;
    let figure = r#"figures: [(id: "p", image: "p.png", frame: (128, 184), origin: (64, 152), height: 1.9, idle: (0, 1))]"#;
    for (scale, entry, (width, height), message) in [
        ("", prop, (128, 224), Some("is twice its footprint's width")),
        ("", prop, (128, 224), Some("is `scale: 2.0` missing?")),
        ("scale: 2.0,", prop, (256, 448), Some("`scale: 4.0`")),
        ("", prop, (60, 224), Some("`scale: 2.0`")),
        ("scale: 2.0,", prop, (64, 112), Some("`scale: 1.0`")),
        ("", parts, (128, 192), Some("`scale: 2.0`")),
        ("", figure, (128, 1472), Some("`scale`")),
        ("", prop, (72, 120), None),
        ("scale: 2.0,", prop, (128, 224), None),
        ("scale: 2.0,", prop, (64, 200), None),
        ("scale: 2.0,", figure, (128, 1472), None),
    ] {
        let mut png = Cursor::new(Vec::new());
        image::GrayImage::new(width, height).write_to(&mut png, image::ImageFormat::Png).unwrap();
        let art = format!("({scale}\n{entry})");
        let files = &[("art.ron", art.as_bytes()), ("p.png", png.get_ref())];
        let world = Draft { world: r#"art: ["art.ron"]"#, files, ..Draft::default() };
        match message {
            Some(message) => world.warns(message, "art.ron:2"),
            None => world.is_sound(),
        }
    }
}

#[test]
fn buying_and_selling_at_a_profit_is_named() {
    let shop = |fields| format!(r#"topics: [(shop: (money: "coin", {fields}))]"#);
    with_ann(&shop(r#"sells: [("key", 3)], buys: [("key", 7)]"#))
        .warns("this shop buys `key` dearer than it sells it", "story.ron:2");
    let (ann, bo) = (&shop(r#"sells: [("key", 3)]"#), &shop(r#"buys: [("key", 4)]"#));
    Draft { bo, ..with_ann(ann) }.warns("dearer than another sells it", "story.ron:3");

    with_ann(&shop(r#"sells: [("key", 3)], buys: [("key", 3)]"#)).is_sound();
    let ann = &ann.replace("(shop", r#"(unless: ["level:2"], shop"#);
    let bo = &bo.replace("(shop", r#"(requires: ["level:2"], shop"#);
    Draft { bo, ..with_ann(ann) }.is_sound();
}

#[test]
fn a_step_that_is_always_skipped_is_named() {
    let ann = r#"topics: [(requires: ["night", "late"]), (reward: (flags: ["night"]))]"#;
    let (talk, late) = (r#"(goal: Talk("bo"))"#, r#"(goal: Talk("bo"), reward: (flags: ["late"]))"#);
    for (before, condition, after, is_skipped) in [
        ("", r#"requires: ["night"]"#, late, true),
        (talk, r#"requires: ["late"]"#, late, true),
        (talk, r#"requires: ["done:q"]"#, late, true),
        (talk, r#"requires: ["has:key"]"#, late, true),
        (late, r#"unless: ["late"]"#, talk, true),
        (talk, r#"requires: ["night"]"#, late, false),
        (talk, r#"unless: ["night"]"#, late, false),
        (late, r#"requires: ["late"]"#, talk, false),
        ("", r#"requires: ["active:q"], unless: ["late"]"#, late, false),
    ] {
        let comma = if before.is_empty() { "" } else { "," };
        let quests = &format!(
            r#"(id: "q", steps: [{before}{comma}
            (goal: Talk("ann"), {condition}),
            {after}]), (id: "r", after: ["q"], steps: [{talk}], reward: (items: [("key", 1)]))"#
        );
        let world = Draft { quests, ..with_ann(ann) };
        if is_skipped {
            world.warns("this step is always skipped", "story.ron:5");
            world.warns("on a step does not wait", "story.ron:5");
        } else {
            world.is_sound();
        }
    }
}

#[test]
fn what_an_earlier_entry_always_hides_is_named() {
    let topics = |first, second| format!("topics: [({first}),\n({second})]");
    let (two, three) = (r#"requires: ["level:2"]"#, r#"requires: ["level:3"]"#);
    let (not_two, not_three) = (r#"unless: ["level:2"]"#, r#"unless: ["level:3"]"#);
    let either = &*format!("{two}), ({not_two}");
    for (first, second) in [(two, two), (two, three), (not_three, not_two), (either, "")] {
        with_ann(&topics(first, second)).warns("this topic can never open", "story.ron:3");
        with_ann(&topics(first, second)).warns("`replies`", "story.ron:3");
    }
    for (first, second) in [(three, two), (not_two, not_three), (r#"once: "met""#, "")] {
        with_ann(&topics(first, second)).is_sound();
    }
    with_ann(r#"topics: [()], says: ["Hello"]"#).warns("`says` is never shown", "story.ron:2");
    let looks = format!(
        r#"(objects: [(id: "box", prop: "chest", looks: [(prop: "jars", {two}),
        (prop: "well", {three})])], characters: [(id: "ann", figure: "elder"), (id: "bo", figure: "elder")])"#
    );
    Draft { files: &[("story.ron", looks.as_bytes())], ..Draft::default() }
        .warns("this look is never drawn", "story.ron:2");
}

#[test]
fn someone_who_would_jump_out_of_a_locked_cell_is_named() {
    const ESCORT: &str = r#"(goal: Escort(who: "ann", scene: "a", at: (4, 0)))"#;
    let files = &[("a.ron", JAIL.as_bytes())];
    let bo = r#"topics: [(reward: (flags: ["open"]))]"#;
    for (before, jumps) in [
        ("", true),
        (r#"(goal: Talk("bo")),"#, true),
        (r#"(goal: Reach(scene: "a", at: (6, 0)))]), (id: "r", after: ["q"], steps: ["#, true),
        (r#"(goal: Talk("ann")),"#, false),
        (r#"(goal: Reach(scene: "a", at: (10, 0))),"#, false),
        (r#"(goal: Talk("bo"), reward: (flags: ["open"])),"#, false),
    ] {
        let quests = &format!(r#"(id: "q", steps: [{before}{ESCORT}])"#);
        let world = Draft { bo, quests, files, ..Draft::default() };
        if jumps {
            world.warns("`ann` will jump from a:11,0 to the hero", "story.ron:4");
            world.warns("a `Talk` step", "story.ron:4");
        } else {
            world.is_sound();
        }
    }
    let quests = r#"(id: "q", steps: [(goal: Talk("bo"))])"#;
    Draft { bo, quests, files, ..with_ann(r#"follows: (requires: ["done:q"])"#) }
        .warns("`ann` will jump", "story.ron:2");
}

#[test]
fn a_file_that_is_listed_twice_is_read_once() {
    // A second reading of the file would make its skill a duplicate, which is an error.
    let gift = r#"(areas: [(scene: "a", aside: true, reward: (items: [("coin", 1)]))], skills: [(id: "spin", cooldown: 1)])"#;
    for (list, first, again) in [
        (r#"story: ["story.ron", "#, "gift.ron", "gift.ron"),
        (r#"story: ["story.ron", "#, "gift.ron", "more/../gift.ron"),
        (r#"story: ["story.ron"], art: ["#, "art.ron", "./art.ron"),
    ] {
        let world = format!(
            r#"(version: 1, start: (scene: "a", at: (0, 0)), scenes: [(id: "a", map: "a.ron")], {list}"{first}",
            "{again}"])"#
        );
        let files = &[("world.ron", world.as_bytes()), ("gift.ron", gift.as_bytes()), ("art.ron", b"()")];
        Draft { files, ..Draft::default() }.warns("is listed twice", "world.ron:2");
    }
}

#[test]
fn each_reference_that_would_be_shown_raw_is_named() {
    let check = |french: &str| {
        let french = format!("quit = Quitter\n{french}\n");
        let files = &[("fr.ftl", french.as_bytes()), ("en.ftl", b"-brand = Lantern")];
        Draft { world: r#"interface: {"fr": "fr.ftl", "en": "en.ftl"}"#, files, ..Draft::default() }.check()
    };
    for (french, message) in [
        ("back = { -mapp }\n-map = Carte", "did you mean `-map`?"),
        ("back = { journl }", "did you mean `journal`?"),
        ("back = { quit.title }", "`quit` has no attribute `title`"),
        ("back = { back }", "`back` refers to itself"),
        ("back = { level }", "`back` has no variable `$level`"),
        ("level = { NUMBER($levle) }", "`level` has no variable `$levle`"),
        ("level = { NUMBR($level) }", "there is no function `NUMBR`"),
        ("side-quest = { NUMBER($name) }", "`NUMBER` needs a number"),
        ("hint-say = { NUMBER($reply) }", "`NUMBER` needs a number"),
        ("level = { $lvl ->\n *[other] Niveau\n }", "`$lvl`"),
        ("-rank = { $level }\nlevel = { -rank }", "`-rank` is not given `$level`"),
        ("-game-name = Lanterne", "takes the place of the game's message"),
        ("quit = Partir", "`quit` is given twice"),
    ] {
        assert_reports(&check(french), message, "fr.ftl:2");
    }
    let chain = (0..5000).map(|link| format!("-t{link} = {{ -t{0} }}{{ -t{0} }}", link + 1));
    let chain = format!("back = {{ -t0 }}\n{}", chain.collect::<Vec<_>>().join("\n"));
    assert_reports(&check(&chain), "more than 100", "fr.ftl:2");
    for french in [
        "level = { NUMBER($level, minimumIntegerDigits: 2) } { \"{ $x }\" }",
        "back = { -brand } { journal } { ours }\nours = Nous",
        "back = { -a(case: \"x\") } { -b }\n-a = { $case }\n-b = { $case ->\n *[x] X\n }",
    ] {
        assert_eq!(check(french), "No problems found.\n");
    }
}
